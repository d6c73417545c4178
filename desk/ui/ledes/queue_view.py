"""The queue, with its week, search, filters and order."""

from datetime import date

from PySide6.QtCore import QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QListView, QPushButton

from desk.drafting.style import kind_name
from desk.english.grammar import day_text
from desk.lapd.codebook import NO_LEDE
from desk.newsroom import queue
from desk.newsroom.ledes import load_lede
from desk.newsroom.pieces import Status
from desk.newsroom.queue import Filters
from desk.policy.protection import grounds_in_force
from desk.records.places import neighborhood_names
from desk.style.changes import crime_types
from desk.ui.forms import line_field
from desk.ui.ledes.queue_list import QueueModel, QueuePainter
from desk.ui.session import Session
from desk.ui.widgets import button, choice, column, label, row, set_options

_SEARCH_DELAY_MS = 150


class QueueView(QFrame):
    chosen = Signal()  # the selection, or the rows, changed

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._session = session
        self._protected: dict[str, bool] = {}
        self.by_event = bool(session.store.setting("weeks_by_event", False))
        self._bias = ""
        self.week = choice("Week")
        self.search = line_field("Search", hint="Search streets, crimes, numbers")
        self.search.setClearButtonEnabled(True)
        self.hate, self.shortlist = _toggle("Hate crimes"), _toggle("Shortlist")
        self.lists = {
            "kind": choice(
                "Crime type",
                [("Any crime", ""), *((kind_name(k), k) for k in (*crime_types(), NO_LEDE))],
            ),
            "neighborhood": choice("Neighborhood"),
            "status": choice("Status", [("Any status", ""), *((s.value, s.value) for s in Status)]),
            "assignee": choice("Assigned to"),
        }
        self.sort = choice("Sort by", [(name, name) for name in queue.SORTS])
        self.sort.setMinimumContentsLength(13)
        self._count = label("", "muted")
        self._clear = button("Clear", self.clear_filters, "quiet")
        self.model = QueueModel()
        self.list = self._make_list()
        kind, neighborhood, status, assignee = self.lists.values()
        self.setLayout(
            column(
                self.week,
                self.search,
                row(self.hate, self.shortlist, spacing=6),
                row(kind, neighborhood, spacing=6),
                row(status, assignee, spacing=6),
                row(self._count, self._clear, None, self.sort, spacing=2),
                self.list,
                spacing=6,
                margin=10,
            )
        )
        self._connect()

    def _make_list(self) -> QListView:
        view = QListView()
        view.setAccessibleName("Reports")
        view.setProperty("role", "bare")
        view.setModel(self.model)
        view.setItemDelegate(QueuePainter(self.model, self._is_protected))
        view.setUniformItemSizes(True)
        view.setMouseTracking(True)
        view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return view

    def _connect(self) -> None:
        typing = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        typing.timeout.connect(self.reload)
        self.search.textChanged.connect(lambda: typing.start())
        self.search.returnPressed.connect(self.list.setFocus)
        for each in (self.week, self.sort, *self.lists.values()):
            each.currentIndexChanged.connect(lambda: self.reload())
        for toggle in (self.hate, self.shortlist):
            toggle.toggled.connect(lambda: self.reload())
        self.list.selectionModel().selectionChanged.connect(lambda: self.chosen.emit())
        self._session.ledes_changed.connect(self.refresh_rows)
        self._session.reports_changed.connect(self.show_week)

    def filters(self) -> Filters:
        week = self.week.currentData()
        return Filters(
            date.fromordinal(week) if week else None,
            self.by_event,
            self.search.text(),
            self.hate.isChecked(),
            self.shortlist.isChecked(),
            bias=self._bias,
            sort=self.sort.currentData(),
            **{name: each.currentData() or "" for name, each in self.lists.items()},
        )

    def selected_ids(self) -> list[str]:
        selection = self.list.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))  # far quicker than an index a row
        rows = [n for each in ranges for n in range(each.top(), each.bottom() + 1)]
        return [self.model.rows[number].id for number in sorted(rows)]

    def show_week(self, week: date | None) -> None:
        """After the reports have changed: lists the weeks again and shows one, unfiltered."""
        store = self._session.store
        weeks = [
            (f"Week of {day_text(day)}", day.toordinal())
            for day in queue.weeks(store, self.by_event)
        ]
        set_options(self.week, [("All weeks", 0), *weeks])
        self.week.blockSignals(True)
        self.week.setCurrentIndex(max(self.week.findData(week.toordinal() if week else 0), 0))
        self.week.blockSignals(False)
        self._list_people()
        self.clear_filters()

    def set_filter(self, name: str, value: str) -> None:
        if name == "bias":
            self._bias = value
            self.reload()
        else:
            self.lists[name].setCurrentIndex(self.lists[name].findData(value))

    def clear_filters(self) -> None:
        controls = (self.search, self.hate, self.shortlist, *self.lists.values())
        for each in controls:
            each.blockSignals(True)
        self._bias = ""
        self.search.clear()
        self.hate.setChecked(False)
        self.shortlist.setChecked(False)
        for drop_down in self.lists.values():
            drop_down.setCurrentIndex(0)
        for each in controls:
            each.blockSignals(False)
        self.reload()

    def reload(self) -> None:
        if self._session.busy:
            return
        self._session.save_typing()
        filters, before = self.filters(), self.selected_ids()[:1]
        rows = queue.queue_rows(self._session.store, filters)
        self._protected.clear()
        self.model.set_rows(rows)
        capped = filters.week is None and len(rows) == queue.MOST_ROWS
        self._count.setText(
            f"Newest {len(rows):,}"
            if capped
            else f"{len(rows):,} report{'' if len(rows) == 1 else 's'}"
        )
        narrowed = filters != Filters(filters.week, filters.by_event, sort=filters.sort)
        self._clear.setVisible(narrowed)
        if not narrowed:
            names = sorted({*neighborhood_names(), *(each.neighborhood for each in rows)} - {""})
            set_options(self.lists["neighborhood"], [("Anywhere", ""), *((n, n) for n in names)])
        if rows:
            self._select(next((n for n, each in enumerate(rows) if each.id in before), 0))
        else:
            self.chosen.emit()

    def refresh_rows(self, only: str = "") -> None:
        """After work on a lede. Rows stay put, so that none vanishes from under the keyboard."""
        states = queue.states(
            self._session.store, [only] if only else [r.id for r in self.model.rows]
        )
        self.model.rows = [
            each._replace(**states[each.id]) if each.id in states else each
            for each in self.model.rows
        ]
        if not only:
            self._protected.clear()
            self._list_people()
        self.list.viewport().update()

    def show_report(self, report_id: str) -> None:
        ids = [each.id for each in self.model.rows]
        if report_id in ids:
            self._select(ids.index(report_id))
        else:
            self.search.setText(report_id)
            self.reload()

    def step(self, by: int) -> None:
        if 0 <= (target := self.list.currentIndex().row() + by) < len(self.model.rows):
            self._select(target)

    def _select(self, number: int) -> None:
        flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.list.selectionModel().setCurrentIndex(self.model.index(number), flag)

    def _list_people(self) -> None:
        names = queue.people(self._session.store)
        set_options(self.lists["assignee"], [("Anyone's", ""), *((name, name) for name in names)])

    def _is_protected(self, report_id: str) -> bool:
        if report_id not in self._protected and not self._session.busy:
            dossier = load_lede(self._session.store, report_id).dossier
            self._protected[report_id] = bool(grounds_in_force(dossier))
        return self._protected.get(report_id, False)


def _toggle(text: str) -> QPushButton:
    toggle = QPushButton(text)
    toggle.setCheckable(True)
    return toggle
