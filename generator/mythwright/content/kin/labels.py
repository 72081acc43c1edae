"""What a label such as `Mother`, `Spouse(s)` or `Geschwister` says of whoever is named after it."""

import json
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from mythwright.content.labelled.labels import label_key

# Each sort of kin, and what that makes the page to them.
KIN = {"parents": "children", "children": "parents", "siblings": "siblings", "spouses": "spouses"}


class Meaning(NamedTuple):
    tie: str  # a key of KIN, or a label from `relations`
    inverse: str
    role: str = ""  # of kin alone, such as "mother"
    is_of_any_page: bool = False  # vaults also use it to arrange places and topics, as with `parent`


@cache
def _words() -> Any:
    return json.loads(Path(__file__).with_name("words.json").read_bytes())


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_words()[name].split(", "))


@cache
def _kin_meanings() -> dict[str, Meaning]:
    meanings = {}
    for tie, inverse in KIN.items():
        for role, labels in _words()[tie].items():
            for label in labels.split(", "):
                meanings[label] = Meaning(tie, inverse, role, label in word_list("of_any_page"))
    # A label may be typed without its accents, but none may be added: `país` is not `pais`.
    return {_without_accents(label): meaning for label, meaning in meanings.items()} | meanings


def _without_accents(label: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", label) if not unicodedata.combining(letter))


@lru_cache(maxsize=4)
def meanings_with(relations: tuple[tuple[str, str], ...]) -> dict[str, Meaning]:
    """By `label_key`. A pair of `relations` works from either side, and `none` takes a label's meaning away."""
    meanings = dict(_kin_meanings())
    for label, inverse in relations:
        if label_key(inverse) == "none":
            meanings.pop(label_key(label), None)
        else:
            meanings[label_key(inverse)] = Meaning(inverse, label)
            meanings[label_key(label)] = Meaning(label, inverse)
    meanings.pop("", None)
    return meanings


def labels_with(relations: tuple[tuple[str, str], ...]) -> set[str]:
    """Those that have a meaning, and those such as `Family` that leave it to each name."""
    return meanings_with(relations).keys() | word_list("family")
