"""What holds of every history."""

import json
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from harness import Project
from histories import GODS, LegalHistory, legal_histories, wild_campaigns
from mythwright.rules.catalogue import RULES

LIFTABLE = [name for name, rule in RULES.items() if not rule.firm]
fewer = settings(max_examples=settings().max_examples // 2)


@contextmanager
def campaign(files):
    with TemporaryDirectory() as folder:
        yield Project(Path(folder)).write(files)


def present(state):
    return {name: facts for name, facts in state.items() if facts.get("exists", True)}


@given(legal_histories())
def test_a_place_has_one_mark_and_a_mark_grants_its_regions_stunt(history):
    with campaign(history.files()) as project:
        assert project.problems() == []
        state = present(project.state())
    held = [(place, god) for god in GODS for place in state[god]["marks"]]
    assert sorted(held) == sorted(history.marks.items())
    assert {name: facts["marked_by"] for name, facts in state.items() if facts.get("marked_by")} == history.marks

    def region_of(place):
        return region_of(state[place]["in"]) if state[place]["in"] else place

    for god in GODS:
        assert state[god]["regional_stunts"] == sorted({region_of(place) for place in state[god]["marks"]})
    for name, facts in state.items():
        if facts.get("in"):
            assert (facts["region"], facts["concept"]) == (region_of(name), state[region_of(name)]["concept"])
        if "inherits" in facts:
            assert facts["inherits"] == (facts["refinement"] == state[facts["in"]]["refinement"])


@fewer
@given(legal_histories(), st.data())
def test_the_state_after_a_tale_is_that_of_the_campaign_cut_there(history, data):
    cut = data.draw(st.integers(0, len(history.tales) - 1))
    with campaign(history.files()) as whole, campaign(history.files(cut)) as shorter:
        assert present(whole.state("--after", cut)) == present(shorter.state())


@fewer
@given(legal_histories(), st.randoms(use_true_random=True))
def test_the_order_and_names_of_files_change_nothing(history, random):
    files = history.files()
    moved = {"world.yaml": files.pop("world.yaml")}
    for index, (path, body) in enumerate(random.sample(sorted(files.items()), len(files))):
        folder, name = path.removesuffix(".yaml").split("/")
        number, _, title = name.partition(" ")
        stated = {"number": number, "name": title} if folder == "tales" else {"name": name}
        moved[f"{random.choice('abc')}/{folder}/file {index}.yml"] = body | stated
    with campaign(history.files()) as tidy, campaign(moved) as shuffled:
        assert shuffled.state() == tidy.state()


@fewer
@given(legal_histories(), st.randoms(use_true_random=True))
def test_secret_events_change_none_of_the_players_facts(history, random):
    tales = [list(events) for events in history.tales]
    for number, events in enumerate(tales):
        god = random.choice(GODS)
        plots = [
            {"bleed": god, "in": "Crags", "creates": f"Lair {number}", "refinement": "Dim", "allow": "is-a-monster"},
            {"set": "Crags", "refinement": f"Hollow {number}", "concept": f"Undermined {number}"},
            {"set": god, "name": f"Mask {number}", "add": {"corruptions": f"Guilt {number}"}},
            {"harm": "Ida", "severity": "mild", "aspect": f"Cursed {number}"},
        ]
        for plot in plots:
            events.insert(random.randrange(len(events) + 1), plot | {"secret": True})
    with campaign(history.files()) as plain, campaign(LegalHistory(tales, {}).files()) as plotted:
        assert plotted.state("--players") == plain.state("--players") == plain.state()


@given(wild_campaigns(LIFTABLE))
def test_no_campaign_crashes_a_command(files):
    with campaign(files) as project:
        status = int(bool(project.rules("error")))
        for command in ("state", "state --players", "secrets", "why world", "why Ash", "why Moth", "why Vault"):
            result = project.run(*command.split())
            assert result.status == status, result.err
            assert "/mask/" not in result.out + result.err


@fewer
@given(wild_campaigns(LIFTABLE))
def test_what_is_left_of_a_wild_campaign_keeps_its_secrets(files):
    """Dropping the events in error leaves a campaign that is legal, and stranger than any that is drawn as one."""
    with campaign(files) as project:
        for _ in range(8):
            if not (errors := [problem for problem in project.problems() if problem["severity"] == "error"]):
                break
            project.write(files := _without(project, files, errors))
        else:
            return
        players = project.state("--players")
        events = [event for body in files.values() for event in body.get("events", ())]
        for name in {"Moth", "Grub", "Vault", "Coven", "Spy", "Key", "Hush"} - {
            event.get("reveal") for event in events
        }:
            assert name not in json.dumps(players)


def _without(project, files, errors):
    """A file in error that is no tale names what an event brings later, so those events go."""
    kept = dict(files)
    is_dawn_wrong = any("tales/" not in error["file"] for error in errors)
    for path, body in files.items():
        if "events" in body:
            text = (project.content / path).read_text(encoding="utf-8").splitlines()
            starts = [number for number, line in enumerate(text, 1) if line.startswith("- ")]
            lines = [error["line"] for error in errors if error["file"].endswith(path)]
            wrong = {sum(start <= line for start in starts) - 1 for line in lines}
            events = [event for at, event in enumerate(body["events"]) if at not in wrong]
            kept[path] = body | {"events": [event for event in events if not (is_dawn_wrong and _brings(event))]}
    return kept


def _brings(event):
    return "introduce" in event or "Vault" in (event.get("creates"), event.get("becomes"))
