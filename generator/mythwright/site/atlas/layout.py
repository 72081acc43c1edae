"""Replays a plate's moments in order, giving each place its ground. Nothing looks ahead, so nothing later moves it."""

from collections import defaultdict
from typing import NamedTuple

from mythwright.site.atlas.cells import Land
from mythwright.site.atlas.ground import Ground
from mythwright.site.atlas.lands import dice
from mythwright.site.atlas.model import Moment, Place
from mythwright.site.atlas.partition import Plate, birthplace
from mythwright.site.atlas.spans import FOREVER, Span


class Figure(NamedTuple):
    """One look of a place, and the steps at which it has it."""

    place: Place
    ground: Ground
    name: str
    marked_by: str | None
    is_region: bool
    spans: list[Span]


def lay_out(plate: Plate) -> list[Figure]:
    changes: dict[int, list[tuple[Place, Moment]]] = defaultdict(list)
    for place in plate.places:
        for moment in place.moments:
            changes[moment.step].append((place, moment))
    survey = _Survey(plate)
    for step in sorted(changes):
        survey.advance(step, changes[step])
    return [figure for figure in survey.figures.values() if figure.place.id not in plate.undrawn]


class _Survey:
    def __init__(self, plate: Plate) -> None:
        self.plate = plate
        self.places = {place.id: place for place in plate.places}
        self.slots = dict(plate.slots)
        self.lands = {slot: Ground(Land(plate.seed, slot)) for slot in self.slots.values()}
        self.grounds: dict[str, Ground] = {}
        self.holders: dict[Ground, str] = {}
        self.now: dict[str, Moment] = {}
        self.inside: dict[str | None, dict[str, None]] = defaultdict(dict)
        self.figures: dict[tuple[object, ...], Figure] = {}
        self.showing: dict[str, Figure] = {}

    def advance(self, step: int, changes: list[tuple[Place, Moment]]) -> None:
        for place, moment in changes:
            if before := self.now.get(place.id):
                del self.inside[before.parent][place.id]
            self.now[place.id] = moment
            self.inside[moment.parent][place.id] = None
            if not before:
                self._found(place)
        touched = dict.fromkeys(place.id for place, _ in changes)
        pending = list(reversed(touched))
        # The bound ends the walk even if parents were to form a ring.
        for _ in range(len(self.places) * (len(changes) + 1)):
            if not pending:
                break
            if self._settle(place_id := pending.pop()):
                touched[place_id] = None
                pending += reversed(self.inside[place_id])
        for place_id in touched:
            self._record(place_id, step)

    def _found(self, place: Place) -> None:
        if place.replaces in self.grounds:
            self._hold(place.id, self.grounds[place.replaces])
        elif place.id in self.slots:
            self._take_land(place)
        elif host := self.grounds.get(birthplace(place) or ""):
            self._place_on(host, place, place.takes)

    def _settle(self, place_id: str) -> bool:
        """Put a place where its moment says, and tell whether that changed its ground."""
        place, moment = self.places[place_id], self.now[place_id]
        ground, host = self.grounds.get(place_id), self.grounds.get(moment.parent or "")
        if not moment.exists:
            return self._release(place_id)
        if ground and ground.is_land and self.plate.place is not None:
            return False  # the place that a plate opens fills it, wherever it lies
        if host and host is not ground:
            if ground and ground.host is host:
                return False
            self._release(place_id)
            self._place_on(host, place, ())
            return True
        if place_id in self.slots and not ground and moment.parent in (None, birthplace(place)):
            self._take_land(place)
            return True
        if moment.parent is None or (place_id in self.slots and moment.parent == birthplace(place)):
            return False
        return self._release(place_id)  # it has left for another plate

    def _take_land(self, place: Place) -> None:
        land = self.lands[self.slots[place.id]]
        self._hold(place.id, land.add_point(dice(place.id)) if place.is_community else land)

    def _place_on(self, host: Ground, place: Place, takes: tuple[str, ...]) -> None:
        chance = dice(place.id)
        if place.is_community or host.is_point:
            self._hold(place.id, host.add_point(chance))
        else:
            taken = list(dict.fromkeys(self.grounds[other] for other in takes if other in self.grounds))
            self._hold(place.id, host.add_area(chance, large=place.large, takes=taken))

    def _hold(self, place_id: str, ground: Ground) -> None:
        self.grounds[place_id] = ground
        self.holders[ground] = place_id

    def _release(self, place_id: str) -> bool:
        ground = self.grounds.pop(place_id, None)
        if ground and self.holders[ground] == place_id:
            ground.clear()
        return ground is not None

    def _record(self, place_id: str, step: int) -> None:
        if shown := self.showing.pop(place_id, None):
            shown.spans[-1] = (shown.spans[-1][0], step)
        if ground := self.grounds.get(place_id):
            place, moment = self.places[place_id], self.now[place_id]
            is_region = ground.is_land or (moment.parent is None and not place.is_community)
            look = (ground, moment.name, moment.marked_by, is_region)
            figure = self.figures.setdefault((place_id, *look), Figure(place, *look, []))
            figure.spans.append((step, FOREVER))
            self.showing[place_id] = figure
