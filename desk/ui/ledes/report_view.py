"""The decoded report."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from desk.drafting.decoded import Line
from desk.ui.theme import colors
from desk.ui.widgets import tooltip

_SOURCE = Qt.ItemDataRole.UserRole


class ReportView(QTreeWidget):
    pointed_at = Signal(str)  # the source of the line under the mouse or the keyboard

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The report")
        self.setProperty("role", "bare")
        self.setHeaderLabels(["Field", "Code", "Meaning"])
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTreeWidget.SelectionMode.MultiSelection)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.itemEntered.connect(self._point)
        self.currentItemChanged.connect(self._point)

    def show_lines(self, lines: Iterable[Line]) -> None:
        self.clear()
        for line in lines:
            item = QTreeWidgetItem(self, [line.name, line.code, line.meaning])
            item.setData(0, _SOURCE, line.source)
            item.setToolTip(2, tooltip(line.meaning))
            for position in (0, 1):
                item.setForeground(position, QBrush(QColor(colors().muted)))

    def light(self, source: str, *, scroll: bool = True) -> None:
        self.clearSelection()
        for item in self.findItems("", Qt.MatchFlag.MatchContains):
            if source and item.data(0, _SOURCE) == source:
                item.setSelected(True)
                if scroll:
                    self.scrollToItem(item)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def _point(self, item: QTreeWidgetItem | None) -> None:
        source = item.data(0, _SOURCE) if item else ""
        self.light(source, scroll=False)
        self.pointed_at.emit(source)
