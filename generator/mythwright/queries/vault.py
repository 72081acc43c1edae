"""All the pages of one edition, by path, folder, tag and link. Nothing outside the edition is here to be found."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from mythwright.content.audience import Audience
from mythwright.content.linking.links import Linker
from mythwright.content.linking.sections import anchor
from mythwright.content.markdown.reading import default_label
from mythwright.content.model import Attachment, Entry
from mythwright.narration.voice import shown_name
from mythwright.problems import Spot
from mythwright.queries.bases.files import listed_attachments
from mythwright.queries.collation import text_key
from mythwright.queries.dates import read_date
from mythwright.queries.pages import Page
from mythwright.queries.values import Link, read_link
from mythwright.rules.replay import History
from mythwright.words import built_in_words

_ANY_LINK = re.compile(r"!?\[\[[^\[\]]*\]\]|(!?)\[([^\[\]]*)\]\(<?(?!\w+:)((?:[^()#<>]|\([^()]*\))*)([^()]*)\)")


class Pages:
    """Pages in order, with no repeats."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._pages = dict.fromkeys(pages)
        self.rows: dict[str, Any] = {}  # the rows and indexes that a language has made of them

    @cached_property
    def place(self) -> Callable[[Page], int]:
        return {page: place for place, page in enumerate(self._pages)}.__getitem__

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)

    def __contains__(self, page: object) -> bool:
        return page in self._pages


def _grouped(pairs: Iterable[tuple[str, Page]]) -> dict[str, Pages]:
    groups: dict[str, list[Page]] = defaultdict(list)
    for key, page in pairs:
        groups[key].append(page)
    return {key: Pages(pages) for key, pages in groups.items()}


def _in_folders(pages: Pages) -> dict[str, Pages]:
    parts = ((page.folder.split("/"), page) for page in pages)
    return _grouped(("/".join(own[: end + 1]), page) for own, page in parts for end in range(len(own)))


class Vault:
    def __init__(self, history: History, linker: Linker, audience: Audience) -> None:
        self.history, self.linker, self.audience = history, linker, audience
        self.by_id: dict[str, Page] = {entry.id: Page(entry, self) for entry in linker.campaign.entries.values()}
        notes = (page for page in self.by_id.values() if not page.entry.is_canvas)
        self.everything = Pages(sorted(notes, key=lambda page: text_key(page.path)))
        self._by_path = {page.path: page for page in self.everything}
        self._by_name = {name: self.by_id[entry.id] for name, entry in linker.unambiguous.items()}
        played = [str(tale.fields["played"]) for tale in history.campaign.tales if tale.fields.get("played")]
        self.today = read_date(played[-1]) if played else None
        self.used: dict[Attachment, Spot] = {}  # by the results
        # What the languages have worked out already.
        self.combinations: dict[object, Pages] = {}
        self._none = Pages(())  # always the same one, so that its combinations are found again

    def name_of(self, entry: Entry) -> str:
        words = built_in_words(self.history.campaign.language)
        return str(self.history.facts.get(entry.id, "name") or shown_name(entry, words))

    def wikilink_to(self, subject: str) -> str:
        page = self.by_id.get(subject)
        return page.link.markdown if page else self.history.campaign.name_of(subject)

    def page_at(self, path: str) -> Page | None:
        return self._by_path.get(path)

    def find(self, target: str, source: Page) -> Page | Attachment | None:
        if page := self._by_name.get(target) or self._by_path.get(target):
            return page
        found = self.linker.find(target, source.entry)
        return self.by_id.get(found.id) if isinstance(found, Entry) else found

    def path_of(self, target: str, source: Page) -> str | None:
        found = self.find(target, source)
        return found.path if found else None

    def resolved(self, link: Link, source: Page) -> Link:
        path = self.path_of(link.path, source)
        return link if path in (None, link.path) else Link(path or "", link.display, link.subpath, link.is_embed)

    def as_shown(self, text: str, source: Page) -> str:
        """The text with no trace of a target that the edition lacks, which a query could otherwise spell out."""

        def shown(typed: re.Match[str]) -> str:
            if typed[3] is not None:
                is_found = self.find(unquote(typed[3]).strip(), source)
                return f"{typed[1]}[{typed[2]}](<{typed[3].strip()}>)" if is_found else "" if typed[1] else typed[2]
            link = read_link(typed[0]) or Link("")
            found = self.find(link.path, source)
            if not found:
                label = link.display or default_label(link.path, link.subpath)
                return "" if link.is_embed else f"[[{label}]]"
            if link.subpath and isinstance(found, Page) and anchor(found.entry, link.subpath) is None:
                return replace(link, subpath="").markdown
            return typed[0]

        return _ANY_LINK.sub(shown, text) if "[" in text else text

    @cached_property
    def _by_tag(self) -> dict[str, Pages]:
        return _grouped((tag[1:].casefold(), page) for page in self.everything for tag in page.nested_tags)

    @cached_property
    def _by_target(self) -> dict[str, Pages]:
        return _grouped((path, page) for page in self.everything for path, _ in page.targets())

    @cached_property
    def _by_folder(self) -> dict[str, Pages]:
        return _in_folders(self.everything)

    @cached_property
    def _attachments(self) -> dict[str, Page]:
        return {file.path: file for file in listed_attachments(self)}

    @cached_property
    def files(self) -> Pages:
        """A base lists attachments as well as pages."""
        return Pages([*self.everything, *self._attachments.values()])

    @cached_property
    def _files_by_folder(self) -> dict[str, Pages]:
        return _in_folders(self.files)

    def file_at(self, path: str) -> Page | None:
        return self.page_at(path) or self._attachments.get(path)

    def tagged(self, tag: str) -> Pages:
        return self._by_tag.get(tag.casefold()) or self._none

    def linking_to(self, path: str) -> Pages:
        return self._by_target.get(path) or self._none

    def in_folder(self, path: str, source: Page) -> Pages:
        return self._in_folder(path, source, self._by_folder) if path.strip("/") else self.everything

    def files_in_folder(self, path: str, source: Page) -> Pages:
        return self._in_folder(path, source, self._files_by_folder) if path.strip("/") else self.files

    def _in_folder(self, path: str, source: Page, folders: dict[str, Pages]) -> Pages:
        """Or the one file at that path. Obsidian's vault may begin above `content/`, or in a folder around the note."""
        path = unicodedata.normalize("NFC", path).strip("/")
        around = source.folder.split("/") if source.folder else []
        starts = ["/".join([*around[:end], path]) for end in range(len(around) + 1)]
        for start in (*starts, path.removeprefix("content/")):
            if start in folders:
                return folders[start]
            if page := self.page_at(start) or self.page_at(f"{start}.md"):
                return Pages([page])
        return self._none
