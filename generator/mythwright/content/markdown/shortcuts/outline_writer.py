"""The HTML of an outline is written once, with a gap for each text, heading and row. A page only fills the gaps."""

import re
from functools import lru_cache
from typing import ClassVar, NamedTuple

from markdown_it.common.utils import MD_TRIM_CHARS
from markdown_it.token import Token

from mythwright.content.markdown import shortcuts
from mythwright.content.markdown.parser import Blocks
from mythwright.content.markdown.positions import Locate
from mythwright.content.markdown.shortcuts import own_html
from mythwright.content.markdown.shortcuts.block_outlines import OUTLINED, WORDS, Outline
from mythwright.content.markdown.writer import Page, Writer
from mythwright.problems import Spot

_GAP = "\x07"
_NUMBERED_WORDS = re.compile(rf"{WORDS}(\d+){WORDS}")


class _Gap(NamedTuple):
    """Its source is `form % words[first:end]`, or just `words[first]` if it has no form. A row has a line per cell."""

    form: str | None
    first: int
    end: int
    line: int
    heading: tuple[int, bool, bool] | None = None  # its level, and whether it is loose and first in its outline
    row: tuple[str, list[str]] | None = None  # its cells' tag and attributes
    key: str = ""  # of a word of the interface


class _Recorder(Writer):
    """Leaves a gap wherever the words would matter."""

    def __init__(self, outline: Outline) -> None:
        text = Blocks(outline.source, outline.tokens, {}, Spot("", 0))
        super().__init__(Page(text, set(), "", hard_breaks=False), text, 0)
        self.gaps: list[_Gap] = []

    def inline(self, source: str, locate: Locate) -> str:
        return source and self.add(_gap(source, locate(0)[0]))

    def heading_html(self, typed: str, line: int, level: int, is_loose: bool, is_first: bool) -> str:
        return self.add(_gap(typed, line)._replace(heading=(level, is_loose, is_first)))

    def row_html(self, line: int, tag: str, sources: list[str], attributes: list[str]) -> str:
        return self.add(_gap("\n".join(sources), line)._replace(row=(tag, attributes)))

    def word(self, key: str) -> str:
        return self.add(_gap("", 0)._replace(key=key))

    def add(self, gap: _Gap) -> str:
        self.gaps.append(gap)
        return _GAP


def _gap(source: str, line: int) -> _Gap:
    numbers = [*map(int, _NUMBERED_WORDS.findall(source))]
    form = _NUMBERED_WORDS.sub("%s", source.replace("%", "%%"))
    first = numbers[0] if numbers else 0
    return _Gap(None if form == "%s" else form, first, first + len(numbers), line)


@lru_cache(maxsize=5_000)
def _recorded(outline: Outline) -> tuple[str, list[_Gap]]:
    """Its HTML, with `%s` for each gap."""
    recorder = _Recorder(outline)
    return recorder.whole().replace("%", "%%").replace(_GAP, "%s"), recorder.gaps


class OutlineWriter(Writer):
    def outlined(self, token: Token, _index: int) -> int:
        patterns: list[str] = []
        fillings: list[str] = []
        locator, has_markup = self.page.lines.of_block, self.has_markup
        is_within = bool(self.around or self.depth)
        opens_page = not self.depth and token is self.text.tokens[0]
        marks_own_html = shortcuts.in_use.own_html and not is_within and "<" in self.text.source
        for outline, first_line, words in token.meta["runs"]:
            raw_pieces = self.reading.raw_pieces
            pattern, gaps = _recorded(outline)
            first_line += self.shift
            for form, first, end, line, heading, row, key in gaps:
                source = words[first] if form is None else form % tuple(words[first:end])
                if row:
                    cells = [cell.strip(MD_TRIM_CHARS) for cell in source.split("\n")]
                    fillings.append(self.row_html(first_line + line, row[0], cells, row[1]))
                elif heading:
                    level, is_loose, is_first = heading
                    is_first = is_first and opens_page and not patterns
                    fillings.append(
                        self.heading_html(source, first_line + line, level, is_loose or is_within, is_first)
                    )
                elif key:
                    fillings.append(self.word(key))
                elif has_markup(source):
                    fillings.append(self.inline(source, locator(source, first_line + line)))
                else:
                    fillings.append(source)
            is_own = marks_own_html and self.reading.raw_pieces == raw_pieces
            patterns.append(own_html.marked(pattern) if is_own else pattern)
        self.leaf(token, "".join(patterns) % tuple(fillings))
        return 1

    methods: ClassVar = {**Writer.methods, OUTLINED: outlined}
