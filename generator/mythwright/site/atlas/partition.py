"""Shares the world's places among plates. This runs on every build, so it does no geometry."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mythwright.site.atlas import lands
from mythwright.site.atlas.lands import Slot
from mythwright.site.atlas.model import Place, Power

SINGLE_PLATE = 64  # a world of up to this many places needs no other plate
CROWDED = 60  # places on a region's plate, beyond which its fullest sub-regions open too
WORTH_OPENING = 8
DEEPEST = 8
_IN_VIEW = (*lands.ACROSS, (3, 1), (3, -1), (-3, 1), (-3, -1))


class Plate(NamedTuple):
    """All that one map needs."""

    place: str | None  # the place that it opens; None for the world
    parent: str | None  # the `place` of the plate above
    seed: str
    places: tuple[Place, ...]
    slots: tuple[tuple[str, Slot], ...]  # the places that lie in no other here, and their land
    powers: tuple[Power, ...]
    opens: tuple[tuple[str, str], ...]  # a place, and the plate that a click on it opens
    undrawn: tuple[str, ...] = ()  # laid out only so that later places fall where their region's plate has them
    neighbours: tuple[tuple[Place, Slot], ...] = ()
    inland: str | None = None  # the terrain around a sub-region's plate
    pinned: tuple[Place, ...] = ()

    @property
    def steps(self) -> list[int]:
        """The dawn, and every step at which something on this plate changes."""
        places = (*self.places, *self.pinned, *(place for place, _ in self.neighbours))
        return sorted({0, *(moment.step for place in places for moment in place.moments)})


def birthplace(place: Place) -> str | None:
    return place.born_in or place.moments[0].parent


def plates(places: Sequence[Place], powers: Sequence[Power], last_step: int) -> list[Plate]:
    """The world's plate, then one for each place that holds too much to be shown on the plate above."""
    return _World([place for place in places if place.moments[0].step <= last_step], powers).plates()


