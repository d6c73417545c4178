"""How near the drafts come to the newsroom's ledes, and where they differ."""

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from desk.drafting.style import kind_name
from desk.style.evaluation import evaluate
from desk.style.overlap import mean_overlap
from desk.ui.widgets import column, label, listing, row
from desk.ui.wording.wording import Wording

_MOST_DIFFERENCES = 15


class EvaluationPage(QWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self.summary = label("", wrap=True, tone="accent")
        self.kinds = listing(
            "Overlap by crime type",
            ["Crime type", "Ledes", "Of the draft’s", "Of the lede’s", "Shared"],
        )
        self.kinds.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for position, term in enumerate(("precision", "recall", "F1"), 2):
            self.kinds.headerItem().setToolTip(position, f"Word pairs in common (bigram {term})")
        self.differences = listing(
            "Commonest differences", ["The draft says", "People write", "Times"]
        )
        self.differences.setRootIsDecorated(True)
        self.differences.header().setStretchLastSection(False)
        for position in (0, 1):
            self.differences.header().setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
        tables = row(self.kinds, self.differences)
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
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
            f"{result.count:,} ledes; "
            f"{result.left_out:,} protected ones are left out. This measures the "
            "templates, not the "
            "students, and it flatters wording that was learned from these same ledes."
        )
        for kind, scores in result.by_kind.items():
            QTreeWidgetItem(
                self.kinds,
                [kind_name(kind), str(len(scores)), *(f"{v:.0%}" for v in mean_overlap(scores))],
            )
        for sort, counts in result.differences.items():
            group = QTreeWidgetItem(
                self.differences, [sort.capitalize(), "", f"{counts.total():,}"]
            )
            for (ours, theirs), count in counts.most_common(_MOST_DIFFERENCES):
                QTreeWidgetItem(group, [ours or "(nothing)", theirs or "(nothing)", str(count)])
        self.differences.expandAll()
