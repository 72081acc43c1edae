"""Parsing a block's outline in its place must never show."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mythwright.content.markdown import outlines, read_markdown
from mythwright.content.settings import Settings

WORDS = ["word", "é", "12", " ", " ", "\xa0", ".", '"', "“", "(", ")", "!", ":", "-", "+", "\t", "GM notes", "東"]
MARKUP = ["*", "*", "**", "_", "__", "[[Inn]]", "[[Inn|the 1st]]", "![[a.png]]", "[[#Top]]", "[[#]]", "[[a_b]]"]
STARTS = ["", "", "", "- ", "- ", "* ", "+ ", "1. ", "7) ", "  - ", "\t- ", "    - ", " ", "  ", "    ", "-  "]
ODD_LINES = [
    "",
    "",
    "",
    "",
    " ",
    "---",
    "===",
    "* * *",
    "-",
    "# Top",
    "> q",
    "```",
    "| a |",
    "[a]: b",
    "- [x] c",
    "<p>",
]
LINES = st.one_of(
    st.builds(
        lambda start, parts: start + "".join(parts),
        st.sampled_from(STARTS),
        st.lists(st.sampled_from(WORDS + MARKUP), min_size=1, max_size=8),
    ),
    st.builds(
        lambda start, parts: f"{start}A{''.join(parts)}z",
        st.sampled_from(STARTS),
        st.lists(st.sampled_from(WORDS + MARKUP), max_size=8),
    ),
    st.sampled_from(ODD_LINES),
)


def both_ways(text, hard_breaks):
    def read():
        return read_markdown(text, "page.md", 1, Settings(hard_breaks=hard_breaks), [])

    quick = read()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outlines, "_BLOCK", re.compile("(?!)"))
        return quick, read()


@settings(max_examples=15 * settings().max_examples)
@given(lines=st.lists(LINES, min_size=1, max_size=7), hard_breaks=st.booleans())
def test_the_players_text_is_what_a_full_parse_gives(lines, hard_breaks):
    quick, full = both_ways("\n".join(lines), hard_breaks)
    assert (quick.public, quick.passages, quick.prose.links) == (full.public, full.passages, full.prose.links)


def test_ordinary_prose_takes_the_short_way(monkeypatch):
    seen = []
    original = outlines.taken_apart
    monkeypatch.setattr(
        outlines, "taken_apart", lambda source, reading: seen.append(source) or original(source, reading)
    )
    quick, full = both_ways("Some *good* [[Inn|ale]].\n\n- one\n  - **two**\n\nA `tick`.\n", True)
    assert quick == full
    assert seen == ["Some *good* [[Inn|ale]].\n", "- one\n  - **two**\n"]
