"""Finds each name a spot where it touches no other name or town at any step at which it is shown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mythwright.site.atlas import lettering
from mythwright.site.atlas.cells import STRIDE
from mythwright.site.atlas.ground import Ground
from mythwright.site.atlas.layout import Figure
from mythwright.site.atlas.sheet import BORDER, HEIGHT, WIDTH, Sheet
from mythwright.site.atlas.spans import Span

LEADING = 1.02
LEGIBLE = 22  # smaller names are shown only when the map is enlarged
_LINE_HEIGHT = 1.38
_BAND = 128
_NUDGES = [y * STRIDE + x for x, y in ((0, 0), (1, -1), (1, 1), (0, -2), (0, 2), (-4, 0), (4, 0))]
_NUDGES += [y * STRIDE + x for x, y in ((-3, -3), (3, 3), (3, -3), (-3, 3), (0, -4), (0, 4), (0, -6), (0, 6))]
_BESIDE = ((0, 1), (1, 0), (-1, 0), (0, -1), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1))
_FURTHER = tuple(
    (x * far, y * far) for far in (1.15, 1.7) for x, y in (*_BESIDE[:4], (1, -1), (-1, -1), (1, 1), (-1, 1))
)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    start: int
    end: int


class Label(NamedTuple):
    lines: tuple[str, ...]
    face: str
    size: int
    box: Box
    points_to: complex | None = None  # where a name that lies off its place belongs


LabelKey = tuple[Ground, str, bool]


def label_key(figure: Figure) -> LabelKey:
    """A name keeps its spot when only the mark changes."""
    return figure.ground, figure.name, figure.is_region


def symbol_size(sheet: Sheet) -> float:
    return round(min(1.05, max(0.3, sheet.scale * 0.56)), 2)


class Typesetter:
    """Keeps account of the room taken so far."""

    def __init__(self, sheet: Sheet, *, magnify: float = 1) -> None:
        self.sheet = sheet
        self.magnify = magnify
        self.boxes: list[Box] = []
        self._bands: dict[int, list[Box]] = defaultdict(list)

    def label_all(self, figures: Sequence[Figure]) -> dict[LabelKey, Label]:
        """Regions choose first, then areas from the smallest up. A name with no room at any size gets no label."""
        spans: dict[LabelKey, Span] = {}
        faces: dict[LabelKey, str] = {}
        for figure in figures:
            start, end = figure.spans[0][0], figure.spans[-1][1]
            before = spans.get(key := label_key(figure), (start, end))
            spans[key] = (min(start, before[0]), max(end, before[1]))
            faces[key] = "region" if figure.is_region else "town" if figure.place.is_community else "area"
        reach = 20 * symbol_size(self.sheet)
        for key, span in spans.items():
            if key[0].is_point:
                spot = self._spot(key[0], key[0].middle)
                self.reserve(Box(spot.real - reach, spot.imag - reach * 1.3, spot.real + reach, spot.imag + 8, *span))
        labels = {}
        for key in sorted(spans, key=lambda key: (not key[0].is_land, not key[2], key[0].is_point, len(key[0].cells))):
            if label := self._label(key[0], key[1], faces[key], spans[key]):
                labels[key] = label
        return labels

    def fit(self, name: str, face: str, size: int, spots: Iterable[complex], span: Span) -> Label | None:
        """Centre a name on the first spot that has room."""
        shapes = _shapes(name, face, size)
        for spot in spots:
            for lines, half in shapes:
                if box := self.claim(spot, half, span):
                    return Label(lines, face, size, box)
        return None

    def reserve(self, box: Box) -> None:
        self.boxes.append(box)
        for band in range(int(box.left // _BAND), int(box.right // _BAND) + 1):
            self._bands[band].append(box)

    def _label(self, ground: Ground, name: str, face: str, span: Span) -> Label | None:
        middle = ground.middle if ground.is_point else ground.name_spot()
        spot = self._spot(ground, middle)
        for size in self._sizes(ground, name, face):
            if not ground.is_point:
                cells = (middle + nudge for nudge in _NUDGES if ground.is_land or middle + nudge in ground.cells)
                label = self.fit(name, face, size, (self._spot(ground, cell) for cell in cells), span)
            else:
                label = self._beside(spot, name, face, size, span, _BESIDE)
            if not label and not ground.is_land and size == LEGIBLE:
                label = self._beside(spot, name, face, size, span, _FURTHER)
                label = label and label._replace(points_to=spot)
            if label:
                return label
        return None

    def _sizes(self, ground: Ground, name: str, face: str) -> list[int]:
        scale = self.sheet.scale
        if ground.is_land:
            widest = max(lettering.width(line, face) for line in lettering.settings(name, face)[0])
            size = min(44, 19 * scale, 165 * scale / max(1, widest))
            size = max(size, LEGIBLE if scale > 0.7 else 9)
        else:
            size = min(30, max(24, 15 * scale)) - (0 if face == "area" else 2)
        size *= self.magnify
        smaller = [fallback for fallback in (LEGIBLE, 13) if fallback < int(size)]
        return [int(size), *([int(size * 0.8)] if self.magnify > 1 else smaller)]

    def _beside(
        self, spot: complex, name: str, face: str, size: int, span: Span, ways: Sequence[tuple[float, float]]
    ) -> Label | None:
        reach = 20 * symbol_size(self.sheet) + 1
        for lines, half in _shapes(name, face, size):
            for across, down in ways:
                gap = 8.5 if down > 0 else reach * 1.3
                offset = complex(across * (half.real + reach), down * (half.imag + gap) if down else -4)
                if box := self.claim(spot + offset, half, span):
                    return Label(lines, face, size, box)
        return None

    def _spot(self, ground: Ground, cell: int) -> complex:
        return self.sheet.at(ground.land.point(cell))

    def claim(self, middle: complex, half: complex, span: Span) -> Box | None:
        """Take the room for a box, if it is free throughout the span."""
        left, right = middle.real - half.real, middle.real + half.real
        top, bottom = middle.imag - half.imag, middle.imag + half.imag
        if left < BORDER or top < BORDER or right > WIDTH - BORDER or bottom > HEIGHT - BORDER:
            return None
        start, end = span
        for band in range(int(left // _BAND), int(right // _BAND) + 1):
            for west, north, east, south, since, until in self._bands[band]:
                if north < bottom and top < south and west < right and left < east and since < end and start < until:
                    return None
        self.reserve(box := Box(left, top, right, bottom, start, end))
        return box


def _shapes(name: str, face: str, size: int) -> list[tuple[tuple[str, ...], complex]]:
    """Each setting of a name, with half its width and height."""
    return [
        (lines, complex(widest * size / 2 + 4, ((len(lines) - 1) * LEADING + _LINE_HEIGHT) * size / 2))
        for lines in lettering.settings(name, face)
        for widest in [max([lettering.width(line, face) for line in lines])]
    ]
