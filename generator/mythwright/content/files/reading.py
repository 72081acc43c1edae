"""Reading every file of a campaign: on all cores, and only those that changed."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from mythwright.cache import Cache, digest
from mythwright.content.audience import Secret
from mythwright.content.files import excalidraw, find
from mythwright.content.files.document import read_document
from mythwright.content.files.journal import unfinished_rename
from mythwright.content.files.world import read_world
from mythwright.content.model import Attachment, Document, Entry
from mythwright.content.secrets.doubts import unmatched
from mythwright.content.secrets.labels import surest
from mythwright.content.secrets.pages import secret_of_unchosen_notes
from mythwright.content.settings import Settings
from mythwright.memo import MEMO
from mythwright.problems import Problem, Spot
from mythwright.workers import spread

_ORDINARY_PAGE_BYTES = 2000
_DIGESTS_FOR_A_PAGE = 15  # digesting this many files is as much work as reading one
_LOTS = 90
_PARTS = 16  # of the cache, so that saving it never needs a second copy of the campaign in memory
_RECENT, _MOST_RECENT = "documents-recent", 0.04


@dataclass
class Sources:
    """Each file as it stands by itself."""

    world: Entry
    settings: Settings
    entries: list[Entry]
    attachments: list[Attachment]
    on_disk: dict[str, str]
    skipped: list[tuple[str, str]]
    problems: list[Problem]
    digests: dict[str, bytes]  # by id: all that each of the `entries` was made from
    left_out: dict[str, Secret] = field(default_factory=dict)  # the pages that git or another tool leaves out
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by page, the public names among its labels


@dataclass
class Memory:
    """The documents of the last reading, by a digest of all that they were made from."""

    cache: Cache = field(default_factory=Cache)
    documents: dict[bytes, Document] | None = None
    in_parts: set[bytes] = field(default_factory=set)  # the documents that the cache's main parts hold
    is_changed: bool = False
    world: tuple[str, bytes, Entry, Settings, list[Problem]] | None = None  # its name and bytes, and what they say

    @classmethod
    def of(cls, root: Path, *untrusted: Path) -> "Memory":
        """Kept in the campaign's cache, which may lie neither in its project nor in the `untrusted` folders."""
        return cls(Cache.of(root, find.project_folder(root), *untrusted))

    @property
    def is_empty(self) -> bool:
        return not self.documents and not self.cache.has(_RECENT)

    def recall(self) -> dict[bytes, Document]:
        if self.documents is None:
            self.documents = {}
            for part in range(_PARTS):
                self.documents |= self.cache.read(f"documents-{part}") or {}
            self.in_parts = set(self.documents)
            self.documents |= self.cache.read(_RECENT) or {}
            MEMO.begin(self.cache.read("results") or {})
        return self.documents

    def keep(self, documents: dict[bytes, Document]) -> None:
        self.is_changed |= not documents.keys() <= self.recall().keys() or self._is_far_behind(documents)
        self.documents = documents

    def save(self) -> None:
        """A few new documents are saved by themselves, so that an edit does not write the whole campaign again."""
        if MEMO.has_news:
            self.cache.write("results", MEMO.worth_keeping())
        if not self.is_changed:
            return
        documents = self.recall()
        if self._is_far_behind(documents):
            pairs = list(documents.items())
            for part in range(_PARTS):
                self.cache.write(f"documents-{part}", dict(pairs[part::_PARTS]))
            self.in_parts = set(documents)
        self.cache.write(_RECENT, {key: documents[key] for key in documents.keys() - self.in_parts})
        self.is_changed = False

    def _is_far_behind(self, documents: dict[bytes, Document]) -> bool:
        """What was deleted counts too, so that it soon leaves the cache."""
        return len(documents.keys() ^ self.in_parts) > len(documents) * _MOST_RECENT


class _File(NamedTuple):
    path: str
    on_disk: str
    names: tuple[str, ...]  # the public names among its labels

    def key(self, salt: bytes, data: bytes) -> bytes:
        return digest(salt, "\0".join((self.path, *self.names, "\0")).encode(), data)

    def size(self) -> int:
        with suppress(OSError):
            return os.path.getsize(self.on_disk)
        return 0


def read_sources(
    root: Path,
    memory: Memory,
    names_in_labels: Callable[[Sources], dict[str, tuple[str, ...]]],
    meanwhile: Callable[[], object] | None = None,
) -> Sources:
    """A file is read by itself, but once more if a label that made it look secret is only a public entry's name."""
    world, settings, problems = _world(root, memory)
    ignore = world.fields.get("ignore", [])
    files = find.find(root, settings, ignore)
    problems += [*files.problems, *unfinished_rename(root)]
    problems += (unmatched(line, "ignore", world.at("ignore")) for line in find.unmatched_patterns(ignore, files))
    on_disk = files.pages | ({world.id: str(root / world.id)} if world.has_file else {})
    outline = Sources(world, settings, [], files.attachments, on_disk, files.skipped, problems, {}, files.secrets)
    read = _read(outline, files.pages, memory, meanwhile)
    documents = dict(read.values())
    sources = with_documents(outline, read)
    if names := names_in_labels(sources):
        outline.names = names
        again = _read(outline, names, memory)
        documents |= again.values()
        sources = with_documents(outline, read | again)
    memory.keep(documents)
    return sources


