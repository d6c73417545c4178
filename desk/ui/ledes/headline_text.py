"""A one-line text box for a headline, which can be marked like a lede."""

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from desk.ui.ledes.marked_text import FittedText

_MOST_LINES = 3


class HeadlineText(FittedText):
    """It grows to show a headline that wraps, and takes no line break."""

    def __init__(self, name: str, *, read_only: bool = False) -> None:
        super().__init__(name, _MOST_LINES, read_only=read_only)
        self._drafted, self._only_offered = "", False
        self._entered_by_click = False
        if read_only:
            self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def offer(self, drafted: str) -> None:
        """The draft's headline. It stands until it is changed, so it is there to be edited."""
        self._withdraw_offer()
        self._drafted = drafted
        self.setPlaceholderText(drafted or "Headline")
        self.fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.toPlainText() and not self.isReadOnly():
            self._show_unsaved(self._drafted)
            self.selectAll()  # it looked like a placeholder, so typing replaces it
            self._entered_by_click = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The click that selects the draft's headline leaves it so. The next places the cursor."""
        if not self._entered_by_click:
            super().mousePressEvent(event)
        self._entered_by_click = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._withdraw_offer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        one_line = QMimeData()
        one_line.setText(" ".join(source.text().splitlines()))
        super().insertFromMimeData(one_line)

    def _withdraw_offer(self) -> None:
        if self._only_offered and not self.document().isModified():
            self._show_unsaved("")
        self._only_offered = False

    def _show_unsaved(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
        self._only_offered = bool(text)
