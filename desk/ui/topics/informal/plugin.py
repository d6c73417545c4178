"""What the tab knows of informal topics: how to ask for a run, and how to open one."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desk.errors import DeskError
from desk.topics.corpus import Corpus
from desk.topics.informal.settings import MODEL, Settings
from desk.topics.runner import TrainingProgress, Work
from desk.topics.runs import Run
from desk.topics.store import TopicStore
from desk.ui.topics.informal.new_run import NewRunDialog
from desk.ui.topics.plugin import Host, Model
from desk.ui.widgets import column, empty_state

if TYPE_CHECKING:
    from desk.topics.informal.results import Results
    from desk.ui.topics.informal.view import ResultsView


def _train(
    path: Path, corpus: int, settings: Settings, extras: list[str], report: TrainingProgress
) -> int:
    from desk.topics.informal.jobs import train  # in the child, so the window does not wait

    return train(path, corpus, settings, extras, report)


def _ask(parent: QWidget, store: TopicStore, corpus: Corpus) -> Work | None:
    dialog = NewRunDialog(parent, corpus)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    return partial(_train, store.path, corpus.id, dialog.settings(), dialog.extras())


def _load(path: Path, run_id: int) -> "Results":
    from desk.topics.informal.saved import load_results

    with TopicStore(path) as store:
        return load_results(store, run_id)


class RunPage(QWidget):
    """Reads a run on a thread, since a large one would freeze the window, and then shows it."""

    def __init__(self, host: Host, run: Run) -> None:
        super().__init__()
        self._host = host
        self.view: ResultsView | None = None
        self._shown = empty_state("", "Opening the run…")
        self._layout = column(self._shown)
        self.setLayout(self._layout)
        # Not a QThread: the tab may delete this page while the thread still reads.
        pool = ThreadPoolExecutor(1)
        self._loading = pool.submit(_load, host.store.path, run.id)
        pool.shutdown(wait=False)
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._show_when_loaded)
        self._timer.start()

    def _show_when_loaded(self) -> None:
        if not self._loading.done():
            return
        from desk.ui.topics.informal.view import ResultsView

        self._timer.stop()
        self._shown.deleteLater()
        self._shown.hide()
        try:
            self._shown = self.view = ResultsView(self._host, self._loading.result())
        except DeskError as error:
            self._shown = empty_state("This run could not be opened", str(error))
        self._layout.addWidget(self._shown)


INFORMAL = Model(
    MODEL,
    "Informal topics",
    "What do people talk about, in their own words, and how does that fit a set of categories?",
    _ask,
    RunPage,
)
