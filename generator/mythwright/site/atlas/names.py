"""The top layer of a map: each place as a link, with its symbol and its name."""

from collections.abc import Mapping
from html import escape

from mythwright.site.atlas.geography import Geography
from mythwright.site.atlas.glyphs import GLYPHS
from mythwright.site.atlas.labels import LEADING, LEGIBLE, Label, LabelKey, label_key, symbol_size
from mythwright.site.atlas.layout import Figure
from mythwright.site.atlas.links import plate_url
from mythwright.site.atlas.ornaments import power_class
from mythwright.site.atlas.spans import FOREVER, timing


def symbol_definitions(geography: Geography) -> str:
    used = dict.fromkeys(_symbol(figure) for figure in geography.figures if figure.ground.is_point)
    size = symbol_size(geography.sheet)
    return "".join(f'<g id="map-{name}" transform="scale({size})">{GLYPHS[name]}</g>' for name in used)


def lettered(label: Label | None, extra_class: str = "") -> str:
    if label is None:
        return ""
    box, size = label.box, label.size
    x = round((box.left + box.right) / 2)
    ys = [round(box.top + size * (1.01 + LEADING * line)) for line in range(len(label.lines))]
    lines = escape(label.lines[0]) + "".join(
        f' <tspan x="{x}" y="{y}">{escape(line)}</tspan>' for line, y in zip(label.lines[1:], ys[1:], strict=True)
    )
    classes = f"map-{label.face}-name{' map-fine' if size < LEGIBLE else ''}{extra_class}"
    return f'{_leader(label)}<text class="{classes}" x="{x}" y="{ys[0]}" font-size="{size}">{lines}</text>'


def places_layer(
    geography: Geography,
    labels: Mapping[LabelKey, Label],
    colours: Mapping[str, int | None],
    words: Mapping[str, str] | None,
) -> str:
    """Links in reading order: each land, then what lies on it, larger first. Without `words`, only the drawing."""
    opens = dict(geography.plate.opens)
    holders = {power.id: power.name for power in geography.plate.powers}
    rank = {slot: index for index, slot in enumerate(geography.standing)}
    links = []
    for figure in sorted(geography.figures, key=lambda figure: _depth(figure, rank[figure.ground.land.slot])):
        ground = figure.ground
        text = lettered(labels.get(label_key(figure)), " map-on-water" if _afloat(geography, figure) else "")
        colour = f' class="{power_class(colours.get(figure.marked_by))}"' if figure.marked_by else ""
        if ground.is_point:
            spot = geography.spot(ground)
            x, y = int(spot.real), int(spot.imag)
            symbol = f'<use href="#map-{_symbol(figure)}" x="{x}" y="{y}"/>'
            target = f'<circle class="map-target" cx="{x}" cy="{y - 6}" r="{int(28 * symbol_size(geography.sheet))}"/>'
        else:
            clip = "" if ground.is_land else f' clip-path="url(#{geography.land_ids[ground.land.slot]}c)"'
            symbol, target = "", f'<use class="map-target" href="#{geography.shape_id(ground)}"{clip}/>'
        if words is None:
            links.append(f"<g{colour}>{symbol}{text}</g>" if symbol and colour else symbol + text)
            continue
        title = figure.name
        if figure.marked_by:
            title += f", {words['atlas_marked_by']} {holders.get(figure.marked_by) or words['atlas_unknown_power']}"
        url = plate_url(opens[figure.place.id]) if figure.place.id in opens else figure.place.id
        links.append(
            f'<a href="../{escape(url)}"{colour}{timing(figure.spans)}>'
            f"<title>{escape(title)}</title>{target}{text}{symbol}</a>"
        )
    return "".join(links)


def _leader(label: Label) -> str:
    if label.points_to is None:
        return ""
    box, x, y = label.box, int(label.points_to.real), int(label.points_to.imag)
    end_x, end_y = int(min(max(x, box.left), box.right)), int(min(max(y, box.top + 8), box.bottom - 6))
    return f'<path class="map-leader" d="M{end_x} {end_y}L{x} {y}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0"/>'


def _depth(figure: Figure, land: int) -> tuple[bool, int, int]:
    """Lands come before all else, or one would cover the names that overhang it from its neighbour."""
    ground = figure.ground
    return not ground.is_land, land, -FOREVER if ground.is_land else -len(ground.cells) * (not ground.is_point)


def _afloat(geography: Geography, figure: Figure) -> bool:
    return geography.terrain_of(figure) in ("sea", "islands")


def _symbol(figure: Figure) -> str:
    return "town" if figure.place.is_community else "site"
