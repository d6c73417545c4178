"""A text box that can mark differences, findings and traced phrases."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextLayout,
)
from PySide6.QtWidgets import QPlainTextEdit

from desk.claims.diff import FACT, WORDING, Change
from desk.claims.differences import Difference
from desk.english.read import MAX_LENGTH, TOO_LONG
from desk.ui.theme import Colors, colors, reading_font

TRACE, GRAVE, DOUBT, PINNED = "trace", "grave", "doubt", "pinned"
LEGEND = "Gray and underlined: a fact differs. Gray alone: only the wording does."
_WRAP = Qt.TextFlag.TextWordWrap


class Highlight(NamedTuple):
    start: int
    end: int
    kind: str


def marks_of(facts: Iterable[Difference], changes: Iterable[Change], side: str) -> list[Highlight]:
    """Only a fact's own words are marked as one. The rest of its phrase is wording."""
    return [
        *(Highlight._make((*getattr(change, side), WORDING)) for change in changes),
        *(Highlight._make((*getattr(fact, side), FACT)) for fact in facts),
    ]


class MarkedText(QPlainTextEdit):
    """Positions are Python's, in characters; Qt's own count an emoji as two."""

    pointed_at = Signal(int)  # by the mouse or the caret; -1 for nowhere
    clicked_at = Signal(int)
    paste_refused = Signal(str)  # why

    def __init__(self, name: str, *, read_only: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setFont(reading_font())
        self.set_size(reading_font().pixelSize())
        self.setTabChangesFocus(True)
        self.setMouseTracking(True)
        self._marks: list[Highlight] = []
        if read_only:
            flags = Qt.TextInteractionFlag
            self.setReadOnly(True)
            self.setTextInteractionFlags(
                flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
            )
        self.cursorPositionChanged.connect(self._caret_moved)

    def set_size(self, pixels: int, *, bold: bool = False) -> None:
        self.setStyleSheet(f"font-size: {pixels}px; font-weight: {600 if bold else 400}")

    def selected_span(self) -> tuple[int, int]:
        cursor = self.textCursor()
        ends = [self._position_of(cursor)]
        cursor.setPosition(cursor.anchor())
        ends.append(self._position_of(cursor))
        return min(ends), max(ends)

    def set_marks(self, marks: Iterable[Highlight]) -> None:
        """No mark changes the width of a letter, so none moves the text while someone types."""
        self._marks = [mark for mark in marks if mark.start < mark.end]
        blocks = [self.document().findBlockByNumber(n) for n in range(self.blockCount())]
        texts, theme = [block.text() for block in blocks], colors()
        for block, text, own in zip(blocks, texts, _by_paragraph(self._marks, texts), strict=True):
            block.layout().setFormats(_ranges(text, tuple(own), theme))
        self.document().markContentsDirty(0, self.document().characterCount())
        self.viewport().update()

    def select(self, start: int, end: int) -> QTextCursor:
        cursor, text = self.textCursor(), self.toPlainText()
        cursor.setPosition(_units(text[:start]))
        cursor.setPosition(_units(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        return cursor

    def replace(self, start: int, end: int, text: str) -> None:
        """As if typed, so that Undo takes it back."""
        if (
            not text
            and self.toPlainText()[end : end + 1] == " "
            and self.toPlainText()[start - 1 : start] == " "
        ):
            end += 1
        self.select(start, end).insertText(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A paste past the limit is refused whole, before anything reads it."""
        kept = len(self.toPlainText()) - len(self.textCursor().selectedText())
        if kept + len(source.text()) > MAX_LENGTH:
            self.paste_refused.emit(f"{TOO_LONG} Nothing was pasted.")
        else:
            super().insertFromMimeData(source)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.pointed_at.emit(self._position_at(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.clicked_at.emit(self._position_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(-1)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and getattr(self, "_marks", None):
            self.set_marks(self._marks)

    def _caret_moved(self) -> None:
        if self.hasFocus():
            self.pointed_at.emit(self._position_of(self.textCursor()))

    def _position_at(self, point: QPoint) -> int:
        cursor = self.cursorForPosition(point)
        near = self.cursorRect(cursor).adjusted(-12, 0, 12, 0).contains(point)
        return self._position_of(cursor) if near else -1

    def _position_of(self, cursor: QTextCursor) -> int:
        encoded = self.toPlainText().encode("utf-16-le", "replace")
        return len(encoded[: 2 * cursor.position()].decode("utf-16-le", "ignore"))


def _by_paragraph(marks: Iterable[Highlight], texts: Sequence[str]) -> list[list[Highlight]]:
    """Each paragraph's share of the marks, counted from its own start."""
    starts = list(accumulate((len(text) + 1 for text in texts[:-1]), initial=0))
    found: list[list[Highlight]] = [[] for _ in texts]
    for start, end, kind in marks:
        for at in range(max(bisect_right(starts, start) - 1, 0), bisect_left(starts, end)):
            first, last = max(start - starts[at], 0), min(end - starts[at], len(texts[at]))
            if first < last:
                found[at].append(Highlight(first, last, kind))
    return found


@lru_cache(maxsize=256)  # a keystroke changes one paragraph
def _ranges(
    text: str, marks: tuple[Highlight, ...], theme: Colors
) -> list[QTextLayout.FormatRange]:
    ranges = []
    for start, end, kinds in _stretches(marks):
        span = QTextLayout.FormatRange()
        span.start, span.length = _units(text[:start]), _units(text[start:end])
        span.format = _format(kinds, theme)
        ranges.append(span)
    return ranges


def _stretches(marks: Iterable[Highlight]) -> Iterator[tuple[int, int, frozenset[str]]]:
    """Each stretch of a paragraph that has one set of marks."""
    steps = defaultdict[int, list[tuple[str, int]]](list)
    for start, end, kind in marks:
        steps[start].append((kind, 1))
        steps[end].append((kind, -1))
    depths = defaultdict[str, int](int)
    for start, end in pairwise(sorted(steps)):
        for kind, step in steps[start]:
            depths[kind] += step
        if kinds := frozenset(kind for kind, depth in depths.items() if depth):
            yield start, end, kinds


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


@cache
def _format(kinds: frozenset[str], theme: Colors) -> QTextCharFormat:
    form, line = QTextCharFormat(), QTextCharFormat.UnderlineStyle
    if FACT in kinds:
        form.setUnderlineStyle(line.SingleUnderline)
        form.setUnderlineColor(QColor(theme.muted))
    if kinds & {FACT, WORDING}:  # not yellow, since a difference from the draft is no fault
        form.setBackground(QColor(theme.hover))
    if DOUBT in kinds:
        form.setBackground(QColor(theme.warn_wash))
    if GRAVE in kinds:
        form.setBackground(QColor(theme.bad_wash))
    if PINNED in kinds:
        form.setBackground(QColor(theme.accent_wash))
        form.setUnderlineStyle(line.DotLine)
        form.setUnderlineColor(QColor(theme.accent))
    if TRACE in kinds:
        form.setBackground(QColor(theme.accent_wash))
        form.setForeground(QColor(theme.accent))
        form.setUnderlineStyle(line.SingleUnderline)
        form.setUnderlineColor(QColor(theme.accent))
    if kinds & {GRAVE, DOUBT}:
        form.setUnderlineStyle(line.WaveUnderline if GRAVE in kinds else line.DashUnderline)
        form.setUnderlineColor(QColor(theme.bad if GRAVE in kinds else theme.warn))
    return form


class FittedText(MarkedText):
    """As tall as its words, up to a limit, so that it leaves the room to the writing."""

    def __init__(self, name: str, most_lines: int, *, read_only: bool = False) -> None:
        self._most_lines = most_lines
        super().__init__(name, read_only=read_only)
        self.document().contentsChanged.connect(self.fit)
        self.fit()

    def set_size(self, pixels: int, *, bold: bool = False) -> None:
        super().set_size(pixels, bold=bold)
        self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def fit(self) -> None:
        self.ensurePolished()
        margins = round(2 * (self.document().documentMargin() + self.frameWidth()))
        words, metrics = self.toPlainText() or self.placeholderText() or " ", self.fontMetrics()
        box = metrics.boundingRect(0, 0, self.width() - margins - 2, 0, _WRAP, words)
        lines, line = round(box.height() / metrics.lineSpacing()), metrics.height() + 1
        self.setMaximumHeight(min(lines, self._most_lines) * line + margins + 2)
        # Left to itself, a scroll bar narrows the words, and then stays for the line that it adds.
        bar, fits = Qt.ScrollBarPolicy, lines * line + margins <= self.height()
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOff if fits else bar.ScrollBarAsNeeded)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.maximumHeight())

    def minimumSizeHint(self) -> QSize:
        """One line, so that long words never make the window taller than the screen."""
        return QSize(0, min(self.fontMetrics().height() + 12, self.maximumHeight()))
