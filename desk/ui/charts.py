"""A chart on the screen. It is drawn on a thread, where the first one loads the chart library."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from desk.charts import look
from desk.charts.plain import Chart
from desk.ui.messages import tell
from desk.ui.theme import DARK, colors
from desk.ui.topics.background import Latest
from desk.ui.topics.exports import CSV, ask_save_path
from desk.ui.widgets import button, column, label, panel, row, tooltip

if TYPE_CHECKING:
    from desk.charts.page import DrawnMark
    from desk.charts.render import Picture

_Canvas = tuple[tuple[int, int], look.Look, float]  # its size, colors and pixels to a point
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def chart_look() -> look.Look:
    return look.DARK if colors() is DARK else look.LIGHT


class ChartView(QWidget):
    """Shows any chart. If it is `clickable`, a click, or the arrows and Enter, pick a mark."""

    picked = Signal(int)  # the mark's place in the chart's marks, points or dots
    held = Signal(str)  # what the mark under the pointer or the keyboard says

    def __init__(self, chart: Chart, *, clickable: bool = False) -> None:
        super().__init__()
        self.chart, self._clickable = chart, clickable
        self.current: int | None = None
        self._drawn_for: _Canvas | None = None
        self._asked_for: _Canvas | None = None
        self._drawing = Latest(self, lambda why: tell(self, why))
        self._image = QImage()
        self._drawn_marks: list[DrawnMark] = []
        self.setMinimumSize(160, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMouseTracking(True)
        if clickable:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.show_chart(chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart, self.current, self._image, self._drawn_marks = chart, None, QImage(), []
        self._drawn_for = self._asked_for = None
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(chart.alt_text())
        self.update()

    @property
    def is_drawn(self) -> bool:
        return self._drawn_for == self._wanted()

    def drawn_marks(self) -> list["DrawnMark"]:
        """It waits for the picture, if that has not come yet."""
        if not self.is_drawn:
            self._asked_for = canvas = self._wanted()
            self._take(canvas, _picture(self.chart, canvas))
        return self._drawn_marks

    def center_of(self, mark: int) -> QPointF:
        return _center(next(drawn for drawn in self.drawn_marks() if drawn.mark == mark))

    def mark_at(self, point: QPointF) -> int | None:
        rule = Qt.FillRule.OddEvenFill
        under = [
            drawn for drawn in self.drawn_marks() if _polygon(drawn).containsPoint(point, rule)
        ]
        nearest = min(under, key=lambda drawn: QLineF(_center(drawn), point).length(), default=None)
        return nearest.mark if nearest else None

    def save(self, path: Path) -> None:
        from desk.charts.render import save

        save(self.chart, path)

    def ask_where(self) -> Path | None:
        kinds = {"PNG picture": ".png", "SVG drawing": ".svg", **CSV}
        return ask_save_path(self, self.chart.title, kinds)

    def export(self) -> None:
        if path := self.ask_where():
            self.save(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (canvas := self._wanted()) != self._asked_for:
            self._asked_for = canvas
            self._drawing.ask(partial(_picture, self.chart, canvas), partial(self._take, canvas))
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QColor(colors().accent))
                painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setPen(QPen(QColor(chart_look().marker), 1.5))
            for drawn in self._drawn_marks:
                if self._clickable and drawn.mark == self.current:
                    painter.drawPolygon(_polygon(drawn))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_drawn:
            self._hold(self.mark_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._hold(self.mark_at(event.position()))
        self._pick()

    def leaveEvent(self, event: object) -> None:
        if not self.hasFocus():
            self._hold(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS and self.drawn_marks():
            self._hold(self._next(*_ARROWS[key]))
        elif key in _OPENING_KEYS:
            self._pick()
        else:
            super().keyPressEvent(event)

    def _wanted(self) -> _Canvas:
        return (self.width(), self.height()), chart_look(), self.devicePixelRatioF()

    def _take(self, canvas: _Canvas, picture: "Picture") -> None:
        if canvas != self._asked_for:  # another chart or size has been asked for since
            return
        image = QImage(picture.rgba, picture.width, picture.height, QImage.Format.Format_RGBA8888)
        self._image = image.copy()  # the first only borrows the bytes
        self._image.setDevicePixelRatio(canvas[2])
        self._drawn_marks, self._drawn_for = picture.drawn_marks, canvas
        self.update()

    def _next(self, across: int, down: int) -> int:
        """The nearest mark in that direction, where straying to the side counts double."""
        if self.current is None:
            return self._drawn_marks[0].mark
        here = self.center_of(self.current)
        steps = [
            (each.mark, _center(each) - here)
            for each in self._drawn_marks
            if each.mark != self.current
        ]
        ahead = [
            (forward + 2 * abs(step.x() * down + step.y() * across), mark)
            for mark, step in steps
            if (forward := step.x() * across + step.y() * down) > 0.5
        ]
        return min(ahead, default=(0, self.current))[1]

    def _hold(self, mark: int | None) -> None:
        if mark == self.current:
            return
        self.current = mark
        text = next((drawn.text for drawn in self._drawn_marks if drawn.mark == mark), "")
        self.setToolTip(tooltip(text) if text else "")
        self.setAccessibleDescription(text or self.chart.alt_text())
        pointing = self._clickable and mark is not None
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if pointing else Qt.CursorShape.ArrowCursor
        )
        self.held.emit(text)
        self.update()

    def _pick(self) -> None:
        if self._clickable and self.current is not None:
            self.picked.emit(self.current)


def _picture(chart: Chart, canvas: _Canvas) -> "Picture":
    from desk.charts.render import picture

    return picture(chart, *canvas)


def _polygon(drawn: "DrawnMark") -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in drawn.outline])


def _center(drawn: "DrawnMark") -> QPointF:
    return _polygon(drawn).boundingRect().center()


def chart_panel(view: ChartView | Chart, caption: str = "") -> QWidget:
    """A chart under its title and Export button, with a line on how to read it."""
    view = view if isinstance(view, ChartView) else ChartView(view)
    export = button("Export…", view.export, "quiet")
    export.setAccessibleName(f"Export {view.chart.title}")
    heading = row(label(view.chart.title, "heading"), None, export)
    layout = column(heading, view, spacing=4, margin=10)
    if caption:
        layout.addWidget(label(caption, "muted", wrap=True))
    return panel(layout)
