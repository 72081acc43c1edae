"""The caption for each stop of a map's slider. It announces only what that map draws, and points to the rest."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import Any

from mythwright.narration.changes import describe
from mythwright.narration.shifts import Shift
from mythwright.site.atlas.from_history import MAPPED_FACTS
from mythwright.site.atlas.model import Place
from mythwright.site.edition import Edition
from mythwright.site.pages.chronicle import headlines
from mythwright.site.pages.history import is_withheld
from mythwright.site.reads import derived

_MOST_LINES, _MOST_NAMES = 5, 4


def captions(
    edition: Edition, places: Sequence[Place], steps: Sequence[int], closer_maps: Mapping[str, tuple[str, str]]
) -> list[dict[str, Any]]:
    """`closer_maps` gives, for a place that is not drawn, the address of a map that has it and that map's place."""
    subjects = _places_by_address(edition)
    here = {subjects[place.id] for place in places}
    moves = _moves(places)
    found = [
        {
            "step": 0,
            "number": _number_of_the_dawn(edition),
            "title": edition.words["the_dawn"],
            "url": "",
            "changes": [],
        }
    ]
    for step in steps:
        tale = edition.tales[step - 1]
        named = {name for event in tale.events for name in event.names}
        shifts = [shift for shift in edition.shifts(step) if shift.fact in MAPPED_FACTS or shift.subject in named]
        lines = headlines(edition, step, [shift for shift in shifts if shift.subject in here], _MOST_LINES)
        lines += _new_terrains(edition, step, [shift for shift in shifts if shift.subject in here])
        for is_secret in (False, True):
            if moved := moves.get((step, is_secret)):
                lines.append(edition.voice.secret(_sentence(edition, "atlas_moved", moved), is_secret))
        elsewhere = [edition.urls.get(shift.subject, "") for shift in shifts if shift.subject not in here]
        maps = dict.fromkeys(closer_maps[url] for url in elsewhere if url in closer_maps)
        if links := [(url, _name_at(edition, subjects[place], step)) for url, place in maps]:
            lines.append(_sentence(edition, "atlas_closer_changes", links))
        heading = {"number": tale.number, "title": edition.names[tale.id], "url": edition.urls[tale.id]}
        found.append({"step": step, **heading, "changes": lines})
    return found


@derived
def _places_by_address(edition: Edition) -> dict[str, str]:
    """Apart, so that no map is made again for a change to a place's prose."""
    return {edition.urls[entry.id]: entry.id for kind in ("region", "community") for entry in edition.of_kind[kind]}


def _new_terrains(edition: Edition, step: int, shifts: Sequence[Shift]) -> list[str]:
    """They are no headlines, but the map shows them."""
    voice, changed = edition.voice, [shift for shift in shifts if shift.fact == "type"]
    with voice.at(step + 1):
        lines = [voice.secret(describe(voice, own), is_withheld(edition, step, own)) for own in changed[:_MOST_LINES]]
    return lines + [voice.count("more_changes", len(changed) - _MOST_LINES)] * (len(changed) > _MOST_LINES)


@derived
def _number_of_the_dawn(edition: Edition) -> str:
    """Apart, since a page that reads `history` itself is made again for each new note."""
    return edition.history.number(0)


def _moves(places: Collection[Place]) -> dict[tuple[int, bool], list[tuple[str, str]]]:
    """The address and name of each place that moves, by step and secrecy. A new place around it is no move."""
    births = {place.id: place.states[0].step for place in places}
    moves = defaultdict(list)
    for place in places:
        for old, new in pairwise(place.states):
            ties = [now for was, now in ((old.parent, new.parent), (old.beside, new.beside)) if now and now != was]
            can_move = place.is_community or new.parent
            has_moved = can_move and any(births.get(other, new.step) < new.step for other in ties)
            has_pin_moved = old.pin and new.pin and old.pin != new.pin
            if old.exists and new.exists and (has_moved or has_pin_moved):
                moves[new.step, new.is_secret or new.is_pin_secret].append((place.id, new.name))
    return moves


def _name_at(edition: Edition, subject: str, step: int) -> str:
    with edition.voice.at(step + 1):
        return edition.voice.name_of(subject)


def _sentence(edition: Edition, key: str, links: Sequence[tuple[str, str]]) -> str:
    voice = edition.voice
    names = [f'<a href="../{url}">{escape(name)}</a>' for url, name in links[:_MOST_NAMES]]
    if len(links) > _MOST_NAMES:
        names.append(voice.count("atlas_others", len(links) - _MOST_NAMES))
    return voice.say(key, places=voice.join(names))
