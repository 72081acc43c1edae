"""What a plate's figures look like on the sheet: their outlines, their terrain, and when each land stands."""

from collections import defaultdict
from collections.abc import Sequence

from mythwright.site.atlas import lands
from mythwright.site.atlas.ground import Ground
from mythwright.site.atlas.layout import Figure
from mythwright.site.atlas.partition import Plate
from mythwright.site.atlas.sheet import Sheet, polygon, rounded
from mythwright.site.atlas.spans import Span, merged
from mythwright.site.atlas.terrain import DEFAULT, WATERS, recognise


class Geography:
    def __init__(self, plate: Plate, figures: Sequence[Figure], sheet: Sheet, detail: int) -> None:
        self.plate = plate
        self.sheet = sheet
        self.detail = detail
        self.figures = figures
        spans: dict[lands.Slot, list[Span]] = defaultdict(list)
        self.terrains: dict[lands.Slot, str] = {}
        for figure in figures:
            slot = figure.ground.land.slot
            spans[slot] += figure.spans
            if figure.ground.is_land and slot not in self.terrains:
                words = (figure.place.terrain, plate.inland or "", figure.name)
                self.terrains[slot] = next(filter(None, map(recognise, words)), DEFAULT)
        # A land stands for as long as anything on it does: a region split off may outlive the rest.
        self.standing = {slot: merged(found) for slot, found in spans.items()}
        for slot in self.standing:
            self.terrains.setdefault(slot, DEFAULT)
        self.borders = {slot: sheet.all_at(lands.outline(plate.seed, slot, detail)) for slot in self.standing}
        self.land_ids = {slot: f"map-l{number}" for number, slot in enumerate(self.standing)}
        areas = dict.fromkeys(f.ground for f in figures if not f.ground.is_land and not f.ground.is_point)
        self.area_ids = {ground: f"map-a{number}" for number, ground in enumerate(areas)}

    def is_water(self, slot: lands.Slot) -> bool:
        return self.terrains[slot] in WATERS

    def shape_id(self, ground: Ground) -> str:
        return self.land_ids[ground.land.slot] if ground.is_land else self.area_ids[ground]

    def spot(self, ground: Ground) -> complex:
        return self.sheet.at(ground.land.point(ground.middle))

    def terrain_of(self, figure: Figure) -> str:
        """A place follows its land unless it has a type of its own, or is at sea and is called an island."""
        around = self.terrains[figure.ground.land.slot]
        if figure.ground.is_land:
            return around
        own = recognise(figure.place.terrain) if figure.is_region else None
        if around in WATERS and (own or recognise(figure.name)) == "islands":
            return DEFAULT
        return own or around

    def is_island(self, figure: Figure) -> bool:
        return self.is_water(figure.ground.land.slot) and self.terrain_of(figure) not in WATERS

    def shapes(self, *, sparse: bool) -> str:
        """Every outline once, for the layers to `use`."""
        shapes = [f'<path id="{self.land_ids[slot]}" d="{polygon(border)}"/>' for slot, border in self.borders.items()]
        islands = {figure.ground for figure in self.figures if self.is_island(figure)}
        for ground, name in self.area_ids.items():
            loops = ground.land.trace(ground.cells, to_border=ground not in islands)
            if ground in islands:
                chance = lands.dice(ground.middle)
                path = "".join(polygon(self.sheet.all_at(lands.tear([*x, x[0]], chance, (0.35,)))) for x in loops)
            else:
                path = "".join(
                    rounded(self.sheet.all_at(loop[:: 2 if sparse and len(loop) > 12 else 1])) for loop in loops
                )
            shapes.append(f'<path id="{name}" d="{path}"/>')
        names = [*self.land_ids.values(), *(() if sparse else self.area_ids.values())]
        return "".join(shapes + [f'<clipPath id="{x}c"><use href="#{x}"/></clipPath>' for x in names])
