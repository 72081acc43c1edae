"""The layers of a map that lie under its names: sea, coast, land, marks, rivers and terrain."""

from collections import defaultdict
from collections.abc import Mapping

from mythwright.site.atlas import lands, scenery
from mythwright.site.atlas.geography import Geography
from mythwright.site.atlas.glyphs import GLYPHS
from mythwright.site.atlas.lands import Slot
from mythwright.site.atlas.layout import Figure
from mythwright.site.atlas.ornaments import ROSE_RADIUS, hatching_id, power_class
from mythwright.site.atlas.scenery import Clearings
from mythwright.site.atlas.sheet import on_sheet, polygon
from mythwright.site.atlas.spans import ALWAYS, FOREVER, Span, merged, timing
from mythwright.site.atlas.terrain import WATERS

_RIVERLESS = ("desert", "volcanic", "sky", "caves")
_WATER_LINES = (104, 70, 44, 24, 11)
_GLYPH_IDS = {name: f"g{number}" for number, name in enumerate(GLYPHS)}


class Landscape:
    def __init__(self, geography: Geography, clearings: Clearings, rose: complex, *, sparse: bool) -> None:
        self.geography = geography
        self.clearings = clearings
        self.rose = rose
        self.sparse = sparse
        self.punches: dict[str, None] = {}
        self.on_land: dict[Slot, list[Figure]] = defaultdict(list)
        for figure in geography.figures:
            self.on_land[figure.ground.land.slot].append(figure)
        self.taken = {*geography.standing, *(slot for _, slot in geography.plate.neighbours)}

    def shores(self) -> str:
        """All dry ground, for `water_lining` to draw around."""
        geography, parts = self.geography, []
        for slot, spans in geography.standing.items():
            land = "" if geography.is_water(slot) else f'<use href="#{geography.land_ids[slot]}"/>'
            islets = "".join(polygon(islet) for islet in self._islets(slot))
            parts.append(f"<g{timing(spans)}>{land}" + (f'<path d="{islets}"/></g>' if islets else "</g>"))
            for figure in self.on_land[slot] if geography.is_water(slot) else ():
                if figure.place.is_community:
                    middle, radius = geography.spot(figure.ground), 16 * geography.sheet.scale
                    islet = polygon(scenery.islet(middle, min(radius, 40), lands.dice(figure.place.id)))
                    parts.append(f'<path d="{islet}"{timing(figure.spans)}/>')
                elif not figure.ground.is_point and geography.is_island(figure):
                    parts.append(f'<use href="#{geography.shape_id(figure.ground)}"{timing(figure.spans)}/>')
        return "".join(parts)

    def water_lining(self) -> str:
        """Each ripple is a wide stroke of ink, all but covered by a narrower one of sea."""
        scale = min(1.0, self.geography.sheet.scale * 0.6 + 0.1)
        strokes = [
            f'<use href="#map-shores" class="map-{kind} map-near-{near}" stroke-width="{width * scale + extra:.1f}"/>'
            for near, width in enumerate(_WATER_LINES, 1)
            for kind, extra in (("ripple", 3), ("shallows", 0))
        ]
        return f'<g class="map-lining">{"".join(strokes)}</g>'

    def land(self, slot: Slot, colours: Mapping[str, int | None]) -> str:
        geography = self.geography
        name, terrain = geography.land_ids[slot], geography.terrains[slot]
        figures = [figure for figure in self.on_land[slot] if not figure.ground.is_point]
        figures.sort(key=lambda figure: -FOREVER if figure.ground.is_land else -len(figure.ground.cells))
        inside = "".join(self._territory(figure, colours) for figure in figures)
        if terrain not in WATERS and geography.sheet.scale > 0.7 and not self.sparse:
            river = "" if terrain in _RIVERLESS else self._river(slot)
            inside = f'<use href="#{name}" class="map-brushed"/>{inside}{river}'
        return (
            f'<g class="map-{terrain}"{timing(geography.standing[slot])}><use href="#{name}" class="map-land"/>'
            + (f'<g clip-path="url(#{name}c)">{inside}</g>' if inside else "")
            + f'<use href="#{name}" class="{"map-sea-border" if terrain in WATERS else "map-border"}"/></g>'
        )

    def outlines(self, slot: Slot, colours: Mapping[str, int | None]) -> str:
        """Borders go over the glyphs, or a wood would hide them."""
        geography, lines = self.geography, []
        land = geography.land_ids[slot]
        for figure in self.on_land[slot]:
            if figure.ground.is_point or (figure.ground.is_land and figure.spans == ALWAYS):
                continue
            kind = "map-edge" if figure.ground.is_land else "map-realm-edge" if figure.is_region else "map-area-edge"
            if figure.marked_by:
                kind = f"map-marked-edge {power_class(colours.get(figure.marked_by))}"
            if geography.terrain_of(figure) in WATERS:
                kind += " map-afloat"
            name = geography.shape_id(figure.ground)
            edge = f'<use href="#{name}"/>'
            if _reaches_border(figure):
                edge += f'<use href="#{land}" class="map-shared-edge" clip-path="url(#{name}c)"/>'
            lines.append(f'<g class="map-outline {kind}"{timing(figure.spans)}>{edge}</g>')
        return f'<g clip-path="url(#{land}c)">{"".join(lines)}</g>' if lines else ""

    def glyphs(self, slot: Slot) -> str:
        geography, terrain = self.geography, self.geography.terrains[slot]
        patches: dict[tuple[frozenset[int], str], list[Span]] = defaultdict(list)
        for figure in self.on_land[slot]:
            if not figure.ground.is_point and (own := geography.terrain_of(figure)) != terrain:
                patches[figure.ground.cells, own] += figure.spans
        covered = {cell: min(spans)[0] for (cells, _), spans in reversed(patches.items()) for cell in cells}
        layers = [self._glyph_layer(slot, terrain, geography.standing[slot], covered, within=False)]
        for (cells, own), spans in patches.items():
            layers.append(self._glyph_layer(slot, own, merged(spans), dict.fromkeys(cells, FOREVER), within=True))
        return "".join(layers)

    def glyph_definitions(self) -> str:
        size = self.clearings.size
        return "".join(f'<g id="{_GLYPH_IDS[x]}" transform="scale({size:.2f})">{GLYPHS[x]}</g>' for x in self.punches)

    def _glyph_layer(self, slot: Slot, terrain: str, spans: list[Span], until: dict[int, int], *, within: bool) -> str:
        """`until` says when glyphs leave some cells; `within` keeps them off all other cells."""
        geography, uses = self.geography, []
        border = geography.borders[slot]
        border = border[:: max(1, len(border) // 48)]
        land, chance = self.on_land[slot][0].ground.land, lands.dice(geography.plate.seed, slot, terrain)
        for name, x, y, end in scenery.strew(terrain, border, self.clearings.size, self.clearings, chance):
            if until:
                cell = land.cell_at(geography.sheet.in_world(complex(x, y - 6)))
                end = min(end, until.get(cell, 0 if within else FOREVER))
            if end > spans[0][0]:
                self.punches[name] = None
                when = "" if end == FOREVER else f' data-when="0:{end}" data-absent=""'
                uses.append(f'<use href="#{_GLYPH_IDS[name]}" x="{x}" y="{y}"{when}/>')
        return f'<g class="map-{terrain}"{timing(spans)}>{"".join(uses)}</g>'

    def _territory(self, figure: Figure, colours: Mapping[str, int | None]) -> str:
        geography, parts = self.geography, []
        name = geography.shape_id(figure.ground)
        if not figure.ground.is_land and (not self.sparse or geography.is_island(figure)):
            kind = "map-isle" if geography.is_island(figure) else "map-area"
            parts.append(f'<use href="#{name}" class="{kind} map-{geography.terrain_of(figure)}"/>')
        if figure.marked_by:
            colour = colours.get(figure.marked_by)
            fill = f'<use href="#{name}" fill="url(#{hatching_id(colour)})"'
            if self.sparse:
                parts.append(f'{fill} class="map-small-mark {power_class(colour)}"/>')
            else:
                land = geography.land_ids[figure.ground.land.slot]
                band = f'<use href="#{land}" fill="none"/>' if _reaches_border(figure) else ""
                afloat = " map-afloat" if geography.terrain_of(figure) in WATERS else ""
                classes = f"map-mark {power_class(colour)}{afloat}"
                parts.append(f'<g class="{classes}" clip-path="url(#{name}c)">{fill}/>{band}</g>')
        return f"<g{when}>{''.join(parts)}</g>" if parts and (when := timing(figure.spans)) else "".join(parts)

    def _seaward(self, slot: Slot) -> list[int]:
        """The sides of a land that face water."""
        beyond = [(slot[0] + x, slot[1] + y) for x, y in lands.ACROSS]
        terrains = self.geography.terrains
        return [side for side, other in enumerate(beyond) if other not in self.taken or terrains.get(other) in WATERS]

    def _river(self, slot: Slot) -> str:
        geography, chance = self.geography, lands.dice(self.geography.plate.seed, slot, "river")
        seaward, border = self._seaward(slot), geography.borders[slot]
        if not seaward:
            return ""
        side = max(seaward, key=[chance.random() for _ in range(6)].__getitem__)
        middle = geography.sheet.at(lands.centre(geography.plate.seed, slot))
        mouth = border[len(border) * (2 * side + 1) // 12]
        streams = scenery.river(middle + (middle - mouth) * complex(0.3, 0.4), mouth + (mouth - middle) * 0.06, chance)
        for stream in streams:
            self.clearings.add_line(stream)
        widths = (2.2 * geography.sheet.scale, 0.8 * geography.sheet.scale)
        path = "".join(polygon(scenery.banks(stream, width)) for stream, width in zip(streams, widths, strict=True))
        return f'<path class="map-river" d="{path}"/>'

    def _islets(self, slot: Slot) -> list[list[complex]]:
        geography, chance = self.geography, lands.dice(self.geography.plate.seed, slot, "islets")
        border, scale, roll = geography.borders[slot], geography.sheet.scale, chance.random
        middle = geography.sheet.at(lands.centre(geography.plate.seed, slot))
        spots: list[tuple[complex, float]] = []
        if geography.terrains[slot] == "islands":
            spots = [
                (middle + (border[len(border) * n // 9] - middle) * (0.5 + roll() * 0.25), 9 + roll() * 17)
                for n in range(9)
            ]
        elif not geography.is_water(slot) and scale > 0.7 and not self.sparse:
            for side in self._seaward(slot):
                size = 3 + roll() * roll() * 14
                for index in range(int(roll() * 3.4)):
                    shore = border[int(len(border) * (side + 0.2 + index * 0.22 + roll() * 0.1) / 6)]
                    spots.append((shore + (shore - middle) * (0.14 + size / 110 + roll() * 0.1), size))
                    size = 2.5 + size * 0.3
        islets = [
            scenery.islet(spot, size * scale, chance)
            for spot, size in spots
            if on_sheet(spot, 50 + size * scale) and abs(spot - self.rose) > 1.5 * ROSE_RADIUS
        ]
        for islet in islets if geography.is_water(slot) else ():
            self.clearings.add_line(islet)
        return islets


def _reaches_border(figure: Figure) -> bool:
    return not figure.ground.is_land and not figure.ground.cells.isdisjoint(figure.ground.land.shore)
