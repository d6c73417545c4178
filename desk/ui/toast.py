"""A line of news that shows for a while in the window's corner, and is never in the way."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget

_WIDTH, _MARGIN = 320, 20
_LEAST_MS, _MS_A_LETTER = 3000, 50


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def announce(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        height = self.heightForWidth(_WIDTH)
        self.setGeometry(_MARGIN, self.window().height() - height - _MARGIN, _WIDTH, height)
        self.show()
        self.raise_()
        self._fade.start(_LEAST_MS + _MS_A_LETTER * len(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
