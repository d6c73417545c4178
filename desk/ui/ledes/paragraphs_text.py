"""The box for the paragraphs under a lede, with each one's type in the margin."""

from collections.abc import Callable
from itertools import takewhile

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextBlock
from PySide6.QtWidgets import QWidget

from desk.ui.ledes.marked_text import MarkedText
from desk.ui.notes import paint_pill

Tagger = Callable[[list[str]], list[str]]  # a name for each paragraph, or "" where there is none
_MARGIN, _LONGEST_TAG = 152, 21  # pixels, and characters


class ParagraphsText(MarkedText):
    retagged = Signal()

    def __init__(self) -> None:
        super().__init__("Your story")
        self.setPlaceholderText("Go on with the story here. Press Enter for a new paragraph.")
        self.setMinimumHeight(90)
        self.tags: list[str] = []  # by line
        self._tagger: Tagger | None = None
        self._margin = _Margin(self)
        self.setViewportMargins(0, 0, _MARGIN, 0)
        self.textChanged.connect(self.retag)
        self.updateRequest.connect(lambda: self._margin.update())
        self.cursorPositionChanged.connect(self._describe)

    def tag_with(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self.retag()

    def retag(self) -> None:
        before = self.tags
        self.tags = self._tagger([each.text() for each in self._blocks()]) if self._tagger else []
        if self.tags != before:
            self._margin.update()
            self._describe()
            self.retagged.emit()

    def tags_in_view(self) -> list[tuple[int, str]]:
        """Each tag, after the height at which its paragraph starts."""
        shift, first = self.contentOffset(), self.firstVisibleBlock().blockNumber()
        blocks = map(self.document().findBlockByNumber, range(first, self.blockCount()))
        tops = (round(self.blockBoundingGeometry(each).translated(shift).top()) for each in blocks)
        in_view = takewhile(lambda top: top < self.height(), tops)
        return [(top, tag) for top, tag in zip(in_view, self.tags[first:], strict=False) if tag]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        text = self.viewport().geometry()
        self._margin.setGeometry(text.right() + 1, text.top(), _MARGIN, text.height())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.setViewportMargins(0, 0, _MARGIN, 0)

    def _blocks(self) -> list[QTextBlock]:
        return [self.document().findBlockByNumber(n) for n in range(self.blockCount())]

    def _describe(self) -> None:
        """For a screen reader, which cannot see the margin."""
        line = self.textCursor().blockNumber()
        self.setAccessibleDescription(self.tags[line] if line < len(self.tags) else "")


class _Margin(QWidget):
    def __init__(self, paragraphs: ParagraphsText) -> None:
        super().__init__(paragraphs)
        self._paragraphs = paragraphs
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip("The part of a story that each paragraph reads like. It is a guess.")

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        for top, tag in self._paragraphs.tags_in_view():
            shown = tag if len(tag) <= _LONGEST_TAG else f"{tag[: _LONGEST_TAG - 1]}…"
            paint_pill(painter, 2, top + 2, shown, "")
