"""A chart as pixels for the window, or as a PNG or SVG file. Importing this loads matplotlib."""

import io
import re
import threading
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG

from desk import APP_NAME
from desk.charts import maps, plain, plots
from desk.charts.look import LIGHT, Look
from desk.charts.page import TEXT, Box, DrawnMark, Page, printable, wrapped
from desk.charts.plain import Chart
from desk.errors import DeskError
from desk.formats.files import reading, replacing
from desk.formats.sheets import write_csv

Size = tuple[int, int]

_DRAW: dict[type, Callable[[Page, Box, Any], list[DrawnMark]]] = {
    plain.Series: plots.draw_series,
    plain.Ranking: plots.draw_ranking,
    plain.Bars: plots.draw_bars,
    plain.Curve: plots.draw_curve,
    plain.Grid: plots.draw_grid,
    plain.ShadedMap: maps.draw_shaded_map,
    plain.Locator: maps.draw_locator,
    plain.Dots: maps.draw_dots,
}
_SETTINGS = {
    "font.size": TEXT,
    "text.parse_math": False,  # "$5 to $10" is not a formula
    "text.hinting": "no_hinting",  # so that words are as wide as they were measured to be
    "svg.fonttype": "none",  # words stay words, for search and screen readers
    "svg.hashsalt": "desk",  # the same chart gives the same file
    "hatch.linewidth": 0.7,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0.1,
    "legend.handlelength": 1.4,
    "legend.handletextpad": 0.45,
    "legend.columnspacing": 1.1,
}
_MARGIN = 18
_PRINT_SCALE = 2
_PACKING = {"compress_type": zlib.Z_RLE}  # quicker than the default, and on flat colors as small
_PNG_HEAD = 65_536  # bytes
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and fonts are shared by all threads


@dataclass(frozen=True)
class Picture:
    rgba: bytes
    width: int
    height: int
    drawn_marks: list[DrawnMark]


def picture(chart: Chart, size: Size, look: Look, scale: float = 1) -> Picture:
    """For the window, which prints the title itself. Marks are in unscaled pixels."""
    with _drawing():
        page = Page(*size, look, scale)
        drawn_marks = _DRAW[type(chart)](page, Box(1, 1, size[0] - 1, size[1] - 1), chart)
        pixels, (width, height) = FigureCanvasAgg(page.figure).print_to_buffer()  # type: ignore[no-untyped-call]
        return Picture(pixels, width, height, drawn_marks)


def png(chart: Chart, size: Size | None = None) -> bytes:
    file = io.BytesIO()
    about = {"Title": printable(chart.title), "Description": printable(chart.alt_text())}
    with _drawing():
        canvas = FigureCanvasAgg(_titled(chart, size, _PRINT_SCALE).figure)
        canvas.print_png(file, metadata={**about, "Software": APP_NAME}, pil_kwargs=_PACKING)  # type: ignore[no-untyped-call]
    return file.getvalue()


def is_our_picture(path: Path) -> bool:
    """Whether `png` made it. Its signature is a text chunk near the start of the file."""
    with reading(path), path.open("rb") as file:
        return f"tEXtSoftware\0{APP_NAME}".encode() in file.read(_PNG_HEAD)


def svg(chart: Chart, size: Size | None = None) -> str:
    """One `<svg>` element with its alternative text, fit to be a file or part of a page."""
    file = io.StringIO()
    with _drawing():
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        FigureCanvasSVG(_titled(chart, size, 1).figure).print_svg(file, metadata=unsigned)  # type: ignore[no-untyped-call]
    opening, body = file.getvalue().partition("<svg ")[2].split(">", 1)
    title, alt = (escape(printable(text)) for text in (chart.title, chart.alt_text()))
    # In a page, matplotlib's style rule would reach every element, and its group ids would repeat.
    body = re.sub(r'<style type="text/css">.*?</style>|(?<=<g) id="[^"]*"', "", body)
    opening = opening.replace('pt"', '"') + ' stroke-linejoin="round" role="img"'
    return f'<svg {opening} aria-label="{alt}"><title>{title}</title><desc>{alt}</desc>{body}'


def save(chart: Chart, path: Path, size: Size | None = None) -> None:
    """As PNG or SVG, or its figures as CSV, by the suffix."""
    suffix = path.suffix.lower()
    if suffix == ".csv":
        write_csv(path, *chart.table())
    elif suffix in (".png", ".svg"):
        content = png(chart, size) if suffix == ".png" else svg(chart, size).encode()
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    else:
        raise DeskError(f"Could not write {path}. End a chart’s name in .png, .svg or .csv.")


@contextmanager
def _drawing() -> Iterator[None]:
    with (
        _ONE_AT_A_TIME,
        matplotlib.style.context(["default", _SETTINGS]),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        yield


def _titled(chart: Chart, size: Size | None, scale: float) -> Page:
    """The chart at that size, with its title above it and its source below."""
    width, height = size or _natural_size(chart)
    above = [(line, 17, True) for line in wrapped(chart.title, width, 17, True)]
    above += [(line, 12, False) for line in wrapped(chart.subtitle, width, 12)]
    below = wrapped(chart.source, width, 10)
    top = _MARGIN + sum(points + 6 for _, points, _ in above) + 10
    foot = 8 + 14 * len(below) if below else 0
    page = Page(width + 2 * _MARGIN, top + height + foot + _MARGIN, LIGHT, scale)
    y = _MARGIN
    for line, points, bold in above:
        ink, weight = (LIGHT.text, "bold") if bold else (LIGHT.muted, "normal")
        page.write(_MARGIN, y + points / 2, line, ink, size=points, weight=weight)
        y += points + 6
    for number, line in enumerate(below):
        page.write(_MARGIN, top + height + 16 + 14 * number, line, LIGHT.muted, size=10)
    _DRAW[type(chart)](page, Box(_MARGIN, top, _MARGIN + width, top + height), chart)
    return page


def _natural_size(chart: Chart) -> Size:
    if isinstance(chart, plain.Ranking):
        return 684, 26 * len(chart.marks) + 24
    if isinstance(chart, plain.ShadedMap):
        return 564, 680
    return (864, 540) if isinstance(chart, plain.Dots) else (684, 340)
