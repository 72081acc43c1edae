"""A field or a kind that is declared in schema/, and nowhere else, works everywhere: docs/development.md says so."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from harness import PROJECT, SMALL_WORLD, Project, Result

PROGRAM = "import sys; sys.path[:0] = sys.argv.pop(1).split('|'); from mythwright.cli import main; main()"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """A copy of Mythwright, with four more fields on heroes, and the development page's example of a kind."""
    package = tmp_path_factory.mktemp("extended") / "mythwright"
    shutil.copytree(PROJECT / "generator/mythwright", package)
    for folder in ("schema", "templates"):
        shutil.copytree(PROJECT / folder, package / folder)
    hero, artifact = (json.loads((package / f"schema/{kind}.json").read_bytes()) for kind in ("hero", "artifact"))
    hero["properties"]["mentor"] = artifact["properties"]["holder"]
    hero["properties"]["rival"] = {"$ref": "common.json#/$defs/anyone", "x-fact": True}
    hero["properties"]["friends"] = {"type": "array", "items": {"$ref": "common.json#/$defs/actor"}, "x-fact": True}
    hero["properties"]["squire"] = {"type": "string", "x-names": ["hero"]}
    (package / "schema/hero.json").write_text(json.dumps(hero))
    page = (PROJECT / "docs/development.md").read_text(encoding="utf-8")
    (package / "schema/ship.json").write_text(re.search(r'```json\n([^`]*"title": "ship".*?)```', page, re.DOTALL)[1])
    (package / "templates/words/en/ships.json").write_text('{"kind_ship": "Ship", "kinds_ship": "Ships"}')
    return package.parent


@pytest.fixture
def project(program, tmp_path):
    class Extended(Project):
        def run(self, *arguments):
            # Without `site`, an editable install cannot put the checkout's own schema/ in the copy's place.
            command = [sys.executable, "-S", "-c", PROGRAM, "|".join([str(program), *sys.path]), *arguments]
            environment = os.environ | {"MYTHWRIGHT_DEBUG": "1"}
            done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8")
            return Result(done.returncode, done.stdout, done.stderr)

    return Extended(tmp_path).write(SMALL_WORLD)


def test_a_copied_field_is_checked(project):
    project.write({"heroes/Tam.yaml": "mentor: Nobody At All", "heroes/Una.yaml": "mentor: [Ash, Wren]"})
    assert project.rules() == ["schema", "unknown-name"]


def test_a_field_that_lists_its_kinds_is_a_name(project):
    project.write({"heroes/Tam.yaml": "squire: Nobody At All", "heroes/Una.yaml": "squire: Ash"})
    assert sorted(project.rules()) == ["unknown-name", "wrong-kind"]


def test_no_keyword_of_a_schema_is_misspelt_or_undescribed():
    used = {word for file in PROJECT.glob("schema/*.json") for word in re.findall(r'"(x-[\w-]+)":', file.read_text())}
    described = set(re.findall(r"`(x-[\w-]+)`", (PROJECT / "docs/development.md").read_text(encoding="utf-8")))
    assert used == described


def test_a_copied_field_is_renamed_exported_shown_and_redacted(project):
    project.write({"heroes/Tam.yaml": "mentor: ida", "heroes/Una.yaml": "mentor: Moth", "GM/gods/Moth.yaml": ""})
    project.write({"heroes/Vic.yaml": ""}).tale({"set": "Vic", "mentor": "Ida"})
    assert project.run("rename", "Ida", "Idony").status == 0
    assert (project.content / "heroes/Tam.yaml").read_text() == "mentor: Idony"
    site = project.site()
    facts = json.loads(site["world.json"])["entries"]
    assert [facts[hero]["mentor"] for hero in ("Tam", "Una", "Vic")] == ["Idony", None, "Idony"]
    assert re.search(rb'<dt>Mentor</dt><dd><a href="../heroes/idony.html"', site["heroes/tam.html"])
    assert b"heroes/tam.html" in site["heroes/idony.html"]
    assert [name for name, data in site.items() if b"Moth" in data] == []
    assert project.state()["Una"]["mentor"] == "Moth"


def test_a_field_that_names_a_secret_is_known_once_that_is_revealed(project):
    secrets = {"GM/gods/Moth.yaml": "", "GM/gods/Owl.yaml": "", "GM/heroes/Spy.yaml": "mentor: Owl\nrival: Tam"}
    project.write(
        secrets
        | {
            "heroes/Una.yaml": "mentor: Moth\nrival: Owl",
            "heroes/Tam.yaml": "rival: the tide\nfriends: [Moth, Owl, Ida]",
        }
    )
    facts = project.tale({"reveal": "Moth"}, {"reveal": "Spy"}).state("--players")
    known = [(facts[hero]["mentor"], facts[hero]["rival"]) for hero in ("Una", "Spy", "Tam")]
    assert known == [("Moth", None), (None, "Tam"), (None, "the tide")]
    assert facts["Tam"]["friends"] == ["Ida", "Moth"]


def test_a_new_kind_has_a_skeleton_a_page_an_index_and_facts(project):
    made = project.folder / project.run("new", "ship", "Gull").out.strip()
    assert made == project.content / "ships/Gull.md"
    assert "# captain: " in made.read_text()
    made.write_text("---\ncaptain: Ida\nmasts: '+2'\n---\nShe leaks.")
    project.tale({"set": "Gull", "captain": "Tam"}, {"set": "Gull", "masts": 1}, {"give": "Lamp", "to": "Gull"})
    assert re.search(r"Gull +Tam +1", project.run("state").out)
    site = project.site()
    assert b"ships/gull.html" in site["index/ships.html"]
    assert b'<dt>Captain</dt><dd><a href="../heroes/tam.html"' in site["ships/gull.html"]
    assert b"<dt>Masts</dt><dd>1<" in site["ships/gull.html"]
