"""A line of news that shows for a while in the window's corner, and is never in the way."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget

from desk.ui.messages import Offer
from desk.ui.widgets import button

_WIDTH, _WIDTH_AT_TOP, _MARGIN, _INSET = 320, 480, 20, 16
_LEAST_MS, _MS_A_LETTER, _MS_TO_DECIDE = 3000, 50, 6000


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", "toast")
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.at_foot = True  # else at the top, for a tab whose foot has buttons
        self._offer: Offer | None = None
        self.offered = button("", self._take_offer, "toast")
        self.offered.setParent(self)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def announce(self, text: str, offer: Offer | None = None) -> None:
        self._offer = offer
        self.setText(text)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not offer)
        self.ensurePolished()
        width = _WIDTH if self.at_foot else _WIDTH_AT_TOP
        height = self.heightForWidth(width)
        self.offered.setVisible(bool(offer))
        if offer:
            self.offered.setText(offer.verb)
            self.offered.adjustSize()
            self.offered.move(_INSET, height - _INSET // 4)
            height += self.offered.height() + _INSET // 2
        room = self.window().size()
        foot = _MARGIN, room.height() - height - _MARGIN
        left, top = foot if self.at_foot else ((room.width() - width) // 2, _INSET // 4)
        self.setGeometry(left, top, width, height)
        self.show()
        self.raise_()
        self._fade.start(_LEAST_MS + _MS_A_LETTER * len(text) + _MS_TO_DECIDE * bool(offer))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _take_offer(self) -> None:
        self.hide()
        if self._offer:
            self._offer.take()
