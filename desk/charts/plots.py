"""Columns, bars, curves and grids."""

import math
from collections.abc import Sequence
from itertools import pairwise

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator

from desk.charts.page import HATCH, LINE, Box, DrawnMark, Page, fitted, printable, width_of
from desk.charts.plain import INCOMPLETE, Bars, Curve, Grid, Mark, Ranking, Series

_THICKEST_BAR = 28

_LEAST_COLUMNS = 4  # of room, so that a lone bar does not fill the chart


def draw_series(page: Page, box: Box, chart: Series) -> list[DrawnMark]:
    marks, look = chart.marks, page.look
    if not marks:
        return []
    box = page.legend(box, _series_keys(page, chart))
    top = max(*(mark.reach for mark in marks), chart.usual or 0, 1)
    box = box.inset(top=LINE, bottom=LINE + 6)
    axes = page.ruled_axes(box, 0, top * 1.02, whole=chart.number_format.endswith(".0f"))
    spare = max(_LEAST_COLUMNS - len(marks), 0) / 2
    axes.set_xlim(-0.5 - spare, len(marks) - 0.5 + spare)
    axes.axhline(0, color=look.muted, linewidth=1, clip_on=False, zorder=3)
    (left, _), (right, _) = page.at(axes, [(0, 0), (1, 0)])
    room = right - left
    figures = [format(mark.value or 0, chart.number_format) for mark in marks]
    all_fit = chart.usual is None and max(map(width_of, figures)) + 12 <= room
    for x, (mark, figure) in enumerate(zip(marks, figures, strict=True)):
        if mark.value is None:
            axes.plot([x], [top * 0.03], "x", color=look.muted, markersize=min(5, room * 0.7))
            continue
        axes.add_artist(_bar(page, marks, mark, Rectangle((x - 0.39, 0), 0.78, mark.value)))
        if mark.interval:
            axes.plot([x, x], mark.interval, color=look.text, linewidth=1.2, zorder=3)
        if mark.complete and (all_fit or mark.highlighted):
            across, up = page.at(axes, [(x, mark.reach)])[0]
            across = min(across, page.width - width_of(figure, bold=True) / 2 - 1)
            weight = "bold" if mark.highlighted else "normal"
            page.write(across, up - 8, figure, look.text, ha="center", weight=weight)
    if chart.usual is not None:
        axes.axhline(chart.usual, color=look.marker, linestyle="--", linewidth=1.2, zorder=3)
    _name_periods(page, axes, marks, room)
    columns = [Box(x - 0.5, top, x + 0.5, 0).corners() for x in range(len(marks))]
    return _drawn_marks(page, axes, columns, [mark.said(chart.number_format) for mark in marks])


def _series_keys(page: Page, chart: Series) -> list[tuple[Artist, str]]:
    keys = _incomplete_key(page, [mark for mark in chart.marks if mark.value is not None])
    cross = Line2D([], [], marker="x", color=page.look.muted, linestyle="", markersize=5)
    notes = dict.fromkeys(mark.note for mark in chart.marks if mark.value is None)
    keys += [(cross, " or ".join(notes).capitalize())] if notes else []
    if chart.usual is not None:
        keys.append((Line2D([], [], color=page.look.marker, linestyle="--"), "Usual"))
    return keys


def _name_periods(page: Page, axes: Axes, marks: Sequence[Mark], room: float) -> None:
    """As many labels as fit, counted from the highlighted period."""
    widest = max(width_of(mark.label) for mark in marks)
    (first, _), (last, _) = page.at(axes, [(0, 0), (len(marks) - 1, 0)])
    pushed_in = max(widest / 2 - min(first, page.width - last), 0)  # a label at the page's edge
    every = math.ceil((widest + pushed_in + 14) / room)
    anchor = next((x for x, mark in enumerate(marks) if mark.highlighted), len(marks) - 1)
    for x in range(anchor % every, len(marks), every):
        across, down = page.at(axes, [(x, 0)])[0]
        half = width_of(marks[x].label) / 2 + 1
        inside = min(max(across, half), page.width - half)
        page.write(inside, down + 13, marks[x].label, page.look.muted, ha="center")
        if every > 1:
            axes.plot([x], [0], marker=3, color=page.look.muted, markersize=4, clip_on=False)


