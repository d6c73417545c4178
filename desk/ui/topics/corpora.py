"""Choosing a corpus, and everything that can be done to one."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton, QWidget

from desk.errors import Progress
from desk.topics.corpus import Corpus
from desk.topics.store import TopicStore
from desk.ui.messages import confirm
from desk.ui.tasks import run_with_progress
from desk.ui.widgets import choice, column, label, row, set_options


def ask_name(parent: QWidget, question: str, name: str) -> str:
    """The name typed, or nothing if the user backed out."""
    text, accepted = QInputDialog.getText(parent, "Rename", question, text=name)
    return " ".join(text.split()) if accepted else ""


class CorpusPanel(QWidget):
    changed = Signal()

    def __init__(self, store: TopicStore, own_ledes: Callable[[], list[tuple[str, str]]]) -> None:
        super().__init__()
        self._store, self._own_ledes = store, own_ledes
        self._choice = choice("Corpus")
        self._size = label("", "muted")
        self._add = self._menu_button("Add", "Add a corpus", {})
        self._edit = self._menu_button(
            "Edit", "Edit this corpus", {"Rename…": self._rename, "Delete…": self._delete}
        )
        caption = label("CORPUS", "caption")
        self.setLayout(column(caption, self._choice, self._size, row(self._add, self._edit)))
        self._choice.activated.connect(lambda: self.choose(self._choice.currentData()))
        self.choose(store.preference("corpus"))

    def current(self) -> Corpus | None:
        chosen = self._choice.currentData()
        return None if chosen is None else self._store.corpus(chosen)

    def choose(self, corpus_id: int | None) -> None:
        set_options(self._choice, [(each.name, each.id) for each in self._store.corpora()])
        self._choice.setCurrentIndex(max(self._choice.findData(corpus_id), 0))
        self._size.setText(str(self.current() or "None yet"))
        self._store.set_preference("corpus", self._choice.currentData())
        self.changed.emit()

    def set_locked(self, locked: bool) -> None:
        """A running model reads the store, which an import would keep locked for too long."""
        self._add.setEnabled(not locked)
        self._edit.setEnabled(not locked and self._choice.count() > 0)

    def _menu_button(
        self, text: str, name: str, actions: dict[str, Callable[[], None]]
    ) -> QPushButton:
        widget = QPushButton(f"{text} ▾")
        widget.setAccessibleName(name)
        menu = QMenu(widget)
        for title, action in actions.items():
            menu.addAction(title, action)
        widget.setMenu(menu)
        return widget

    def _rename(self) -> None:
        corpus = self.current()
        if corpus and (name := ask_name(self, "Name of this corpus", corpus.name)):
            self._store.rename_corpus(corpus.id, name)
            self.choose(corpus.id)

    def _delete(self) -> None:
        if not (corpus := self.current()):
            return

        def delete(progress: Progress) -> None:
            with TopicStore(self._store.path) as store:
                store.delete_corpus(corpus.id)

        question = f"Delete “{corpus.name}” and its runs? The files it came from are not touched."
        if confirm(self, question, "Delete"):
            run_with_progress(self, "Deleting the corpus", delete)
            self.choose(None)
