"""A word in context. In a corpus about suicide, each word's posts wait behind a click."""

from html import escape

from PySide6.QtWidgets import QStackedWidget, QTextEdit

from desk.topics.informal.cleaning import spoken
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, empty_state


class ContextPane(QStackedWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        self._run, self._row = run, -1
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The word in context")
        self.text.setPlaceholderText("Choose a word to read it in context.")
        self.reveal = button("Show e&xcerpts", self._show)
        self._cover = empty_state("", "Excerpts from these posts may be distressing.", self.reveal)
        self._cover.setProperty("role", "panel")
        self.addWidget(self.text)
        self.addWidget(self._cover)

    def set_word(self, row: int) -> None:
        """A row of -1 is no word."""
        self._row = row
        self.text.clear()
        self.setCurrentWidget(self.text)
        if row >= 0 and self._run.results.needs_care:
            term = spoken(self._run.results.space.terms[row])
            self.reveal.setAccessibleName(f"Show excerpts with {term}")
            self.setCurrentWidget(self._cover)
        elif row >= 0:
            self._show()

    def _show(self) -> None:
        paragraphs = (
            f"<p>{escape(each.before)}<b>{escape(each.match)}</b>{escape(each.after)}</p>"
            for each in self._run.excerpts(self._row)
        )
        self.text.setHtml("".join(paragraphs) or "<p>No excerpt was found for this word.</p>")
        self.setCurrentWidget(self.text)
