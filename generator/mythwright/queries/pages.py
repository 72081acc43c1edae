"""One entry as a query sees it. Each part is worked out when it is first read."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cached_property
from html import unescape
from typing import TYPE_CHECKING

from mythwright.content.kin.labels import KIN
from mythwright.content.markdown.tags import TAG_AFTER_A_SPACE
from mythwright.content.model import EMBED, LINK, SLOT_AND_LABEL, Entry
from mythwright.queries.bases.values import read_base_date
from mythwright.queries.dataview.literals import inline_value, plain_key, property_value
from mythwright.queries.dates import read_date
from mythwright.queries.entry_fields import format_fields
from mythwright.queries.page_text import Item, PageText
from mythwright.queries.values import LazyObject, Link, Row, Value, map_leaves, read_link
from mythwright.rules.facts import facts_of
from mythwright.text import HTML_TAG

if TYPE_CHECKING:
    from mythwright.queries.vault import Vault

Pairs = Iterable[tuple[str, Value]]
_DATE_IN_A_NAME = re.compile(r"(\d{4})(-?)(\d\d)\2(\d\d)")
_WIKILINK = re.compile(r"!?\[\[[^\[\]]*\]\]")


class Page:
    entry: Entry
    vault: "Vault"
    path: str
    folder: str
    name: str

    def __init__(self, entry: Entry, vault: "Vault") -> None:
        self.entry, self.vault, self.folder = entry, vault, entry.folder
        # A revealed entry has left its folder, which its id still names.
        file_name = entry.id.rpartition("/")[2] if entry.has_file else f"{entry.name}.md"
        self.path = f"{entry.folder}/{file_name}".lstrip("/")
        is_markdown = file_name.endswith(".md")
        self.name = entry.stem if is_markdown else entry.name
        self.link = Link(self.path, "" if is_markdown and entry.kind == "note" else vault.name_of(entry))

    @cached_property
    def properties(self) -> dict[str, Value]:
        """Its front matter, as far as the audience is shown it."""
        sees = self.vault.audience.sees
        shown = {own.key: own.value for own in self.entry.properties if sees(own.secret) and not own.spells}
        fields = self._without_overruled(format_fields(self.entry, self.vault), shown)
        fields |= {own.key: fields[own.spells] for own in self.entry.properties if own.spells in fields}
        return self._as_shown(shown | fields)

    def _without_overruled(self, fields: dict[str, Value], shown: Row) -> dict[str, Value]:
        """A page's own `Parents` or `kind` means what its author typed, though having kin gives it such facts too."""
        facts = [*KIN, "relations", *(facts_of("note") if self.entry.kind == "note" else ())]
        if fields.keys().isdisjoint(facts):
            return fields
        rows = {row.label for row in self.entry.details if not row.secret} - shown.keys()
        prose = self.entry.writing.prose
        inline = PageText(prose, self._shown, only_fields=True).fields if "::" in prose.source else ()
        stated = set(map(plain_key, (*shown, *rows, *(key for key, _ in inline))))
        overruled = stated.intersection(facts) - rows
        return {key: value for key, value in fields.items() if key not in overruled}

    def own_properties(self, names: set[str]) -> dict[str, Value]:
        """Those that only this page may print, and only where it names them."""
        wanted, sees = set(map(plain_key, names)), self.vault.audience.sees
        printable = (own for own in self.entry.properties if not sees(own.secret))
        return self._as_shown({own.key: own.value for own in printable if plain_key(own.key) in wanted})

    def _as_shown(self, properties: dict[str, Value]) -> dict[str, Value]:
        shown = map_leaves(properties, lambda leaf: self._shown(leaf) if type(leaf) is str else leaf)
        return dict(shown)

    def _resolved(self, value: Value) -> Value:
        return map_leaves(value, lambda leaf: self.vault.resolved(leaf, self) if type(leaf) is Link else leaf)

    def for_dataview(self, properties: Row, inline: Pairs = ()) -> dict[str, Value]:
        """A key that is given twice has a list. Each is also known by its plain form, unless another key is that."""
        gathered: dict[str, list[Value]] = {key: [property_value(value)] for key, value in properties.items()}
        for key, text in inline:
            gathered.setdefault(key, []).append(inline_value(text))
        plain: dict[str, list[Value]] = {}
        for key, values in gathered.items():
            if plain_key(key) and plain_key(key) not in gathered:
                plain.setdefault(plain_key(key), []).extend(values)
        return {key: self._resolved(own[0] if len(own) == 1 else own) for key, own in (gathered | plain).items()}

    def for_bases(self, properties: Row) -> dict[str, Value]:
        def typed(leaf: Value) -> Value:
            return (read_link(leaf) or read_base_date(leaf) or leaf) if type(leaf) is str else leaf

        return dict(self._resolved(map_leaves(properties, typed)))

    @cached_property
    def text(self) -> PageText:
        return PageText(self.entry.writing.prose, self._shown)

    def _shown(self, text: str) -> str:
        return self.vault.as_shown(text, self)

    @cached_property
    def fields(self) -> dict[str, Value]:
        prose = self.entry.writing.prose
        inline = PageText(prose, self._shown, only_fields=True).fields if "::" in prose.source else ()
        return self.for_dataview(self.properties, inline) | {"file": LazyObject(self.path, self, _FILE_FIELDS)}

    @cached_property
    def base_fields(self) -> dict[str, Value]:
        return self.for_bases(self.properties)

    @cached_property
    def tags(self) -> list[str]:
        return [f"#{tag}" for tag in dict.fromkeys((*self.entry.writing.prose.tags, *self.entry.tags))]

    @cached_property
    def nested_tags(self) -> list[str]:
        """With every tag that one of them is nested in."""
        parts = (tag.split("/") for tag in self.tags)
        return list(dict.fromkeys("/".join(own[:end]) for own in parts for end in range(len(own), 0, -1)))

    def targets(self) -> Iterator[tuple[str, bool]]:
        """Each link's path, or if it leads nowhere its label, which is all that shows; and whether it is an embed."""
        find = self.vault.find
        for prose in (*(detail.value for detail in self.entry.details), self.entry.writing.prose):
            for number, label in SLOT_AND_LABEL.findall(prose.html) if prose.links else ():
                link = prose.links[int(number)]
                if link.kind in (LINK, EMBED) and (found := find(link.target, self)):
                    yield found.path, link.kind == EMBED
                elif link.kind == LINK and (shown := unescape(HTML_TAG.sub("", label))):
                    yield shown, False

    @cached_property
    def links(self) -> list[Link]:
        return [Link(path, is_embed=is_embed) for path, is_embed in self.targets()]

    @cached_property
    def outlinks(self) -> list[Link]:
        return [Link(path) for path in dict(self.targets())]

    @property
    def inlinks(self) -> list[Link]:
        return [page.link for page in self.vault.linking_to(self.path)]

    @cached_property
    def day(self) -> datetime | None:
        stated = (value for key, value in self.fields.items() if key.lower() in ("date", "day", "played"))
        named = _DATE_IN_A_NAME.search(self.name)
        in_name = named and read_date(f"{named[1]}-{named[3]}-{named[4]}")
        return next((value for value in stated if isinstance(value, datetime)), in_name)

    @cached_property
    def lists(self) -> list[Row]:
        rows: dict[int, Row] = {}
        for item in reversed(self.text.items if self.entry.writing.prose.source else ()):
            rows[item.number] = self._item(item, [rows[child.number] for child in item.children])
        return list(reversed(rows.values()))

    @property
    def tasks(self) -> list[Row]:
        return [item for item in self.lists if item["task"]]

    def _item(self, item: Item, children: list[Row]) -> Row:
        section = Link(self.path, subpath=item.heading)
        links = filter(None, map(read_link, _WIKILINK.findall(item.text)))
        row = self.for_dataview({}, item.fields) | {
            "symbol": item.symbol,
            "link": Link(self.path, subpath=f"^{item.block_id}") if item.block_id else section,
            "section": section,
            "header": section,
            "text": item.text,
            "tags": [f"#{tag}" for tag in dict.fromkeys(TAG_AFTER_A_SPACE.findall(item.text))],
            "line": item.number,
            "lineCount": item.text.count("\n") + 1,
            "outlinks": self._resolved(list(links)),
            "path": self.path,
            "children": children,
            "subtasks": children,
            "task": item.status is not None,
            "annotated": bool(item.fields),
            "parent": item.parent and item.parent.number,
            "blockId": item.block_id or None,
        }
        if item.status is None:
            return row
        return row | {
            "completion": row.get("completed") or row.get("completion"),
            "status": item.status,
            "checked": item.status != " ",
            "completed": item.status in "xX",
            "fullyCompleted": all(own.status in (None, "x", "X") for own in _family(item)),
        }


def _family(item: Item) -> Iterator[Item]:
    yield item
    for child in item.children:
        yield from _family(child)


_FILE_FIELDS: dict[str, Callable[[Page], Value]] = {
    "path": lambda page: page.path,
    "folder": lambda page: page.folder,
    "name": lambda page: page.name,
    "link": lambda page: page.link,
    "outlinks": lambda page: page.outlinks,
    "inlinks": lambda page: page.inlinks,
    "etags": lambda page: page.tags,
    "tags": lambda page: page.nested_tags,
    "aliases": lambda page: list(page.entry.aliases),
    "lists": lambda page: page.lists,
    "tasks": lambda page: page.tasks,
    "starred": lambda page: False,
    "frontmatter": lambda page: page.properties,
    "ext": lambda page: page.path.rpartition(".")[2],
    "day": lambda page: page.day,
}
