"""A list cell with a line of text and a quieter one under it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from desk.ui.theme import colors

_Index = QModelIndex | QPersistentModelIndex


class TwoLines(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""  # the style paints the background, and `paint` the text

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(120, option.fontMetrics.height() * 2 + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        first, _, second = index.data().partition("\n")
        box = QRectF(option.rect).adjusted(7, 4, -4, -4)
        box.setHeight(box.height() / 2)
        painter.save()
        painter.setFont(option.font)
        _write(painter, box, first, colors().text)
        _write(painter, box.translated(0, box.height()), second, colors().muted)
        painter.restore()


def _write(painter: QPainter, box: QRectF, text: str, color: str) -> None:
    """One line of text, shortened to fit its box."""
    painter.setPen(QColor(color))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter), fitted)
