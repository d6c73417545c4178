"""The queue: every report that the filters leave, as a list or as a table."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from threading import Thread

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QHeaderView, QPlainTextEdit, QTableView, QWidget

from desk.drafting.style import Style
from desk.english.lexicon import shipped_lexicon
from desk.errors import DeskError, Progress
from desk.formats.text import counted
from desk.newsroom.finding import queue, search_words
from desk.newsroom.finding.queue import Filters
from desk.newsroom.store import Store
from desk.style.changes import crime_types
from desk.ui import forms
from desk.ui.ledes.filter_bar import FilterBar
from desk.ui.ledes.queue_list import COLUMNS, ListRow, PieceList
from desk.ui.lookup import Lookup
from desk.ui.messages import tell
from desk.ui.session import Session
from desk.ui.widgets import button, column, label, quiet_choice, row

_PAGE = 100
_WARM_UP_MS = 300
_PAGES_BEFORE_THE_REST = 4  # few people scroll so far, and sorting millions takes seconds
_SORTED_BY = {
    "Headline": queue.TOP_NEWS,
    "Crime": "By crime",
    "Neighborhood": "By neighborhood",
    "Date": "Newest first",
    "What stands out": queue.TOP_NEWS,
    "Status": "By status",
    "Writer": "By writer",
}
_WIDTHS = (350, 170, 140, 115, 270, 90, 100)


def _warm_up(style: Style) -> None:
    """What scrolling the list and a first search would otherwise wait for."""
    with suppress(DeskError):  # a broken template is reported where it is used
        for kind in crime_types():
            style.template_for(kind)
    search_words.prepare()


class QueueView(QWidget):
    listed = Signal()  # other filters have given other rows
    counted = Signal()  # `total` has changed

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._lookup = session, Lookup(session)
        self._counting, self._listing_rest = Lookup(session), Lookup(session)
        self._listed = Filters()  # those of the rows on screen
        self._keys: Sequence[int] = ()
        self._paged, self._is_whole = 0, True  # of millions, only the first keys are read
        self.total = 0
        self.bar = FilterBar(session, queue.recall_filters(session.store, session.person.name))
        self.list = PieceList(session, "Reports")
        self.model = self.list.pieces
        self.table = self._make_table()
        self.count, self.reading = label("", "muted"), label("", "muted", wrap=True)
        self.sort = quiet_choice("Sort by", [(name, name) for name in queue.SORTS])
        self._save = button("Save as CSV…", self.save_sheet, "quiet")
        for each in (self.count, self.reading):
            each.setIndent(8)
        heading = row(self.count, None, self._save, self.sort, spacing=2)
        self.setLayout(column(heading, self.reading, self.list, self.table, spacing=2))
        self.show_table(False)
        self.bar.changed.connect(self._filters_changed)
        self.bar.search.returnPressed.connect(self._go_to_matches)
        warming = Thread(target=_warm_up, args=(session.style,), daemon=True)
        QTimer.singleShot(_WARM_UP_MS, self, lambda: warming.start())
        self.sort.activated.connect(
            lambda: self.bar.change(sort=self.sort.currentData(), reverse=False)
        )

    @property
    def filters(self) -> Filters:
        return self.bar.filters

    @property
    def pending(self) -> bool:
        return self._lookup.pending

    @property
    def all_selected(self) -> bool:
        """Select All means every match, and not only the pages that have been read."""
        return len(self.list.selected_ids()) == len(self.model.rows) > 1

    def selected_ids(self) -> list[str]:
        if not self.all_selected or (self._is_whole and not self.model.next_page):
            return self.list.selected_ids()
        first, is_whole, filters = self._keys, self._is_whole, self._listed

        def every_id(store: Store, _: Progress) -> list[str]:
            return queue.ids_at(store, first if is_whole else queue.all_keys(store, filters, first))

        return self._session.run(self, "Selecting", every_id)

    def view(self) -> QWidget:
        return self.list if self.table.isHidden() else self.table

    def show_table(self, shown: bool) -> None:
        self.list.setVisible(not shown)
        for each in (self.table, self._save):
            each.setVisible(shown)
        self.table.scrollTo(self.list.currentIndex())

    def reverse(self) -> None:
        self.bar.change(reverse=not self.filters.reverse)

    def list_again(self) -> None:
        """With the same filters. Whatever is on screen stays, for whoever is typing."""
        self._look(moves=False)

    def save_sheet(self) -> None:
        from desk.newsroom.finding.queue_sheet import save_sheet  # deferred, to start quickly

        filters, style = self.filters, self._session.style
        if path := forms.pick_target(self, "Save the list", f"reports-{date.today()}.csv"):
            saved = self._session.run(
                self,
                "Saving the list",
                lambda store, progress: save_sheet(store, filters, style, path, progress),
            )
            if saved.left_out:
                tell(self, str(saved))
            else:
                self._session.announced.emit(str(saved))

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName("Reports, as a table")
        table.setProperty("role", "bare")
        table.setModel(self.model)
        table.setSelectionModel(self.list.selectionModel())
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setAlternatingRowColors(True)
        table.verticalHeader().hide()
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        for number, width in enumerate(_WIDTHS):
            header.resizeSection(number, width)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.sectionClicked.connect(self._sort_by_column)
        return table

    def _sort_by_column(self, number: int) -> None:
        sort, now = _SORTED_BY[list(COLUMNS)[number]], self.filters
        self.bar.change(sort=sort, reverse=sort == now.sort and not now.reverse)

    def _go_to_matches(self) -> None:
        self.bar.search_now()
        self.view().setFocus()

    def _filters_changed(self) -> None:
        filters = self.filters
        for number, name in enumerate(queue.SORTS):
            is_reversed = filters.reverse and name == filters.sort
            self.sort.setItemText(number, f"{name} (reversed)" if is_reversed else name)
        self.sort.setCurrentIndex(self.sort.findData(filters.sort))
        sorts = list(_SORTED_BY.values())
        downward = (filters.sort == "Newest first") != filters.reverse
        by_a_column = filters.sort in sorts and filters.sort != queue.TOP_NEWS
        self.table.horizontalHeader().setSortIndicator(
            sorts.index(filters.sort) if by_a_column else -1,
            Qt.SortOrder.DescendingOrder if downward else Qt.SortOrder.AscendingOrder,
        )
        self._look(moves=True)

    def _look(self, moves: bool) -> None:
        filters = self.filters

        def find(store: Store) -> tuple[Sequence[int], bool, str]:
            if not quick:
                shipped_lexicon()  # showing the first report may need it, on the window's thread
            return *queue.first_keys(store, filters), str(queue.search_in(store, filters))

        def show(found: tuple[Sequence[int], bool, str]) -> None:
            # A list that comes late never takes a piece from under someone's typing.
            typing = not quick and isinstance(QApplication.focusWidget(), QPlainTextEdit)
            self._listed = filters
            self._show(*found, moves and not typing)

        self._counting.cancel()
        self.count.setText("Looking…")
        quick = not self._session.busy and queue.is_quick(self._session.store, filters)
        self._lookup.start(find, show, quick=quick)

    def _show(self, keys: Sequence[int], is_whole: bool, reading: str, moves: bool) -> None:
        self._listing_rest.cancel()
        self._keys, self._is_whole, self._paged = keys, is_whole, 0
        self._show_total(len(keys))
        if not is_whole:
            self.count.setText("Counting…")
            count = partial(queue.count_matches, filters=self._listed)
            self._counting.start(count, self._show_total)
        self.reading.setText(reading)
        self.reading.setVisible(bool(reading))
        self.list.show_rows(self._next_page())
        if moves:
            self.listed.emit()

    def _show_total(self, total: int) -> None:
        self.total = total
        self.count.setText(counted(total, "report"))
        self.counted.emit()

    def _take_rest(self, keys: Sequence[int]) -> None:
        self._keys, self._is_whole = keys, True
        if self._paged < len(keys):
            self.model.next_page = self._next_page

    def _next_page(self) -> list[ListRow]:
        keys = self._keys[self._paged : self._paged + _PAGE]
        self._paged += _PAGE
        self.model.next_page = self._next_page if self._paged < len(self._keys) else None
        if not self._is_whole and self._paged == _PAGES_BEFORE_THE_REST * _PAGE:
            rest = partial(queue.all_keys, filters=self._listed, first=self._keys)
            self._listing_rest.start(rest, self._take_rest)
        return [ListRow(number) for number in queue.ids_at(self._session.store, keys)]
