"""Stating how things stand, as a file does when its entry arrives and as `set` does later."""

from collections.abc import Mapping
from typing import Any

from mythwright.content.events import PAGE_FIELDS
from mythwright.content.model import WORLD
from mythwright.rules import explanations, ground, interest, monsters, rituals, stations
from mythwright.rules.play import Play, is_mask

MERGING = ("approaches", "skills", "boons", "consequences")
# Those that others take care of: the page, the tracks, and what lies in what.
_NOT_PLAIN = {*PAGE_FIELDS, "allow", "steps", "ascendant", "exists", "in", "kind"}


def state(play: Play, subject: str, fields: Mapping[str, Any]) -> None:
    """Writes the fields with no rule asked. A list replaces, a map merges, and None clears."""
    world = play.world
    # Stations come before their power, and counts before what is left of them.
    for key in sorted(fields, key=lambda key: key in ("power", "uses_left", "stress_left", "corruptions", "monster")):
        value = fields[key]
        if key in _NOT_PLAIN:
            continue
        if key in MERGING:
            merged = {**world.items(subject, key), **value} if value is not None else {}
            world.put_all(subject, key, {item: new for item, new in merged.items() if new is not None})
        elif setter := _SETTERS.get((play.kind(subject), key)) or _SETTERS.get(("", key)):
            setter(play, subject, value)
        elif key in ("uses", "stress"):
            spent = world.get(subject, key, 0) - world.get(subject, f"{key}_left", 0)
            world.put(subject, key, value)
            world.put(subject, f"{key}_left", None if value is None else max(value - spent, 0))
        else:
            world.put(subject, key, value)
    if world.get(subject, "uses_left") == 0:
        world.put(subject, "working", False)


def _stations(play: Play, god: str, wanted: list[str] | None) -> None:
    for station in [station for station in play.world.items(god, "stations") if station not in (wanted or ())]:
        stations.revoke(play, god, station)
    for station in wanted or ():
        stations.grant(play, god, station)


def _power(play: Play, god: str, full: list[str] | None) -> None:
    play.world.put_all(god, "power", {})
    for station in full or ():
        stations.fill(play, god, station)


def _corruptions(play: Play, god: str, aspects: list[str] | None) -> None:
    borne = play.world.items(god, "corruptions")
    play.world.put_all(god, "corruptions", {aspect: borne.get(aspect, True) for aspect in aspects or ()})


def _geas(play: Play, god: str, geas: dict[str, str] | None) -> None:
    merged = play.world.get(god, "geas", {}) | geas if geas else {}
    play.world.put(god, "geas", {key: value for key, value in merged.items() if value} or None)


_SETTERS: dict[tuple[str, str], Any] = {
    ("", "refinement"): ground.refine,
    ("region", "concept"): ground.give_concept,
    ("region", "marked_by"): ground.mark,
    ("community", "marked_by"): lambda play, community, god: None,
    ("", "stations"): _stations,
    ("", "power"): _power,
    ("", "corruptions"): _corruptions,
    ("", "geas"): _geas,
    ("", "monster"): lambda play, god, value: monsters.set_monster(play, god, bool(value)),
    ("", "ritual"): rituals.bear,
    ("", "working"): lambda play, artifact, value: play.world.put(artifact, "working", value is not False),
}


def put_in(play: Play, subject: str, place: str | None) -> None:
    place = None if is_mask(place) else place
    (ground.move if play.kind(subject) in ("region", "community") else ground.lay)(play, subject, place)


def state_world(play: Play, facts: Mapping[str, Any]) -> None:
    world = play.world
    for key in ("aspects", "interest"):
        stated = facts.get(key, {})
        for aspect, value in (dict.fromkeys(world.items(WORLD, key)) if stated is None else stated).items():
            if key == "aspects":
                explanations.set_phase(play, aspect, value)
            else:
                known = next((held for held in world.items(WORLD, key) if ground.same(held, aspect)), aspect)
                interest.hold(play, known, value, waited=True)
    if "group_aspects" in facts:
        world.put_all(WORLD, "group_aspects", dict.fromkeys(facts["group_aspects"] or (), True))
    if "angry" in facts:
        wrath = world.items(WORLD, "_wrath")
        gods = [interest.angry_god(play, god) or god for god in facts["angry"] or ()]
        world.put_all(WORLD, "_wrath", {god: wrath[god] for god in gods if god in wrath})
        # Nothing says which of the aspects stated with it is the anger, so it lasts while any of them does.
        reasons = [*(facts.get("interest") or ()), *(facts.get("group_aspects") or ())]
        for god in gods:
            if god not in wrath:
                interest.anger(play, god, reasons)
    interest.settle_anger(play)
