"""The neighbouring regions, drawn pale around the edge of a region's own plate."""

from html import escape

from mythwright.site.atlas import lands
from mythwright.site.atlas.labels import Typesetter
from mythwright.site.atlas.links import plate_url
from mythwright.site.atlas.names import lettered
from mythwright.site.atlas.partition import Plate
from mythwright.site.atlas.sheet import HEIGHT, WIDTH, on_sheet, polygon
from mythwright.site.atlas.spans import merged, moment_spans, timing
from mythwright.site.atlas.terrain import DEFAULT, WATERS, recognise


def surroundings(plate: Plate, typesetter: Typesetter, detail: int) -> tuple[str, str, str]:
    """Their shores, their land and their links."""
    if plate.inland is not None:
        terrain = recognise(plate.inland) or DEFAULT
        return "", f'<path class="map-beyond map-{terrain}" d="M0 0H{WIDTH}V{HEIGHT}H0z"/>', ""
    shores, land, links = [], [], []
    sheet, opens = typesetter.sheet, dict(plate.opens)
    x, y = plate.slots[0][1] if plate.neighbours else (0, 0)
    home = lands.centre(plate.seed, (x, y))
    for number, (place, slot) in enumerate(plate.neighbours):
        moments = [pair for pair in zip(place.moments, moment_spans(place), strict=True) if pair[0].exists]
        if not moments:
            continue
        shared = lands.ACROSS.index(towards) if (towards := (x - slot[0], y - slot[1])) in lands.ACROSS else None
        sides = [lands.side(plate.seed, slot, side, detail if side == shared else 4) for side in range(6)]
        seen = [any(on_sheet(sheet.at(point), -90) for point in side[:: len(side) // 4]) for side in sides]
        if not any(seen):
            continue
        border = [point for side, whole in zip(sides, seen, strict=True) for point in side[:: 1 if whole else 8]]
        path = polygon(sheet.all_at(border))
        spans, name = merged(span for _, span in moments), f"map-n{number}"
        terrain = recognise(place.terrain) or recognise(place.moments[0].name) or DEFAULT
        if terrain not in WATERS:
            shores.append(f'<use href="#{name}"{timing(spans)}/>')
        land.append(f'<defs><path id="{name}" d="{path}"/></defs>')
        land.append(f'<use href="#{name}" class="map-beyond map-{terrain}"{timing(spans)}/>')
        middle = lands.centre(plate.seed, slot)
        spots = [sheet.at(middle + (home - middle) * share) for share in (0, 0.15, 0.3)]
        url = plate_url(opens[place.id]) if place.id in opens else place.id
        for title in dict.fromkeys(moment.name for moment, _ in moments):
            spans = merged(span for moment, span in moments if moment.name == title)
            label = typesetter.fit(title, "region", 28, spots, (spans[0][0], spans[-1][1]))
            links.append(
                f'<a href="../{escape(url)}" class="map-neighbour"{timing(spans)}><title>{escape(title)}</title>'
                f'<use class="map-target" href="#{name}"/>{lettered(label)}</a>'
            )
    return "".join(shores), "".join(land), "".join(links)
