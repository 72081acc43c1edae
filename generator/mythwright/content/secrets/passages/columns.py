"""Table columns whose header is a secret label."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from mythwright.content.audience import Secret
from mythwright.content.secrets.labels import COLUMN, SecretWords
from mythwright.content.secrets.passages.cuts import Cut, Range, lines_cut
from mythwright.content.secrets.passages.layout import Block, Layout
from mythwright.content.secrets.passages.sections import judge_title

_CELL = re.compile(r"(?:\[\[[^\[\]\n|]*+\|[^\[\]\n|]*+\]\]|\\\||[^|])*+")
_ROW_START = re.compile(r"[> \t]*(?:[-*+] +(?=\|))?\|?")
_ROW = re.compile(r"[> \t]*+\|(?!\|).*\|")
_HTML_TABLE = re.compile(r"(?is)<table\b(?:(?!</?table\b).)*+")
_HTML_ROW = re.compile(r"(?is)<tr\b(?:(?!<tr\b).)*+")
_HTML_CELL = re.compile(r"(?is)<t[hd]\b[^<>]*>((?:(?!</?t[hdr]\b).)*+)(?:</t[hd]>)?")


def cells(row: str) -> list[Range]:
    """Where each cell's text lies, between its bars."""
    position, end = _ROW_START.match(row).end(), len(row.rstrip())  # type: ignore[union-attr]
    found = []
    while position < end and (cell := _CELL.match(row, position, end)):
        found.append(cell.span())
        position = cell.end() + 1
    return found


def table_at(layout: Layout, line: int) -> Block | None:
    """Rows with no line of dashes, or indented too far, show as text. Their writer still meant a table."""
    block = layout.innermost[line]
    if block.sort not in ("paragraph", "indented") or not _ROW.match(layout.lines[line]):
        return block if block.sort == "table" else None
    tables = _broken_tables(layout, block)
    at = bisect_right(tables, line, key=lambda table: table.first) - 1
    return tables[at] if at >= 0 and line < tables[at].end else None


@lru_cache(maxsize=1)
def _broken_tables(layout: Layout, block: Block) -> list[Block]:
    runs = groupby(range(block.first, block.end), lambda line: bool(_ROW.match(layout.lines[line])))
    rows = ([*lines] for is_row, lines in runs if is_row)
    return [Block("table", lines[0], lines[-1] + 1, block) for lines in rows if len(lines) > 1]


def find(layout: Layout, suspects: Iterable[int], words: SecretWords) -> Iterator[Cut]:
    for line in suspects:
        row = layout.lines[line]
        if "|" not in row or not _may_be_header(layout, line):
            continue
        verdicts = [judge_title(row[start:end].strip(), COLUMN, words) for start, end in cells(row)]
        if any(verdicts) and (table := table_at(layout, line)) and table.first == line:
            yield from _columns(layout, table, verdicts)
    if suspects and "<" in layout.text:
        yield from _html_columns(layout, words)


def _may_be_header(layout: Layout, line: int) -> bool:
    after = "".join(layout.lines[line + 1 : line + 2])
    return "-" in after or ("|" in after and not (line and _ROW.match(layout.lines[line - 1])))


def _columns(layout: Layout, table: Block, verdicts: list[Secret | None]) -> Iterator[Cut]:
    if all(verdicts) and verdicts[0]:
        yield lines_cut(layout, table.first, table.end, verdicts[0])
        return
    if len(verdicts) == 2 and verdicts[0]:
        yield from _value_in_header(layout, table.first, verdicts[0])
    for line in range(table.first, table.end):
        row, offset = layout.lines[line], layout.line_starts[line]
        own = cells(row)
        spare = max(len(own) - len(verdicts), 0)  # a bar typed in a secret cell pushes its words into the next
        for column, secret in enumerate(verdicts[: len(own)]):
            if secret:
                start, end = own[column][0], own[min(column + spare, len(own) - 1)][1]
                takes_bar = row[start - 1 : start] == "|" and row[end : end + 1] == "|"
                yield Cut(
                    offset + start, offset + end + takes_bar, secret, (0, 0), part_of=layout.line_starts[table.first]
                )


def _value_in_header(layout: Layout, line: int, secret: Secret) -> Iterator[Cut]:
    """A table of labels and values may have no header of its own: `| Secret | vampire |`."""
    row, offset = layout.lines[line], layout.line_starts[line]
    if value := row[slice(*cells(row)[1])].strip():
        start = offset + row.rindex(value)
        yield Cut(start, start + len(value), secret, (0, 0), part_of=offset)


def _html_columns(layout: Layout, words: SecretWords) -> Iterator[Cut]:
    text = layout.text
    for table in _HTML_TABLE.finditer(text):
        rows = [list(_HTML_CELL.finditer(text, *row.span())) for row in _HTML_ROW.finditer(text, *table.span())]
        for column, header in enumerate(rows[0] if rows else ()):
            secret = judge_title(header[1], COLUMN, words) if len(header[1].split()) < 10 else None
            if secret and not layout.is_fenced(layout.line_of(table.start())):
                own = (row[column] for row in rows if column < len(row))
                yield from (Cut(*cell.span(), secret, (0, 0), part_of=table.start()) for cell in own)
