"""Bringing in students' ledes: the sure matches are shown, and a person settles the rest."""

from functools import partial

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from desk.cards.matching import Match
from desk.cards.written import WrittenLede
from desk.drafting.draft import draft_lede
from desk.formats.text import counted
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.work.imported_cards import add_ledes
from desk.records.report import Report
from desk.ui.forms import Form, text_field
from desk.ui.notes import Note, NoteList
from desk.ui.session import Session
from desk.ui.widgets import label, listing, row


class WrittenForm(Form):
    def __init__(self, parent: QWidget, session: Session, matches: list[Match]) -> None:
        self._session = session
        self.matches = sorted(matches, key=lambda match: match.report is not None)
        self.added = 0
        self.cards = listing("Ledes", ["Card", "Report", "Lede"])
        self.card = text_field("The card", read_only=True)
        self.candidates = NoteList(
            "Possible reports",
            "No loaded report is near this card. Open its LAPD file, and bring the ledes in again.",
        )
        self.tally = label(tone="accent", wrap=True)
        super().__init__(
            parent,
            "Bring in students' ledes",
            "",
            "Add the matched ledes",
            self.tally,
            self.cards,
            row(self.card, self.candidates),
            on_accept=self._add,
        )
        self.resize(980, 620)
        for match in self.matches:
            QTreeWidgetItem(
                self.cards, [str(match.written.card or ""), _report_of(match), match.written.lede]
            )
        self.cards.setColumnWidth(0, 60)
        self.cards.setColumnWidth(1, 130)
        self.cards.currentItemChanged.connect(lambda: self._show_card())
        self.cards.setCurrentIndex(self.cards.model().index(0, 0))

    def _match(self) -> Match:
        return self.matches[self.cards.currentIndex().row()]

    def _show_card(self) -> None:
        match = self._match()
        unsure = [each for each in self.matches if each.report is None]
        choices = sum(bool(each.candidates) for each in unsure)
        matched, far = len(self.matches) - len(unsure), len(unsure) - choices
        self.tally.setText(
            f"Found the report for {matched:,} of {counted(len(self.matches), 'lede')}."
            + f" For {choices:,}, choose a report or leave the lede out." * bool(choices)
            + f" {counted(far, 'fits', 'fit')} no report that is loaded." * bool(far)
        )
        fields = [
            f"{name.capitalize()}: {value}"
            for name, value in match.written.fields.items()
            if name and value
        ]
        self.card.setPlainText("\n".join([*fields, "", match.written.lede]))
        notes = []
        for each in match.candidates:
            chosen = each.report is match.report
            text = f"{self._describe(each.report)}\n{each.reasons.capitalize()}"
            pick = None if chosen else each.report
            notes.append(
                Note(
                    "Chosen" if chosen else "Possible",
                    "good" if chosen else "",
                    text,
                    "Leave it out" if chosen else "This is the report",
                    partial(self._choose, pick),
                )
            )
        self.candidates.show_notes(notes)

    def _describe(self, report: Report) -> str:
        lede = load_lede(self._session.store, report.id)
        draft = draft_lede(lede.dossier, self._session.style)
        taken = " (already has a lede)" if lede.text().strip() else ""
        return (
            f"{report.id}{taken}: {draft.card.datetime}, {draft.card.location}\n"
            f"{draft.text or draft.card.crime}"
        )

    def _choose(self, report: Report | None) -> None:
        self._match().report = report
        if item := self.cards.currentItem():
            item.setText(1, _report_of(self._match()))
        self._show_card()

    def _add(self) -> None:
        session = self._session
        pairs: list[tuple[str, WrittenLede]] = [
            (m.report.id, m.written) for m in self.matches if m.report
        ]
        self.added = session.run(
            self,
            "Adding ledes",
            lambda store, progress: add_ledes(store, session.person, pairs, progress),
        )
        session.ledes_changed.emit()


def _report_of(match: Match) -> str:
    return match.report.id if match.report else "No sure match"
