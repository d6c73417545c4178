"""Choosing a corpus, and everything that can be done to one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QPushButton, QWidget

from desk.errors import DeskError, Progress
from desk.topics.care import check_can_vouch
from desk.topics.corpus import Assessment, Corpus, Document
from desk.topics.importing import Account, import_records
from desk.topics.own_ledes import withdraw_outdated
from desk.topics.sample import add_sample
from desk.topics.sources.detect import SUFFIXES, tables_in
from desk.topics.store import TopicStore
from desk.ui.messages import confirm, tell
from desk.ui.tasks import run_with_progress
from desk.ui.topics.background import Latest
from desk.ui.topics.browse_dialog import BrowseDialog
from desk.ui.topics.import_dialog import ImportDialog
from desk.ui.topics.stop_words import StopWordsDialog
from desk.ui.widgets import button, choice, column, label, menu_button, row, set_options

_FILE_KINDS = f"Articles, tables and archives (*{' *'.join(SUFFIXES)});;All files (*)"
_MARK = (
    "Treat this corpus as distressing? Its text will wait behind a click, and never be exported.",
    "Turn safeguards on",
)
_UNMARK = (
    "Have you read enough of this corpus to know that it is not about suicide, self-harm or "
    "abuse? Its text will be shown, and can be exported.",
    "Turn safeguards off",
)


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
        self._add = self._menu_button(
            "Add",
            "Add a corpus",
            {
                "Files…": self._add_files,
                "A folder…": self._add_folder,
                "The desk’s own ledes": self.add_own_ledes,
                "The invented sample": self.add_sample,
            },
        )
        self._edit = self._menu_button(
            "Edit",
            "Edit this corpus",
            {
                "Stop words…": self._edit_stop_words,
                "Distressing text…": self._mark,
                "Rename…": self._rename,
                "Delete…": self._delete,
            },
        )
        self._browse = button("Browse and trim…", self.browse)
        caption = label("CORPUS", "caption")
        menus = row(self._add, self._edit)
        self.setLayout(column(caption, self._choice, self._size, menus, self._browse))
        self._choice.activated.connect(lambda: self.choose(self._choice.currentData()))
        self._latest = Latest(self, self._size.setText)
        self.preparing = False
        self.choose(store.preference("corpus"))
        if not store.preference("sample offered"):
            store.set_preference("sample offered", True)
            if not self.current():
                self.add_sample()

    def current(self) -> Corpus | None:
        chosen = self._choice.currentData()
        return None if chosen is None else self._store.corpus(chosen)

    def choose(self, corpus_id: int | None) -> None:
        self.preparing = False
        set_options(self._choice, [(each.name, each.id) for each in self._store.corpora()])
        self._choice.setCurrentIndex(max(self._choice.findData(corpus_id), 0))
        self._size.setText(str(self.current() or "None yet"))
        self._store.set_preference("corpus", self._choice.currentData())
        self.changed.emit()
        if (corpus := self.current()) and corpus.assessment is Assessment.NOT_YET:
            self._assess(corpus)

    def _assess(self, corpus: Corpus) -> None:
        """A corpus from an earlier format stays behind the safeguards until it has been read."""

        def read(path: Path = self._store.path) -> None:
            with TopicStore(path) as store:
                store.assessed(corpus.id)

        self._latest.ask(read, lambda _: self.choose(self._choice.currentData()))

    def _mark(self) -> None:
        if not (corpus := self.current()):
            return
        check_can_vouch(corpus)
        question, verb = _UNMARK if corpus.needs_care else _MARK
        if confirm(self, question, verb):
            self._store.mark_corpus(corpus.id, not corpus.needs_care)
            self.choose(corpus.id)

    def set_locked(self, locked: bool) -> None:
        """A running model reads the store, which an import would keep locked for too long."""
        self._add.setEnabled(not locked)
        for each in (self._edit, self._browse):
            each.setEnabled(not locked and self._choice.count() > 0)

    def add_sample(self) -> None:
        def write(path: Path = self._store.path) -> int:
            with TopicStore(path) as store:
                return add_sample(store).id

        self.preparing = True
        self._latest.ask(write, self.choose)

    def stop(self) -> None:
        self._latest.stop()

    def add_paths(self, paths: list[Path]) -> None:
        tables = run_with_progress(self, "Opening", lambda progress: tables_in(paths[0]))
        dialog = ImportDialog(self, self._store.path, paths, tables)
        if dialog.exec() and dialog.imported:
            self._announce(*dialog.imported)
        dialog.deleteLater()

    def browse(self) -> None:
        if corpus := self.current():
            dialog = BrowseDialog(self, self._store, corpus)
            if dialog.exec() and dialog.trimmed:
                self.choose(dialog.trimmed.id)
            dialog.deleteLater()

    def add_own_ledes(self) -> None:
        ledes = [Document(*each) for each in self._own_ledes()]
        if not ledes:
            raise DeskError("There are no ledes yet. Write some in the Ledes tab first.")
        path, name = self._store.path, "The desk’s own ledes"
        corpus, account = run_with_progress(
            self, "Importing", lambda _: import_records(path, name, ledes)
        )
        self._store.note_own_ledes(corpus.id)
        self._announce(corpus, account)

    def showEvent(self, event: QShowEvent) -> None:
        """A report may have been protected while another tab was in front."""
        if withdraw_outdated(self._store, self._own_ledes):
            self.choose(self._choice.currentData())

    def _announce(self, corpus: Corpus, account: Account) -> None:
        self.choose(corpus.id)
        counts = account.skipped.counts + account.notices.counts
        if counts:
            skipped = f"Skipped {account.skipped.counts.total():,}."
            reasons = "\n".join(f"{count:,}: {why}" for why, count in counts.most_common(8))
            tell(self, f"Imported {corpus}. {skipped}\n\n{reasons}", "\n".join(account.lines()))

    def _add_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Add a corpus", "", _FILE_KINDS)
        if names:
            self.add_paths([Path(name) for name in names])

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Add a folder of articles"):
            self.add_paths([Path(name)])

    def _edit_stop_words(self) -> None:
        if corpus := self.current():
            dialog = StopWordsDialog(self, self._store, corpus)
            dialog.exec()
            dialog.deleteLater()

    def _menu_button(
        self, text: str, name: str, actions: dict[str, Callable[[], None]]
    ) -> QPushButton:
        menu = QMenu(self)
        for title, action in actions.items():
            menu.addAction(title, action)
        return menu_button(text, menu, name)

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
