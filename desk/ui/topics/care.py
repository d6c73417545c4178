"""A reading pane that keeps distressing text behind a click."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget

from desk.topics.care import HELP_LINE
from desk.ui.theme import Colors
from desk.ui.topics.reading import ReadingPane
from desk.ui.widgets import button, empty_state


class CoveredPane(QStackedWidget):
    """Covered text is not in the pane at all, so a screen reader cannot come upon it either."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.text = ReadingPane(name)
        self._render: Callable[[Colors], str] = lambda palette: ""
        self.reveal = button("Show the te&xt", self._show)
        self.reveal.setAccessibleName(f"Show the text: {name}")
        self._cover = empty_state(
            "", f"This text may be private or distressing. {HELP_LINE}", self.reveal
        )
        self._cover.setProperty("role", "panel")
        self.addWidget(self.text)
        self.addWidget(self._cover)

    def display(self, render: Callable[[Colors], str], *, covered: bool) -> None:
        """Each new text needs its own click."""
        self._render = render
        if covered:
            self.text.say("")
            self.setCurrentWidget(self._cover)
        else:
            self._show()

    def say(self, text: str) -> None:
        self.text.say(text)
        self.setCurrentWidget(self.text)

    def _show(self) -> None:
        self.text.display(self._render)
        self.setCurrentWidget(self.text)
