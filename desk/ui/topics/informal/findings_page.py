"""Where a label set's categories and the corpus's own topics agree and differ."""

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from desk.topics.informal.findings import TopicGroup
from desk.ui.topics.explore.browser import DATA, RIGHT
from desk.ui.topics.informal.open_run import OpenRun
from desk.ui.widgets import button, column, label, listing, row, tooltip

_LONG = 12  # a group with more topics starts folded


class FindingsPage(QWidget):
    def __init__(self, run: OpenRun) -> None:
        super().__init__()
        self._run = run
        self.summary = label("", wrap=True, tone="accent")
        self.tree = listing("Findings", ["Finding", "Label", "Share", "Stability"])
        self.tree.setRootIsDecorated(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in ((1, 170), (2, 64), (3, 112)):
            self.tree.setColumnWidth(place, width)
        advice = "Open a cluster (Enter, or a double click) to read it and confirm its labels."
        about = label(f"{run.results.label_set.about} {advice}".strip(), "muted", wrap=True)
        top = row(self.summary)
        top.setStretch(0, 1)
        if not run.results.stability:
            top.addWidget(button("Measure stability", lambda: run.compute("stability"), "primary"))
        self.setLayout(column(top, self.tree, about, spacing=6))
        self.tree.itemActivated.connect(self._open)
        self._fill()

    def _fill(self) -> None:
        findings = self._run.results.findings()
        self.summary.setText(findings.summary())
        bold = self.tree.font()
        bold.setBold(True)
        for heading, meaning, groups in findings.sections():
            section = QTreeWidgetItem(self.tree, [heading if groups else f"{heading}: none"])
            section.setFont(0, bold)
            section.setToolTip(0, tooltip(meaning))
            for group in groups:
                self._add_group(section, group)
            section.setExpanded(True)

    def _add_group(self, section: QTreeWidgetItem, group: TopicGroup) -> None:
        results = self._run.results
        parent = QTreeWidgetItem(section, [f"{group.name} · {group.remark}"])
        parent.setToolTip(0, tooltip(group.remark))
        parent.setFirstColumnSpanned(True)
        for each in group.topics:
            topic = each.topic
            title, share = f"{topic.id}. {results.title(topic, 7)}", f"{topic.share:.1%}"
            item = QTreeWidgetItem(parent, [title, each.status, share, results.steadiness(topic)])
            item.setTextAlignment(2, RIGHT)
            item.setData(0, DATA, topic.id)
        parent.setExpanded(len(group.topics) <= _LONG)

    def _open(self, item: QTreeWidgetItem) -> None:
        if topic_id := item.data(0, DATA):
            self._run.wanted.emit(topic_id, -1)
