"""The list of reports to work through: by week, filtered, searched and sorted."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from desk.newsroom import search
from desk.newsroom.pieces import Status
from desk.newsroom.reports import DAY_SHIFT, NO_BIAS, day_key, day_of
from desk.newsroom.store import Store

# Across all weeks the queue holds the newest matches, so that a whole archive stays quick.
MOST_ROWS = 5000
_WORKED_ON = "FROM statuses CROSS JOIN reports ON statuses.id = reports.id"
_SCORE = "score + coalesce((SELECT max(points) FROM lead_reports l WHERE l.id = r.id), 0) AS score"
SORTS = {
    "Newsworthiness": "score DESC, incident DESC",
    "Newest first": "incident DESC",
    "Oldest first": "incident",
    "Crime": "crime, incident DESC",
    "Neighborhood": "neighborhood = '', neighborhood, incident DESC",
    "Status": "status = 'New', status, score DESC",
}


@dataclass(frozen=True)
class Filters:
    week: date | None = None  # its Monday; None for all weeks
    by_event: bool = False  # weeks go by the date of the crime, not of the report
    text: str = ""
    hate_only: bool = False
    shortlist_only: bool = False
    kind: str = ""
    neighborhood: str = ""
    bias: str = ""
    status: str = ""
    assignee: str = ""
    sort: str = "Newsworthiness"


class QueueRow(NamedTuple):
    id: str
    incident: int
    kind: str
    crime: str
    neighborhood: str
    bias: str  # empty unless it is a hate crime or incident
    score: int
    status: str
    assignee: str
    shortlisted: int

    @property
    def occurred(self) -> date:
        return day_of(self.incident)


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


def dates_loaded(store: Store, filters: Filters) -> tuple[date, date] | None:
    """The first and last day that has a report, in the chosen week or in the store."""
    column, (start, end) = "incident" if filters.by_event else "key", _range(filters)
    ends = [
        store.rows(
            f"SELECT {pick}({column}) FROM reports WHERE {column} BETWEEN ? AND ?", start, end
        )[0][0]
        for pick in ("min", "max")
    ]
    return (day_of(ends[0]), day_of(ends[1])) if ends[0] else None


def queue_rows(store: Store, filters: Filters) -> list[QueueRow]:
    matches, values, order = _matching(store, filters)
    rows = store.rows(
        f"SELECT * FROM (SELECT r.id, incident, kind, crime, neighborhood, bias, {_SCORE}, "
        "coalesce(status, 'New') AS status, coalesce(assignee, ''), coalesce(shortlisted, 0) "
        f"{matches} ORDER BY {order} DESC LIMIT ?) ORDER BY {SORTS[filters.sort]}, id",
        *values,
        -1 if filters.week and not _number_in(filters) else MOST_ROWS,
    )
    return list(map(QueueRow._make, rows))


def grouped(store: Store, filters: Filters) -> Counter[tuple[str, str, str]]:
    """Every match, however many, by what it is counted under, its neighborhood and its status."""
    matches, values, _ = _matching(store, filters)
    fields = "counted, neighborhood, coalesce(status, 'New')"
    rows = store.rows(f"SELECT {fields}, count(*) {matches} GROUP BY 1, 2, 3", *values)
    return Counter({row[:3]: row[3] for row in rows})


def _number_in(filters: Filters) -> re.Match[str] | None:
    return re.fullmatch(r"[A-Z]?\d{6,}", filters.text.strip().upper())


def _matching(store: Store, filters: Filters) -> tuple[str, list[object], str]:
    """A query's FROM and WHERE, their values, and the column that its index is in order of."""
    column = "r.incident" if filters.by_event else "r.key"
    tables, order = "reports r LEFT JOIN statuses s ON s.id = r.id", column
    conditions: dict[str, tuple[object, ...]] = {f"{column} BETWEEN ? AND ?": _range(filters)}
    for name, value in {
        # A NIBRS case is listed under each crime type that it is counted under.
        "instr(' ' || r.kind || ' ' || r.counted || ' ', ' ' || ? || ' ')": filters.kind,
        "r.neighborhood = ?": filters.neighborhood,
        "instr(r.bias, ?)": filters.bias,
        "coalesce(s.status, 'New') = ?": filters.status,
        "instr(', ' || s.assignee || ', ', ', ' || ? || ', ')": filters.assignee,
        "s.shortlisted = ?": filters.shortlist_only,
        "(r.bias != '') = ?": filters.hate_only,
    }.items():
        if value:
            conditions[name] = (value,)
    number = _number_in(filters)
    words = [] if number else search.query_for(filters.text)
    worked_on = filters.shortlist_only or filters.assignee or filters.status not in ("", Status.NEW)
    if number:
        # A report's number is found in any week, with or without its leading zero.
        conditions = {
            "r.id BETWEEN ? AND ? OR r.id = ?": (number[0], f"{number[0]}~", number[0].zfill(9))
        }
        order = "r.id"
    elif filters.week is None and worked_on and not words:
        tables = "statuses s CROSS JOIN reports r ON s.id = r.id"
    elif words or (filters.week is None and _indexed(filters)):
        tables = (
            "search CROSS JOIN reports r ON r.key = search.rowid LEFT JOIN statuses s ON "
            "s.id = r.id"
        )
        if filters.week and filters.by_event:
            words.append(f'"{search.week_term(filters.week)}"')
        conditions["search MATCH ?"] = (" AND ".join(words + _indexed(filters)),)
        order = "search.rowid"
        start, end = _range(Filters() if filters.by_event else filters)
        if worked_on:
            # People work on few reports, so the index need only be read between those.
            first, last = store.rows(f"SELECT min(key), max(key) {_WORKED_ON}")[0]
            start, end = max(start, first or end), min(end, last or 0)
            conditions[f"+search.rowid IN (SELECT key {_WORKED_ON})"] = ()
        conditions["search.rowid BETWEEN ? AND ?"] = start, end
    values = [value for each in conditions.values() for value in each]
    return f"FROM {tables} WHERE ({') AND ('.join(conditions)})", values, order


def states(store: Store, ids: list[str]) -> dict[str, dict[str, Any]]:
    """The fields of these rows that work on a lede can change."""
    rows = store.rows(
        "SELECT id, status, assignee, shortlisted FROM statuses "
        "WHERE id IN (SELECT value FROM json_each(?))",
        json.dumps(ids),
    )
    return {row[0]: dict(zip(QueueRow._fields[-3:], row[1:], strict=True)) for row in rows}


def people(store: Store) -> list[str]:
    """Everyone who has been given a report, or has worked in this store lately."""
    rows = store.rows(
        "SELECT assignee FROM statuses UNION "
        "SELECT author FROM events WHERE rowid > (SELECT max(rowid) FROM events) - 1000"
    )
    return sorted({name for (names,) in rows for name in names.split(", ") if name})


def _range(filters: Filters) -> tuple[int, int]:
    if filters.week is None:
        return 0, day_key(date.max)
    return day_key(filters.week), day_key(filters.week + timedelta(days=7)) - 1


def _indexed(filters: Filters) -> list[str]:
    """The filters as search terms, which find a rare match among millions without a scan."""
    terms = [
        filters.kind and search.term("kind", filters.kind),
        filters.neighborhood and search.term("area", filters.neighborhood),
        filters.bias not in ("", NO_BIAS) and search.term("mo", filters.bias),
        (filters.hate_only or filters.bias) and search.HATE,
    ]
    return [f'"{term}"' for term in terms if term]
