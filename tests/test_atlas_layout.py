"""The atlas's promises, tried on worlds that grow by random tales."""

import pickle
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mythwright.narration.voice import built_in_words
from mythwright.site.atlas import drawing
from mythwright.site.atlas.drawing import SMALL_BYTES, sheet_for
from mythwright.site.atlas.labels import Typesetter, label_key
from mythwright.site.atlas.layout import Figure, lay_out
from mythwright.site.atlas.links import plate_url
from mythwright.site.atlas.model import Moment, Place, Power
from mythwright.site.atlas.partition import Plate, plates
from mythwright.site.atlas.terrain import recognise
from mythwright.site.emblem import devices, emblem

draw = partial(drawing.draw, words=built_in_words())

POWERS = [Power(f"gods/{name}.html", name, f"gods/{name}.html", n) for n, name in enumerate(("Oda", "Burr", "Neap"))]
NAMES = ("Latch", "The Long Table", "Second Helping", "Ys", "The Country of Slowly Cooling Glass", "Überwald")
TERRAINS = ("forest", "ocean", "mountain", "islands", "general")
DEEDS = ("region", "area", "area", "area", "town", "town", "stray", "mark", "becomes", "split", "move", "destroy")

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
deeds = st.tuples(st.sampled_from(DEEDS), st.integers(0, 999), st.integers(0, 999))
campaigns = st.lists(st.lists(deeds, min_size=2, max_size=6), min_size=2, max_size=8)


class World:
    """Keeps places as the replay would hand them to the atlas."""

    def __init__(self) -> None:
        self.places: dict[str, Place] = {}
        self.step = 0

    def add(
        self,
        parent: str | None = None,
        *,
        town: bool = False,
        name: str = "",
        takes: Sequence[str] = (),
        replaces: str | None = None,
    ) -> str:
        number = len(self.places)
        new = f"places/{number}.html"
        terrain = "" if parent or town else TERRAINS[number % len(TERRAINS)]
        moment = Moment(self.step, True, parent, None, name or NAMES[number % len(NAMES)])
        self.places[new] = Place(new, town, terrain, number % 7 == 0, replaces, parent, tuple(takes), None, (moment,))
        for taken in takes:
            self.change(taken, self.now(taken)._replace(parent=new))
        return new

    def now(self, place: str) -> Moment:
        return self.places[place].moments[-1]

    def change(self, place: str, moment: Moment) -> None:
        earlier = [old for old in self.places[place].moments if old.step < self.step]
        self.places[place] = self.places[place]._replace(moments=(*earlier, moment._replace(step=self.step)))

    def inside(self, parent: str) -> list[str]:
        return [place for place in self.places if self.now(place).exists and self.now(place).parent == parent]

    def within(self, parent: str) -> list[str]:
        return [parent, *(deep for place in self.inside(parent) for deep in self.within(place))]

    def play(self, deed: str, first: int, second: int) -> None:
        living = [place for place in self.places if self.now(place).exists]
        areas = [place for place in living if not self.places[place].is_community]
        if deed in ("region", "stray") or not areas:
            self.add(town=deed == "stray")
            return
        area, anything = areas[first % len(areas)], living[second % len(living)]
        if deed == "area":
            self.add(area, takes=self.inside(area)[: second % 3])
        elif deed == "town":
            self.add(area, town=True)
        elif deed == "mark":
            self.change(area, self.now(area)._replace(marked_by=POWERS[second % 3].id))
        elif deed == "becomes":
            heir = self.add(self.now(area).parent, replaces=area)
            for place in self.inside(area):
                self.change(place, self.now(place)._replace(parent=heir))
            self.change(area, self.now(area)._replace(exists=False))
        elif deed == "split":
            self.change(area, self.now(area)._replace(parent=None))
        elif deed == "move" and area not in self.within(anything):
            self.change(anything, self.now(anything)._replace(parent=area))
        elif deed == "destroy":
            for place in self.within(anything):
                self.change(place, self.now(place)._replace(exists=False))

    def plates(self) -> list[Plate]:
        return plates(list(self.places.values()), POWERS, self.step)


def played(tales: Sequence[Sequence[tuple[str, int, int]]]) -> World:
    world = World()
    for step, tale in enumerate(tales):
        world.step = step
        for deed in tale:
            world.play(*deed)
    return world


def shown(figures: Sequence[Figure], step: int) -> dict[str, Figure]:
    return {f.place.id: f for f in figures if any(start <= step < end for start, end in f.spans)}


def whereabouts(plate: Plate, step: int) -> dict[str, object]:
    figures = shown(lay_out(plate), step)
    return {place: (plate.seed, f.ground.land.slot, f.ground.cells) for place, f in figures.items()}


def crowd(regions: int, areas: int, towns: int) -> World:
    world = World()
    roots = [world.add() for _ in range(regions)]
    for number in range(areas + towns):
        world.add(roots[number % regions], town=number >= areas)
    return world


def chain(depth: int) -> World:
    world, parent = World(), None
    for _ in range(depth):
        parent = world.add(parent)
    return world


@seeded
@given(campaigns)
def test_what_exists_is_shown_inside_its_parent(tales: list[list[tuple[str, int, int]]]) -> None:
    world = played(tales)
    figures = lay_out(world.plates()[0])
    for step in range(len(tales)):
        visible = shown(figures, step)
        for place in world.places.values():
            moment = next((moment for moment in reversed(place.moments) if moment.step <= step), None)
            assert (place.id in visible) == bool(moment and moment.exists)
            if moment and moment.exists and moment.parent:
                inner, outer = visible[place.id].ground, visible[moment.parent].ground
                assert inner.land is outer.land
                assert inner.cells <= outer.cells


