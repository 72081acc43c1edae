"""The search index and the preview cards, as small scripts that load from disk as well as from a server.

Pages are dealt into segments by their address, so an edit remakes one segment. Each has a directory, shards of its
sorted words, and shards of its cards. static/shards.js reads them.
"""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import filterfalse, product, repeat
from typing import Any, NamedTuple
from zlib import crc32

from mythwright.content.model import Entry, Id
from mythwright.site.edition import Edition
from mythwright.site.prose import excerpt
from mythwright.text import unaccented

_PAGES_IN_A_SEGMENT, _MOST_SEGMENTS = 200, 8
_SHARD_BYTES, _CARDS_IN_A_SHARD = 5000, 24
_DIGITS = bytes(code for code in range(40, 127) if code != 92)
_TAG, _SLOT, _ENTITY = (re.compile(pattern) for pattern in (rb"<[^>]*+>", rb"\x01\d++\x01", rb"&#?\w++;"))
_SPLIT_ASCII = bytes(
    code if code > 127 else ord(chr(code).lower()) if chr(code).isalnum() else 32 for code in range(256)
)
# Chinese and Japanese put no space between words, so each character is one.
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f"[{_IDEOGRAPHS}]|[^\\W_{_IDEOGRAPHS}]+")
_SHEET = frozenset(
    [
        "concept",
        "trouble",
        "flaw",
        "refinement",
        "trait",
        "aspects",
        "stunt",
        "stunts",
        "ascendant",
        "boons",
        "geas",
        "magic",
        "player",
        "type",
        "secrets",
    ]
)


class Page(NamedTuple):
    """All that a segment is made from."""

    url: str
    label: str
    names: tuple[str, ...]
    html: str
    other: str
    excerpt: str


def segments(edition: Edition) -> list[list[Entry]]:
    count = 1
    while count < _MOST_SEGMENTS and count * _PAGES_IN_A_SEGMENT < len(edition.entries):
        count *= 2
    dealt: list[list[Entry]] = [[] for _ in range(count)]
    for url, entry in sorted((edition.urls[entry.id], entry) for entry in edition.entries.values()):
        dealt[crc32(url.encode()) % count].append(entry)
    return dealt


def page_of(edition: Edition, entry: Entry) -> Page:
    names = tuple(dict.fromkeys((edition.names[entry.id], entry.name, *entry.aliases)))
    summary = entry.fields.get("summary") or ""
    other = [*entry.tags, summary, entry.fields.get("when", "")]
    if entry.kind != "note":
        own = edition.facts.subjects.get(entry.id, {})
        other += (text for fact, value in own.items() if fact in _SHEET for text in _texts(value))
        other += (text for event in entry.events for key, value in event.args.items() for text in _texts(value))
    other += (detail.label for detail in entry.details if edition.is_gm or not detail.secret)
    html = " ".join([prose.html for prose in entry.proses()])
    aspect = edition.facts.get(entry.id, "refinement") or edition.facts.get(entry.id, "concept", "")
    return Page(
        edition.urls[entry.id], edition.kind_label(entry), names, html, " ".join(other), excerpt(entry) or aspect
    )


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from () if isinstance(value, Id) else (value,)
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def segment_files(number: int, pages: list[Page]) -> dict[str, bytes]:
    width = 2 if len(pages) <= len(_DIGITS) ** 2 else 3
    postings: dict[bytes, bytearray] = defaultdict(bytearray)
    for (_, _, names, html, other, _), digits in zip(pages, product(_DIGITS, repeat=width), strict=False):
        code = bytes(digits)
        text = _SLOT.sub(b" ", _TAG.sub(b" ", html.encode()))
        text = (_ENTITY.sub(b" ", text) if "&" in html else text) + b" " + other.encode()
        # Appends the page to each of its words' lists, without a Python loop.
        lists = map(postings.__getitem__, set(text.translate(_SPLIT_ASCII).split()))
        deque(map(bytearray.extend, lists, repeat(code)), maxlen=0)
        for name in names:
            # A word of a name is marked with the name's length, so the closest ranks first. An alias is one longer.
            words = _WORD.findall(unaccented(name))
            length = min(len(words) + (name != names[0]), 9)
            for part in words:
                postings[f"{part}#{length}".encode()] += code
    for typed in sorted(word for word in filterfalse(bytes.isascii, postings) if b"#" not in word):
        codes = postings.pop(typed)
        for part in _WORD.findall(unaccented(typed.decode())):
            postings[part.encode()] += codes

    files: dict[str, bytes] = {}
    first_words = []
    for index, shard in enumerate(_shards(postings)):
        first_words.append(shard.partition(b" ")[0].decode())
        files |= _script(f"{number}-w{index}", b'"%b"' % shard)
    cards = [(page.url, page.names[0], page.label, page.excerpt) for page in pages]
    for index in range(0, len(cards), _CARDS_IN_A_SHARD):
        files |= _script(f"{number}-c{index // _CARDS_IN_A_SHARD}", _json(cards[index : index + _CARDS_IN_A_SHARD]))
    first_cards = [card[0] for card in cards[::_CARDS_IN_A_SHARD]]
    directory = {"width": width, "cardsInShard": _CARDS_IN_A_SHARD, "words": first_words, "cards": first_cards}
    return files | _script(str(number), _json(directory))


def _shards(postings: dict[bytes, bytearray]) -> Iterator[bytes]:
    """Runs of `word pages`, parted by `!`."""
    everything = b"!".join(sorted(map(b" ".join, postings.items()))) + b"!"
    start = 0
    while start < len(everything) - 1:
        end = everything.index(b"!", min(start + _SHARD_BYTES, len(everything) - 1))
        yield everything[start:end]
        start = end + 1


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c").encode()


def _script(name: str, data: bytes) -> dict[str, bytes]:
    return {f"search/{name}.js": b'mythwright.receive("%b",%b);\n' % (name.encode(), data)}
