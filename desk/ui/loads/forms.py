"""An editor's corrections: a load's date and coverage, and which version of a report stands."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QWidget,
)

from desk.english.grammar import day_text
from desk.errors import DeskError
from desk.formats.text import counted
from desk.loads import telling
from desk.loads.load import Load
from desk.loads.versions import Dispute
from desk.newsroom.records import loads
from desk.newsroom.records.intake import Outcome
from desk.records.coverage import HATE, Coverage
from desk.records.places import division_names
from desk.ui.forms import DayField, Form
from desk.ui.session import Session
from desk.ui.widgets import choice, label, panel

_MOST_FILES_TOLD = 4
_DIVISION_WIDTH = 156
_CUTS = (("Date of the report", "reported"), ("Date of the crime", "occurred"))


class LoadForm(Form):
    def __init__(self, parent: QWidget, session: Session, load: Load) -> None:
        self._session, self._load, known = session, load, load.coverage
        first, last = known.period if known.spans else (load.first_day, load.last_day)
        self.as_of = DayField("Downloaded on", load.as_of)
        self.complete = QCheckBox("It holds every report for these dates, divisions and kinds")
        self.first = DayField("From", first or load.as_of)
        self.last = DayField("To", last or load.as_of)
        self.by = choice("Dated by", _CUTS)
        self.by.setCurrentIndex(self.by.findData(known.by if known.spans else "reported"))
        self.kinds = choice("Kinds", [("Every kind of crime", ""), ("Hate crimes only", HATE)])
        for kind in loads.kinds_of_crime():
            self.kinds.addItem(f"Only {kind.replace('_', ' ')}", kind)
        self.kinds.setCurrentIndex(max(self.kinds.findData(" ".join(known.kinds)), 0))
        self.divisions = _division_list({s.division for s in known.spans} or set(load.divisions))
        dated, details = QFormLayout(), QFormLayout()
        dated.addRow("Downloaded on", self.as_of)
        for field in (self.first, self.last, self.by, self.kinds, self.divisions):
            details.addRow(field.accessibleName(), field)
        details.setContentsMargins(0, 0, 0, 0)
        coverage = panel(details, "")
        self.complete.toggled.connect(coverage.setEnabled)
        self.complete.setChecked(bool(known.spans))
        coverage.setEnabled(bool(known.spans))
        self._as_shown = self._coverage()
        super().__init__(
            parent,
            f"Correct {telling.name_of(load)}",
            "The file with the latest date decides each report. An earlier report that a complete "
            "file lacks is withdrawn, so mark it complete only if it was not filtered further.",
            "Save",
            dated,
            *((self.complete, coverage) if load.layout in ("R", "O") else ()),
            on_accept=self._save,
        )
        self.setMinimumWidth(620)

    def _coverage(self) -> Coverage | None:
        """None if it is marked complete for no division."""
        if not self.complete.isChecked():
            return Coverage()
        items = map(self.divisions.item, range(self.divisions.count()))
        divisions = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        kinds, by = self.kinds.currentData().split(), self.by.currentData()
        first, last = self.first.day(), self.last.day()
        return Coverage.of(first, last, divisions, by, kinds) if divisions else None

    def _save(self) -> None:
        if not (coverage := self._coverage()):
            raise DeskError("Tick at least one division.")
        day, person = self.as_of.day(), self._session.person
        # Only what was changed is recorded, since the form shows less than an inference knows.
        outcome = self._session.run(
            self,
            "Correcting the load",
            lambda store, _: loads.correct_load(
                store,
                person,
                self._load.id,
                as_of=day if day != self._load.as_of else None,
                coverage=coverage if coverage != self._as_shown else None,
            ),
        )
        name = telling.name_of(self._load)
        self._session.announced.emit(f"Corrected {name}.{_withdrawals(outcome)}")


class DownloadDayForm(Form):
    """For the files that have just been opened."""

    def __init__(self, parent: QWidget, session: Session, opened: Sequence[Load]) -> None:
        self._session, self._ids = session, [load.id for load in opened]
        self.as_of = DayField("Downloaded on", max(load.as_of for load in opened))
        dated = QFormLayout()
        dated.addRow("Downloaded on", self.as_of)
        guesses = [f"{telling.name_of(e)} is as of {telling.as_of_in_words(e)}." for e in opened]
        super().__init__(
            parent,
            "When was the data downloaded?",
            " ".join(guesses[:_MOST_FILES_TOLD])
            + " Where two files differ about a report, the later one is believed.",
            "Save",
            dated,
            on_accept=self._save,
        )

    def _save(self) -> None:
        session, day = self._session, self.as_of.day()
        outcome = session.run(
            self,
            "Correcting the date",
            lambda store, _: loads.give_date(store, session.person, self._ids, day),
        )
        session.changed_elsewhere.emit()  # the queue reads again, and keeps its place
        session.ledes_changed.emit()
        session.announced.emit(f"The data is now as of {day_text(day)}.{_withdrawals(outcome)}")


class SettleForm(Form):
    def __init__(self, parent: QWidget, session: Session, dispute: Dispute) -> None:
        self.options, fields = list[QRadioButton](), list[QWidget]()
        for rival in dispute.rivals:
            dated = f", as of {telling.as_of_in_words(rival.loads[0])}" if rival.loads else ""
            self.options.append(
                QRadioButton(f"{telling.origin_of(rival)}{dated}".replace("&", "&&"))
            )
            says = label(f"It gives {telling.differences(rival, dispute)}.", "muted", wrap=True)
            says.setIndent(22)  # under its option's words
            fields += [self.options[-1], says]
        self.options[0].setChecked(True)

        def settle() -> None:
            chosen = [option.isChecked() for option in self.options].index(True)
            session.act(loads.settle, dispute, dispute.rivals[chosen].hash)

        super().__init__(
            parent,
            f"Which version of report {dispute.report_id} is the LAPD's latest?",
            "If you are not sure, download the file again. Protection that either version called "
            "for stays, whichever you choose.",
            "Use this version",
            *fields,
            on_accept=settle,
        )


def _withdrawals(outcome: Outcome) -> str:
    withdrawn = counted(len(outcome.withdrawn), "report is", "reports are")
    return f" {withdrawn} now withdrawn." if outcome.withdrawn else ""


def _division_list(ticked: set[str]) -> QListWidget:
    view = QListWidget()
    view.setAccessibleName("Divisions")
    view.setFixedHeight(190)
    view.setWrapping(True)
    for name in sorted(division_names()):
        state = Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked
        item = QListWidgetItem(name, view)
        item.setCheckState(state)
        item.setSizeHint(QSize(_DIVISION_WIDTH, 24))
    return view
