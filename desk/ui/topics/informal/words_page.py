"""Nearest words, and sums of words."""

from PySide6.QtWidgets import QLineEdit, QWidget

from desk.errors import DeskError
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.space import is_sum
from desk.ui.topics.exports import TablePanel
from desk.ui.topics.informal.context_pane import ContextPane
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, column, label, row, set_tone

_HOW = "Type a word or phrase to see what is used like it, or a sum such as father - man + woman."


class WordsPage(QWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        self._run = run
        self._rows: list[int] = []
        self.query = QLineEdit(placeholderText="A word, a phrase or a sum", maxLength=300)
        self.query.setAccessibleName("A word, a phrase or a sum")
        self.answer = label(_HOW, wrap=True, tone="plain")
        header = ["Word", "Likeness", "Count", "Cluster"]
        self.table = TablePanel("Nearest words", header, {1: ".2f"})
        self.context = ContextPane(run)
        results = row(self.table, column(label("In context", "heading"), self.context), spacing=14)
        results.setStretch(0, 3)
        results.setStretch(1, 2)
        asking = row(self.query, button("Look up", self.look_up, "primary"))
        layout = column(asking, self.answer, results, spacing=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.query.returnPressed.connect(self.look_up)
        self.table.chosen.connect(lambda place: self.context.set_word(self._rows[place]))
        self.table.list.itemActivated.connect(self._open)

    def look_up(self) -> None:
        results, query = self._run.results, self.query.text().strip()
        space = results.space
        try:
            found = space.nearest(query, 25)
            self.answer.setText(self._about(query, found[0][0]))
        except DeskError as error:
            found = []
            self.answer.setText(str(error))
        set_tone(self.answer, "plain" if found else "warn")
        self.context.set_word(-1)
        self._rows = [at for at, _ in found]
        self.table.set_rows(
            [
                (spoken(space.terms[at]), cosine, int(space.counts[at]), self._cluster(at))
                for at, cosine in found
            ]
        )
        self.table.choose(0)

    def _about(self, query: str, nearest: int) -> str:
        space = self._run.results.space
        if is_sum(query):
            return f"{query} is nearest to “{spoken(space.terms[nearest])}”."
        at = space.row(query)
        return (
            f"“{query}” is used {space.counts[at]:,} times. It is in cluster {self._cluster(at)}."
        )

    def _cluster(self, at: int) -> str:
        topic = self._run.results.topic_of(at)
        return f"{topic.id} ({self._run.results.title(topic)})"

    def _open(self) -> None:
        at = self._rows[self.table.current()]
        self._run.wanted.emit(self._run.results.topic_of(at).id, at)
