"""Learning from the newsroom's ledes: suggestions to accept, change or drop."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget

from desk.drafting.style import SHIPPED_STYLES, Style
from desk.errors import Progress
from desk.newsroom import learning, styles
from desk.newsroom.store import Store
from desk.style.changes import StyleChanges, restyled
from desk.style.learn import fit
from desk.style.learn.corrections import suggest_corrections
from desk.style.learn.evidence import Suggestion
from desk.style.parts import Code, Part, StockWord, TaughtWord, Template
from desk.ui.widgets import button, column, empty_state, label, panel, row
from desk.ui.wording.source_editor import SourceEditor
from desk.ui.wording.templates_page import template_title
from desk.ui.wording.wording import Wording


def part_title(part: Part, style: Style) -> str:
    match part:
        case Code(table, code):
            return f"Code {code}: {style.codebook.entry(table, code).label}"
        case Template(name):
            return f"Template: {template_title(name)}"
        case StockWord(name):
            return f"Stock word: {name}"
        case TaughtWord(word):
            return f"Taught word: {word}"


class LearnPage(QStackedWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self._start = StyleChanges(wording.style.base)
        self._suggestions: list[Suggestion] = []
        self.learn = button("Learn from our ledes", self.run, "primary")
        self.learn.setEnabled(bool(wording.ledes))
        advice = (
            f"Ledes in this store that people wrote: {len(wording.ledes):,}. Lede Desk "
            "finds the words "
            "that they share and suggests them as wording. It skips protected reports, and never "
            "learns a name, or a claim that the reports do not bear out."
        )
        if not wording.ledes:
            advice = (
                "First choose File > Bring In Students' Ledes, and open your old card sheets "
                "or write-ups."
            )
        self.addWidget(empty_state("Teach it your newsroom's voice", advice, self.learn))
        self.summary, self.evidence = label("", wrap=True, tone="accent"), label("", wrap=True)
        self.list = QListWidget()
        self.list.setAccessibleName("Suggestions; untick one to drop it")
        self.list.setFixedWidth(340)
        self.now, self.suggested = SourceEditor("Now"), SourceEditor("Suggested")
        self.now.setReadOnly(True)
        self.suggested.setPlaceholderText("Nothing: this is left out of drafts.")
        self.accept = button("Review and accept the ticked…", self._accept, "primary")
        detail = column(
            self.evidence,
            label("Suggested (you can change it)", "heading"),
            self.suggested,
            label("Now", "heading"),
            self.now,
        )
        self.addWidget(
            panel(column(self.summary, row(self.list, detail), row(None, self.accept)), "")
        )
        self.list.currentRowChanged.connect(self._open)
        self.suggested.textChanged.connect(self._changed)
        wording.saved.connect(lambda: self.setCurrentIndex(0))

    def run(self) -> None:
        wording = self._wording

        def work(store: Store, progress: Progress) -> tuple[fit.Learned, list[Suggestion]]:
            bases = dict.fromkeys((wording.style.base, *SHIPPED_STYLES))
            learned = fit.learn(
                wording.ledes, [styles.style_changes(store, base) for base in bases], progress
            )
            approved = learning.people_ledes(store, approved=True)
            return learned, suggest_corrections(approved, restyled(learned.start))

        learned, corrections = wording.session.run(self, "Learning from your ledes", work)
        taken = {each.part for each in learned.suggestions}
        self._start, self._before = learned.start, restyled(learned.start)
        self._suggestions = [
            *learned.suggestions,
            *(c for c in corrections if c.part not in taken),
        ]
        self.summary.setText(
            f"Read {learned.used:,} ledes and skipped {learned.skipped:,}. Drafts in the "
            f"{SHIPPED_STYLES[learned.start.base]} style share {learned.before:.0%} of their word "
            f"pairs with them. After learning, expect {learned.cross_validated:.0%} on new ledes, "
            "and a little more on these. "
            + (
                "Untick any suggestion to drop it."
                if self._suggestions
                else "There is nothing to suggest."
            )
        )
        self.list.clear()
        for each in self._suggestions:
            item = QListWidgetItem(part_title(each.part, self._before), self.list)
            item.setCheckState(Qt.CheckState.Checked)
        self.list.setCurrentRow(0)
        self.accept.setEnabled(bool(self._suggestions))
        self.setCurrentIndex(1)

    def _open(self, position: int) -> None:
        if position >= 0:
            suggestion = self._suggestions[position]
            self.evidence.setText("\n".join(suggestion.evidence.values()))
            self.now.setPlainText(fit.current_text(suggestion.part, self._before))
            self.suggested.setPlainText(suggestion.text)
            self.suggested.mark_lines_not_in(self.now.toPlainText())
            self.now.mark_lines_not_in(suggestion.text)

    def _changed(self) -> None:
        if (position := self.list.currentRow()) >= 0:
            self._suggestions[position] = self._suggestions[position]._replace(
                text=self.suggested.toPlainText()
            )

    def _accept(self) -> None:
        ticked = [
            s
            for n, s in enumerate(self._suggestions)
            if self.list.item(n).checkState() == Qt.CheckState.Checked
        ]
        self._wording.propose(fit.edits_of(self._start, ticked), "Learned", self._start.base)
