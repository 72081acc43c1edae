"""What the page shows beside the drawn map: the key to its marks, and the pins for a group's own map."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mythwright.site.atlas.layout import Figure
from mythwright.site.atlas.ornaments import hatching_id, power_class
from mythwright.site.atlas.partition import Plate
from mythwright.site.atlas.spans import Span, moment_spans, timing


class Key(NamedTuple):
    name: str
    url: str
    colour_class: str
    pattern_id: str


class Pin(NamedTuple):
    name: str
    url: str
    x: float
    y: float
    colour_class: str
    holder: str
    timing: str  # HTML attributes, safe as they are


def colours_of(plate: Plate) -> dict[str, int | None]:
    return {power.id: power.colour if power.url else None for power in plate.powers}


def legend(plate: Plate, figures: Sequence[Figure]) -> list[Key]:
    """Unknown powers share one line."""
    holders, colours = {figure.marked_by for figure in figures}, colours_of(plate)
    keys = (
        Key(power.name, power.url, power_class(colours[power.id]), hatching_id(colours[power.id]))
        for power in plate.powers
        if power.id in holders
    )
    return list(dict.fromkeys(keys))


def pins(plate: Plate) -> list[Pin]:
    colours, names = colours_of(plate), {power.id: power.name for power in plate.powers}
    found = []
    for place in plate.pinned:
        looks: dict[tuple[str, str | None], list[Span]] = defaultdict(list)
        for moment, span in zip(place.moments, moment_spans(place), strict=True):
            if moment.exists:
                looks[moment.name, moment.marked_by].append(span)
        x, y = (min(100, max(0, percent)) for percent in place.pin or (0, 0))
        for (name, holder), spans in looks.items():
            colour = power_class(colours.get(holder)) if holder else ""
            found.append(Pin(name, place.id, x, y, colour, names.get(holder or "", ""), timing(spans)))
    return found
