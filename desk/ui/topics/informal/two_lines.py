"""A list cell with a line of text and a quieter one under it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from desk.ui.theme import colors
from desk.ui.topics.charts import LEFT, write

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
        write(painter, box, LEFT, first, colors().text)
        write(painter, box.translated(0, box.height()), LEFT, second, colors().muted)
        painter.restore()
