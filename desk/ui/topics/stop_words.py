"""Editing a corpus's stop words."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTreeWidgetItem, QWidget

from desk.topics.corpus import Corpus
from desk.topics.stop_words import as_stop_words, standard_stop_words, suggest_stop_words
from desk.topics.store import TopicStore
from desk.ui.topics.background import Latest
from desk.ui.topics.reading import named
from desk.ui.widgets import button, column, label, listing, row

_READ = 1500  # documents, spread over the corpus, that suggestions come from


class StopWordsDialog(QDialog):
    def __init__(self, parent: QWidget, store: TopicStore, corpus: Corpus) -> None:
        super().__init__(parent)
        self.setWindowTitle("Stop words")
        self.resize(820, 500)
        self._store, self._corpus = store, corpus
        self.words = named(QPlainTextEdit(tabChangesFocus=True), "Stop words")
        self.suggested = listing("Suggested stop words", ["Word", "Why"])
        self.suggested.setColumnWidth(0, 140)
        self._status = label("Looking for this publication’s own…", "muted", wrap=True)
        self._set_words(listed := store.stop_words(corpus.id))
        about = label(
            "New runs leave these words out of their topics. The default story-structure model "
            "still reads the standard ones, such as “we” and “will,” since they mark a "
            "paragraph’s type.",
            "muted",
            wrap=True,
        )
        body = row(
            column(label("STOP WORDS", "caption"), self.words),
            column(label("SUGGESTED", "caption"), self.suggested, self._status),
            spacing=16,
        )
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        reset = button("Restore standard list", lambda: self._set_words(standard_stop_words()))
        save = button("Save", self.accept, "primary")
        self.setLayout(
            column(about, body, row(reset, None, button("Cancel", self.reject), save), margin=16)
        )

        def suggest() -> list[tuple[str, str]]:
            with TopicStore(store.path) as own:
                numbers = range(0, corpus.documents, -(-corpus.documents // _READ))
                return suggest_stop_words((own.document(corpus.id, n) for n in numbers), listed)

        Latest(self, self._status.setText).ask(suggest, self._offer)

    def accept(self) -> None:
        items = map(self.suggested.topLevelItem, range(self.suggested.topLevelItemCount()))
        ticked = [i.text(0) for i in items if i and i.checkState(0) == Qt.CheckState.Checked]
        self._store.set_stop_words(
            self._corpus.id, {*as_stop_words(self.words.toPlainText()), *ticked}
        )
        super().accept()

    def _set_words(self, words: frozenset[str]) -> None:
        added, standard = words - standard_stop_words(), words & standard_stop_words()
        self.words.setPlainText("\n\n".join(" ".join(sorted(w)) for w in (added, standard) if w))

    def _offer(self, suggestions: list[tuple[str, str]]) -> None:
        for cells in suggestions:
            QTreeWidgetItem(self.suggested, list(cells)).setCheckState(0, Qt.CheckState.Unchecked)
        self._status.setText(
            "Check the ones to add." if suggestions else "No other word turns up everywhere."
        )
