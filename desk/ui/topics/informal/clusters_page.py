"""Every topic in a list, with the chosen one beside it."""

from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidgetItem, QWidget

from desk.errors import DeskError
from desk.topics.informal.cleaning import spoken
from desk.topics.informal.clusters import Topic
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.topics.informal.topic_panel import DATA, RIGHT, TopicPanel
from desk.ui.topics.informal.two_lines import TwoLines
from desk.ui.widgets import button, choice, column, label, listing, row, tooltip

_STABILITY_HELP = (
    "How much of a cluster comes back when the model is trained from other seeds. "
    "Steady: 50% or more. Shifting: 30% or more. An unstable cluster may be chance."
)


class ClustersPage(QWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        self._run, results = run, run.results
        self._items: dict[int, QTreeWidgetItem] = {}
        self.search = QLineEdit(placeholderText="Find a word's cluster", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a word's cluster")
        orders = [("Labeled first", "labels"), ("Largest first", "share")]
        if results.stability:
            orders.append(("Steadiest first", "stability"))
        self.order = choice("Order of the clusters", orders)
        self.order.setMinimumContentsLength(11)
        self.answer = label("", wrap=True, tone="accent")
        self.list = listing("Clusters", ["No.", "Cluster and labels", "Share", "Stability"])
        self.list.setItemDelegateForColumn(1, TwoLines(self.list))
        self.list.headerItem().setToolTip(2, "Of the corpus's words, stop words aside")
        self.list.headerItem().setToolTip(3, tooltip(_STABILITY_HELP))
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        for place, width in ((0, 44), (2, 58), (3, 104)):
            self.list.setColumnWidth(place, width)
        self.list.setColumnHidden(3, not results.stability)
        left = column(row(self.search, self.order), self.answer, self.list, spacing=6)
        if not results.stability:
            self.measure = button("Measure stability", lambda: run.compute("stability"))
            self.measure.setToolTip(tooltip(_STABILITY_HELP))
            left.addLayout(row(label("Some clusters may be chance.", "muted"), None, self.measure))
        self.topic = TopicPanel(run)
        layout = row(left, self.topic, spacing=14)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.answer.hide()
        self.search.returnPressed.connect(self._find)
        self.search.textChanged.connect(self.answer.hide)
        self.order.currentIndexChanged.connect(self._fill)
        self.list.currentItemChanged.connect(self._open)
        run.changed.connect(self._describe)
        self._fill()

    def show_topic(self, topic_id: int, word_row: int = -1) -> None:
        self.list.blockSignals(True)
        self.list.setCurrentItem(self._items[topic_id])
        self.list.blockSignals(False)
        self.topic.show_topic(topic_id, word_row)

    def _rank(self, topic: Topic) -> tuple[int, float]:
        results, order = self._run.results, self.order.currentData()
        labels = results.labeling.of(topic.id) if order == "labels" else []
        steadiness = results.stability[topic.id - 1] if results.stability else 0
        kind = min((each.category.outside for each in labels), default=2)
        return kind, 0 if order == "share" else -steadiness

    def _fill(self) -> None:
        self.list.clear()
        self._items.clear()
        for topic in sorted(self._run.results.topics, key=self._rank):
            cells = [str(topic.id), "", f"{topic.share:.1%}", self._run.results.steadiness(topic)]
            item = self._items[topic.id] = QTreeWidgetItem(self.list, cells)
            item.setData(0, DATA, topic.id)
            item.setTextAlignment(2, RIGHT)
            self._describe(topic.id)
        self.show_topic(next(iter(self._items)))

    def _describe(self, topic_id: int) -> None:
        results = self._run.results
        topic = results.topics[topic_id - 1]
        lines = [results.title(topic, 6), results.labels_text(topic) or "No label"]
        self._items[topic_id].setText(1, "\n".join(lines))
        self._items[topic_id].setToolTip(1, "".join(map(tooltip, lines)))

    def _open(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.topic.show_topic(item.data(0, DATA))

    def _find(self) -> None:
        results = self._run.results
        try:
            at = results.space.row(self.search.text())
        except DeskError as error:
            self.answer.setText(str(error))
        else:
            topic = results.topic_of(at)
            self.show_topic(topic.id, at)
            self.answer.setText(f"“{spoken(results.space.terms[at])}” is in cluster {topic.id}.")
        self.answer.show()
