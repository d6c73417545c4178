"""Dialogs about one report or several: reported facts, incidents, assignments."""

from datetime import date

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCheckBox, QComboBox, QDateEdit, QFormLayout, QStackedWidget, QWidget

from desk.drafting.slots import ACT_CLUSTERS
from desk.newsroom import queue, reporting, triage
from desk.newsroom.events import Confirmed
from desk.newsroom.ledes import Lede
from desk.records.report import Report
from desk.ui.forms import Form, line_field
from desk.ui.session import Session
from desk.ui.widgets import choice, set_options

_FACT_NAMES = {
    "age": "The victim's age",
    "sex": "The victim's sex",
    "descent": "The victim's descent",
    "place": "The name of the place",
    "weapon": "The weapon",
    "code": "A bias or an act",
    "detail": "Another detail, in the lede's words",
}


class FactForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, report_id: str, kind: str, value: str
    ) -> None:
        self._book = session.style.codebook
        self.kind = choice("Kind of fact", [(name, each) for each, name in _FACT_NAMES.items()])
        self.typed, self.listed = line_field("The fact", value), choice("The fact")
        self._value = QStackedWidget()
        for each in (self.typed, self.listed):
            self._value.addWidget(each)
        self._value.setFixedHeight(self.typed.sizeHint().height() + 4)
        self.who = line_field("Who confirmed it", hint="A name and a title")
        self.when = QDateEdit(QDate.currentDate())
        self.when.setAccessibleName("When it was confirmed")
        self.when.setDisplayFormat("MMM d, yyyy")
        self.when.setMaximumDate(QDate.currentDate())
        fields = QFormLayout()
        for name, field in (
            ("Kind", self.kind),
            ("Fact", self._value),
            ("Confirmed by", self.who),
            ("On", self.when),
        ):
            fields.addRow(name, field)
        super().__init__(
            parent,
            "Record a reported fact",
            "For something you confirmed that the report lacks. The draft and the check "
            "then use it.",
            "Record",
            fields,
            on_accept=lambda: self._record(session, report_id),
        )
        self.kind.currentIndexChanged.connect(lambda: self._offer())
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self._offer()
        self.listed.setCurrentIndex(max(self.listed.findData(value), 0))

    def _offer(self) -> None:
        kind = self.kind.currentData()
        table = reporting.CODE_TABLES.get(kind)
        clusters = ("bias", "language", "relationship", *ACT_CLUSTERS)
        entries = self._book.tables[table].values() if table else ()
        options = sorted(
            (e.label, e.code)
            for e in entries
            if e.phrase and (table != "mo" or e.cluster in clusters)
        )
        set_options(self.listed, [("Female", "F"), ("Male", "M")] if kind == "sex" else options)
        self._value.setCurrentWidget(self.listed if self.listed.count() else self.typed)

    def _record(self, session: Session, report_id: str) -> None:
        value = self.listed.currentData() if self.listed.count() else self.typed.text()
        day = date.fromisoformat(self.when.date().toString("yyyy-MM-dd"))
        confirmed = [Confirmed(self.kind.currentData(), value)]
        session.act(reporting.record_call, report_id, self.who.text(), day, confirmed, self._book)


class IncidentForm(Form):
    def __init__(self, parent: QWidget, session: Session, lede: Lede) -> None:
        self.boxes: dict[str, QCheckBox] = {}
        for report in lede.dossier.incident:
            # A lone "&" would become a keyboard shortcut.
            self.boxes[report.id] = QCheckBox(_summary(report, session).replace("&", "&&"))
            self.boxes[report.id].setChecked(
                report in lede.dossier.joined or not lede.dossier.joined
            )
        super().__init__(
            parent,
            "Confirm one incident",
            "These reports share this one's date, time and address. Tick those that you have "
            "confirmed are the same incident, and this lede will speak for them too.",
            "Confirm",
            *self.boxes.values(),
            on_accept=lambda: session.act(
                triage.join_reports,
                lede.id,
                [n for n, box in self.boxes.items() if box.isChecked()],
            ),
        )


def _summary(report: Report, session: Session) -> str:
    victims = [f"{v.age or 'age unknown'} {v.sex}".strip() for v in report.victims]
    return " · ".join(
        [report.id, session.style.codebook.crime(report.offenses[0]).label, *victims[:3]]
    )


class AssignForm(Form):
    def __init__(self, parent: QWidget, session: Session, report_ids: list[str]) -> None:
        self.name = QComboBox()
        self.name.setAccessibleName("Assign to")
        self.name.setEditable(True)
        self.name.addItems(sorted({*queue.people(session.store), session.person.name}))
        self.name.setCurrentText(session.person.name)

        def assign() -> None:
            name = self.name.currentText()
            session.run(
                parent,
                "Assigning",
                lambda store, _: triage.assign(store, session.person, report_ids, name),
            )
            session.ledes_changed.emit()

        advice = "Choose or type a name. Leave it empty to take the assignment off."
        super().__init__(parent, "Assign", advice, "Assign", self.name, on_accept=assign)