def _read(
    outline: Sources, paths: Iterable[str], memory: Memory, meanwhile: Callable[[], object] | None = None
) -> dict[str, tuple[bytes, Document]]:
    """By path, each document with a digest of all that it is made from."""
    salt = repr(outline.settings).encode()
    files = [_File(path, outline.on_disk[path], outline.names.get(path, ())) for path in paths]
    work = len(files) // _DIGESTS_FOR_A_PAGE
    keys = [] if memory.is_empty else spread(_key_of, salt, files, work, "Comparing", memory.recall)
    known = memory.recall()
    read: dict[str, tuple[bytes, Document] | Problem]
    read = {file.path: (key, known[key]) for file, key in zip(files, keys, strict=False) if key in known}

    # Each process opens its own files, so that they are never all in memory.
    sizes = {file: file.size() for file in files if file.path not in read}
    lots = _in_lots(sizes)
    pages = sum(1 + size // (2 * _ORDINARY_PAGE_BYTES) for size in sizes.values())
    for done in spread(_open_and_read, (outline.settings, salt), lots, pages, "Reading", meanwhile):
        read |= done
    outline.problems += (result for result in read.values() if isinstance(result, Problem))
    return {file.path: own for file in files if not isinstance(own := read[file.path], Problem)}


def _key_of(salt: bytes, file: _File) -> bytes:
    with suppress(OSError):  # it is reported when it is read
        return file.key(salt, find.read_bytes(file.on_disk))
    return b""


def _in_lots(sizes: dict[_File, int]) -> list[list[_File]]:
    """Neighbours are read together, since they share templates. Lots with a very large file come first."""
    share = sum(sizes.values()) // _LOTS + 1
    by_place: dict[int, list[_File]] = {}
    for file, end in zip(sizes, accumulate(sizes.values()), strict=True):
        by_place.setdefault(end // share, []).append(file)
    return sorted(by_place.values(), key=lambda lot: sizes[lot[0]] // share, reverse=True)


def _open_and_read(shared: tuple[Settings, bytes], lot: list[_File]) -> dict[str, tuple[bytes, Document] | Problem]:
    """All are opened before any is read, which keeps the parser in the processor's cache."""
    settings, salt = shared
    done: dict[str, tuple[bytes, Document] | Problem] = {}
    opened = []
    for file in lot:
        try:
            opened.append((file, data := find.read_bytes(file.on_disk), file.key(salt, data)))
        except OSError as error:
            done[file.path] = _cannot_open(file.path, error)
    return done | {
        file.path: (key, read_with_names(settings, (file.path, data, file.names))) for file, data, key in opened
    }


def read_with_names(settings: Settings, file: tuple[str, bytes, tuple[str, ...]]) -> Document:
    path, data, names = file
    return read_document(settings._replace(secret=settings.secret._replace(names=names)), (path, data))


def with_documents(outline: Sources, documents: dict[str, tuple[bytes, Document]]) -> Sources:
    """Adds what no page can know of itself: that git or another tool leaves it out, or that others opt in."""
    sources = replace(outline, entries=[], problems=list(outline.problems), digests={})
    drawings = []
    for path, (key, (entry, problems)) in documents.items():
        if excalidraw.is_drawing(entry):
            drawings.append(with_secret(entry, outline.left_out.get(path)))
            continue
        sources.problems += problems
        sources.entries.append(with_secret(entry, outline.left_out.get(path)))
        sources.digests[path] = key
    if drawings:
        sources.attachments = excalidraw.with_drawings(outline.attachments, drawings)
        sources.skipped = [*outline.skipped, *((entry.id, "it is an Excalidraw drawing") for entry in drawings)]
    if unchosen := secret_of_unchosen_notes(sources.entries, outline.settings):
        is_chosen = (
            entry.opts_in or entry.kind != "note" or entry.secret or entry.is_canvas for entry in sources.entries
        )
        sources.entries = [
            with_secret(entry, None if chosen else unchosen)
            for entry, chosen in zip(sources.entries, is_chosen, strict=True)
        ]
    for entry in sources.entries:
        if entry is not documents[entry.id][1].entry:
            sources.digests[entry.id] = digest(sources.digests[entry.id], repr(entry.secret).encode())
    return sources


def with_secret(entry: Entry, secret: Secret | None) -> Entry:
    return replace(entry, secret=surest((secret, entry.secret))) if secret else entry


def _world(root: Path, memory: Memory) -> tuple[Entry, Settings, list[Problem]]:
    name = find.world_file(root)
    if not name:
        return Entry("/world", "world", ""), Settings(is_plain_wiki=True), []
    try:
        if (root / name).is_symlink():
            raise OSError(0, "it is a symbolic link, which is never followed")
        data = find.read_bytes(root / name)
    except OSError as error:
        return Entry(name, "world", "", flawed=True), Settings(), [_cannot_open(name, error)]
    kept = memory.world or memory.cache.read("world")
    if not kept or kept[:2] != (name, data):
        memory.cache.write("world", kept := (name, data, *read_world(name, data)))
    memory.world = kept
    world, settings, problems = kept[2], kept[3], list(kept[4])
    if name != "world.yml" and (root / "world.yml").exists():
        message = f"There is a {name} as well, and a campaign has one world file."
        problems.append(Problem("duplicate-name", Spot("world.yml"), message, f"move what it says into {name}."))
    return world, settings, problems


def _cannot_open(path: str, error: OSError) -> Problem:
    message = f"This file cannot be opened: {error.strerror}."
    return Problem("syntax", Spot(path), message, "put an ordinary file here that you are allowed to read.")
