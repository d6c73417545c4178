"""Learning from the newsroom's ledes: suggestions to accept, change or drop."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget

from desk.drafting.style import SHIPPED_STYLES
from desk.errors import Progress
from desk.formats.text import counted
from desk.newsroom.store import Store
from desk.newsroom.work import learning, styles
from desk.style.changes import StyleChanges, restyled
from desk.style.learn.corrections import suggest_corrections
from desk.style.learn.fit import Learned, learn
from desk.style.learn.suggestions import (
    Reword,
    Suggestion,
    applied,
    edits_of,
    in_other_words,
    words_of,
)
from desk.style.samples import before_and_after
from desk.ui.forms import Form, line_field
from desk.ui.widgets import button, column, empty_state, label, panel, row
from desk.ui.wording.before_and_after import BeforeAndAfter
from desk.ui.wording.wording import Wording


class LearnPage(QStackedWidget):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording
        self._start = StyleChanges(wording.style.base)
        self._suggestions: list[Suggestion] = []
        self.learn = button("Learn from our ledes", self.run, "primary")
        self.learn.setEnabled(bool(wording.ledes))
        advice = (
            f"People have written {counted(len(wording.ledes), 'lede')} here. Lede Desk finds the "
            "words that they share and suggests them as wording. It skips protected reports, and "
            "never learns a name or a fact."
        )
        if not wording.ledes:
            advice = (
                "First choose File > Bring In Students' Ledes, and open your old card sheets "
                "or write-ups."
            )
        self.addWidget(empty_state("Teach it your newsroom's voice", advice, self.learn))
        self.summary, self.evidence = label("", wrap=True, tone="accent"), label("", wrap=True)
        self.doubt = label("", wrap=True, tone="warn")
        self.list = QListWidget()
        self.list.setAccessibleName("Suggestions; only the ticked ones are accepted")
        self.list.setFixedWidth(430)
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.drafts = BeforeAndAfter()
        self.alter = button("Change the words…", self._alter)
        self.accept = button("Review and accept the ticked…", self._accept, "primary")
        detail = column(self.evidence, self.doubt, self.drafts)
        detail.setStretch(2, 1)
        footer = row(None, self.alter, self.accept)
        self.addWidget(panel(column(self.summary, row(self.list, detail), footer), ""))
        self.list.currentRowChanged.connect(self._open)
        self.list.itemChanged.connect(lambda: self.accept.setEnabled(bool(self._ticked())))
        wording.saved.connect(lambda: self.setCurrentIndex(0))

    def run(self) -> None:
        wording = self._wording

        def work(store: Store, progress: Progress) -> tuple[Learned, list[Suggestion]]:
            bases = dict.fromkeys((wording.style.base, *SHIPPED_STYLES))
            learned = learn(
                wording.ledes, [styles.style_changes(store, base) for base in bases], progress
            )
            approved = learning.people_ledes(store, approved=True)
            return learned, suggest_corrections(approved, restyled(learned.start))

        learned, corrections = wording.session.run(self, "Learning from your ledes", work)
        taken = [s.change.part for s in learned.suggestions if isinstance(s.change, Reword)]
        self._start = learned.start
        self._suggestions = [
            *learned.suggestions,
            *(
                s
                for s in corrections
                if isinstance(s.change, Reword) and s.change.part not in taken
            ),
        ]
        self.summary.setText(
            f"Read {learned.used:,} ledes and skipped {learned.skipped:,}. Drafts in the "
            f"{SHIPPED_STYLES[learned.start.base]} style share {learned.before.f1:.0%} of their "
            f"word pairs with them. After learning, expect {learned.cross_validated.f1:.0%} on "
            "new ledes, and a little more on these. "
            + (
                "Untick any suggestion to drop it."
                if self._suggestions
                else "Nothing is suggested."
            )
        )
        self.list.clear()
        for each in self._suggestions:
            item = QListWidgetItem(each.title)
            item.setCheckState(Qt.CheckState.Checked if each.ticked else Qt.CheckState.Unchecked)
            self.list.addItem(item)
        for widget in (self.evidence, self.doubt, self.drafts, self.alter):
            widget.setVisible(bool(self._suggestions))
        self.list.setCurrentRow(0)
        self.accept.setEnabled(bool(self._ticked()))
        self.setCurrentIndex(1)

    def _open(self, position: int) -> None:
        if position >= 0:
            suggestion = self._suggestions[position]
            self.evidence.setText(f"{suggestion.title}. {suggestion.evidence}")
            self.doubt.setText(f"Left unticked: {suggestion.doubt}")
            self.doubt.setVisible(not suggestion.ticked)
            self.drafts.show_drafts((suggestion.before, suggestion.after))
            self.alter.setEnabled(bool(words_of(suggestion)))

    def _alter(self) -> None:
        position = self.list.currentRow()
        words = line_field("The words")
        words.setText(words_of(self._suggestions[position]))

        def keep() -> None:
            altered = in_other_words(self._suggestions[position], words.text())
            old, new = restyled(self._start), restyled(applied(self._start, [altered]))
            reports = [dossier for dossier, _ in self._wording.ledes]
            before, after = before_and_after(old, new, reports) or ("", "")
            self._suggestions[position] = replace(altered, before=before, after=after)
            self._open(position)

        advice = "The report fills in what is in [brackets]."
        form = Form(self, "Change the words", advice, "Use these words", words, on_accept=keep)
        form.setMinimumWidth(640)
        form.ask()

    def _ticked(self) -> list[Suggestion]:
        states = (self.list.item(n).checkState() for n in range(self.list.count()))
        pairs = zip(self._suggestions, states, strict=False)
        return [each for each, state in pairs if state == Qt.CheckState.Checked]

    def _accept(self) -> None:
        self._wording.propose(edits_of(self._start, self._ticked()), "Learned", self._start.base)