class _World:
    """Places that follow each other through `becomes` share one ground, known by the first of them: its founder."""

    def __init__(self, places: Sequence[Place], powers: Sequence[Power]) -> None:
        self.places = {place.id: place for place in places}
        self.order = {place.id: index for index, place in enumerate(places)}
        self.powers = powers
        self.founder: dict[str | None, str] = {}
        self.line: dict[str, list[Place]] = defaultdict(list)
        self.born_on: dict[str | None, list[str]] = defaultdict(list)
        self.ever_on: dict[str, list[str]] = defaultdict(list)
        for place in places:
            founder = self.founder.get(place.replaces, place.id)
            if founder == place.id:
                self.born_on[self.founder.get(birthplace(place))].append(founder)
            self.founder[place.id] = founder
            self.line[founder].append(place)
        for place in places:
            for parent in dict.fromkeys((place.born_in, *(moment.parent for moment in place.moments))):
                if parent in self.founder:
                    self.ever_on[self.founder[parent]].append(self.founder[place.id])
        self.seed = places[0].id if places else ""
        self.slots = self._share_out_land()
        self.opened: set[str] = set()

    def plates(self) -> list[Plate]:
        if len(self.places) <= SINGLE_PLATE:
            return [self._world_plate(self.line, ())]
        self._open_crowded_sub_regions()
        regions = {root: slot for root, slot in self.slots.items() if not self.places[root].is_community}
        contents = {region: self._contents(region) for region in regions}
        quota = SINGLE_PLATE // max(1, len(regions)) - 1
        shown, needed = set(self.slots), set[str]()
        for region, inside in contents.items():
            if len(inside) > max(0, quota) or not self.opened.isdisjoint(inside):
                self.opened.add(region)
            split_off = [index for index, founder in enumerate(inside) if self._splits_off(founder)]
            shown.update(inside[: max(0, quota)], (inside[index] for index in split_off))
            needed.update(inside[: max(split_off, default=0)])
        found = [self._world_plate(shown | needed, needed - shown)]
        by_slot = {slot: region for region, slot in regions.items()}
        queue: list[tuple[str, str | None, str]] = [(region, None, "") for region in regions if region in self.opened]
        queued = set(regions)
        for root, above, terrain in queue:
            inside = contents[root] if root in contents else self._contents(root)
            found.append(self._inner_plate(root, above, inside, terrain, by_slot))
            below = [founder for founder in inside if founder in self.opened and founder not in queued]
            queued.update(below)
            queue += [(founder, root, self.places[root].terrain or terrain) for founder in below]
        return found

    def _share_out_land(self) -> dict[str, Slot]:
        """Each region has a land to itself. Communities that lie in no place share one, and then fuller ones."""
        numbers: dict[str, int] = {}
        count = commons = vacancies = strays = 0
        for root in self.born_on[None]:
            if not self.places[root].is_community:
                numbers[root], count = count, count + 1
                continue
            if not vacancies:
                commons, count, vacancies = count, count + 1, min(150, max(12, strays))
            numbers[root], vacancies, strays = commons, vacancies - 1, strays + 1
        slots = lands.slots(count)
        return {root: slots[number] for root, number in numbers.items()}

    def _open_crowded_sub_regions(self) -> None:
        load: dict[str, int] = {}
        depth: dict[str, int] = {}
        for founder in reversed(self.line):
            children = self.born_on.get(founder, [])
            total = 1 + sum(load[child] for child in children)
            for child in sorted(children, key=lambda child: -load[child]):
                if depth[child] >= DEEPEST or (total > CROWDED and load[child] > WORTH_OPENING):
                    self.opened.add(child)
                    total -= load[child] - 1
                    depth[child] = 1
            load[founder] = total
            depth[founder] = 1 + max((depth[child] for child in children), default=0)

    def _contents(self, root: str) -> list[str]:
        """Whatever lies in a place at any step, short of what lies in places with plates of their own."""
        found, pending = {root}, [root]
        while pending:
            for founder in self.ever_on.get(pending.pop(), ()):
                if founder not in found:
                    found.add(founder)
                    if founder not in self.opened:
                        pending.append(founder)
        return sorted(found - {root}, key=self.order.__getitem__)

    def _splits_off(self, founder: str) -> bool:
        line = self.line[founder]
        return not line[0].is_community and any(m.exists and not m.parent for place in line for m in place.moments)

    def _world_plate(self, founders: Iterable[str], undrawn: Iterable[str]) -> Plate:
        places = self._members(founders)
        pinned = tuple(place for place in self.places.values() if place.pin)
        slots, powers = tuple(self.slots.items()), self._holders(places + pinned)
        hidden = tuple(place.id for place in self._members(undrawn))
        return Plate(None, None, self.seed, places, slots, powers, self._opens(places, None), hidden, pinned=pinned)

    def _inner_plate(
        self, root: str, above: str | None, inside: list[str], terrain: str, regions: dict[Slot, str]
    ) -> Plate:
        places = self._members([root, *inside])
        powers = self._holders(places)
        if above is not None:
            return Plate(
                root, above, root, places, ((root, (0, 0)),), powers, self._opens(places, root), inland=terrain
            )
        x, y = self.slots[root]
        around = [(x + across, y + down) for across, down in _IN_VIEW]
        neighbours = tuple((place, slot) for slot in around if slot in regions for place in self.line[regions[slot]])
        opens = self._opens([*places, *(place for place, _ in neighbours)], root)
        return Plate(root, None, self.seed, places, ((root, (x, y)),), powers, opens, neighbours=neighbours)

    def _members(self, founders: Iterable[str]) -> tuple[Place, ...]:
        places = (place for founder in founders for place in self.line[founder])
        return tuple(sorted(places, key=lambda place: self.order[place.id]))

    def _holders(self, places: Iterable[Place]) -> tuple[Power, ...]:
        holders = {moment.marked_by for place in places for moment in place.moments}
        return tuple(power for power in self.powers if power.id in holders)

    def _opens(self, places: Iterable[Place], root: str | None) -> tuple[tuple[str, str], ...]:
        pairs = ((place.id, self.founder[place.id]) for place in places)
        return tuple(pair for pair in pairs if pair[1] in self.opened and pair[1] != root)