def _incomplete_key(page: Page, marks: Sequence[Mark]) -> list[tuple[Artist, str]]:
    whole = all(mark.complete for mark in marks)
    return [] if whole else [(page.hatched(page.look.muted), INCOMPLETE.capitalize())]


def _bar(page: Page, marks: Sequence[Mark], mark: Mark, shape: Rectangle) -> Rectangle:
    look = page.look
    stands_out = mark.highlighted or not any(other.highlighted for other in marks)
    if mark.complete:
        shape.set(facecolor=look.accent if stands_out else look.quiet, linewidth=0)
    else:
        edge = look.accent if mark.highlighted else look.muted
        shape.set(facecolor=look.paper, edgecolor=edge, hatch=HATCH, linewidth=0.8)
    return shape


def draw_ranking(page: Page, box: Box, chart: Ranking) -> list[DrawnMark]:
    marks = chart.marks
    if not marks:
        page.write(box.left, box.top + LINE / 2, "None", page.look.muted)
        return []
    box = page.legend(box, _incomplete_key(page, [m for m in marks if m.value is not None]))
    figures = [m.note if m.value is None else format(m.value, chart.number_format) for m in marks]
    longest = max(mark.reach for mark in marks)
    axes = _rows(page, box, [mark.label for mark in marks], figures, longest, _THICKEST_BAR)
    for y, (mark, figure) in enumerate(zip(marks, figures, strict=True)):
        if mark.value is not None:
            axes.add_artist(_bar(page, marks, mark, Rectangle((0, y - 0.36), mark.value, 0.72)))
        if mark.interval:
            axes.plot(mark.interval, [y, y], color=page.look.text, linewidth=1.2, zorder=3)
        across, down = page.at(axes, [(mark.reach, y)])[0]
        ink = page.look.muted if mark.value is None else page.look.text
        page.write(across + 5, down, figure, ink, weight="bold" if mark.highlighted else "normal")
    return _drawn_rows(page, axes, box, [mark.said(chart.number_format) for mark in marks])


def draw_bars(page: Page, box: Box, chart: Bars) -> list[DrawnMark]:
    if not chart.labels or not chart.series:
        return []
    look, many = page.look, len(chart.series)
    fills = [
        page.hatched(look.category(n)) if n % 2 else Patch(color=look.category(n), linewidth=0)
        for n in range(many)
    ]
    if many > 1:
        box = page.legend(
            box, [(f, name) for f, (name, _) in zip(fills, chart.series, strict=True)]
        )
    longest = max(max(values) for _, values in chart.series)
    figures = [format(longest, chart.number_format)]
    axes = _rows(page, box, chart.labels, figures, longest, _THICKEST_BAR * many)
    thick = 0.76 / many
    for number, (fill, (_, values)) in enumerate(zip(fills, chart.series, strict=True)):
        for y, value in enumerate(values):
            bar = Rectangle((0, y - 0.38 + number * thick), value, thick * 0.94)
            bar.update_from(fill)
            bar.set_transform(axes.transData)
            axes.add_artist(bar)
            across, down = page.at(axes, [(value, bar.get_y() + thick / 2)])[0]
            page.write(across + 5, down, format(value, chart.number_format), look.muted)
    return []


def _rows(
    page: Page,
    box: Box,
    labels: Sequence[str],
    figures: Sequence[str],
    longest: float,
    thickest: float,
) -> Axes:
    """Axes for horizontal bars, with each row named on the left and room for its figure."""
    margin = min(max(map(width_of, labels)) + 10, box.width * 0.45)
    spare = max(box.height - thickest * len(labels), 0)
    after = max(width_of(figure, bold=True) for figure in figures) + 8
    axes = page.axes(box.inset(left=margin, right=after, bottom=spare))
    axes.set(xlim=(0, longest or 1), ylim=(len(labels) - 0.5, -0.5))
    for y, label in enumerate(labels):
        across, down = page.at(axes, [(0, y)])[0]
        page.write(across - 8, down, fitted(label, margin - 9), page.look.text, ha="right")
    return axes


