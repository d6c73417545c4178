"""The shared list of topics, with what only clusters have: labels, and one home for each word."""

from PySide6.QtWidgets import QLineEdit

from desk.errors import DeskError
from desk.topics.explore.fit import Profile
from desk.topics.informal.cleaning import spoken
from desk.ui.topics.explore.browser import TopicBrowser
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.topics.informal.topic_panel import TopicPanel
from desk.ui.widgets import label

_LABELED_FIRST = "Labeled first"


class ClustersPage(TopicBrowser):
    def __init__(self, run: OpenRun) -> None:
        super().__init__(run.host.store, run.results.fit, run.compute)
        self._run = run
        self.search = QLineEdit(placeholderText="Find a word's cluster", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a word's cluster")
        self.answer = label("", wrap=True, tone="accent")
        self.controls.insertWidget(0, self.search, 1)
        self.left.insertWidget(1, self.answer)
        self.answer.hide()
        self.topic = TopicPanel(run)
        self.details.insertTab(0, self.topic, "Labels and words")
        self.details.setCurrentIndex(0)
        self.ranks[_LABELED_FIRST] = self._by_label
        self.order.insertItem(0, _LABELED_FIRST, _LABELED_FIRST)
        self.order.setCurrentIndex(0)
        self.search.returnPressed.connect(self._find)
        self.search.textChanged.connect(self.answer.hide)
        self.opened.connect(self.topic.show_topic)
        self.edited.connect(run.apply)
        run.labeled.connect(self.describe)
        self.fill()

    def show_word(self, topic_id: int, word_row: int) -> None:
        """A row of -1 is the cluster's leading word."""
        self.show_topic(topic_id)
        self.details.setCurrentWidget(self.topic)
        self.topic.show_topic(topic_id, word_row)

    def _by_label(self, profile: Profile) -> tuple[float, ...]:
        labels = self._run.results.labeling.of(profile.id)
        return min((each.category.outside for each in labels), default=2), -(profile.stability or 0)

    def _find(self) -> None:
        results = self._run.results
        try:
            at = results.space.row(self.search.text())
        except DeskError as error:
            self.answer.setText(str(error))
        else:
            topic = results.topic_of(at)
            self.show_word(topic.id, at)
            self.answer.setText(f"“{spoken(results.space.terms[at])}” is in cluster {topic.id}.")
        self.answer.show()
