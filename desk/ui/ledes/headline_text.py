"""A one-line text box for a headline, which can be marked like a lede."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent

from desk.ui.ledes.marked_text import MarkedText
from desk.ui.theme import reading_font

_MOST_LINES = 3


class HeadlineText(MarkedText):
    """It grows to show a headline that wraps, and takes no line break."""

    def __init__(self, name: str, *, read_only: bool = False) -> None:
        super().__init__(name, read_only=read_only)
        self.setStyleSheet(f"font-size: {reading_font().pixelSize()}px; font-weight: 600")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if read_only:
            self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.document().documentLayout().documentSizeChanged.connect(lambda: self._fit())
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def _fit(self) -> None:
        # A plain text box measures its document in lines.
        lines = min(max(round(self.document().size().height()), 1), _MOST_LINES)
        margins = 2 * (self.document().documentMargin() + self.frameWidth())
        self.setFixedHeight(round(lines * self.fontMetrics().lineSpacing() + margins) + 2)
