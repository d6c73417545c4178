"""The topics as dots on a map."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from desk.topics.informal.mapping import LINE, Mark, lay_out
from desk.topics.tables import Cell
from desk.ui.theme import Colors
from desk.ui.topics.charts import LEFT, Chart, chart_panel, write
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, empty_state

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_FOOT = 18  # the line that describes the dot in hand


def map_page(run: OpenRun) -> QWidget:
    if not run.results.points:
        draw = button("Draw the map", lambda: run.compute("map"), "primary")
        return empty_state("No map yet", "The map shows which clusters are used alike.", draw)
    return chart_panel(
        TopicMap(run),
        "Near clusters are used alike; long distances mean nothing. A larger dot holds more of "
        "the corpus, and a filled one has a label. Click a dot, or use the arrows and Enter.",
    )


class TopicMap(Chart):
    def __init__(self, run: OpenRun) -> None:
        super().__init__("Map of the clusters")
        self._run, self._points = run, run.results.points or []
        self._layouts: dict[tuple[float, float], list[Mark]] = {}
        self._labeled: set[int] = set()
        self.current: Mark | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        run.changed.connect(self._refresh)
        self._refresh()

    def table(self) -> tuple[Sequence[str], Sequence[Sequence[Cell]]]:
        results = self._run.results
        rows: list[list[Cell]] = [
            [t.id, results.title(t), *self._points[t.id - 1]] for t in results.topics
        ]
        return ["cluster", "name", "x", "y"], rows

    def marks(self, area: QRectF | None = None) -> list[Mark]:
        area, results = area or QRectF(self.rect()), self._run.results
        size = (area.width(), area.height() - _FOOT)
        if size not in self._layouts:
            font = self.font()
            font.setPixelSize(11)
            measure = QFontMetricsF(font).horizontalAdvance
            marks = lay_out(
                sorted(results.topics, key=lambda topic: topic.id not in self._labeled),
                self._points,
                size,
                lambda topic: f"{topic.id} {results.title(topic, 1)}",
                lambda text: measure(text) + 3,
            )
            self._layouts = {size: marks}
        return self._layouts[size]

    def draw(self, painter: QPainter, area: QRectF, palette: Colors) -> None:
        painter.translate(area.topLeft())
        current = self.current.topic if self.current and painter.device() is self else None
        for mark in self.marks(area):
            center, labeled = QPointF(mark.x, mark.y), mark.topic.id in self._labeled
            painter.setPen(QColor(palette.accent if labeled else palette.muted))
            painter.setBrush(QColor(palette.accent) if labeled else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(center, mark.radius, mark.radius)
            if mark.topic is current:
                painter.setPen(QPen(QColor(palette.warn), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(center, mark.radius + 3, mark.radius + 3)
            if mark.caption:
                ink = palette.text if labeled else palette.muted
                write(painter, QRectF(mark.left, mark.top, 600, LINE), LEFT, mark.caption, ink)
        if current:
            foot = QRectF(0, area.height() - _FOOT, area.width(), _FOOT)
            write(painter, foot, LEFT, self.accessibleDescription(), palette.text)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y()
        near = min(self.marks(), key=lambda mark: math.hypot(mark.x - x, mark.y - y))
        self._hold(near if math.hypot(near.x - x, near.y - y) < near.radius + 14 else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            self._hold(self._next(*_ARROWS[key]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open()
        else:
            super().keyPressEvent(event)

    def _next(self, across: int, down: int) -> Mark:
        """The nearest dot in that direction, where straying to the side counts double."""
        here = self.current
        if here is None:
            return self.marks()[0]
        offsets = [(mark, mark.x - here.x, mark.y - here.y) for mark in self.marks()]
        ahead = [
            (x * across + y * down + 2 * abs(x * down + y * across), mark)
            for mark, x, y in offsets
            if x * across + y * down > 0
        ]
        return min(ahead, key=lambda each: each[0], default=(0, here))[1]

    def _hold(self, mark: Mark | None) -> None:
        self.current, results = mark, self._run.results
        if mark:
            topic = mark.topic
            facts = [
                f"{topic.id}. {results.title(topic, 6)}",
                results.labels_text(topic),
                f"stability {results.steadiness(topic)}",
            ]
            self.setAccessibleDescription(" · ".join(filter(None, facts)))
        self.update()

    def _open(self) -> None:
        if self.current:
            self._run.wanted.emit(self.current.topic.id, -1)

    def _refresh(self) -> None:
        results = self._run.results
        self._labeled = {topic.id for topic in results.topics if results.labeling.of(topic.id)}
        self._layouts.clear()
        self._hold(None)
