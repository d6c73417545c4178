"""The very reports that a figure counts."""

from PySide6.QtWidgets import QDialog, QTreeWidgetItem, QWidget

from desk.counts.archive import CountedReport
from desk.counts.crimes import crimes
from desk.counts.figures import Question
from desk.counts.known import ArchiveFigures, described
from desk.english.grammar import day_text
from desk.errors import Progress
from desk.formats.text import capitalized, counted
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.counting.tally import refresh_tally
from desk.newsroom.store import Store
from desk.ui.session import Session
from desk.ui.widgets import button, column, label, listing, row

_MOST_LISTED = 2000
_COLUMNS = ["Report", "Day", "Crime", "Neighborhood", "Division", "Block"]


def show_reports(parent: QWidget, session: Session, question: Question) -> None:
    """They are found on a thread, since the first count after a load tallies its reports."""

    def find(store: Store, progress: Progress) -> tuple[list[CountedReport], int]:
        refresh_tally(store, progress)
        counted = ArchiveFigures(archive_of(store))
        return counted.reports(question, _MOST_LISTED), counted.figure(question).value

    reports, total = session.run(parent, "Finding the reports", find)
    dialog = ReportsDialog(parent, session, question, reports, total)
    dialog.exec()
    dialog.deleteLater()


class ReportsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        question: Question,
        reports: list[CountedReport],
        total: int,
    ) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle("The reports behind this figure")
        self.list = listing("Reports", _COLUMNS)
        kinds = {key: crime.one for key, crime in crimes().items() if crime.is_kind}
        for each in reports:
            crime = capitalized(", ".join(kinds[tag] for tag in each.tags.split() if tag in kinds))
            where = [each.neighborhood, each.division, each.block]
            QTreeWidgetItem(self.list, [each.id, day_text(each.occurred), crime, *where])
        for number in range(len(_COLUMNS) - 1):
            self.list.resizeColumnToContents(number)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.list.itemActivated.connect(lambda: self._open())
        self.confirm = button("Open the report", self._open, "primary")
        self.confirm.setEnabled(bool(reports))
        more = f" The first {len(reports):,} are listed." * (total > len(reports))
        self.caption = label(
            f"{counted(total, 'report')}.{more} This list is not for publication.", "muted"
        )
        title = label(capitalized(described(question)), "heading", wrap=True)
        bar = row(self.caption, None, button("Close", self.reject), self.confirm)
        self.setLayout(column(title, self.list, bar, margin=14))
        self.resize(860, 480)

    def _open(self) -> None:
        if item := self.list.currentItem():
            self.accept()
            self._session.piece_wanted.emit(item.text(0))
