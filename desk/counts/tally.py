"""Every counted report as one place in a few arrays, in order of the day of the crime.

A period is then a slice, and a count is a pass over small integers, however large the store is.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache, cached_property, reduce
from operator import ior
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from desk.counts.crimes import ALL, Crime, crimes
from desk.counts.periods import Period
from desk.counts.places import Place
from desk.errors import DeskError

Rows = NDArray[np.intp]  # places in the arrays, in order
Array = NDArray[Any]
# For each of some periods, the ordinals of its first day and of the day after its last.
Spans = NDArray[np.int64]

# Each of these holds, for each report, the number of a name. Number 0 is the empty name.
NAMED = ("tags", "division", "neighborhood", "district")
FIELDS: dict[str, np.dtype[Any]] = {
    **dict.fromkeys(NAMED, np.dtype("<u2")),
    "block": np.dtype("<u4"),  # see `block_number`
    "incident": np.dtype("<u4"),  # equal for the reports of one incident, within a day
    "key": np.dtype("<i8"),  # the store's own
}
_MOST_FOUND = 48  # crimes in places, which is more than a Crime Book counts
_FEW_NUMBERS = 5  # comparing with this many is quicker than looking each report up


def block_number(block: str) -> int:
    """A hash, which is 0 for a report with no address."""
    return crc32(block.encode())


class WorkedOut:
    """What has been read or found in one state of a tally. Any thread's `Tally` may share it."""

    def __init__(self) -> None:
        self.fields: dict[str, Array] = {}
        self.rows: dict[tuple[Crime, Place], Rows] = {}


class Tally:
    def __init__(
        self,
        sizes: Mapping[int, int],
        names: Mapping[str, Sequence[str]],
        read: Callable[[str, int, int], bytes],
        worked_out: WorkedOut | None = None,
    ) -> None:
        """`sizes` are reports by day, in order. `read` gives a field from one day to another."""
        self.names, self._read = names, read
        self._days = np.fromiter(sizes, np.int64, len(sizes))
        self._starts = np.cumsum([0, *sizes.values()])
        worked_out = worked_out or WorkedOut()
        self._whole, self._found = worked_out.fields, worked_out.rows
        self.matching: Callable[[Crime], NDArray[np.bool_]] = cache(self._matching)

    @property
    def period(self) -> Period | None:
        """From the first crime to the last."""
        days = [date.fromordinal(day) for day in self._days[[0, -1]]] if self._days.size else []
        return Period(*days) if days else None

    @cached_property
    def unplaced(self) -> Rows:
        """The reports that are in no neighborhood."""
        return np.flatnonzero(self.field("neighborhood") == 0)

    def field(self, name: str, period: Period | None = None) -> Array:
        if name not in NAMED:  # these are larger, and seldom wanted for more than a year
            ends = (period.first, period.last) if period else (date.min, date.max)
            return np.frombuffer(self._read(name, *map(date.toordinal, ends)), FIELDS[name])
        if name not in self._whole:
            whole = self._read(name, date.min.toordinal(), date.max.toordinal())
            self._whole[name] = np.frombuffer(whole, FIELDS[name])
        return self._whole[name][self.slice(period)] if period else self._whole[name]

    def slice(self, period: Period) -> slice:
        start, end = self._edges(spans_of([period]))[0].tolist()
        return slice(start, end)

    def days(self, period: Period) -> Array:
        """The day of each report in the period, as an ordinal."""
        start, end = np.searchsorted(self._days, spans_of([period])[0])
        return np.repeat(self._days[start:end], np.diff(self._starts[start : end + 1]))

    def counts(self, rows: Rows, spans: Spans) -> Array:
        """How many of the rows lie in each period."""
        before = np.searchsorted(rows, self._edges(spans))
        counts: Array = before[:, 1] - before[:, 0]
        return counts

    def count(self, rows: Rows, period: Period) -> int:
        return int(self.counts(rows, spans_of([period]))[0])

    def values(self, name: str, rows: Rows, period: Period) -> Array:
        """One field of those rows that lie in the period."""
        span = self.slice(period)
        start, end = np.searchsorted(rows, [span.start, span.stop])
        values: Array = self.field(name, period)[rows[start:end] - span.start]
        return values

    def by(self, name: str, crime: Crime, period: Period) -> dict[str, int]:
        """The crime's count in the whole city, under each name of a field."""
        found = self.field(name, period)
        if crime.tags:
            found = found[self.matching(crime).take(self.field("tags", period))]
        counts = np.bincount(found, minlength=len(self.names[name]))
        return dict(zip(self.names[name], counts.tolist(), strict=True))

    def _matching(self, crime: Crime) -> NDArray[np.bool_]:
        """For each number in the field `tags`, whether its reports are of this crime."""
        return np.array([crime.counts(tags) for tags in self.names["tags"]])

    def of_crime(self, rows: Rows, crime: Crime) -> Rows:
        return rows[self.matching(crime).take(self.field("tags")[rows])] if crime.tags else rows

    def having(self, name: str, rows: Rows, wanted: Sequence[str]) -> Rows:
        """Those rows whose field is any of these."""
        is_wanted = np.fromiter(map(set(wanted).__contains__, self.names[name]), bool)
        having: Rows = rows[is_wanted.take(self.field(name)[rows])]
        return having

    def rows(self, crime: Crime, place: Place) -> Rows:
        """The reports of a crime in a place, on any day."""
        if (rows := self._found.get((crime, place))) is None:
            if len(self._found) >= _MOST_FOUND:
                self._found.clear()
            rows = self._found[crime, place] = self._rows(crime, place)
        return rows

    def _rows(self, crime: Crime, place: Place) -> Rows:
        if place.level != "city" and crime.tags:
            return self.of_crime(self.rows(crimes()[ALL], place), crime)
        if place.level != "city":
            names = self.names[place.level]
            number = names.index(place.name) if place.name in names else len(names)
            return np.flatnonzero(self.field(place.level) == number)
        if not crime.tags:
            return np.arange(int(self._starts[-1]))
        tags, matching = self.field("tags"), self.matching(crime)
        if 0 < matching.sum() <= _FEW_NUMBERS:
            numbers = np.flatnonzero(matching).tolist()
            return np.flatnonzero(reduce(ior, (tags == number for number in numbers)))
        return np.flatnonzero(matching.take(tags))

    def _edges(self, spans: Spans) -> Array:
        edges: Array = self._starts[np.searchsorted(self._days, spans)]
        return edges


