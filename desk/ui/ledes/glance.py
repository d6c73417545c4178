"""The week at a glance: small bar charts, each bar a filter for the queue."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from desk.drafting.style import kind_name
from desk.english.grammar import day_text
from desk.lapd.codebook import shipped_codebook
from desk.newsroom import queue
from desk.newsroom.queue import Filters
from desk.newsroom.reports import NO_BIAS
from desk.newsroom.store import Store
from desk.ui.notes import Index, paint_selection
from desk.ui.theme import colors
from desk.ui.widgets import column, label, panel

_BAR = Qt.ItemDataRole.UserRole  # the filter's value, its name, its count and the largest count
_CHARTS: dict[str, tuple[str, Callable[[str], str]]] = {
    "status": ("Status", str),
    "kind": ("Crime type", kind_name),
    "neighborhood": ("Neighborhood", str),
    "bias": (
        "Bias in hate crimes and incidents",
        lambda code: "No bias given" if code == NO_BIAS else shipped_codebook().mo[code].label,
    ),
}


class Glance(QWidget):
    picked = Signal(str, str)  # a filter's name and value

    def __init__(self) -> None:
        super().__init__()
        self._title, self._dates = label("", "title"), label("", "muted", wrap=True)
        self.charts = {name: self._chart(name, title) for name, (title, _) in _CHARTS.items()}
        grid = QGridLayout()
        for number, (name, chart) in enumerate(self.charts.items()):
            frame = panel(column(label(_CHARTS[name][0], "heading"), chart, margin=12))
            grid.addWidget(frame, number // 2, number % 2)
        self.setLayout(column(self._title, self._dates, grid))

    def show_week(self, store: Store, chosen: Filters) -> None:
        scope = Filters(chosen.week, chosen.by_event, hate_only=chosen.hate_only)
        rows, span = queue.queue_rows(store, scope), queue.dates_loaded(store, scope)
        self._title.setText(f"The week of {day_text(scope.week)}" if scope.week else "All weeks")
        newest = "The newest " if not scope.week and len(rows) == queue.MOST_ROWS else ""
        what = "hate crimes and incidents" if scope.hate_only else "reports"
        dates = f"{day_text(span[0])} to {day_text(span[1])}" if span else "none"
        self._dates.setText(
            f"{newest}{len(rows):,} {what}. Dates loaded, by date of the "
            f"{'crime' if scope.by_event else 'report'}: {dates}. These count only what is "
            "loaded, and show no trend. Choose a bar to see its reports."
        )
        for name, counts in queue.glance(rows)._asdict().items():
            self._fill(name, counts)

    def _fill(self, name: str, counts: Counter[str]) -> None:
        chart, naming = self.charts[name], _CHARTS[name][1]
        chart.clear()
        for value, count in counts.most_common():
            item = QListWidgetItem(f"{naming(value)}: {count:,}", chart)
            item.setData(_BAR, (value, naming(value), count, max(counts.values())))

    def _chart(self, name: str, title: str) -> QListWidget:
        chart = QListWidget()
        chart.setAccessibleName(f"Reports by {title.lower()}")
        chart.setProperty("role", "bare")
        chart.setMouseTracking(True)
        chart.setItemDelegate(_BarPainter(chart))
        for signal in (chart.itemClicked, chart.itemActivated):
            signal.connect(lambda item: self.picked.emit(name, item.data(_BAR)[0]))
        return chart


class _BarPainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 26)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        _, name, count, most = index.data(_BAR)
        box = option.rect.adjusted(6, 0, -6, 0)
        split, centered = box.width() // 2, Qt.AlignmentFlag.AlignVCenter
        paint_selection(painter, option)
        bar = QRect(box.left() + split, box.top() + 7, max((split - 44) * count // most, 2), 12)
        painter.fillRect(bar, QColor(colors().accent))
        painter.setPen(QColor(colors().text))
        painter.drawText(
            box,
            centered,
            option.fontMetrics.elidedText(name, Qt.TextElideMode.ElideRight, split - 8),
        )
        painter.drawText(box.adjusted(split + bar.width() + 6, 0, 0, 0), centered, f"{count:,}")