def _drawn_rows(page: Page, axes: Axes, box: Box, texts: Sequence[str]) -> list[DrawnMark]:
    edges = [down for _, down in page.at(axes, [(0, y - 0.5) for y in range(len(texts) + 1)])]
    return [
        DrawnMark(y, Box(box.left, edges[y], box.right, edges[y + 1]).corners(), text)
        for y, text in enumerate(texts)
    ]


def _drawn_marks(
    page: Page, axes: Axes, outlines: Sequence[Sequence[tuple[float, float]]], texts: Sequence[str]
) -> list[DrawnMark]:
    return [DrawnMark(n, page.at(axes, outline), texts[n]) for n, outline in enumerate(outlines)]


def draw_curve(page: Page, box: Box, chart: Curve) -> list[DrawnMark]:
    finite = [(n, x, y) for n, (x, y) in enumerate(chart.points) if math.isfinite(y)]
    if len(finite) < 2:
        return []
    look, (numbers, xs, ys) = page.look, zip(*finite, strict=True)
    pad = (max(ys) - min(ys)) * 0.05 or 1
    low, high = min(ys) - pad, max(ys) + pad
    page.write(box.left, box.top + 7, chart.y_name, look.muted)
    axes = page.ruled_axes(box.inset(top=LINE + 6, right=14, bottom=2 * LINE + 6), low, high)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5], integer=True))
    axes.set_xlabel(printable(chart.x_name), color=look.muted, labelpad=3)
    axes.plot(xs, ys, color=look.accent, linewidth=2)
    axes.margins(x=0)
    axes.autoscale_view(scaley=False)
    if chart.marker is None:
        return []
    axes.axvline(chart.marker, color=look.marker, linestyle="--", linewidth=1.2, clip_on=False)
    name = chart.marker_name or f"{chart.marker:g}"
    across, down = page.at(axes, [(chart.marker, high)])[0]
    fits = across + 6 + width_of(name) < box.right
    page.write(across + 6 if fits else across - 6 - width_of(name), down + 8, name, look.marker)
    edges = [xs[0], *((a + b) / 2 for a, b in pairwise(xs)), xs[-1]]
    return [
        DrawnMark(
            n, page.at(axes, Box(edges[at], high, edges[at + 1], low).corners()), f"{xs[at]:g}"
        )
        for at, n in enumerate(numbers)
    ]


def draw_grid(page: Page, box: Box, chart: Grid) -> list[DrawnMark]:
    if not chart.rows or not chart.columns:
        return []
    look = page.look
    margin = min(max(map(width_of, chart.rows)) + 10, box.width * 0.35)
    plot = box.inset(left=margin, top=LINE + 3)
    width, height = plot.width / len(chart.columns), plot.height / len(chart.rows)
    axes = page.axes(plot)
    shades = LinearSegmentedColormap.from_list("", [look.paper, look.accent])
    axes.pcolormesh(chart.shares, cmap=shades, vmin=-0.03, vmax=0.7, ec=look.paper, lw=1)
    axes.invert_yaxis()
    for across, name in enumerate(chart.columns):
        x = plot.left + (across + 0.5) * width
        page.write(x, box.top + 7, fitted(name, width), look.muted, ha="center")
    for down, (name, shares) in enumerate(zip(chart.rows, chart.shares, strict=True)):
        y = plot.top + (down + 0.5) * height
        page.write(box.left, y, fitted(name, margin - 9), look.text)
        for across, share in enumerate(shares):
            if width > 19 and height > 11 and share >= 0.005:
                ink = look.paper if share > 0.48 else look.text
                x = plot.left + (across + 0.5) * width
                page.write(x, y, f"{share * 100:.0f}", ink, ha="center")
    return []
