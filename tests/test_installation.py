"""A wheel and a git address each install outside the checkout, and build a campaign there."""

import os
import shutil
import subprocess
import sys

import pytest

from harness import PROJECT

PACKAGED = ("generator", "schema", "templates", "pyproject.toml", "README.md", "LICENSE")
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_starts_and_builds_a_campaign(tmp_path, source):
    copy, installed = tmp_path / "copy", tmp_path / "installed"
    copy.mkdir()
    for name in PACKAGED:
        if (PROJECT / name).is_dir():
            shutil.copytree(PROJECT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
        else:
            shutil.copy(PROJECT / name, copy)
    if source == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, copy], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
            subprocess.run(["git", *step], cwd=copy, check=True)
        requirement = f"git+{copy.as_uri()}"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", installed, requirement], check=True)
    assert {path.name.partition("-")[0] for path in installed.iterdir()} - {"bin"} == {"mythwright"}

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    folders = python("-c", "from mythwright.resources import *; print(SCHEMAS, TEMPLATES, sep='\\n')").splitlines()
    assert folders == [str(installed / "mythwright" / name) for name in ("schema", "templates")]
    python("-m", "mythwright", "init", "world")
    python("-m", "mythwright", "build", "world", "-o", "site")
    assert b"Kindle" in (tmp_path / "site/gods/kindle.html").read_bytes()
    assert (tmp_path / "site/assets/fonts/LICENSE-alegreya.txt").exists()
    packages = {path.parent.relative_to(copy / "generator") for path in (copy / "generator").rglob("__init__.py")}
    assert [package for package in packages if not (installed / package).is_dir()] == []
