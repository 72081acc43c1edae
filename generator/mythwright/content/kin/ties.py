"""Whom a page names as its kin, or under a label from `relations`."""

import re
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from typing import NamedTuple

from mythwright.content.campaign import Campaign
from mythwright.content.kin.labels import Meaning, labels_with, meanings_with, word_list
from mythwright.content.labelled.labels import label_key
from mythwright.content.linking.links import Linker
from mythwright.content.model import LINK, SLOT, SLOT_AND_LABEL, SLOTS, TEXT, Detail, Entry, Id
from mythwright.content.secrets.rows import UNLISTED

PEOPLE = ("god", "monster", "hero")
_LINKS_IN_A_ROW = re.compile(f"(?:{SLOT}\\d+{SLOT}\\s*)+")
_REMARK = re.compile(r"\([^()]*\)?|\s[-–—]\s.*")
_BETWEEN_NAMES = re.compile(rf"(\([^()]*\))|[,;&|·•]|\s(?:/|{'|'.join(sorted(word_list('and')))})\s")
_MOST_WORDS, _MOST_LETTERS = 6, 60  # of a name that has no page


class Tie(NamedTuple):
    meaning: Meaning
    other: Id  # under TEXT for someone who has no page
    line: int
    is_linked: bool


class TieReader:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.meanings = meanings_with(campaign.settings.relations)
        self.relations = [*dict.fromkeys(meaning.tie for meaning in self.meanings.values() if not meaning.role)]
        self.labels = labels_with(campaign.settings.relations)

    @cached_property
    def linker(self) -> Linker:
        return Linker(self.campaign)

    def ties_of(self, entry: Entry) -> list[Tie]:
        rows = entry.writing.prose.rows if entry.kind != "tale" else ()
        if not rows and not entry.details:
            return []
        shown = [row for row in entry.details if not (row.secret and row.secret.setting == UNLISTED)]
        ties = [tie for row in shown for tie in self._in_row(row, entry)]
        in_text = [tie for row in rows for tie in self._in_row(row, entry)]
        # The text of a town or a session may give the kin of someone in it.
        return ties + [tie for tie in in_text if not (tie.meaning.role and _is_a_thing(entry))]

    def _in_row(self, row: Detail, entry: Entry) -> Iterator[Tie]:
        label = label_key(row.label)
        if label not in self.labels:
            return
        text = unescape(SLOT_AND_LABEL.sub(f"{SLOT}\\1{SLOT}", row.value.html))
        for piece in _pieces(text):
            name, meaning = self._name_and_meaning(piece, self.meanings.get(label))
            if not meaning:
                continue
            for target, line in _links_named(name, row):
                # A link that leads nowhere may be to a secret page, so it is left out.
                yield from self._tie(entry, meaning, self.linker.find(target, entry), line, is_linked=True)
            if name and SLOT not in name:
                yield from self._by_name(entry, meaning, name, row.line, is_among_links=SLOT in text)

    def _name_and_meaning(self, piece: str, meaning: Meaning | None) -> tuple[str, Meaning | None]:
        """`X (mother)` and `mother: X` say what X is under `Family`, and say it more exactly under `Parents`."""
        label, _, piece = piece.rpartition(":")
        for said in (label, *_REMARK.findall(piece)):
            own = self.meanings.get(label_key(said))
            if own and (not meaning or own.tie == meaning.tie):
                meaning = own._replace(is_of_any_page=False)
        return _REMARK.sub("", piece).strip(' \t*_"“”†'), meaning

    def _by_name(self, entry: Entry, meaning: Meaning, name: str, line: int, is_among_links: bool) -> Iterator[Tie]:
        if name.lower().rstrip(".") in word_list("nobody") or label_key(name) in self.labels:
            return
        if found := self.linker.find(name, entry):
            yield from self._tie(entry, meaning, found, line, is_linked=False)
        elif meaning.role and _is_a_name(name) and not (meaning.is_of_any_page and _is_a_thing(entry)):
            is_a_title = is_among_links and not name.istitle()  # as in `[[Ilu]], King of Oakham`
            if not is_a_title:
                yield Tie(meaning, Id(TEXT + name), line, False)

    def _tie(self, entry: Entry, meaning: Meaning, other: object, line: int, is_linked: bool) -> Iterator[Tie]:
        if not isinstance(other, Entry) or other.kind == "tale":
            return
        if meaning.is_of_any_page and (_is_a_thing(entry) or (_is_a_thing(other) and entry.kind not in PEOPLE)):
            return
        if other.id != entry.id or meaning.tie != meaning.inverse:
            yield Tie(meaning, Id(other.id), line, is_linked)


def _pieces(text: str) -> Iterator[str]:
    """One for each name. A comma within brackets divides nothing."""
    start = 0
    for gap in _BETWEEN_NAMES.finditer(text):
        if not gap[1]:
            yield text[start : gap.start()]
            start = gap.end()
    yield text[start:]


def _links_named(name: str, row: Detail) -> Iterator[tuple[str, int]]:
    """`Queen [[Brine]] of [[Oakham]]` names Brine. `a smith of [[Oakham]]` and `[[Brine]]'s maid` name nobody."""
    run = _LINKS_IN_A_ROW.search(name)
    if not run or name[run.end() :].startswith(("'s", "’s")):
        return
    titles = name[: run.start()].lower().removeprefix("the ").removeprefix("late ").split()
    if titles and not name[: run.start()].split()[-1][0].isupper():
        return
    for number in SLOTS.findall(run[0]):
        link = row.value.links[int(number)]
        if link.kind == LINK and link.target:
            yield link.target, link.line


def _is_a_name(text: str) -> bool:
    words = text.split()
    if len(words) > _MOST_WORDS or len(text) > _MOST_LETTERS or text[-1] in ".!?…" or text[0] in "{<=$":
        return False
    is_capitalised = all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1]))
    return is_capitalised and words[0].lower() not in word_list("nobody")


def _is_a_thing(entry: Entry) -> bool:
    """A place, a faction or the like. A note's kind says so, else its tags, else the nearest folder that tells."""
    if entry.kind != "note":
        return entry.kind not in PEOPLE
    tags = [part for tag in entry.tags for part in tag.split("/")]
    for labels in ([entry.group], tags, *([folder] for folder in reversed(entry.folder.split("/")))):
        words = {word for label in labels for word in label_key(label).split()}
        if words & word_list("people"):
            return False
        if words & word_list("things"):
            return True
    return False
