"""A campaign written for a release opens, whole, in every later one. The frozen files here are never edited."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize("frozen", sorted(Path(__file__).parent.glob("format-*.json")), ids=lambda path: path.stem)
def test_a_released_format_gives_the_same_facts(vault, frozen):
    campaign = json.loads(frozen.read_text(encoding="utf-8"))
    vault.write(campaign["files"])
    assert vault.problems() == []
    state = vault.state()
    assert {name: {fact: state[name][fact] for fact in facts} for name, facts in campaign["facts"].items()} == campaign[
        "facts"
    ]
    assert "gods/burr.html" in vault.site()
