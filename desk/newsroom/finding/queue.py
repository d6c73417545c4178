"""The list of reports to work through: filtered, searched and sorted, however many there are."""

import json
from array import array
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from typing import NamedTuple

import msgspec

from desk.counts.periods import Period
from desk.newsroom.finding import search
from desk.newsroom.finding.search_words import Search, SearchContext, read_search
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records.reports import DAY_SHIFT, NO_BIAS, day_key, day_of
from desk.newsroom.records.rows import in_batches
from desk.newsroom.store import Store

_REPORTS = "reports r LEFT JOIN statuses s ON s.id = r.id"
_STATUS = "coalesce(s.status, 'New')"
_SCORE = """r.score + iif(r.id IN (SELECT id FROM lead_reports),
    (SELECT max(points) FROM lead_reports l WHERE l.id = r.id), 0)"""
# A NIBRS case is listed under each crime type that it is counted under.
_HAS_TAG = "instr(' ' || r.kind || ' ' || r.counted || ' ', ' ' || ? || ' ')"
_NAMES = "instr(', ' || {} || ', ', ', ' || ? || ', ')"
_FEW = 3000  # reports, which are listed in a few milliseconds
_MANY = 100_000  # reports, which take a fifth of a second to list
FIRST = 1000  # of a longer list's matches
TOP_NEWS = "Top news first"
_NEWEST, _BEST = ("incident", True), ("r.score", True)
SORTS = {  # each term, and whether it descends
    TOP_NEWS: [(_SCORE, True), _NEWEST],
    "Newest first": [_NEWEST],
    "Oldest first": [("incident", False)],
    "By crime": [("crime", False), _NEWEST],
    "By neighborhood": [("neighborhood = ''", False), ("neighborhood", False), _NEWEST],
    "By status": [(f"{_STATUS} = 'New'", False), ("s.status", False), _BEST],
    "By writer": [("coalesce(s.writer, '') = ''", False), ("s.writer", False), _BEST],
}
# The same orders, for the reports that nobody has worked on and no lead has raised. Each is
# ascending, so that two reports can be compared. The orders by date have an index instead.
_RANKS = {
    TOP_NEWS: ("-r.score", "-incident"),
    "By crime": ("crime", "-incident"),
    "By neighborhood": ("neighborhood = ''", "neighborhood", "-incident"),
    "By status": ("-r.score",),
    "By writer": ("-r.score",),
}
_SET_APART = """r.key IN (SELECT key FROM reports WHERE id IN
    (SELECT id FROM lead_reports UNION SELECT id FROM statuses))"""


@dataclass(frozen=True)
class Filters:
    week: date | None = None  # its Monday
    by_event: bool = False  # dates go by the day of the crime, not of the report
    text: str = ""
    hate_only: bool = False
    shortlist_only: bool = False
    kind: str = ""
    neighborhood: str = ""
    bias: str = ""
    status: str = ""
    assignee: str = ""
    sort: str = TOP_NEWS
    reverse: bool = False
    days: Period | None = None  # any other dates than a week
    loaded_after: int = 0  # only what has been loaded or revised since this `load_mark`
    place: str = ""  # these two are among `search.groups()`
    weapon: str = ""
    arrest: str = ""  # "yes" or "no"
    mine: str = ""  # the name of someone who wrote it or was assigned it

    @property
    def period(self) -> Period | None:
        return Period.week_of(self.week) if self.week else self.days

    @property
    def is_countable(self) -> bool:
        """Whether it asks only what a count can: a week, a crime, a neighborhood or a status."""
        asked = replace(self.cleared(), days=None, loaded_after=0)
        return asked == replace(self, hate_only=False, kind="", neighborhood="", bias="", status="")

    def cleared(self) -> "Filters":
        """With only its dates and its order."""
        kept = ("week", "days", "loaded_after", "by_event", "sort", "reverse")
        return Filters(**{name: getattr(self, name) for name in kept})


class QueueRow(NamedTuple):
    id: str
    incident: int
    kind: str
    crime: str
    neighborhood: str
    bias: str  # empty unless it is a hate crime or incident
    score: int


