"""The two editions that `diff` compares. A mistake can undo a secret's marking, so what is in doubt is left out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mythwright.content.assemble import assemble
from mythwright.content.find import read_bytes
from mythwright.content.model import Entry
from mythwright.loading import Loaded
from mythwright.rules.replay import History
from mythwright.text import fold, is_near_miss

_HIDING_KEYS = ("secret", "private", "hidden", "draft", "publish", "published", "dg_publish")
_LONGEST_EVENT = 50  # lines


def players_editions(old: Loaded, new: Loaded) -> tuple[History, History] | None:
    """None if a world file cannot be read, since it says what else is secret."""
    if old.sources.world.flawed or new.sources.world.flawed:
        return None
    doubtful = {*_in_doubt(old, new), *_in_doubt(new, old)}
    return _without(old, doubtful).players, _without(new, doubtful).players


def _in_doubt(side: Loaded, other: Loaded) -> Iterator[str]:
    """Files that may have meant to be secret, and entries that an unreadable event may have kept so."""
    read = {entry.id for entry in side.sources.entries}
    unread = []
    for entry in side.sources.entries:
        is_unreadable = entry.flawed and not entry.lines
        if entry.kind != "note" and (is_unreadable or (entry.flawed and _misspells_secrecy(entry))):
            yield entry.id
            unread += [_text(side, entry)] * (entry.kind == "tale")
        elif any(event.broken for event in entry.events):
            unread += _broken_events(entry, _text(side, entry))
        elif is_unreadable:
            unread.append(entry.unread if re.search(r"(?im)^\W*events\W*:", entry.unread) else "")
    unopened = side.sources.on_disk.keys() - read - {side.sources.world.id}
    yield from unopened
    if not (words := fold(" ".join(unread))) and not unopened:
        return
    tales = [entry for entry in other.sources.entries if entry.kind == "tale"]
    is_sound = not any(tale.flawed or any(event.broken for event in tale.events) for tale in tales)
    for entry in side.sources.entries:
        known = other.campaign.entries.get(entry.id)
        was_always_public = known and not known.secret and known.id not in other.campaign.arrivals
        is_named = unopened or any(fold(name) in words for name in (entry.name, entry.stem, *entry.aliases))
        if entry.kind != "tale" and is_named and not (was_always_public and is_sound):
            yield entry.id


def _misspells_secrecy(entry: Entry) -> bool:
    return any(is_near_miss(key, real) for key in entry.lines if key not in _HIDING_KEYS for real in _HIDING_KEYS)


def _text(side: Loaded, entry: Entry) -> str:
    return read_bytes(side.sources.on_disk[entry.id]).decode(errors="replace").replace("\0", "")


def _broken_events(tale: Entry, text: str) -> Iterator[str]:
    lines = re.split(r"\r\n?|\n", text)
    starts = [event.spot.line - 1 for event in tale.events]
    for event, start, end in zip(tale.events, starts, [*starts[1:], starts[-1] + _LONGEST_EVENT], strict=True):
        if event.broken:
            yield " ".join(lines[start : max(end, start + 1)])


def _without(side: Loaded, doubtful: set[str]) -> Loaded:
    if not doubtful:
        return side
    entries = [
        replace(entry, secret="it is in doubt") if entry.id in doubtful else entry for entry in side.sources.entries
    ]
    sources = replace(side.sources, entries=entries)
    return Loaded(side.root, sources, assemble(sources, []), [])
