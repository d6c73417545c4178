"""A matplotlib figure that is laid out in pixels, counted from its top left corner."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from desk.charts.look import Look
from desk.charts.plain import Point

TEXT = 11  # the size of ordinary text
LINE = 15  # and the height of a line of it
HATCH = "/////"
_POINTS_AN_INCH = 72  # at this resolution, matplotlib's points are pixels
_LONGEST_LABEL = 300
_UNPRINTABLE = re.compile(r"[\x00-\x20\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return max(self.right - self.left, 1)

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 1)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]


@dataclass(frozen=True)
class DrawnMark:
    """Where a mark was drawn, so that it can be pointed at."""

    mark: int  # its place among the chart's marks, labels, points or dots
    outline: Sequence[Point]
    text: str


def printable(text: str) -> str:
    """Without line breaks, or characters that an SVG file cannot hold."""
    return _UNPRINTABLE.sub(" ", text).strip()


@lru_cache(maxsize=4096)
def width_of(text: str, size: float = TEXT, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(printable(text), font, False)[0])


def fitted(text: str, width: float) -> str:
    """The text, shortened if it is wider than that."""
    text = printable(text)[:_LONGEST_LABEL]
    while len(text) > 2 and width_of(text) > width:
        text = text[: min(len(text) - 2, int(len(text) * width / width_of(text)))].rstrip() + "…"
    return text


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Page:
    def __init__(self, width: float, height: float, look: Look, scale: float) -> None:
        self.width, self.height, self.look, self._scale = width, height, look, scale
        inches = (width / _POINTS_AN_INCH, height / _POINTS_AN_INCH)
        self.figure = Figure(inches, dpi=_POINTS_AN_INCH * scale, facecolor=look.paper)

    def write(self, x: float, y: float, text: str, color: str, **style: Any) -> None:
        style = {"va": "center_baseline", "color": color, **style}
        self.figure.text(x / self.width, 1 - y / self.height, printable(text), **style)

    def axes(self, box: Box) -> Axes:
        """Bare axes: no frame, no tick marks."""
        share = (box.left / self.width, 1 - (box.top + box.height) / self.height)
        axes = self.figure.add_axes((*share, box.width / self.width, box.height / self.height))
        axes.patch.set_visible(False)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelcolor=self.look.muted, pad=5)
        axes.set(xticks=[], yticks=[], axisbelow=True)
        return axes

    def ruled_axes(self, box: Box, low: float, high: float, *, whole: bool = False) -> Axes:
        """Axes with round values and their lines, and room for the values inside the box."""
        rules = MaxNLocator(max(2, min(5, int(box.height / 34))), steps=[1, 2, 5], integer=whole)
        values = [value for value in rules.tick_values(low, high) if low <= value <= high]
        margin = max((width_of(_number(value)) for value in values), default=0) + 8
        axes = self.axes(box.inset(left=margin))
        axes.set(yticks=values, ylim=(low, high))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: _number(value)))
        axes.grid(axis="y", color=self.look.line, linewidth=1)
        return axes

    def legend(self, box: Box, keys: Sequence[tuple[Artist, str]]) -> Box:
        """Draws the keys along the top of the box, and returns the room that is left."""
        if not keys:
            return box
        widest = max(width_of(name) for _, name in keys) + 34
        in_one_row = sum(width_of(name) + 34 for _, name in keys) <= box.width
        across = len(keys) if in_one_row else max(1, int(box.width / widest))
        self.figure.legend(
            [key for key, _ in keys],
            [printable(name) for _, name in keys],
            loc="upper left",
            bbox_to_anchor=(box.left / self.width, 1 - box.top / self.height),
            ncols=across,
            labelcolor=self.look.text,
        )
        return box.inset(top=math.ceil(len(keys) / across) * (LINE + 2) + 6)

    def hatched(self, color: str) -> Patch:
        return Patch(facecolor=self.look.paper, edgecolor=color, hatch=HATCH, linewidth=0.8)

    def at(self, axes: Axes, points: Sequence[Point]) -> list[Point]:
        """Where these points of the axes are on the page."""
        placed = axes.transData.transform(points) / self._scale
        return [(x, self.height - y) for x, y in placed.tolist()]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0:.6g}"
