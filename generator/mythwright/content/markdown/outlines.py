"""Most prose is paragraphs and lists of words, emphasis and wikilinks, whose HTML does not depend on the words.

So markdown-it is given only such a block's outline, with the words taken out, and each outline only once.
"""

import re
from string import ascii_letters, digits, punctuation

from markdown_it.common.utils import escapeHtml
from markdown_it.rules_block import StateBlock

from mythwright.content.markdown.inline import Reading

ORDINARY = "ordinary"
WORDS = "\x06"  # stands for a run of words, between its first and last characters

_SPECIAL = r"\\`<>&~^%\[\]\n\x03\x04"
_TEXT = rf"(?![-+]|\d+[.)]|[*_]*\s)(?:[^{_SPECIAL}#=|]++|\[\[[^{_SPECIAL}*_]++\]\](?!\())++(?<!\s)\n"
_MARKER = r"(?:[-+*]|\d{1,9}[.)]) "
_PARAGRAPH = rf"(?:{_TEXT}){{1,30}}+(?=\n|\Z)"
# A list ends only where the next block plainly is no part of it. After a blank line, a deep indent could be code.
_LIST = (
    rf"(?:{_MARKER})?{_TEXT}(?:(?:\n {{0,3}}|[ \t]*+)(?:{_MARKER})?{_TEXT}){{0,29}}(?=\n+[^\s\d*+-]|\n*\Z|#{{1,6}} )"
)
_BLOCK = re.compile(f"{_PARAGRAPH}|{_LIST}")
_MARKUP = re.compile(rf"([*_\n](?:(?<=\n)[ \t\n]*(?:{_MARKER})?|[*_]*))")  # begins with a set, which is quick to seek
_BARE_PARAGRAPH = f"a{WORDS}a"
# Emphasis asks only whether what stands beside it is a space, punctuation or neither.
_LOOKALIKE = dict.fromkeys(ascii_letters + digits, "a") | dict.fromkeys(punctuation + "\x01\x02", ",")


def ordinary_block(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    if state.level or not (found := _BLOCK.match(state.src, state.bMarks[line])):
        return False
    source = found[0]
    if "://" in source or "www." in source:
        return False
    state.line = line + source.count("\n")
    token = state.push(ORDINARY, "", 0)
    token.content, token.map = source, [line, state.line]
    return True


def taken_apart(source: str, reading: Reading) -> tuple[str, tuple[str, ...]]:
    """The outline, and the HTML for each run of words in it."""
    is_one_line = source.find("\n") == len(source) - 1
    if is_one_line and source[0].isalpha() and "*" not in source and "_" not in source:
        return _BARE_PARAGRAPH, (escapeHtml(reading.with_wikilinks(source[:-1])),)
    if is_one_line:
        source = reading.with_wikilinks(source)
    elif "[" in source:
        lines = source.split("\n")
        for index, line in enumerate(lines):
            if "[" in line:
                lines[index] = reading.with_wikilinks(line)
            reading.line += 1
        source = "\n".join(lines)
    pieces = _MARKUP.split("\n" + (escapeHtml(source) if '"' in source else source))
    words, like = pieces[::2], _LOOKALIKE.get
    pieces[::2] = [run and f"{like(run[0], run[0])}{WORDS}{like(run[-1], run[-1])}" for run in words]
    return "".join(pieces), tuple(filter(None, words))
