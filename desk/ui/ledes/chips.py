"""The drop-down chips of the filter bar."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from desk.formats.text import counted
from desk.ui.notes import Index
from desk.ui.theme import colors
from desk.ui.widgets import set_options, set_tone

_COUNT = Qt.ItemDataRole.AccessibleDescriptionRole  # so that a screen reader says it too
_COUNT_ROOM = 120
_FULL = 0.25  # of the fullest option's reports


class Chip(QComboBox):
    """A filter as wide as its choice. Unset, it shows its name. Typing jumps to an option."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "chip")
        self.setMaxVisibleItems(20)
        self.setPlaceholderText(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def offer(self, options: list[tuple[str, str]], chosen: str) -> None:
        """The first option is that of no filter."""
        if [self.itemText(n) for n in range(self.count())] != [text for text, _ in options]:
            set_options(self, options)
        self.setCurrentIndex(self.findData(chosen) if chosen else -1)
        set_tone(self, "accent" if chosen else "")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.currentText() or self.placeholderText())
        return QSize(width + 34, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class CountingChip(Chip):
    """Its menu says how many reports each option has, and the full ones stand out in bold."""

    opened = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setItemDelegate(_CountPainter(self))

    def showPopup(self) -> None:
        self.opened.emit()
        super().showPopup()

    def show_counts(self, counts: Mapping[str, int]) -> None:
        """By the options' values."""
        full, font = _FULL * max(counts.values(), default=0), QFont(self.font())
        for number in range(self.count()):
            if (count := counts.get(self.itemData(number))) is not None:
                font.setBold(count >= full)
                self.setItemData(number, font, Qt.ItemDataRole.FontRole)
                self.setItemData(number, counted(count, "report"), _COUNT)


class _CountPainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(_COUNT_ROOM, 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(colors().muted))
        painter.drawText(option.rect.adjusted(0, 0, -8, 0), right, index.data(_COUNT) or "")
