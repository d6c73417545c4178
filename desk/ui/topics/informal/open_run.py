"""One open run, as its pages share it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from desk.topics.informal import jobs, saved
from desk.topics.informal.context import Excerpt
from desk.topics.informal.saved import Results
from desk.topics.runner import Work
from desk.ui.topics.plugin import Host

_EXTRA_TITLES = {
    "stability": "Measuring stability",
    "curve": "Drawing the error curve",
    "map": "Drawing the map",
}


class OpenRun(QObject):
    """Pages read `results` and ask for changes here, and hear of them through the signals."""

    changed = Signal(int)  # this topic's name or labels
    wanted = Signal(int, int)  # a topic to show, and the row of a word in it or -1

    def __init__(self, host: Host, results: Results, parent: QObject) -> None:
        super().__init__(parent)
        self.host, self.results = host, results

    def decide(self, topic_id: int, category_key: str, applies: bool) -> None:
        saved.decide(self.host.store, self.results, topic_id, category_key, applies)
        self.changed.emit(topic_id)

    def name_topic(self, topic_id: int, name: str) -> None:
        saved.name_topic(self.host.store, self.results, topic_id, name)
        self.changed.emit(topic_id)

    def excerpts(self, row: int) -> list[Excerpt]:
        return saved.excerpts(self.host.store, self.results, row)

    def compute(self, extra: str) -> None:
        work = partial(jobs.add_extras, self.host.store.path, self.results.run.id, [extra])
        self._start(_EXTRA_TITLES[extra], work)

    def recluster(self, k: int) -> None:
        work = partial(jobs.recluster, self.host.store.path, self.results.run.id, k)
        self._start(f"Making {k} clusters", work)

    def use_label_set(self, key: str) -> None:
        saved.choose_label_set(self.host.store, self.results.run.corpus_id, key)
        self.host.show_run(self.results.run.id)

    def _start(self, title: str, work: Work) -> None:
        self.host.start(title, work, self.host.show_run)
