"""One open run, as its pages share it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from desk.topics.explore.edits import Edits
from desk.topics.informal import jobs, saved
from desk.topics.informal.context import Excerpt
from desk.topics.informal.results import Results
from desk.topics.runner import Work
from desk.ui.topics.plugin import Host

_EXTRA_TITLES = {
    "documents": "Finding the documents",
    "peers": "Training LDA and LSI",
    "stability": "Measuring stability",
    "curve": "Drawing the error curve",
    "map": "Drawing the map",
}


class OpenRun(QObject):
    """Pages read `results` and ask for changes here, and hear of them through the signals."""

    changed = Signal()  # any topic's name or labels, or which topics there are
    labeled = Signal(int)  # this topic
    wanted = Signal(int, int)  # a topic to show, and the row of a word in it or -1

    def __init__(self, host: Host, results: Results, parent: QObject) -> None:
        super().__init__(parent)
        self.host, self.results = host, results

    def decide(self, topic_id: int, category_key: str, applies: bool) -> None:
        saved.decide(self.host.store, self.results, topic_id, category_key, applies)
        self.labeled.emit(topic_id)
        self.changed.emit()

    def apply(self, edits: Edits) -> None:
        """Takes up edits that are already saved."""
        before, self.results.edits = self.results.edits, edits
        if (before.merged, before.hidden) != (edits.merged, edits.hidden):
            self.results.relabel()
        self.changed.emit()

    def excerpts(self, row: int) -> list[Excerpt]:
        return saved.excerpts(self.host.store, self.results, row)

    def compute(self, extra: str) -> None:
        extras = dict.fromkeys(["documents", extra])  # which an older run lacks
        work = partial(jobs.add_extras, self.host.store.path, self.results.run.id, extras)
        self._start(_EXTRA_TITLES[extra], work)

    def recluster(self, k: int) -> None:
        work = partial(jobs.recluster, self.host.store.path, self.results.run.id, k)
        self._start(f"Making {k} clusters", work)

    def use_label_set(self, key: str) -> None:
        saved.choose_label_set(self.host.store, self.results.run.corpus_id, key)
        self.host.show_run(self.results.run.id)

    def _start(self, title: str, work: Work) -> None:
        self.host.start(title, work, self.host.show_run)
