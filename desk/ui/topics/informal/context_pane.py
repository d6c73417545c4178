"""A word in context."""

from html import escape

from desk.ui.topics.care import CoveredPane
from desk.ui.topics.informal.open_run import OpenRun


class ContextPane(CoveredPane):
    def __init__(self, run: OpenRun) -> None:
        super().__init__("The word in context")
        self._run = run
        self.set_word(-1)

    def set_word(self, row: int) -> None:
        """A row of -1 is no word."""
        if row < 0:
            self.say("Choose a word to read it in context.")
        else:
            self.display(lambda _: self._html(row), covered=self._run.results.corpus.needs_care)

    def _html(self, row: int) -> str:
        paragraphs = (
            f"<p>{escape(each.before)}<b>{escape(each.match)}</b>{escape(each.after)}</p>"
            for each in self._run.excerpts(row)
        )
        return "".join(paragraphs) or "<p>No excerpt was found for this word.</p>"
