"""A list of short notes, each with a tag and perhaps one action: findings, differences, history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from desk.ui.theme import colors

Index = QModelIndex | QPersistentModelIndex
_PAD, _LINE = 7, 18
_NARROW = 340
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


@dataclass(frozen=True)
class Note:
    tag: str
    tone: str  # good, warn, bad, accent or none
    text: str
    action: str = ""
    on_action: Callable[[], object] | None = field(default=None, compare=False)
    on_select: Callable[[], object] | None = field(default=None, compare=False)


def steady_width(view: QListWidget) -> int:
    """With room for a scroll bar, so that rows wrap alike whether or not one appears."""
    return view.maximumViewportSize().width() - view.verticalScrollBar().sizeHint().width()


def _pill_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPixelSize(11)
    small.setWeight(QFont.Weight.DemiBold)
    return small


def _pill_width(font: QFont, text: str) -> int:
    return QFontMetrics(_pill_font(font)).horizontalAdvance(text) + 12


def paint_pill(
    painter: QPainter, x: int, y: int, text: str, tone: str, *, from_right: bool = False
) -> int:
    """Draws a small tag, and returns its width."""
    theme, font, width = colors(), _pill_font(painter.font()), _pill_width(painter.font(), text)
    box = QRect(x - width if from_right else x, y, width, _LINE)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.surface))  # an edge, for a selected row of the same color
    painter.setBrush(QColor(getattr(theme, f"{tone}_wash") if tone else theme.hover))
    painter.drawRoundedRect(box.toRectF().adjusted(-0.5, -0.5, 0.5, 0.5), 5, 5)
    painter.setFont(font)
    painter.setPen(QColor(getattr(theme, tone) if tone else theme.muted))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
    return width


def paint_selection(painter: QPainter, option: QStyleOptionViewItem) -> None:
    selected = option.state & QStyle.StateFlag.State_Selected
    if selected or option.state & QStyle.StateFlag.State_MouseOver:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.setPen(QColor(colors().accent) if selected and focused else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors().accent_wash if selected else colors().hover))
        painter.drawRoundedRect(option.rect.toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
        painter.restore()


class NoteList(QListWidget):
    """A click on a note's action, or Enter on the note, carries the action out."""

    def __init__(self, name: str, when_empty: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setItemDelegate(_NotePainter(self))
        self.setWordWrap(True)  # or Qt would keep the rows' heights when the width changes
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.notes: Sequence[Note] = ()
        self.when_empty, self.tag_width = when_empty, 0
        self.currentRowChanged.connect(self._selected)

    def show_notes(self, notes: Sequence[Note]) -> None:
        same, self.notes = list(notes) == list(self.notes), notes
        if not same:
            tags, row = {note.tag for note in notes}, self.currentRow()
            self.tag_width = max((_pill_width(self.font(), tag) for tag in tags), default=0)
            self.blockSignals(True)
            self.clear()
            self.addItems([f"{note.tag}: {note.text} {note.action}" for note in notes])
            if self.hasFocus():  # so that Enter can go on down the list
                self.setCurrentRow(min(row, len(notes) - 1))
            self.blockSignals(False)
        self.viewport().update()

    def trigger(self, row: int) -> None:
        if 0 <= row < len(self.notes) and (action := self.notes[row].on_action):
            action()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectedItems():
            self.setCurrentRow(0, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.trigger(self.currentRow())
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if (
            index.isValid()
            and point.y() > self.visualRect(index).bottom() - _LINE - _PAD
            and (point.x() > self.tag_width or steady_width(self) < _NARROW)
        ):
            self.trigger(index.row())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.notes:
            painter = QPainter(self.viewport())
            painter.setPen(QColor(colors().muted))
            flags = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter
            painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.when_empty)

    def _selected(self, row: int) -> None:
        if 0 <= row < len(self.notes) and (action := self.notes[row].on_select):
            action()


class _NotePainter(QStyledItemDelegate):
    def __init__(self, view: NoteList) -> None:
        super().__init__(view)
        self._view = view

    def _text_box(self, option: QStyleOptionViewItem, note: Note) -> QRect:
        """Beside the tag, or under it in a narrow list."""
        whole = steady_width(self._view)
        left, top = (_PAD, _LINE + 3) if whole < _NARROW else (self._view.tag_width + 3 * _PAD, 0)
        width = max(whole - left - _PAD, 60)
        height = option.fontMetrics.boundingRect(0, 0, width, 0, _WRAP, note.text).height()
        return QRect(left, option.rect.top() + _PAD + top, width, max(height, _LINE))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if index.row() >= len(self._view.notes):
            return QSize()
        note = self._view.notes[index.row()]
        bottom = self._text_box(option, note).bottom() + 1 - option.rect.top()
        return QSize(0, bottom + _PAD + _LINE * bool(note.action))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        note = self._view.notes[index.row()]
        box = self._text_box(option, note)
        paint_selection(painter, option)
        paint_pill(painter, _PAD, option.rect.top() + _PAD, note.tag, note.tone)
        painter.setPen(QColor(colors().text))
        painter.drawText(box, _WRAP, note.text)
        painter.setPen(QColor(colors().accent))
        action = option.fontMetrics.elidedText(
            note.action, Qt.TextElideMode.ElideRight, box.width()
        )
        painter.drawText(QRect(box.left(), box.bottom() + 2, box.width(), _LINE), _WRAP, action)