def weeks(store: Store, by_event: bool = False, most: int | None = None) -> list[date]:
    """The Mondays of the weeks that have reports, newest first. It seeks, and never scans."""
    column = "incident" if by_event else "key"
    # Day 1 was a Monday. Each step finds the last report before the Monday found last.
    day = f"(max({column}) >> {DAY_SHIFT}) - 1"
    rows = store.rows(
        "WITH RECURSIVE weeks (monday) AS (SELECT ? UNION ALL SELECT "
        f"(SELECT ({day}) / 7 * 7 + 1 FROM reports WHERE {column} < monday << {DAY_SHIFT}) "
        "FROM weeks WHERE monday LIMIT ? OFFSET 1) SELECT monday FROM weeks WHERE monday",
        date.max.toordinal(),
        most or -1,
    )
    return [date.fromordinal(monday) for (monday,) in rows]


def week_counts(store: Store, mondays: Sequence[date], by_event: bool = False) -> dict[date, int]:
    query = (
        f"SELECT count(*) FROM reports WHERE {'incident' if by_event else 'key'} BETWEEN ? AND ?"
    )
    return {day: store.rows(query, *_range(Period.week_of(day)))[0][0] for day in mondays}


def dates_loaded(store: Store, filters: Filters) -> tuple[date, date] | None:
    """The first and last day that has a report, in the chosen dates or in the store."""
    column, span = _day_column(filters), _range(filters.period)
    ends = [
        store.rows(f"SELECT {pick}({column}) FROM reports WHERE {column} BETWEEN ? AND ?", *span)
        for pick in ("min", "max")
    ]
    first, last = (rows[0][0] for rows in ends)
    return (day_of(first), day_of(last)) if first else None


def load_mark(store: Store) -> int:
    """Reports that are loaded or revised from now on come after this."""
    return int(store.setting("serial", 0))


def is_quick(store: Store, filters: Filters) -> bool:
    """Whether listing these reads so few reports that nobody would notice the wait."""
    indexed = filters.place or filters.weapon or filters.arrest
    scope = replace(filters, week=None, days=None) if indexed else filters
    return not filters.text.strip() and not _newest(store, scope, _FEW)


def search_in(store: Store, filters: Filters) -> Search:
    if not filters.text.strip():
        return Search()
    span = dates_loaded(store, Filters(by_event=True))
    newest = span[1] if span else date.today()

    def is_indexed(word: str) -> bool:
        return bool(store.rows("SELECT 1 FROM search WHERE search MATCH ? LIMIT 1", f'"{word}"'))

    setting = SearchContext(date.today(), newest, recent_neighborhoods(store), is_indexed)
    return read_search(filters.text, setting)


def matching_keys(store: Store, filters: Filters) -> Sequence[int]:
    """Every match, in order, at eight bytes each. `rows_at` reads them a page at a time."""
    return _in_order(store, filters, *_matching(store, filters))


def first_keys(store: Store, filters: Filters) -> tuple[Sequence[int], bool]:
    """The start of `matching_keys`, and whether that is all. Millions take too long to sort."""
    sample = _newest(store, filters, _MANY)
    if not sample:
        return matching_keys(store, filters), True
    matches, values = _matching(store, filters)
    if rank := _RANKS.get(filters.sort):
        # Whatever ranks below the first thousand of a sample is not among the first of all.
        order = ", ".join(f"{term} {'DESC' if filters.reverse else ''}" for term in rank)
        in_sample = f"r.{_day_column(filters)} BETWEEN ? AND ? AND NOT {_SET_APART}"
        for last in store.rows(
            f"SELECT {', '.join(rank)} {matches} AND {in_sample} ORDER BY {order} LIMIT ?, 1",
            *(*values, *sample, FIRST),
        ):
            terms, marks = ", ".join(f"({term})" for term in rank), ", ".join("?" * len(rank))
            matches += f" AND (({terms}) {'>=' if filters.reverse else '<='} ({marks})"
            matches += f" OR {_SET_APART})"
            values += last
    keys = _in_order(store, filters, matches, values, FIRST)
    return keys, len(keys) < FIRST


def all_keys(store: Store, filters: Filters, first: Sequence[int]) -> Sequence[int]:
    """`first_keys` as they were listed, though work may have moved some since, and the rest."""
    listed = set(first)
    rest = (key for key in matching_keys(store, filters) if key not in listed)
    return array("q", chain(first, rest))


