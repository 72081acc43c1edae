"""A text's blocks as a tree, which says how far a label reaches, and what is code."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from mythwright.content import limits
from mythwright.content.markdown import parser, plugins
from mythwright.content.markdown.shortcuts.block_outlines import with_first_lines
from mythwright.content.markdown.shortcuts.tables import REGULAR_TABLE
from mythwright.problems import Spot

_SORTS = {
    "blockquote_open": "quote",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "footnote_reference_open": "item",
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "table_open": "table",
    REGULAR_TABLE: "table",
    "hr": "divider",
    "html_block": "html",
    "code_block": "indented",
    "fence": "code",
}
_SPAN_EDGES = re.compile(r"\\[\\`<|\[]|`+")
_CELL_END = re.compile(r"(?<!\\)\||$", re.MULTILINE)
_SIGNS_OF_CODE = ("`", "\\", "~~~")


@dataclass(slots=True, eq=False)
class Block:
    """Lines `first` up to `end`. A fence is "code", a plug-in's "data", or a "box" whose lines are Markdown."""

    sort: str
    first: int
    end: int
    parent: "Block | None" = None
    markup: str = ""  # a heading's `##`, `=` or `-`; a fence's info
    children: list["Block"] = field(default_factory=list)
    content: str = ""  # a fence's lines, without the marks of the quotes around it

    def around(self, *sorts: str) -> "Block":
        """The nearest block of these sorts, itself included, or else the whole page."""
        block = self
        while block.sort not in sorts and block.parent:
            block = block.parent
        return block


class Layout:
    """The text is parsed only once something asks about its blocks."""

    def __init__(self, text: str, start: Spot) -> None:
        self.text, self.start = text, start
        self._fences: list[Block] = []

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.lines])]

    def line_of(self, position: int) -> int:
        return bisect_right(self.line_starts, position) - 1

    def end_of(self, line: int) -> int:
        return self.line_starts[line + 1] - 1

    @cached_property
    def innermost(self) -> list[Block]:
        """For each line, the smallest block that holds it."""
        page = Block("page", 0, len(self.lines))
        blocks = [page] * page.end
        self._add_children(page, 0, page.end, blocks, 0)
        return blocks

    @property
    def fences(self) -> list[Block]:
        return self._fences if self.innermost else []

    def _add_children(self, parent: Block, first: int, end: int, blocks: list[Block], depth: int) -> None:
        start = Spot(self.start.file, self.start.line + first)
        if depth > limits.SECRET_LAYERS:
            message = f"Fences are open inside one another more than {limits.SECRET_LAYERS} deep here."
            raise limits.exceeded(start, message, "close each fence with a line of its own.")
        open_blocks = [parent]
        for token, shift in with_first_lines(parser.blocks("\n".join(self.lines[first:end]), start).tokens):
            if token.nesting < 0 and token.type.replace("_close", "_open") in _SORTS:
                open_blocks.pop()
            elif token.type in _SORTS and token.map:
                lines = first + shift + token.map[0], min(first + shift + token.map[1], end)
                block = Block(_SORTS[token.type], *lines, open_blocks[-1], token.info.strip() or token.markup)
                open_blocks[-1].children.append(block)
                blocks[block.first : block.end] = [block] * (block.end - block.first)
                if token.nesting:
                    open_blocks.append(block)
                elif token.type == "fence":
                    block.content = token.content
                    self._fences.append(block)
                    inner_lines = token.content.count("\n")
                    block.sort = _sort_of_fence(token.info, is_closed=block.first + inner_lines + 1 < block.end)
                    if block.sort == "box":
                        self._add_children(block, block.first + 1, block.first + 1 + inner_lines, blocks, depth + 1)

    def is_fenced(self, line: int) -> bool:
        return self.innermost[line].sort in ("code", "data")


def _sort_of_fence(info: str, is_closed: bool) -> str:
    body = plugins.body_of(plugins.language_of(info))
    if not is_closed or body == plugins.MARKDOWN:
        return "box"
    return "code" if body == plugins.SOURCE else "data"


class Code:
    """Says which positions of a text lie between backticks or in a closed code fence. Ask in rising order."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.may_have_code = any(sign in layout.text for sign in _SIGNS_OF_CODE)
        self.scanned_to = self.resumed_at = 0

    def resume(self, position: int) -> None:
        """What came before was hidden, so nothing in it opens code."""
        self.scanned_to = self.resumed_at = position

    def holds(self, position: int) -> bool:
        if not self.may_have_code:
            return False
        if position < self.scanned_to:
            return True
        layout, text = self.layout, self.layout.text
        block = layout.innermost[layout.line_of(position)]
        start, end = layout.line_starts[block.first], layout.line_starts[block.end]
        if block.sort == "code":
            return start >= self.resumed_at
        if block.sort not in ("paragraph", "heading", "table", "indented"):
            return False
        at = max(start, self.scanned_to)
        while at <= position and (edge := _SPAN_EDGES.search(text, at, position + 1)):
            at = edge.end()
            if edge[0][0] == "`":
                cell = _CELL_END.search(text, at) if block.sort == "table" else None
                closer = re.compile(f"(?<!`){edge[0]}(?!`)").search(text, at, cell.start() if cell else end)
                at = closer.end() if closer else at
        self.scanned_to = max(at, position)
        return position < at
