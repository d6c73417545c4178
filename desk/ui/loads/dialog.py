"""What is loaded, where the gaps are, and the versions that wait for an editor."""

from PySide6.QtWidgets import QDialog, QHeaderView, QPushButton, QTreeWidgetItem, QWidget

from desk.english.grammar import day_text
from desk.loads import telling
from desk.loads.load import LAYOUT_NAMES, Load
from desk.loads.versions import Dispute
from desk.newsroom.records import loads
from desk.ui.loads.forms import LoadForm, SettleForm
from desk.ui.session import Session
from desk.ui.widgets import button, column, label, listing, panel, row

_MOST_GAPS_TOLD = 4
_ABOUT = "Each LAPD file that has been opened. Where two differ, the one of the later date stands."


class LoadsDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Loads")
        self.resize(1000, 560)
        self._session = session
        self._loads: list[Load] = []
        self._disputes: list[Dispute] = []
        self.loads = listing("Loads", ["File", "Holds", "Rows", "Filed", "Divisions", "As of"])
        self.loads.currentItemChanged.connect(self._show_chosen)
        self.loads.itemActivated.connect(lambda: self.correct.click())
        self.chosen, self.gaps = label(wrap=True), label(wrap=True)
        self.correct: QPushButton = button("Correct date or coverage…", self._correct)
        self.disputes = listing("Reports to settle", ["Report", "Stands for now", "Other version"])
        self.disputes.setMaximumHeight(110)
        self.disputes.itemActivated.connect(lambda: self.settle.click())
        self.settle: QPushButton = button("Settle…", self._settle)
        advice = "The dates do not show which version of these reports is the LAPD's latest."
        heading = row(label("To settle", "heading"), label(advice, "muted"), None, self.settle)
        self._to_settle = panel(column(heading, self.disputes), "")
        only_editors = "" if session.person.is_editor else "Only an editor can correct these."
        layout = column(
            label("Loads", "title"),
            label(_ABOUT, "muted", wrap=True),
            self.loads,
            self.chosen,
            row(self.correct, None),
            label("Gaps", "heading"),
            self.gaps,
            self._to_settle,
            row(label(only_editors, "muted"), None, button("Close", self.accept, "primary")),
            spacing=10,
            margin=20,
        )
        layout.setStretchFactor(self.loads, 1)
        self.setLayout(layout)
        self._fill()

    def _fill(self) -> None:
        store, at = self._session.store, self.loads.currentIndex().row()
        self._loads, self._disputes = loads.listed_loads(store), loads.disputes(store)
        for view, lines, current in (
            (self.loads, list(map(_load_line, self._loads)), max(at, 0)),
            (self.disputes, list(map(_dispute_line, self._disputes)), 0),
        ):
            view.clear()
            view.addTopLevelItems([QTreeWidgetItem(line) for line in lines])
            view.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            view.setCurrentIndex(view.model().index(current, 0))
        self._to_settle.setVisible(bool(self._disputes))
        self.settle.setEnabled(self._session.person.is_editor)
        self.gaps.setText(_gaps_in_words(self._session))
        self._show_chosen()

    def _load(self) -> Load | None:
        at = self.loads.currentIndex().row()
        return self._loads[at] if 0 <= at < len(self._loads) else None

    def _show_chosen(self) -> None:
        load = self._load()
        nothing = "Nothing is loaded yet. Open this week's LAPD files."
        self.chosen.setText(telling.about_load(load) if load else nothing)
        self.correct.setEnabled(bool(load) and self._session.person.is_editor)

    def _correct(self) -> None:
        if (load := self._load()) and LoadForm(self, self._session, load).ask():
            self._changed()

    def _settle(self) -> None:
        dispute = self._disputes[self.disputes.currentIndex().row()]
        if SettleForm(self, self._session, dispute).ask():
            self._changed()

    def _changed(self) -> None:
        self._session.changed_elsewhere.emit()  # the queue reads again, and keeps its place
        self._session.ledes_changed.emit()
        self._fill()


def _load_line(load: Load) -> list[str]:
    days = [day_text(day) for day in (load.first_day, load.last_day) if day]
    several = len(load.divisions) > 2
    return [
        telling.name_of(load),
        LAYOUT_NAMES[load.layout] if load.held else "From a hand-off",
        f"{load.rows:,}",
        " to ".join(dict.fromkeys(days)),
        f"{len(load.divisions)} divisions" if several else ", ".join(load.divisions),
        day_text(load.as_of) + (" (inferred)" if load.inferred else ""),
    ]


def _dispute_line(dispute: Dispute) -> list[str]:
    first, *others = (telling.differences(rival, dispute) for rival in dispute.rivals)
    return [dispute.report_id, first, "; ".join(others)]


def _gaps_in_words(session: Session) -> str:
    if all(each.coverage.kinds for each in loads.holdings(session.store)):
        return "No load is known to hold every kind of report, so most counts cannot be given yet."
    gaps = loads.gaps_in(session.store)
    lines = [f"Reports may be missing {gap}." for gap in gaps[-_MOST_GAPS_TOLD:]]
    if len(gaps) > _MOST_GAPS_TOLD:
        lines.insert(0, f"The latest {_MOST_GAPS_TOLD} of {len(gaps):,} gaps:")
    return "\n".join(lines) or "There are none between the first and the last day that is covered."
