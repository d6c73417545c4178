"""The queue's rows."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from desk.english.grammar import day_text
from desk.newsroom.pieces import Status
from desk.newsroom.queue import QueueRow
from desk.ui.notes import Index, paint_pill, paint_selection
from desk.ui.theme import colors

TONES = {
    Status.IN_REVIEW: "accent",
    Status.SENT_BACK: "warn",
    Status.CONFLICT: "bad",
    Status.APPROVED: "good",
    Status.EXPORTED: "good",
}
_ROOT = QModelIndex()


class QueueModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[QueueRow] = []

    def set_rows(self, rows: list[QueueRow]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        row = self.rows[index.row()]
        return f"{row.crime}, {_details(row)}, {row.status}{', hate crime' if row.bias else ''}"


def _details(row: QueueRow, with_year: bool = True) -> str:
    day = day_text(row.occurred, with_year)
    return " · ".join(filter(None, [row.neighborhood, day, row.assignee]))


class QueuePainter(QStyledItemDelegate):
    def __init__(self, model: QueueModel, is_protected: Callable[[str], bool]) -> None:
        super().__init__(model)
        self._model, self._is_protected = model, is_protected

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 52)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = self._model.rows[index.row()], option.rect.adjusted(10, 7, -8, -7)
        paint_selection(painter, option)
        status = (
            [] if row.status == Status.NEW else [(row.status, TONES.get(Status(row.status), ""))]
        )
        tags = [("Hate", "bad")] * bool(row.bias) + [("Protected", "warn")] * self._is_protected(
            row.id
        )
        title = QFont(option.font)
        title.setWeight(QFont.Weight.DemiBold)
        lines = (
            (
                box.top(),
                f"{'★ ' if row.shortlisted else ''}{row.crime}",
                title,
                colors().text,
                status,
            ),
            (box.top() + 20, _details(row, len(tags) < 2), option.font, colors().muted, tags),
        )
        for top, text, font, color, pills in lines:
            right = box.right()
            for pill, tone in pills:
                right -= paint_pill(painter, right, top, pill, tone, from_right=True) + 4
            painter.setFont(font)
            painter.setPen(QColor(color))
            width = right - box.left()
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.drawText(
                QRect(box.left(), top, width, 18), Qt.AlignmentFlag.AlignVCenter, shown
            )
