"""The words that make a label look secret. words.json lists them for each language, and all languages always apply.

`game_master`, `secrecy` and `drafts` count by themselves. A `role` is also an ordinary word, so it counts only beside
one of `notes`, as in "Keeper notes". `filler` may stand among these without making a name of them.

The other lists are for a page's keys: `yes` and `no` are their values, one of `public` that says no hides its page, and
so does one of `audience_keys` whose value is a secret word. One of `keeping_back` that says yes makes it doubtful.

`signs` stand in for a secret word, and are never more than doubtful.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path

from mythwright.text import spelling, unaccented

Words = tuple[str, ...]

_ORDINARY_WITHOUT_ACCENTS = frozenset(("cache", "caches", "so"))  # the French "caché" is no hoard
_LINKING_WORDS = ("the", "to", "what", "know")
_WORD = re.compile(r"[^\W_]+")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_NUMBER_AT_AN_END = re.compile(r"(?<![^\W_])(?:(\d+)([^\W\d_]+)|([^\W\d_]+)(\d+))(?![^\W_])")  # not within a random id
_PLAIN_WORDS = re.compile(r"(?:(?:[A-Za-z][a-z]*+|[0-9]++)(?: |$))*+")
_DOTTED = re.compile(r"\b([gd])\.(m)\b")
_POSSESSIVE = re.compile(r"'s\b|'(?=t\b)")


@lru_cache(maxsize=8192)
def words_of(label: str) -> Words:
    if _PLAIN_WORDS.fullmatch(label):
        return tuple(label.lower().split())
    parted = spelling(_CAMEL_CASE.sub(" ", _NUMBER_AT_AN_END.sub(r"\1\3 \2\4", label)))
    return tuple(_WORD.findall(_POSSESSIVE.sub("", _DOTTED.sub(r"\1\2", parted))))


def _listed(family: str) -> Iterator[Words]:
    for language in _LANGUAGES.values():
        for phrase in filter(None, language.get(family, "").lower().split(", ")):
            yield tuple(phrase.split())
            if unaccented(phrase) not in _ORDINARY_WITHOUT_ACCENTS:
                yield tuple(unaccented(phrase).split())


def _single(family: str) -> frozenset[str]:
    return frozenset(words[0] for words in _listed(family) if len(words) == 1)


_LANGUAGES = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))
ROLES, _NOTES, _FILLER = map(_single, ("role", "notes", "filler"))
PUBLIC_KEYS, AUDIENCE_KEYS, KEEPING_BACK = map(_single, ("public", "audience_keys", "keeping_back"))
SIGNS = tuple(sorted(_single("signs")))
TRUTHS = dict.fromkeys(_single("yes"), True) | dict.fromkeys(_single("no"), False)
_FAMILY_OF = {words: family for family in ("drafts", "secrecy", "game_master") for words in _listed(family)}
# Run together, as in "gmnotes" and "Spielleiternotizen".
_FAMILY_OF |= {("".join(pair),): "game_master" for pair in product(("gm", "dm", "spielleiter"), _NOTES)}
_LONGEST = max(map(len, _FAMILY_OF))
_OPENING_WORDS = frozenset(words[0] for words in _FAMILY_OF) | ROLES


def _matches(words: Words) -> Iterator[tuple[int, int, str]]:
    """Each secret word or phrase: where it starts and ends, and its family."""
    for start, word in enumerate(words):
        if word not in _OPENING_WORDS:
            continue
        for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
            if family := _FAMILY_OF.get(words[start:end]):
                yield start, end, family
        before = [other for other in words[:start] if other not in _FILLER and other != "the"]
        if word in ROLES and not _NOTES.isdisjoint((*before[-1:], *words[start + 1 : start + 2])):
            yield start, start + 1, "game_master"


def families(words: Words) -> set[str]:
    return set() if _OPENING_WORDS.isdisjoint(words) else {family for _, _, family in _matches(words)}


def sign_in(text: str) -> str:
    for sign in SIGNS:
        if sign in text:
            return sign
    return ""


def stands_alone(words: Words, also: Words = ()) -> bool:
    """There is a secret word, and nothing that would make it part of a name: "Session 3 spoilers"."""
    secret = {at for start, end, _ in _matches(words) for at in range(start, end)}
    others = (word for at, word in enumerate(words) if at not in secret and word not in also)
    return bool(secret) and all(word in _NOTES or word in _FILLER or word.isdigit() for word in others)


def is_only_a_label(text: str) -> bool:
    """Such words are no sentence, wherever they stand: "Note to the DM", but not "the DM said"."""
    return stands_alone(words_of(text), also=_LINKING_WORDS)


def telling_words() -> Iterator[str]:
    """A text that has none of these holds no secret word. Of a phrase, the longest word is enough."""
    yield from (max(words, key=len) for words in _FAMILY_OF)
    yield from ROLES
