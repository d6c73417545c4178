"""The search box and one line of filter chips."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QPushButton, QSizePolicy, QWidget

from desk.counts.periods import Period
from desk.drafting.style import kind_name
from desk.english.grammar import day_text
from desk.errors import DeskError
from desk.formats.dates import typed_date
from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.newsroom.finding import queue, search
from desk.newsroom.finding.queue import Filters
from desk.newsroom.finding.search_dates import period_text
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records.reports import NO_BIAS
from desk.records.places import neighborhood_names
from desk.style.changes import crime_types
from desk.ui.forms import Form, line_field
from desk.ui.ledes.chips import Chip, CountingChip
from desk.ui.lookup import Lookup
from desk.ui.session import Session
from desk.ui.widgets import button, column, row

_SEARCH_DELAY_MS = 200
_GAP = 4
_WEEKS_LISTED = 260  # earlier ones are reached by their dates
_ALL, _NEW, _RANGE, _ASK = "all", "new", "range", "ask"


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self, session: Session, filters: Filters) -> None:
        super().__init__()
        self._session, self.filters = session, filters
        self._last_load = 0
        self._weeks: list[date] = []
        self._people: list[str] = []
        self._areas = set(neighborhood_names())
        self.search = line_field("Search", hint="Search: shooting, March 2024")
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(140)
        self.dates = CountingChip("Dates")
        self.counting = Lookup(session)
        names = {"kind": "Crime", "neighborhood": "Neighborhood", "place": "Place"}
        names |= {"weapon": "Weapon", "arrest": "Arrest", "status": "Status"}
        names |= {"assignee": "Assigned", "bias": "Bias"}
        self.chips = {field: Chip(name) for field, name in names.items()}
        titles = {"hate_only": "Hate", "shortlist_only": "Shortlist", "mine": "Mine"}
        self.toggles = {field: self._toggle(field, title) for field, title in titles.items()}
        self.toggles["mine"].setToolTip("Written by me, or assigned to me")
        self._clear = button("Clear", self.clear, "quiet")
        self._parts = (self.dates, *self.chips.values(), *self.toggles.values(), self._clear)
        self._lines = row(self.search, *self._parts, spacing=_GAP), row(None, spacing=_GAP)
        self._lines[0].setStretch(0, 1)
        self.setLayout(column(*self._lines, spacing=_GAP))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._typing = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        self._typing.timeout.connect(self.search_now)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.dates.activated.connect(lambda: self._choose_dates(self.dates.currentData()))
        self.dates.opened.connect(self._count_weeks)
        for field, chip in self.chips.items():
            chip.activated.connect(partial(self._choose, field))
        session.ledes_changed.connect(self._list_people)
        session.person_changed.connect(self._follow_person)

    def show_filters(self, filters: Filters) -> None:
        """After the reports have changed, since it lists the weeks again."""
        self.filters, self._last_load = filters, filters.loaded_after or self._last_load
        self.list_choices()
        self._set(filters)

    def list_choices(self) -> None:
        store = self._session.store
        self._weeks = queue.weeks(store, self.filters.by_event, _WEEKS_LISTED)
        self._areas |= queue.recent_neighborhoods(store)
        self._people = queue.people(store)
        self._show()

    def change(self, **changes: object) -> None:
        self._set(replace(self.filters, **{"text": self.search.text(), **changes}))  # type: ignore[arg-type]

    def search_now(self) -> None:
        if self.search.text() != self.filters.text:
            self.change()

    def clear(self) -> None:
        self._set(self.filters.cleared())

    def choose_all_dates(self) -> None:
        """A date that was typed into the search goes too."""
        text = queue.search_in(self._session.store, self.filters).without_days(self.filters.text)
        self.change(text=text, week=None, days=None, loaded_after=0)

    def _set(self, filters: Filters) -> None:
        self.filters = filters
        if self.search.text() != filters.text:
            self.search.setText(filters.text)
        self._typing.stop()
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        filters = self.filters
        self._show_dates()
        for field, options in self._options().items():
            chosen = getattr(filters, field)
            if chosen and chosen not in dict(map(reversed, options)):  # type: ignore[arg-type]
                options.append((chosen, chosen))
            self.chips[field].offer([("Any", ""), *options], chosen)
        self.chips["bias"].setVisible(bool(filters.bias or filters.hate_only))
        for field, toggle in self.toggles.items():
            toggle.setChecked(bool(getattr(filters, field)))
        self._clear.setVisible(filters != filters.cleared())
        self._wrap()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """Chips that the line has no room for go under it, and none is cut short."""
        room = self.width() - self.search.minimumWidth()
        for part in self._parts:
            room -= 0 if part.isHidden() else part.sizeHint().width() + _GAP
            for line in self._lines:
                line.removeWidget(part)
            self._lines[room < 0].addWidget(part)

    def _options(self) -> dict[str, list[tuple[str, str]]]:
        biases = [(e.label, e.code) for e in shipped_codebook().mo.values() if e.cluster == "bias"]
        return {
            "kind": sorted((kind_name(kind), kind) for kind in (*crime_types(), NO_LEDE)),
            "neighborhood": [(name, name) for name in sorted(self._areas)],
            "place": [(name, name) for name in search.groups()["premises"]],
            "weapon": [(name, name) for name in search.groups()["weapons"]],
            "arrest": [("Arrest made", "yes"), ("No arrest listed", "no")],
            "status": [(status.value, status.value) for status in Status],
            "assignee": [(f"For {name}", name) for name in self._people],
            "bias": [*sorted(biases), ("No bias given", NO_BIAS)],
        }

    def _show_dates(self) -> None:
        filters = self.filters
        options = [("All dates", _ALL), ("Choose dates…", _ASK)]
        options += [("Just loaded", _NEW)] * bool(self._last_load)
        options += [(period_text(filters.days), _RANGE)] if filters.days else []
        weeks = sorted({*self._weeks, *filter(None, [filters.week])}, reverse=True)
        options += [(f"Week of {day_text(week)}", week.isoformat()) for week in weeks]
        chosen = _RANGE if filters.days else _NEW if filters.loaded_after else _ALL
        self.dates.offer(options, filters.week.isoformat() if filters.week else chosen)
        by = "the crime" if filters.by_event else "the report"
        self.dates.setToolTip(
            f"By the date of {by}, which the View menu can change. Busy weeks are in bold."
        )

    def _count_weeks(self) -> None:
        weeks, by_event = self._weeks, self.filters.by_event
        self.counting.start(
            lambda store: queue.week_counts(store, weeks, by_event),
            lambda counts: self.dates.show_counts({str(week): n for week, n in counts.items()}),
        )

    def _choose_dates(self, chosen: str) -> None:
        cleared = {"week": None, "days": None, "loaded_after": 0}
        if chosen == _ASK:
            DatesForm(
                self, self.filters, lambda days: self.change(**cleared | {"days": days})
            ).ask()
            self._show()
        elif chosen == _NEW:
            self.change(**cleared | {"loaded_after": self._last_load})
        elif chosen != _RANGE:
            week = None if chosen == _ALL else date.fromisoformat(chosen)
            self.change(**cleared | {"week": week})

    def _choose(self, field: str, number: int) -> None:
        self.change(**{field: self.chips[field].itemData(number)})

    def _toggle(self, field: str, title: str) -> QPushButton:
        def flip() -> None:
            on = not getattr(self.filters, field)
            self.change(**{field: self._session.person.name * on if field == "mine" else on})

        toggle = button(title, flip, "chip")
        toggle.setCheckable(True)
        return toggle

    def _list_people(self) -> None:
        if (people := queue.people(self._session.store)) != self._people:
            self._people = people
            self._show()

    def _follow_person(self) -> None:
        if self.filters.mine:
            self.change(mine=self._session.person.name)


class DatesForm(Form):
    def __init__(self, parent: QWidget, filters: Filters, use: Callable[[Period], object]) -> None:
        period = filters.period
        self.first, self.last = (
            line_field(name, day_text(day) if day else "", "Such as March 4, 2024, or 3/4/2024")
            for name, day in (("From", period and period.first), ("To", period and period.last))
        )
        fields = QFormLayout()
        fields.addRow("From", self.first)
        fields.addRow("To", self.last)
        by = "the crime" if filters.by_event else "the report"
        advice = f"By the date of {by}. Both days are included. For one day, leave To empty."
        super().__init__(
            parent, "Choose dates", advice, "Show", fields, on_accept=lambda: use(self._period())
        )

    def _period(self) -> Period:
        first, last = typed_date(self.first.text()), typed_date(self.last.text())
        if first is None:
            raise DeskError("Type the first day.")
        return Period.asked(first, last or first)
