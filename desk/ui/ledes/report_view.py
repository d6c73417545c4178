"""The facts that a piece rests on. Pointing at one lights its phrase in the draft."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from desk.newsroom.pieces.plain_facts import PlainFact
from desk.ui.notes import Index, paint_selection, steady_width
from desk.ui.theme import colors

_PAD, _NAME_WIDTH, _SHORT_CODE = 5, 68, 5
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_HOW_TO_OPEN = "Double-click, or press Enter, to list its reports."


class ReportView(QListWidget):
    pointed_at = Signal(tuple)  # the sources of the fact under the mouse or the keyboard
    reports_wanted = Signal(str)  # the key of a figure

    def __init__(self) -> None:
        super().__init__()
        self.facts: Sequence[PlainFact] = ()
        self.setAccessibleName("The facts")
        self.setProperty("role", "bare")
        self.setMouseTracking(True)
        self.setItemDelegate(_FactPainter(self))
        self.setWordWrap(True)  # or Qt would keep the rows' heights when the width changes
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entered.connect(lambda index: self._point(index.row()))
        self.currentRowChanged.connect(self._point)
        self.activated.connect(lambda index: self._open(self.facts[index.row()]))

    def show_facts(self, facts: Sequence[PlainFact]) -> None:
        if facts != self.facts:
            self.clear()
            self.facts = facts
            self.addItems([f"{fact.name}: {fact.text}. {fact.aside}" for fact in facts])
            for number, fact in enumerate(facts):
                self.item(number).setToolTip(_HOW_TO_OPEN if fact.opens else "")

    def light(self, source: str) -> None:
        self.clearSelection()
        for number, fact in enumerate(self.facts):
            if source in fact.sources:
                self.item(number).setSelected(True)
                self.scrollToItem(self.item(number))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(-1)

    def _open(self, fact: PlainFact) -> None:
        if fact.opens:
            self.reports_wanted.emit(fact.sources[0])

    def _point(self, number: int) -> None:
        self.clearSelection()
        pointed = 0 <= number < self.count()
        if pointed:
            self.item(number).setSelected(True)
        self.pointed_at.emit(self.facts[number].sources if pointed else ())


class _FactPainter(QStyledItemDelegate):
    def __init__(self, view: ReportView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        parts = self._parts(option, index.row())
        return QSize(0, max(box.bottom() for box, *_ in parts) + _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paint_selection(painter, option)
        for box, text, font, color in self._parts(option, index.row()):
            painter.setFont(font)
            painter.setPen(QColor(color))
            painter.drawText(box.translated(option.rect.topLeft()), _WRAP, text)

    def _parts(self, option: QStyleOptionViewItem, row: int) -> list[tuple[QRect, str, QFont, str]]:
        """Its name, its words and its code, each in its box. A short code shares the line."""
        fact, theme = self._view.facts[row], colors()
        small, strong = QFont(option.font), QFont(option.font)
        small.setPixelSize(11)
        strong.setWeight(QFont.Weight.DemiBold if fact.name == "Crime" else QFont.Weight.Normal)
        left, right = _NAME_WIDTH + 2 * _PAD, steady_width(self._view) - _PAD
        aside = "List" if fact.opens else fact.aside
        code = 32 if 0 < len(aside) <= _SHORT_CODE else 0

        def box(x: int, y: int, width: int, text: str, font: QFont) -> QRect:
            height = QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAP, text).height()
            return QRect(x, y, width, height if text else 0)

        repeated = row and self._view.facts[row - 1].name == fact.name
        name = "" if repeated else fact.name
        words = box(left, _PAD, max(right - left - code - 4, 60), fact.text, strong)
        corner = (
            (right - code, _PAD + 2, code) if code else (left, words.bottom() + 2, right - left)
        )
        naming = theme.good if fact.confirmed else theme.muted
        return [
            (box(_PAD + 2, _PAD + 2, _NAME_WIDTH, name, small), name, small, naming),
            (words, fact.text, strong, theme.text),
            (box(*corner, aside, small), aside, small, theme.muted),
        ]
