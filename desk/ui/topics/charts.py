"""Charts. One `draw` serves the screen, PNG and SVG alike."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QSizePolicy, QWidget

from desk.errors import DeskError
from desk.formats.files import replacing
from desk.topics.tables import Cell, write_csv
from desk.ui.theme import LIGHT, Colors, colors
from desk.ui.topics.exports import CSV, ask_save_path
from desk.ui.widgets import button, column, label, panel, row

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter
_HUES = (214, 28, 145, 345, 268, 48, 184, 310, 95, 8)


def category_color(number: int, palette: Colors, *, wash: bool = False) -> QColor:
    """A color for the nth of many things; a wash lies behind text. Always add a number or name."""
    lightness = ((228, 105) if palette is LIGHT else (50, 170))[not wash]
    saturation = 70 if wash and palette is not LIGHT else 130
    return QColor.fromHsl((_HUES[number % 10] + number // 10 * 13) % 360, saturation, lightness)


def write(painter: QPainter, box: QRectF, align: Qt.AlignmentFlag, text: str, color: str) -> None:
    """One line of text, shortened to fit its box."""
    painter.setPen(QColor(color))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, int(align), fitted)


class Chart(QWidget):
    """Subclasses implement `draw`, and `table` if their numbers can be saved as CSV."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self.setAccessibleName(title)
        self.setMinimumSize(160, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter, area: QRectF, palette: Colors) -> None:
        raise NotImplementedError

    def table(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]] | None:
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._prepare(painter)
            self.draw(painter, QRectF(self.rect()), colors())

    def save(self, path: Path) -> None:
        """SVG, CSV or PNG, by the suffix. Pictures are titled, and always light, for print."""
        if path.suffix.lower() == ".csv" and (table := self.table()):
            write_csv(path, *table)
            return
        page = QRectF(0, 0, max(self.width(), 640) + 32, max(self.height(), 360) + 60)
        with replacing(path) as scratch:
            if path.suffix.lower() == ".svg":
                svg = QSvgGenerator()
                svg.setFileName(str(scratch))
                svg.setSize(page.size().toSize())
                svg.setViewBox(page)
                svg.setTitle(self.title)
                self._print(svg, page)
                del svg  # closes the file, which Windows would not let be moved
            else:
                image = QImage(page.size().toSize() * 2, QImage.Format.Format_RGB32)
                image.setDevicePixelRatio(2)
                self._print(image, page)
                if not image.save(str(scratch)):
                    raise DeskError(f"Could not write {path}. End its name in .png or .svg.")

    def export(self) -> None:
        kinds = {"PNG picture": ".png", "SVG drawing": ".svg", **(CSV if self.table() else {})}
        if path := ask_save_path(self, self.title, kinds):
            self.save(path)

    def _prepare(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = self.font()
        font.setPixelSize(11)
        painter.setFont(font)

    def _print(self, device: QImage | QSvgGenerator, page: QRectF) -> None:
        with QPainter(device) as painter:
            painter.fillRect(page, QColor(LIGHT.surface))
            font = self.font()
            font.setPixelSize(14)
            painter.setFont(font)
            write(painter, QRectF(16, 10, page.width() - 32, 24), LEFT, self.title, LIGHT.text)
            self._prepare(painter)
            self.draw(painter, page.adjusted(16, 44, -16, -16), LIGHT)


def chart_panel(chart: Chart, caption: str = "") -> QWidget:
    """A chart under its title and Export button, with a line on how to read it."""
    export = button("Export…", chart.export, "quiet")
    export.setAccessibleName(f"Export {chart.title}")
    layout = column(row(label(chart.title, "heading"), None, export), chart, spacing=4, margin=10)
    if caption:
        layout.addWidget(label(caption, "muted", wrap=True))
    return panel(layout)


def _ticks(low: float, high: float) -> list[float]:
    """A few round values between `low` and `high`."""
    rough = (high - low) / 5
    unit = 10 ** math.floor(math.log10(rough))
    step = unit * next(each for each in (1, 2, 5, 10) if unit * each >= rough)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


class LineChart(Chart):
    """One curve. With a marker set, a click or the arrow keys move it and emit `picked`."""

    picked = Signal(float)

    def __init__(self, title: str, x_name: str, y_name: str) -> None:
        super().__init__(title)
        self.x_name, self.y_name = x_name, y_name
        self.points: list[tuple[float, float]] = []
        self.marker: float | None = None
        self._marker_name = ""

    def set_points(self, points: Sequence[tuple[float, float]]) -> None:
        self.points = [(x, y) for x, y in points if math.isfinite(y)]
        self.update()

    def set_marker(self, x: float, name: str = "") -> None:
        self.marker, self._marker_name = x, name
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.update()

    def table(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]]:
        return [self.x_name, self.y_name], self.points

    def draw(self, painter: QPainter, area: QRectF, palette: Colors) -> None:
        if len(self.points) < 2:
            return
        plot = self._plot(area)
        xs, ys = zip(*self.points, strict=True)
        x0, x1 = min(xs), max(xs)
        pad = (max(ys) - min(ys)) * 0.05 or 1
        y0, y1 = min(ys) - pad, max(ys) + pad

        def at(x: float, y: float) -> QPointF:
            across, up = (x - x0) / (x1 - x0), (y - y0) / (y1 - y0)
            return QPointF(plot.left() + across * plot.width(), plot.bottom() - up * plot.height())

        for y in _ticks(y0, y1):
            painter.setPen(QColor(palette.line))
            painter.drawLine(at(x0, y), at(x1, y))
            box = QRectF(area.left(), at(x0, y).y() - 8, 54, 16)
            write(painter, box, RIGHT, f"{y:,.6g}", palette.muted)
        for x in _ticks(x0, x1):
            box = QRectF(at(x, y0).x() - 30, plot.bottom() + 2, 60, 16)
            write(painter, box, CENTER, f"{x:,.6g}", palette.muted)
        under = QRectF(plot.left(), area.bottom() - 16, plot.width(), 16)
        write(painter, under, CENTER, self.x_name, palette.muted)
        over = QRectF(area.left(), area.top(), area.width(), 16)
        write(painter, over, LEFT, self.y_name, palette.muted)
        painter.setPen(QPen(QColor(palette.accent), 2))
        painter.drawPolyline([at(x, y) for x, y in self.points])
        if self.marker is not None:
            painter.setPen(QPen(QColor(palette.warn), 1 + self.hasFocus(), Qt.PenStyle.DashLine))
            painter.drawLine(at(self.marker, y0), at(self.marker, y1))
            left = min(at(self.marker, y1).x() + 6, plot.right() - 130)
            name = self._marker_name or f"{self.marker:g}"
            write(painter, QRectF(left, plot.top(), 130, 16), LEFT, name, palette.warn)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.marker is not None and self.points:
            plot, xs = self._plot(QRectF(self.rect())), [x for x, _ in self.points]
            wanted = xs[0] + (event.position().x() - plot.left()) / plot.width() * (xs[-1] - xs[0])
            self._pick(min(xs, key=lambda x: abs(x - wanted)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        marker, xs = self.marker, [x for x, _ in self.points]
        if marker is not None and event.key() == Qt.Key.Key_Left:
            self._pick(max((x for x in xs if x < marker), default=marker))
        elif marker is not None and event.key() == Qt.Key.Key_Right:
            self._pick(min((x for x in xs if x > marker), default=marker))
        else:
            super().keyPressEvent(event)

    def _pick(self, x: float) -> None:
        if x != self.marker:
            self.set_marker(x)
            self.picked.emit(x)

    @staticmethod
    def _plot(area: QRectF) -> QRectF:
        return area.adjusted(60, 22, -16, -36)


class BarChart(Chart):
    """Horizontal bars, one for each label in each series. A second series is hatched."""

    def __init__(self, title: str, number_format: str = ".0%") -> None:
        super().__init__(title)
        self._format = number_format
        self._labels: Sequence[str] = []
        self._series: Mapping[str, Sequence[float]] = {}

    def set_bars(self, labels: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
        self._labels, self._series = labels, series
        self.setAccessibleDescription(
            "; ".join(
                f"{name}, {text}: {value:{self._format}}"
                for name, values in series.items()
                for text, value in zip(labels, values, strict=True)
            )
        )
        self.update()

    def table(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]]:
        return ["", *self._series], list(zip(self._labels, *self._series.values(), strict=True))

    def draw(self, painter: QPainter, area: QRectF, palette: Colors) -> None:
        if not self._labels:
            return
        measure = painter.fontMetrics().horizontalAdvance
        margin = min(max(map(measure, self._labels)) + 12, area.width() * 0.45)
        many = len(self._series) > 1
        plot = area.adjusted(margin, 22 if many else 0, -48, 0)
        step = min(plot.height() / len(self._labels), 26 * len(self._series) + 4)
        thick = step * 0.8 / len(self._series)
        longest = max(max(values) for values in self._series.values()) or 1
        for place, text in enumerate(self._labels):
            box = QRectF(area.left(), plot.top() + place * step, margin - 8, step * 0.8)
            write(painter, box.adjusted(0, -4, 0, 4), RIGHT, text, palette.text)
        key = area.left()
        for number, (name, values) in enumerate(self._series.items()):
            style = Qt.BrushStyle.Dense4Pattern if number % 2 else Qt.BrushStyle.SolidPattern
            brush = QBrush(category_color(number, palette), style)
            if many:
                painter.fillRect(QRectF(key, area.top() + 3, 14, 10), brush)
                box = QRectF(key + 18, area.top(), measure(name) + 6, 16)
                write(painter, box, LEFT, name, palette.text)
                key = box.right() + 12
            for place, value in enumerate(values):
                top = plot.top() + place * step + number * thick
                bar = QRectF(plot.left(), top, plot.width() * value / longest, thick - 1)
                painter.fillRect(bar, brush)
                box = QRectF(bar.right() + 4, bar.center().y() - 8, 46, 16)
                write(painter, box, LEFT, format(value, self._format), palette.muted)


class HeatMap(Chart):
    """Shares from 0 to 1 in a grid, each printed as a percentage where there is room."""

    def __init__(
        self,
        title: str,
        rows: Sequence[str],
        columns: Sequence[str],
        shares: Sequence[Sequence[float]],
    ) -> None:
        super().__init__(title)
        self.rows, self._columns, self._shares = rows, columns, shares

    def table(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]]:
        named = zip(self.rows, self._shares, strict=True)
        return ["", *self._columns], [[name, *shares] for name, shares in named]

    def draw(self, painter: QPainter, area: QRectF, palette: Colors) -> None:
        measure = painter.fontMetrics().horizontalAdvance
        margin = min(max(map(measure, self.rows)) + 12, area.width() * 0.35)
        plot = area.adjusted(margin, 18, 0, 0)
        width, height = plot.width() / len(self._columns), plot.height() / len(self.rows)
        for across, name in enumerate(self._columns):
            box = QRectF(plot.left() + across * width, area.top(), width, 16)
            write(painter, box, CENTER, name, palette.muted)
        for down, (name, shares) in enumerate(zip(self.rows, self._shares, strict=True)):
            top = plot.top() + down * height
            write(painter, QRectF(area.left(), top, margin - 8, height), LEFT, name, palette.text)
            for across, share in enumerate(shares):
                cell = QRectF(plot.left() + across * width, top, width - 1, height - 1)
                shade = QColor(palette.accent)
                shade.setAlphaF(0.04 + 0.96 * min(share * 1.4, 1))
                painter.fillRect(cell, shade)
                if width > 19 and height > 11 and share >= 0.005:
                    ink = palette.on_accent if share > 0.48 else palette.text
                    write(painter, cell, CENTER, f"{share * 100:.0f}", ink)
