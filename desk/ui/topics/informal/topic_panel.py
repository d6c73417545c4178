"""One topic: its labels, its words and their context."""

from functools import partial

from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QTreeWidgetItem, QWidget

from desk.topics.informal.cleaning import spoken
from desk.topics.informal.labels import Label, LabelState
from desk.ui.topics.explore.browser import DATA, RIGHT
from desk.ui.topics.informal.context_pane import ContextPane
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, column, label, listing, row, tooltip

_MOST_WORDS = 300  # the table of words has them all


class TopicPanel(QWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        self._run, self._topic = run, run.results.topic(1)
        self._labels: list[Label] = []
        self.labels = listing("Labels of the cluster", ["Label", "Status"])
        self.labels.setFixedHeight(58)
        self.labels.setHeaderHidden(True)
        self.confirm = button("C&onfirm", partial(self._decide, True), "quiet")
        self.remove = button("&Remove", partial(self._decide, False), "quiet")
        self.add = QPushButton("A&dd ▾")
        self.add.setProperty("role", "quiet")
        for each, verb in ((self.confirm, "Confirm"), (self.remove, "Remove"), (self.add, "Add")):
            each.setAccessibleName(f"{verb} label")
        menu = QMenu(self)
        for category in run.results.labeling.label_set.categories:
            menu.addAction(category.name.replace("&", "&&"), partial(self._add, category.key))
        self.add.setMenu(menu)
        self.words = listing("Words of the cluster", ["Word", "Count"])
        self.words.setFixedWidth(210)
        self.words.header().setStretchLastSection(False)
        self.words.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.words.setColumnWidth(1, 68)
        self.context = ContextPane(run)
        self.setLayout(
            column(
                row(label("LABELS", "caption"), None, self.confirm, self.remove, self.add),
                self.labels,
                row(self.words, self.context),
                spacing=6,
            )
        )
        self.labels.currentItemChanged.connect(self._enable)
        self.words.currentItemChanged.connect(self._show_word)
        run.changed.connect(self._show_labels)

    def show_topic(self, topic_id: int, word_row: int = -1) -> None:
        results = self._run.results
        topic = self._topic = results.topic(topic_id)
        self._show_labels()
        chosen = results.space.terms[word_row] if word_row >= 0 else topic.headline[0]
        self.words.clear()
        for term in dict.fromkeys([*topic.words[:_MOST_WORDS], chosen]):
            at = results.space.rows[term]
            item = QTreeWidgetItem(self.words, [spoken(term), f"{results.space.counts[at]:,}"])
            item.setTextAlignment(1, RIGHT)
            item.setToolTip(0, tooltip(spoken(term)) if len(term) > 14 else "")
            item.setData(0, DATA, at)
            if term == chosen:
                self.words.setCurrentItem(item)

    def _show_labels(self) -> None:
        place = max(self.labels.currentIndex().row(), 0)
        self.labels.clear()
        self._labels = self._run.results.labeling.of(self._topic.id)
        for each in self._labels:
            status = str(each.state)
            if each.state is LabelState.SUGGESTED:
                status += f" by {', '.join(each.seeds)}"
            item = QTreeWidgetItem(self.labels, [each.category.name, status])
            item.setToolTip(1, tooltip(status))
            if self.labels.topLevelItemCount() <= place + 1:
                self.labels.setCurrentItem(item)
        if not self._labels:
            QTreeWidgetItem(self.labels, ["No label yet. Choose Add."]).setDisabled(True)
        self.labels.resizeColumnToContents(0)
        self._enable()

    def _chosen_label(self) -> Label | None:
        place = self.labels.currentIndex().row()
        return self._labels[place] if 0 <= place < len(self._labels) else None

    def _enable(self) -> None:
        chosen = self._chosen_label()
        self.confirm.setEnabled(chosen is not None and chosen.state is not LabelState.CONFIRMED)
        self.remove.setEnabled(chosen is not None)

    def _decide(self, applies: bool) -> None:
        if chosen := self._chosen_label():
            self._run.decide(self._topic.id, chosen.category.key, applies)

    def _add(self, key: str) -> None:
        self._run.decide(self._topic.id, key, True)

    def _show_word(self, item: QTreeWidgetItem | None) -> None:
        self.context.set_word(item.data(0, DATA) if item else -1)
