"""An edition's pieces. A tick puts one in, and dragging or a key moves it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from desk.ui.editions.contents import ContentsLine
from desk.ui.notes import Index, paint_pill
from desk.ui.theme import colors
from desk.ui.widgets import tooltip

_ENTRY = Qt.ItemDataRole.UserRole
_TICK_ROOM, _PAD = 34, 7


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 2 * _PAD + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)  # the selection and the tick
        entry: ContentsLine = index.data(_ENTRY)
        box = option.rect.adjusted(_TICK_ROOM, _PAD, -_PAD, -_PAD)
        painter.save()
        tag_room = 0
        if entry.tag:
            at = box.right(), box.top()
            tag_room = paint_pill(painter, *at, entry.tag, entry.tone, from_right=True) + _PAD
        bold = QFont(option.font)
        bold.setWeight(QFont.Weight.DemiBold if entry.included else QFont.Weight.Normal)
        theme, align = colors(), Qt.AlignmentFlag
        for text, font, ink, room, where in (
            (entry.headline, bold, theme.text, box.width() - tag_room, align.AlignTop),
            (entry.about, option.font, theme.muted, box.width(), align.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(QColor(ink))
            fitted = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
            painter.drawText(box, where, fitted)
        painter.restore()


class ContentsList(QListWidget):
    ticked = Signal(str, bool)  # a piece's id, and whether it is now in
    reordered = Signal(list)  # the ids of those that are in

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pieces in the edition")
        self.setItemDelegate(_TwoLines(self))
        self.setUniformItemSizes(True)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._tell_tick)
        self.model().rowsMoved.connect(lambda: self.reordered.emit(self.included()))

    def show_entries(self, entries: Sequence[ContentsLine]) -> None:
        chosen, place = self.chosen(), self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        for entry in entries:
            item = QListWidgetItem()
            item.setData(_ENTRY, entry)
            spoken = ". ".join(filter(None, (entry.headline, entry.tag, entry.about)))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
            item.setToolTip(tooltip(spoken))
            item.setCheckState(Qt.CheckState.Checked if entry.included else Qt.CheckState.Unchecked)
            if not entry.included:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDragEnabled)
            self.addItem(item)
        ids = [entry.id for entry in entries]
        self.setCurrentRow(ids.index(chosen.id) if chosen and chosen.id in ids else 0)
        self.verticalScrollBar().setValue(place)
        self.blockSignals(False)

    def entries(self) -> list[ContentsLine]:
        return [self.item(row).data(_ENTRY) for row in range(self.count())]

    def chosen(self) -> ContentsLine | None:
        return self.currentItem().data(_ENTRY) if self.currentRow() >= 0 else None

    def included(self) -> list[str]:
        return [entry.id for entry in self.entries() if entry.included]

    def move_by(self, step: int) -> None:
        entries, row = self.entries(), self.currentRow()
        if (
            0 <= row + step < len(entries)
            and entries[row].included
            and entries[row + step].included
        ):
            top = self.rootIndex()
            self.model().moveRow(top, row, top, row + step + (step > 0))
            self.scrollToItem(self.currentItem())

    def _tell_tick(self, item: QListWidgetItem) -> None:
        self.ticked.emit(item.data(_ENTRY).id, item.checkState() == Qt.CheckState.Checked)
