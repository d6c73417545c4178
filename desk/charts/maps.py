"""Maps of areas, and of dots on a plane."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from desk.charts.page import HATCH, LINE, Box, DrawnMark, Page, width_of
from desk.charts.plain import INCOMPLETE, Dots, Locator, Mark, Point, Ring, ShadedMap

_MILES_A_DEGREE = 69.0  # of latitude
_NAMED_ON_A_MAP = 5
_MOST_CAPTIONS = 200  # no plane has room for more, and looking for it takes time


class _Captions:
    """Writes each caption where it covers nothing that is already there, or leaves it out."""

    def __init__(self, page: Page, box: Box, taken: Sequence[Box] = ()) -> None:
        self._page, self._box = page, box
        self._taken = np.array(taken, dtype=float).reshape(-1, 4)

    def beside(self, at: Point, gap: float, text: str, color: str, **style: Any) -> None:
        """Right of the point, left, below or above; with no gap, on it."""
        (x, y), width = at, width_of(text, bold="weight" in style) + 4
        corners = [(x - width / 2, y - LINE / 2)]
        if gap:
            corners = [(x + gap, y - LINE / 2), (x - gap - width, y - LINE / 2)]
            corners += [(x - width / 2, y + gap), (x - width / 2, y - gap - LINE)]
        self._at_first_free(corners, width, text, color, **style)

    def within(self, outline: Sequence[Point], text: str, color: str, **style: Any) -> bool:
        """Wholly inside the outline, and near its middle. Returns whether there was room."""
        import shapely

        width, frame = width_of(text, bold="weight" in style) + 4, self._box
        area = shapely.clip_by_rect(shapely.Polygon(outline).buffer(0), *frame)
        if area.area < width * LINE:
            return False
        left, top, right, bottom = area.bounds
        grid = np.meshgrid(np.arange(left, right - width, 4), np.arange(top, bottom - LINE, 4))
        x, y = (each.ravel() for each in grid)
        shapely.prepare(area)
        fits = shapely.contains(area, shapely.box(x, y + 2, x + width, y + LINE - 2))
        middle = area.centroid.x - width / 2, area.centroid.y - LINE / 2
        corners = sorted(zip(x[fits], y[fits], strict=True), key=lambda at: math.dist(at, middle))
        return self._at_first_free(corners, width, text, color, **style)

    def _at_first_free(
        self, corners: Sequence[Point], width: float, text: str, color: str, **style: Any
    ) -> bool:
        for left, top in corners:
            spot = Box(left, top, left + width, top + LINE)
            inside = min(np.subtract(spot, self._box) * (1, 1, -1, -1)) >= 0
            covers = (self._taken[:, :2] < spot[2:]) & (self._taken[:, 2:] > spot[:2])
            if inside and not covers.all(axis=1).any():
                self._taken = np.vstack([self._taken, spot])
                self._page.write(left + 2, top + LINE / 2, text, color, **style)
                return True
        return False


def draw_shaded_map(page: Page, box: Box, chart: ShadedMap) -> list[DrawnMark]:
    if not chart.outlines:
        return []
    look = page.look
    marks = {mark.label: mark for mark in chart.marks if mark.label in chart.outlines}
    values = sorted(m.value for m in marks.values() if m.value is not None and m.complete)
    floors = _class_floors(values, len(look.shades))
    shades = [look.shades[round(n)] for n in np.linspace(0, len(look.shades) - 1, len(floors))]
    keys = _shade_keys(page, chart, values, floors, shades)
    box = page.legend(box, keys)
    axes = _map_axes(page, box, [ring for rings in chart.outlines.values() for ring in rings], 1.03)
    for name, rings in chart.outlines.items():
        area = PathPatch(_path(rings), facecolor=look.paper, edgecolor=look.muted, linewidth=0.35)
        if (mark := marks.get(name)) and not mark.complete:
            area.set_hatch(HATCH)
        elif mark:
            value = mark.value
            area.set_facecolor(
                look.line if value is None else shades[bisect_right(floors, value) - 1]
            )
        axes.add_artist(area)
    captions = _Captions(page, box)
    ranked = sorted((m for m in marks.values() if m.complete and m.value), key=_most_first)
    for mark in ranked[:_NAMED_ON_A_MAP]:
        middle = page.at(axes, [_middle(chart.outlines[mark.label])])[0]
        captions.beside(middle, 0, mark.label, look.text, bbox=_plate(page))
    return [
        DrawnMark(number, page.at(axes, ring), mark.said(chart.number_format))
        for number, mark in enumerate(chart.marks)
        for ring in chart.outlines.get(mark.label, ())
    ]


def _most_first(mark: Mark) -> tuple[bool, float]:
    return not mark.highlighted, -(mark.value or 0)


def _class_floors(values: Sequence[float], most: int) -> list[float]:
    """The least value of each class. They are even in square roots, leaving outliers aside."""
    if not values:
        return []
    high = values[math.ceil((len(values) - 1) * 0.97)]
    steps = np.linspace(math.sqrt(values[0]), math.sqrt(high), most, endpoint=False) ** 2
    return sorted({next(value for value in values if value >= step - 1e-9) for step in steps})


def _shade_keys(
    page: Page,
    chart: ShadedMap,
    values: Sequence[float],
    floors: Sequence[float],
    shades: Sequence[str],
) -> list[tuple[Artist, str]]:
    def key(color: str) -> Patch:
        return Patch(facecolor=color, edgecolor=page.look.muted, linewidth=0.35)

    keys: list[tuple[Artist, str]] = []
    for floor, ceiling, shade in zip(floors, [*floors[1:], math.inf], shades, strict=False):
        ends = (floor, max(value for value in values if value < ceiling))
        said = dict.fromkeys(format(end, chart.number_format) for end in ends)
        keys.append((key(shade), "–".join(said)))
    if notes := dict.fromkeys(m.note for m in chart.marks if m.value is None and m.complete):
        keys.append((key(page.look.line), " or ".join(notes).capitalize()))
    if not all(mark.complete for mark in chart.marks):
        keys.append((page.hatched(page.look.muted), INCOMPLETE.capitalize()))
    if chart.outlines.keys() - {mark.label for mark in chart.marks}:
        keys.append((key(page.look.paper), "No figure"))
    return keys


def draw_locator(page: Page, box: Box, chart: Locator) -> list[DrawnMark]:
    look, own = page.look, chart.outlines.get(chart.area)
    if not own:
        x, y = box.left + box.width / 2, box.top + box.height / 2
        page.write(x, y, chart.area, look.text, size=22, weight="bold", ha="center")
        return []
    axes = _map_axes(page, box, [*own, [chart.point]] if chart.point else own, 1.15)
    # Land beyond the boundaries is tinted, so that the map does not seem to stop short.
    axes.patch.set(visible=True, facecolor=look.line, alpha=0.35)
    for rings in chart.outlines.values():
        axes.add_artist(PathPatch(_path(rings), fc=look.line, ec=look.paper, lw=1.2, alpha=0.7))
    axes.add_artist(PathPatch(_path(own), fc=look.shades[1], ec=look.accent, lw=1.4))
    taken = [_scale_bar(page, axes, box)]
    if chart.point:
        axes.plot(*chart.point, "o", color=look.marker, markersize=10, mec=look.paper, mew=1.5)
        x, y = page.at(axes, [chart.point])[0]
        taken.append(Box(x - 6, y - 6, x + 6, y + 6))
    captions = _Captions(page, box, taken)
    if chart.point and chart.point_name:
        captions.beside((x, y), 9, chart.point_name, look.text, bbox=_plate(page))
    if not captions.within(page.at(axes, max(own, key=len)), chart.area, look.text, weight="bold"):
        corner = box.left + 4, box.top + LINE
        captions.beside(corner, 4, chart.area, look.accent, weight="bold", bbox=_plate(page))
    for name, rings in chart.outlines.items():
        if name != chart.area and rings:
            captions.within(page.at(axes, max(rings, key=len)), name, look.muted)
    return []


def _scale_bar(page: Page, axes: Axes, box: Box) -> Box:
    (west, east), (south, north) = axes.get_xlim(), axes.get_ylim()
    miles_a_pixel = (north - south) * _MILES_A_DEGREE / box.height
    fitting = [each for each in (0.25, 0.5, 1, 2, 5, 10) if each / miles_a_pixel < box.width / 4]
    miles = max(fitting, default=0.1)
    length = miles / miles_a_pixel
    across, up = (east - west) / box.width, (north - south) / box.height
    ends = [west + 10 * across, west + (10 + length) * across]
    axes.plot(ends, [south + 10 * up] * 2, color=page.look.text, linewidth=1.5)
    name = f"{miles:g} mile{'s' if miles > 1 else ''}"
    page.write(box.left + 10, box.bottom - 20, name, page.look.text)
    return Box(box.left, box.bottom - 30, box.left + 10 + max(length, width_of(name)), box.bottom)


def _map_axes(page: Page, box: Box, framed: Sequence[Ring], zoom_out: float) -> Axes:
    """Axes in degrees that fill the box, where a mile east is as long as a mile north."""
    points = np.concatenate([np.asarray(ring, dtype=float) for ring in framed])
    low, high = points.min(axis=0), points.max(axis=0)
    (x, y), (wide, tall) = (low + high) / 2, np.maximum(high - low, 1e-4)
    narrowing = math.cos(math.radians(y))
    half = max(wide * narrowing / box.width, tall / box.height) * zoom_out / 2
    axes = page.axes(box)
    axes.set_xlim(x - half * box.width / narrowing, x + half * box.width / narrowing)
    axes.set_ylim(y - half * box.height, y + half * box.height)
    return axes


def _path(rings: Sequence[Ring]) -> Path:
    return Path.make_compound_path(*(Path([*ring, ring[0]], closed=True) for ring in rings))


def _middle(rings: Sequence[Ring]) -> Point:
    """A point well inside the largest ring."""
    from shapely import Polygon

    largest = max((Polygon(ring) for ring in rings), key=lambda shape: shape.area)
    middle = largest.centroid if largest.contains(largest.centroid) else largest.point_on_surface()
    return middle.x, middle.y


def _plate(page: Page) -> dict[str, Any]:
    return {"facecolor": page.look.paper, "linewidth": 0, "pad": 1.5, "alpha": 0.85}


def draw_dots(page: Page, box: Box, chart: Dots) -> list[DrawnMark]:
    if not chart.dots:
        return []
    look, dots, plot = page.look, chart.dots, box.inset(20, 20, 20, 20)
    largest = max(dot.weight for dot in dots) or 1
    radii = [3 + 9 * math.sqrt(dot.weight / largest) for dot in dots]
    axes = page.axes(plot)
    axes.set(xlim=(0, 1), ylim=(1, 0))
    axes.scatter(
        [dot.x for dot in dots],
        [dot.y for dot in dots],
        s=[(2 * radius) ** 2 for radius in radii],
        facecolors=[look.accent if dot.filled else "none" for dot in dots],
        edgecolors=[look.accent if dot.filled else look.muted for dot in dots],
        linewidths=1,
        clip_on=False,
    )
    centers = page.at(axes, [(dot.x, dot.y) for dot in dots])
    boxes = [Box(x - r, y - r, x + r, y + r) for (x, y), r in zip(centers, radii, strict=True)]
    captions = _Captions(page, box, boxes)
    for dot, center, radius in zip(dots[:_MOST_CAPTIONS], centers, radii, strict=False):
        captions.beside(center, radius + 1, dot.caption, look.text if dot.filled else look.muted)
    return [
        DrawnMark(number, around.inset(-4, -4, -4, -4).corners(), dot.details or dot.caption)
        for number, (dot, around) in enumerate(zip(dots, boxes, strict=True))
    ]