@seeded
@given(campaigns)
def test_another_tale_moves_nothing(tales: list[list[tuple[str, int, int]]]) -> None:
    before, after = played(tales[:-1]).plates()[0], played(tales).plates()[0]
    for step in range(len(tales) - 1):
        assert whereabouts(before, step) == whereabouts(after, step)


@seeded
@given(campaigns)
def test_labels_never_collide(tales: list[list[tuple[str, int, int]]]) -> None:
    plate = played(tales).plates()[0]
    figures = lay_out(plate)
    labels = Typesetter(sheet_for(plate, figures)).label_all(figures)
    for step in range(len(tales)):
        boxes = [labels[key].box for f in shown(figures, step).values() if (key := label_key(f)) in labels]
        for a, b in combinations(boxes, 2):
            assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@seeded
@given(campaigns)
def test_the_picture_is_of_the_last_step_and_needs_no_script(tales: list[list[tuple[str, int, int]]]) -> None:
    world = played(tales)
    plate = world.plates()[0]
    svg = ElementTree.fromstring(draw(plate).svg)
    links = [link.get("href") for link in svg.iter("a") if link.get("data-absent") is None]
    assert sorted(links, key=str) == sorted(f"../{place}" for place in world.places if world.now(place).exists)
    assert {use.get("href") for use in svg.iter("use")} <= {f"#{element.get('id')}" for element in svg.iter()}
    assert ElementTree.fromstring(draw(plate, small=True).svg).find(".//a") is None


def test_a_new_area_surrounds_what_it_takes_and_avoids_the_rest() -> None:
    world = World()
    region = world.add()
    towns = [world.add(region, town=True) for _ in range(6)]
    world.step = 1
    area = world.add(region, takes=towns[:2])
    figures = lay_out(world.plates()[0])
    before, after = shown(figures, 0), shown(figures, 1)
    assert all(before[town].ground is after[town].ground for town in towns)
    assert [town for town in towns if after[town].ground.cells <= after[area].ground.cells] == towns[:2]


def test_ground_outlasts_becoming_splitting_off_and_the_end_of_its_old_region() -> None:
    world = World()
    region = world.add()
    area = world.add(region)
    world.step = 1
    world.play("becomes", 1, 0)
    world.play("split", 1, 0)
    world.step = 2
    world.play("destroy", 0, 0)
    plate = world.plates()[0]
    assert list(whereabouts(plate, 2).values()) == [whereabouts(plate, 0)[area]]


def test_outgrowing_one_plate_moves_nothing() -> None:
    before = whereabouts(crowd(5, 55, 0).plates()[0], 0)
    for plate in crowd(5, 55, 40).plates():
        assert all(before[place] == spot for place, spot in whereabouts(plate, 0).items() if place in before)


@pytest.mark.parametrize(
    ("world", "most_plates"),
    [(crowd(20, 490, 490), 21), (crowd(20, 0, 2000), 21), (crowd(300, 0, 0), 1), (chain(500), 75), (World(), 1)],
    ids=["1,000 places", "2,000 communities", "300 regions", "500 deep", "nothing"],
)
def test_every_place_of_a_large_world_can_be_reached(world: World, most_plates: int) -> None:
    found = world.plates()
    assert len({plate_url(plate.place) for plate in found}) == len(found) <= most_plates
    assert pickle.loads(pickle.dumps(found)) == found
    links = {link.get("href") for plate in found for link in ElementTree.fromstring(draw(plate).svg).iter("a")}
    assert links == {f"../{url}" for url in (*world.places, *(plate_url(plate.place) for plate in found[1:]))}
    assert len(draw(found[0], small=True).svg.encode()) <= SMALL_BYTES


def test_a_change_in_one_region_leaves_the_plates_of_others_alone() -> None:
    world = crowd(10, 100, 0)
    before = world.plates()
    world.step = 1
    world.add("places/3.html", town=True)
    assert [new.place for old, new in zip(before, world.plates(), strict=True) if old != new] == ["places/3.html"]


def test_names_are_escaped() -> None:
    name = "<b>\"Tom\" & 'Jerry'"
    world = World()
    region = world.add(name=name)
    world.add(region, town=True, name=name)
    world.change(region, world.now(region)._replace(marked_by="god"))
    [plate] = plates(list(world.places.values()), [Power("god", name, "gods/god.html", 0)], 0)
    for small in (False, True):
        svg = ElementTree.fromstring(draw(plate, small=small).svg)
        assert svg.find(".//b") is None
        assert name in "".join(svg.itertext())


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("Ocean", "sea"),
        ("salt marshes", "swamp"),
        ("sea of grass", "plains"),
        ("frozen wastes", "tundra"),
        ("forest of ash", "forest"),
        ("general", None),
    ],
)
def test_a_type_names_a_terrain(words: str, terrain: str | None) -> None:
    assert recognise(words) == terrain


def test_emblems_are_small_and_distinct() -> None:
    emblems = [emblem(name, colour, colour) for name in NAMES for colour in range(13)]
    assert all(len(svg) < 1500 and " id=" not in svg and ElementTree.fromstring(svg).tag == "svg" for svg in emblems)
    assert len(set(emblems[:13])) == 13
    sea, second_sea, plain = devices(["The Sea, Lying Down", "God of Rivers", "Small and Odd"])
    assert sea == devices(["Ocean"])[0]
    assert len({sea, second_sea, plain}) == 3
