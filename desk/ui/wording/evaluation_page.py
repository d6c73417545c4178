"""How near the drafts come to the newsroom's ledes, and where they differ."""

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from desk.drafting.style import kind_name
from desk.formats.text import counted
from desk.style.evaluation import evaluate
from desk.style.overlap import mean_overlap
from desk.ui.widgets import column, label, listing, row
from desk.ui.wording.wording import Wording

_MOST_DIFFERENCES = 15
_SHARES = "{:.0%} of the drafts’ word pairs, and {:.0%} of the ledes’ (bigram F1 {:.2f})"


class EvaluationPage(QWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self.summary = label("", wrap=True, tone="accent")
        self.kinds = listing("Overlap by crime type", ["Crime type", "Ledes", "Shared"])
        self.kinds.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.differences = listing(
            "Commonest differences", ["The draft says", "People write", "Times"]
        )
        self.differences.setRootIsDecorated(True)
        self.differences.header().setStretchLastSection(False)
        for position in (0, 1):
            self.differences.header().setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
        tables = row(self.kinds, self.differences)
        tables.setStretch(0, 1)
        tables.setStretch(1, 2)
        self.setLayout(column(self.summary, tables))

    def refresh(self) -> None:
        wording = self._wording
        result = wording.session.run(
            self,
            "Scoring the drafts",
            lambda _, progress: evaluate(wording.ledes, wording.style, progress),
        )
        self.kinds.clear()
        self.differences.clear()
        if not result.count:
            self.summary.setText(
                "There is nothing to score yet. Choose File > Bring In Students' Ledes."
            )
            return
        self.summary.setText(
            f"Drafts share {result.mean.f1:.0%} of their word pairs with "
            f"{counted(result.count, 'lede')}, leaving out {result.left_out:,} protected. This "
            "measures the templates, not the students, and it flatters wording that was learned "
            "from these same ledes."
        )
        for kind, scores in result.by_kind.items():
            mean = mean_overlap(scores)
            line = QTreeWidgetItem(
                self.kinds, [kind_name(kind), str(len(scores)), f"{mean.f1:.0%}"]
            )
            line.setToolTip(2, _SHARES.format(*mean))
        for sort, counts in result.differences.items():
            group = QTreeWidgetItem(
                self.differences, [sort.capitalize(), "", f"{counts.total():,}"]
            )
            for (ours, theirs), count in counts.most_common(_MOST_DIFFERENCES):
                QTreeWidgetItem(group, [ours or "(nothing)", theirs or "(nothing)", str(count)])
        self.differences.expandAll()