def spans_of(periods: Sequence[Period]) -> Spans:
    pairs = [(each.first.toordinal(), each.last.toordinal() + 1) for each in periods]
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def spans_before(period: Period, many: int) -> Spans:
    """The like periods before this one, newest first."""
    back = np.arange(many + 1)
    starts = period.first.toordinal() - back * period.days
    if period.months:
        months = np.datetime64(period.first, "M") - back * period.months
        starts = period.first.toordinal() + (months - np.datetime64(period.first)).astype(np.int64)
    return np.stack([starts[1:], starts[:-1]], axis=1)


def packed(
    columns: Mapping[str, Sequence[Any]], numbers: Mapping[str, dict[str, int]]
) -> dict[str, bytes]:
    """Each field of some reports, in order of incident, as `Tally` reads it.

    A name that is not in `numbers` is added to it.
    """
    keys, incidents = (np.array(columns[name], np.int64) for name in ("key", "incident"))
    fields: dict[str, Any] = {"key": keys, "incident": incidents & 0xFFFFFFFF}
    fields["block"] = list(map(block_number, columns["block"]))
    for name in NAMED:
        known = numbers[name]
        for value in set(columns[name]) - known.keys():
            known[value] = len(known)
        if len(known) > np.iinfo(FIELDS[name]).max:
            raise DeskError(f"The reports have too many different values of “{name}” to count.")
        fields[name] = list(map(known.__getitem__, columns[name]))
    order = np.lexsort((keys, incidents))
    return {name: np.array(fields[name], kind)[order].tobytes() for name, kind in FIELDS.items()}
