"""The lines of a text that could hold a secret label. Most pages have none, and this says so without parsing them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from mythwright.content.secrets.labels import SECRET_LISTS, SecretWords
from mythwright.content.secrets.vocabulary import sign_in, telling_words
from mythwright.text import spelling

# Lower-case ASCII letters stay, and all else becomes a space.
_LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalpha() and code < 128 else 32 for code in range(256))
_KEY_WORDS = ("publish", "public", "share", "visible", "visibility", "password", "ishidden", "issecret", "isprivate")
_DOTTED = re.compile(r"\.[mM]\b")
_CAMEL_CASE_KEY = re.compile(r"[A-Z](?<=[a-zA-Z].)[a-z]\w*+(?:[*_]*::|:[*_]{2}|[*_]{2}:)")


@lru_cache(maxsize=16)
def _signs(words: SecretWords) -> frozenset[bytes]:
    """Of each word, its longest run of ASCII letters. An empty one stands for a word that has none."""
    own = (word for setting in SECRET_LISTS for word in getattr(words, setting))
    runs = (word.encode().translate(_LETTERS).split() for word in (*telling_words(), *_KEY_WORDS, *map(spelling, own)))
    return frozenset(max(found, key=len, default=b"") for found in runs)


def has_suspects(text: str, words: SecretWords) -> bool:
    signs, data = _signs(words), text.encode()
    return b"" in signs or not signs.isdisjoint(data.translate(_LETTERS).split()) or _has_odd_spelling(text)


def _has_odd_spelling(text: str) -> bool:
    """`G.M.`, a padlock, or an inline field's key such as `secretName`."""
    return bool(
        _DOTTED.search(text) or sign_in(text) or (("::" in text or "**" in text) and _CAMEL_CASE_KEY.search(text))
    )


def suspect_lines(text: str, words: SecretWords) -> list[int]:
    signs, data = _signs(words), text.encode()
    if b"" in signs or _has_odd_spelling(text):
        return [number for number, line in enumerate(text.split("\n")) if line and has_suspects(line, words)]
    letters = data.translate(_LETTERS)
    found = signs.intersection(letters.split())
    if not found:
        return []
    # The few words that it has are quicker to seek than each line is to take apart.
    starts = sorted(start for word in found for start in _places(b" %b " % word, b" %b " % letters))
    counts = (data.count(b"\n", before, start) for before, start in pairwise([0, *starts]))
    return list(dict.fromkeys(accumulate(counts)))


def _places(word: bytes, text: bytes) -> Iterator[int]:
    start = -1
    while (start := text.find(word, start + 1)) >= 0:
        yield start
