"""Dialogs about one report or several: follow-ups, incidents, assignments."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desk.newsroom.finding import queue
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.work import triage, writing
from desk.records.report import Report
from desk.ui.forms import DayField, Form
from desk.ui.session import Session

_SEXES = {"F": "Female", "M": "Male"}


class FollowUpForm(Form):
    def __init__(self, parent: QWidget, session: Session, report_id: str) -> None:
        self.when, self.started = DayField("The day of the news"), ""

        def start() -> None:
            self.started = session.act(writing.start_follow_up, report_id, self.when.day())

        advice = (
            "A follow-up tells later news on this report, such as an arrest. It is reviewed and "
            "published on its own, and the first lede stays as it is. When did the news come?"
        )
        super().__init__(parent, "Write a follow-up", advice, "Start", self.when, on_accept=start)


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
    victims = [f"{_SEXES.get(v.sex, 'Victim')}, {v.age or 'age unknown'}" for v in report.victims]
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
        if typed := self.name.lineEdit():
            typed.selectAll()  # so that typing replaces the name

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
