"""A publication as its readers will see it. The paper is white in a dark window too."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from desk.export.html import EMAIL_WIDTH

MOST_PREVIEWED = 60  # pieces; laying out more would hold up the window
_MARGINS = 64


class PagePreview(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setStyleSheet("QTextBrowser { background: white; color: #1b1f24; }")
        self._html, self._fitted_to = "", 0
        self._refit = QTimer(self, singleShot=True, interval=80)
        self._refit.timeout.connect(lambda: self.show_page(self._html))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

    def show_page(self, html: str) -> None:
        """The email's HTML, or a sheet's. It keeps its place, so that a change can be watched."""
        self._html, place = html, self.verticalScrollBar().value()
        width = self._fitted_to = self._page_width()
        # Qt knows no max-width, and its heading tags overrule a font size.
        for fixed, fitted in ((EMAIL_WIDTH, width), (EMAIL_WIDTH - 2, width - 2)):
            html = html.replace(f' width="{fixed}"', f' width="{fitted}"')
        for tag in ("h1", "h2"):
            html = html.replace(f"<{tag} ", "<p ").replace(f"</{tag}>", "</p>")
        self.setHtml(html.replace("width:100%;", "").replace("width:99.6%;", ""))
        self.verticalScrollBar().setValue(place)

    def go_to(self, place: int) -> None:
        self.scrollToAnchor(f"piece-{place + 1}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A scroll bar that comes or goes, as one does with each new page, changes nothing here.
        if self._html and self._page_width() != self._fitted_to:
            self._refit.start()

    def _page_width(self) -> int:
        return min(EMAIL_WIDTH, self.width() - _MARGINS)
