"""Finds the few rows that could pass `WHERE home = this.file.name`, without trying every row for every page.

The whole clause is still tried on those rows, so a shortcut may keep too many but never too few.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from mythwright.queries.dataview.language import compile_expression
from mythwright.queries.evaluation import ROW_ERRORS, Context, Formula
from mythwright.queries.expressions import Mentions, Node
from mythwright.queries.text_index import TextIndex
from mythwright.queries.values import Row, Value, flattened, sort_key, type_of
from mythwright.queries.work import spend

_LOOKUPS_FOR_A_ROW = 50  # which take as long as trying it


class Found(NamedTuple):
    """A row, and what stands for it in the first column: its page's link, or its group's key."""

    id: Value
    row: Row


class _Way(Enum):
    """How a row's value must stand to the page's."""

    EQUALS = auto()
    HOLDS = auto()
    HOLDS_TEXT = auto()  # as in `startswith`, which gives a list, and so is true, for any list
    IS_HELD = auto()


class _Index:
    """Row numbers by the value of one expression, or by each value inside it."""

    def __init__(self, formula: Formula, rows: list[Found], context: Context, way: _Way) -> None:
        self.way, self.size = way, len(rows)
        self.by_key: dict[object, list[int]] = {}
        self.texts = TextIndex()
        self.always: list[int] = []
        self.has_values = False
        self.answers: dict[object, set[int] | None] = {}
        for number, found in enumerate(rows):
            with suppress(*ROW_ERRORS):
                self._add(formula(found.row, context), number)
                self.has_values = True

    def _add(self, value: Value, number: int) -> None:
        for part in flattened([value], math.inf) if self.way is _Way.HOLDS else [value]:
            if self.way is not _Way.EQUALS and type_of(part) in ("object", "array"):
                self.always.append(number)
            elif self.way is not _Way.EQUALS and isinstance(part, str):
                self.texts.add(part, number)
            else:
                self.by_key.setdefault(sort_key(part), []).append(number)

    def rows_with(self, wanted: Value) -> set[int] | None:
        if not self.has_values:
            return None  # every row is in error, which the clause itself reports
        if (key := sort_key(wanted)) not in self.answers:
            found = self._held_by(wanted) if self.way is _Way.IS_HELD else self._holding(wanted)
            self.answers[key] = None if found is None else {*self.always, *found}
        return self.answers[key]

    def _holding(self, wanted: Value) -> list[int] | None:
        if self.way is not _Way.EQUALS and isinstance(wanted, str):
            return list(self.texts.containing(wanted))
        if self.way is _Way.HOLDS_TEXT or (self.way is _Way.HOLDS and isinstance(wanted, list)):
            return None
        return self.by_key.get(sort_key(wanted), [])

    def _held_by(self, holder: Value) -> list[int] | None:
        found: list[int] = []
        for part in flattened([holder], math.inf):
            if type_of(part) == "object":
                return None
            if not isinstance(part, str):
                found += self.by_key.get(sort_key(part), ())
            elif len(part) * len(self.texts.lengths) > _LOOKUPS_FOR_A_ROW * self.size:
                return None
            else:
                found += self.texts.contained_in(part)
        return found


class Rows:
    """Rows that many queries start from, with the indexes that have been made of them."""

    def __init__(self, rows: list[Found]) -> None:
        self.all = rows
        self.indexes: dict[str, _Index] = {}
        self.items: dict[str, _Items] = {}


class _Items:
    """A row for each item of a list that the rows have, as a lambda sees it."""

    def __init__(self, formula: Formula, parameter: str, rows: list[Found], context: Context) -> None:
        self.owners: list[int] = []
        self.without_a_list: set[int] = set()
        own: list[Found] = []
        for number, found in enumerate(rows):
            with suppress(*ROW_ERRORS):
                if isinstance(items := formula(found.row, context), list):
                    spend(len(items) * (1 + len(found.row) // 10))
                    own += (Found(found.id, {**found.row, parameter: item}) for item in items)
                    self.owners += [number] * len(items)
                else:
                    self.without_a_list.add(number)
        self.rows = Rows(own)


Shortcut = Callable[[Rows, Context], set[int] | None]  # None where it cannot tell


def shortcut_for(*tests: Node) -> Shortcut:
    """For the rows that pass all those tests."""
    shortcuts = [_shortcut(test) for test in tests]

    def fewest(rows: Rows, context: Context) -> set[int] | None:
        found = (shortcut(rows, context) for shortcut in shortcuts if shortcut)
        return min((numbers for numbers in found if numbers is not None), key=len, default=None)

    return fewest


def _shortcut(test: Node) -> Shortcut | None:
    match test:
        case Node("call", "any", (Node("call", "map", (items, function)),)):
            return _of_items(items, function)
        case Node("call", "filter" | "any" as name, (items, function)):
            return _of_items(items, function, keeps_others=name == "any")
        # Each of these is true only where what it holds is.
        case (
            Node("call", "any", (inner,))
            | Node("operator", "=", (inner, Node("literal", True)))
            | Node("operator", ">", (Node("call", "length", (inner,)), Node("literal", float(0))))
        ) if inner.sort == "call":
            return _shortcut(inner)
    if len(test.parts) != 2:
        return None
    one, other = test.parts
    match test.sort, test.value:
        case "operator", "and" | "&":
            return shortcut_for(one, other)
        case "operator", "or" | "|":
            return _either(shortcut_for(one), shortcut_for(other))
        case "operator", "=":
            return _lookup(one, other, _Way.EQUALS) or _lookup(other, one, _Way.EQUALS)
        case "call", "contains" | "icontains" | "econtains":
            return _lookup(one, other, _Way.HOLDS) or _lookup(other, one, _Way.IS_HELD)
        case "call", "startswith" | "endswith" | "containsword":
            return _lookup(one, other, _Way.HOLDS_TEXT)
    return None


def _either(left: Shortcut, right: Shortcut) -> Shortcut:
    def either(rows: Rows, context: Context) -> set[int] | None:
        one, other = left(rows, context), right(rows, context)
        return None if one is None or other is None else one | other

    return either


def _of_items(items: Node, function: Node, keeps_others: bool = False) -> Shortcut | None:
    """For the rows in whose list some item passes a lambda. `keeps_others` is for those that have no list."""
    list_side = Mentions.of(items)
    if function.sort != "lambda" or len(function.value) != 1 or list_side.uses_own_page or list_side.makes_links:
        return None
    formula, of_item = compile_expression(items), shortcut_for(*function.parts)
    key = repr((items, function.value))

    def owners(rows: Rows, context: Context) -> set[int] | None:
        if key not in rows.items:
            spend(list_side.size * len(rows.all))
            rows.items[key] = _Items(formula, function.value[0], rows.all, context)
        own = rows.items[key]
        numbers = of_item(own.rows, context)
        if numbers is None:
            return None
        return {own.owners[number] for number in numbers} | (own.without_a_list if keeps_others else set())

    return owners


def _lookup(of_row: Node, of_page: Node, way: _Way) -> Shortcut | None:
    row_side = Mentions.of(of_row)
    if row_side.uses_own_page or of_page.reads_the_row:
        return None
    row_formula, page_formula = compile_expression(of_row), compile_expression(of_page)
    name = repr((of_row, way))

    def lookup(rows: Rows, context: Context) -> set[int] | None:
        try:
            wanted: Value = page_formula({}, context)
        except ROW_ERRORS:
            return None
        key = name + context.page.folder * row_side.makes_links
        if key not in rows.indexes:
            spend(row_side.size * len(rows.all))
            rows.indexes[key] = _Index(row_formula, rows.all, context, way)
        return rows.indexes[key].rows_with(wanted)

    return lookup
