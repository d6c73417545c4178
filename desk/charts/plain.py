"""What each chart shows, as plain data. Nothing here loads the chart library."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from desk.formats.sheets import SheetCell

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Point = tuple[float, float]  # on a map: longitude, then latitude
Ring = Sequence[Point]
Outlines = Mapping[str, Sequence[Ring]]  # by name; a hole winds against the ring that holds it
DataTable = tuple[Sequence[str], Sequence[Sequence[SheetCell]]]

INCOMPLETE = "incomplete"
_MOST_READ_OUT = 14  # marks that alternative text lists one by one


@dataclass(frozen=True)
class Mark:
    """One column, bar or area. Without a value, `note` is printed and no size is given away."""

    label: str
    value: float | None
    note: str = ""
    complete: bool = True
    highlighted: bool = False
    interval: tuple[float, float] | None = None  # where the true value probably lies

    @property
    def reach(self) -> float:
        return self.interval[1] if self.interval else self.value or 0

    def said(self, number_format: str) -> str:
        figure = self.note if self.value is None else format(self.value, number_format)
        if self.interval:
            figure += f" ({' to '.join(format(end, number_format) for end in self.interval)})"
        return f"{self.label}: {figure}" + ("" if self.complete else f" ({INCOMPLETE})")


@dataclass(frozen=True)
class Chart:
    title: str
    _: KW_ONLY
    subtitle: str = ""
    source: str = ""  # printed under a picture

    def table(self) -> DataTable:
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    def alt_text(self) -> str:
        parts = (self.title, self.subtitle, self.summary())
        return " ".join(f"{part.rstrip('.')}." for part in parts if part)


@dataclass(frozen=True)
class _Marked(Chart):
    marks: Sequence[Mark]
    _: KW_ONLY
    label_name: str = ""
    value_name: str = "Reports"
    number_format: str = ",.0f"

    def table(self) -> DataTable:
        rows: list[list[SheetCell]] = [
            [mark.label, mark.note if mark.value is None else mark.value] for mark in self.marks
        ]
        header = [self.label_name, self.value_name]
        if any(mark.interval for mark in self.marks):
            header += ["Low", "High"]
            for cells, mark in zip(rows, self.marks, strict=True):
                cells += mark.interval or (None, None)
        if all(mark.complete for mark in self.marks):
            return header, rows
        for cells, mark in zip(rows, self.marks, strict=True):
            cells.append("yes" if mark.complete else "no")
        return [*header, "Complete"], rows

    def _listed(self, marks: Sequence[Mark]) -> str:
        said = "; ".join(mark.said(self.number_format) for mark in marks[:_MOST_READ_OUT])
        more = len(marks) - _MOST_READ_OUT
        return f"{said}; and {more} more" if more > 0 else said or "nothing to show"


@dataclass(frozen=True)
class Series(_Marked):
    """Columns over time. An incomplete period is hatched."""

    usual: float | None = None  # drawn as a dashed line

    def summary(self) -> str:
        whole = [mark for mark in self.marks if mark.complete and mark.value is not None]
        if len(self.marks) <= _MOST_READ_OUT:
            return f"Column chart. {self._listed(self.marks)}"
        parts = [f"Column chart from {self.marks[0].label} to {self.marks[-1].label}"]
        for name, pick in (("Highest", max), ("Lowest", min)) if whole else ():
            mark = pick(whole, key=lambda each: each.value or 0)
            parts.append(f"{name} figure shown, {mark.said(self.number_format)}")
        if highlighted := [mark for mark in self.marks if mark.highlighted]:
            parts.append(self._listed(highlighted))
        if partial := sum(not mark.complete for mark in self.marks):
            parts.append(f"Marked {INCOMPLETE}: {partial} of {len(self.marks)}")
        return ". ".join(parts)


@dataclass(frozen=True)
class Ranking(_Marked):
    """Horizontal bars, from the top in the order given."""

    def summary(self) -> str:
        return f"Bar chart. {self._listed(self.marks)}"


@dataclass(frozen=True)
class ShadedMap(_Marked):
    """Each mark shades the outline of its label. An outline with no mark is left blank."""

    outlines: Outlines

    def summary(self) -> str:
        ranked = sorted(self.marks, key=lambda mark: -(mark.value or 0))
        return f"Shaded map. {self._listed(ranked)}"


@dataclass(frozen=True)
class Locator(Chart):
    """One area among its neighbors. Without a point, nothing tells where in the area.

    An area that has no outline is only named.
    """

    outlines: Outlines
    area: str
    point: Point | None = None
    point_name: str = ""

    def table(self) -> DataTable:
        return ["Area", "Place"], [[self.area, self.point_name if self.point else ""]]

    def summary(self) -> str:
        if self.area not in self.outlines:
            return self.area
        dot = f", with a dot at {self.point_name or 'the place'}" if self.point else ""
        return f"Map of {self.area} and the areas around it{dot}"


@dataclass(frozen=True)
class Bars(Chart):
    """Horizontal bars, one for each label in each series. A second series is hatched."""

    labels: Sequence[str] = ()
    series: Sequence[tuple[str, Sequence[float]]] = ()
    number_format: str = ".0%"

    def table(self) -> DataTable:
        names, columns = [name for name, _ in self.series], [values for _, values in self.series]
        return ["", *names], list(zip(self.labels, *columns, strict=True))

    def summary(self) -> str:
        return "Bar chart. " + "; ".join(
            f"{name}, {label}: {value:{self.number_format}}"
            for name, values in self.series
            for label, value in zip(self.labels, values, strict=True)
        )


@dataclass(frozen=True)
class Curve(Chart):
    x_name: str
    y_name: str
    points: Sequence[Point] = ()
    marker: float | None = None  # an x to draw a dashed line at
    marker_name: str = ""

    def table(self) -> DataTable:
        return [self.x_name, self.y_name], self.points

    def summary(self) -> str:
        if not self.points:
            return "Line chart, with nothing to show yet"
        (x0, y0), (x1, y1) = self.points[0], self.points[-1]
        line = f"Line chart. {self.y_name} goes from {y0:,.6g} at {x0:g} to {y1:,.6g} at {x1:g}"
        return f"{line}. {self.marker_name}" if self.marker_name else line


@dataclass(frozen=True)
class Grid(Chart):
    """Shares from 0 to 1, each printed as a percentage where there is room."""

    rows: Sequence[str]
    columns: Sequence[str]
    shares: Sequence[Sequence[float]]

    def table(self) -> DataTable:
        named = zip(self.rows, self.shares, strict=True)
        return ["", *self.columns], [[name, *shares] for name, shares in named]

    def summary(self) -> str:
        tops = [max(zip(shares, self.columns, strict=True)) for shares in self.shares]
        return "Shaded grid. The largest share in each row: " + "; ".join(
            f"{row}, column {column}, {share:.0%}"
            for row, (share, column) in zip(self.rows, tops, strict=True)
        )


@dataclass(frozen=True)
class Dot:
    caption: str
    x: float  # from 0 to 1, as y is
    y: float
    weight: float
    filled: bool = False
    details: str = ""


@dataclass(frozen=True)
class Dots(Chart):
    """Dots on a plane without axes, larger for more weight. Captions get room in this order."""

    dots: Sequence[Dot]

    def table(self) -> DataTable:
        return ["Name", "x", "y", "Weight"], [[d.caption, d.x, d.y, d.weight] for d in self.dots]

    def summary(self) -> str:
        largest = sorted(self.dots, key=lambda dot: -dot.weight)[:5]
        return f"{len(self.dots)} dots. The largest: {'; '.join(d.caption for d in largest)}"


def rings_of(shape: "BaseGeometry") -> list[Ring]:
    """A shapely polygon, or several as one shape, in the form that `Outlines` holds."""
    import shapely  # deferred: only maps need it

    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    return [[(x, y) for x, y in shapely.get_coordinates(ring).tolist()] for ring in rings]