def count_matches(store: Store, filters: Filters) -> int:
    matches, values = _matching(store, filters)
    return int(store.rows(f"SELECT count(*) {matches}", *values)[0][0])


def _in_order(
    store: Store, filters: Filters, matches: str, values: Sequence[object], most: int = -1
) -> Sequence[int]:
    order = ", ".join(
        f"{term} {'DESC' if descends != filters.reverse else 'ASC'}"
        for term, descends in (*SORTS[filters.sort], ("r.id", False))
    )
    rows = store.db.execute(f"SELECT r.key {matches} ORDER BY {order} LIMIT {most}", values)
    return array("q", chain.from_iterable(rows))


def _newest(store: Store, filters: Filters, count: int) -> tuple[int, int] | None:
    """The span of `_day_column` that has this many of the chosen dates' reports, if they do."""
    column, (first, last) = _day_column(filters), _range(filters.period)
    query = f"SELECT {column} FROM reports WHERE {column} BETWEEN ? AND ? ORDER BY 1 DESC"
    found = store.rows(f"{query} LIMIT ?, 1", first, last, count)
    return (found[0][0], last) if found else None


def _day_column(filters: Filters) -> str:
    return "incident" if filters.by_event else "key"


def rows_at(store: Store, keys: Sequence[int]) -> list[QueueRow]:
    """A report that has been revised since the keys were listed is left out."""
    rows = store.rows(
        f"SELECT r.id, incident, kind, crime, neighborhood, bias, {_SCORE} "
        "FROM json_each(?) wanted CROSS JOIN reports r ON r.key = wanted.value ORDER BY wanted.key",
        json.dumps(list(keys)),
    )
    return list(map(QueueRow._make, rows))


def ids_at(store: Store, keys: Sequence[int]) -> list[str]:
    return [row.id for some in in_batches(keys) for row in rows_at(store, some)]


def grouped(store: Store, filters: Filters) -> Counter[tuple[str, str, str]]:
    """Every match, however many, by what it is counted under, its neighborhood and its status."""
    matches, values = _matching(store, filters)
    fields = f"counted, neighborhood, {_STATUS}"
    rows = store.rows(f"SELECT {fields}, count(*) {matches} GROUP BY 1, 2, 3", *values)
    return Counter({row[:3]: row[3] for row in rows})


def people(store: Store) -> list[str]:
    """Everyone who has been given a report, or has worked in this store lately."""
    rows = store.rows(
        "SELECT assignee FROM statuses UNION "
        "SELECT author FROM events WHERE rowid > (SELECT max(rowid) FROM events) - 1000"
    )
    return sorted({name for (names,) in rows for name in names.split(", ") if name})


def recent_neighborhoods(store: Store) -> set[str]:
    """A newsroom's own boundaries have names that are in no list."""
    newest = f"SELECT neighborhood FROM reports ORDER BY key DESC LIMIT {_FEW}"
    return {name for (name,) in store.rows(f"SELECT DISTINCT * FROM ({newest})") if name}


def lead_notes(store: Store, report_id: str) -> list[str]:
    """Why one of the week's leads puts this report higher in the queue."""
    rows = store.rows(
        "SELECT reason FROM lead_reports WHERE id = ? ORDER BY points DESC", report_id
    )
    return [reason for (reason,) in rows[:1]]


def count_worked_on(store: Store) -> int:
    return int(store.rows("SELECT count(*) FROM statuses")[0][0])


def what_is_new(store: Store, mark: int, week: date | None, before: Filters) -> Filters:
    """After a load that began at this `load_mark`, and of which one week may hold most."""
    kept = Filters(by_event=before.by_event, sort=before.sort)
    if mark:
        return replace(kept, loaded_after=mark)
    return kept if kept.by_event or len(weeks(store, most=2)) > 1 else replace(kept, week=week)


def remember_filters(store: Store, filters: Filters) -> None:
    """A search is not kept, nor "just loaded", which gives way to the newest week."""
    newest = next(iter(weeks(store, filters.by_event, most=1)), None)
    week = newest if filters.loaded_after else filters.week
    kept = msgspec.to_builtins(replace(filters, text="", loaded_after=0, week=week))
    if kept != store.setting("filters"):
        store.set_setting("filters", kept)


def recall_filters(store: Store, name: str) -> Filters:
    """As they were left, or else the newest week. "Mine" is of whoever is asking."""
    with suppress(msgspec.ValidationError):
        filters = msgspec.convert(store.setting("filters"), Filters)
        offered = {"", *search.groups()["premises"], *search.groups()["weapons"]}
        if filters.sort in SORTS and {filters.place, filters.weapon} <= offered:
            return replace(filters, mine=filters.mine and name)
    by_event = bool(store.setting("weeks_by_event"))  # format 1 kept only this
    return Filters(next(iter(weeks(store, by_event, most=1)), None), by_event)


def _matching(store: Store, filters: Filters) -> tuple[str, list[object]]:
    """A query's FROM and WHERE, and their values."""
    asked = search_in(store, filters)
    if number := asked.number:  # with or without its leading zero
        where = "(r.id BETWEEN ? AND ? OR r.id = ?)"
        return f"FROM {_REPORTS} WHERE {where}", [number, f"{number}~", number.zfill(9)]
    by_event, period = filters.by_event or bool(asked.days), asked.days or filters.period
    conditions = _conditions(replace(filters, loaded_after=0) if asked.days else filters)
    if period:
        conditions.append(
            (f"r.{'incident' if by_event else 'key'} BETWEEN ? AND ?", _range(period))
        )
    for tags in (phrase.tags for phrase in asked.phrases if phrase.tags):
        conditions.append((" OR ".join([_HAS_TAG] * len(tags)), sorted(tags)))
    terms = [phrase.match for phrase in asked.phrases if phrase.match]
    terms += _indexed(filters, rare_too=not period)
    among = "r.key {} (SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?)"
    filed = _range(None if by_event else period)
    if terms:
        conditions.append((among.format("IN"), (" AND ".join(terms), *filed)))
    if filters.arrest == "no":
        conditions.append((among.format("NOT IN"), (search.ARREST, *filed)))
    where = " AND ".join(f"({condition})" for condition, _ in conditions) or "1"
    return f"FROM {_REPORTS} WHERE {where}", [value for _, own in conditions for value in own]


def _conditions(filters: Filters) -> list[tuple[str, Sequence[object]]]:
    """People work on few reports, so what they have done is looked up among the statuses."""
    worked = "r.id IN (SELECT report FROM statuses WHERE {})".format
    is_new = filters.status == Status.NEW
    wanted = {
        _HAS_TAG: filters.kind,
        "r.neighborhood = ?": filters.neighborhood,
        "instr(r.bias, ?)": filters.bias,
        "(r.bias != '') = ?": filters.hate_only,
        f"r.key & {(1 << DAY_SHIFT) - 1} > ?": filters.loaded_after,
        f"{_STATUS} = ?" if is_new else worked("id = report AND status = ?"): filters.status,
        worked(_NAMES.format("assignee")): filters.assignee,
        worked(_NAMES.format("writer || ', ' || assignee")): filters.mine,
        worked("shortlisted = ?"): filters.shortlist_only,
    }
    return [(condition, [value]) for condition, value in wanted.items() if value]


def _indexed(filters: Filters, rare_too: bool) -> list[str]:
    """The filters that only the index can answer; and those that it finds sooner among millions."""
    options = [
        filters.place and search.group_terms("premises", filters.place),
        filters.weapon and search.group_terms("weapons", filters.weapon),
        filters.arrest == "yes" and {search.ARREST},
    ]
    if rare_too:
        options += [
            filters.kind and {search.term("kind", filters.kind)},
            filters.neighborhood and {search.term("area", filters.neighborhood)},
            filters.bias not in ("", NO_BIAS) and {search.term("mo", filters.bias)},
            (filters.hate_only or filters.bias) and {search.HATE},
        ]
    return [search.any_of(terms) for terms in options if terms]


def _range(period: Period | None) -> tuple[int, int]:
    if period is None:
        return 0, day_key(date.max)
    return day_key(period.first), day_key(period.last) + (1 << DAY_SHIFT) - 1
