"""The weeks up to one week, place by place, as far back as their coverage stays the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from desk.counts.chance import FEWEST_WEEKS
from desk.counts.completeness import UNMARKED, gaps_in_count, needs_marks
from desk.counts.crimes import USUAL_LATE_DAYS, Crime
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.tally import Array, Tally
from desk.records.coverage import Holding
from desk.records.places import division_names

WEEKS = 105  # the week itself, and two years before it


@dataclass(frozen=True)
class Weekly:
    """One crime in one place, oldest week first. The last is the week in question."""

    crime: Crime
    place: Place
    reports: Array
    incidents: Array  # what is tested: an incident once, and none on the first of a month
    exposures: Array  # the share of each week that is not the first of a month
    divisions: frozenset[str]  # those that are loaded throughout; reports of others are left out

    def until_last_week(self) -> "Weekly":
        series = (self.reports[:-1], self.incidents[:-1], self.exposures[:-1])
        return Weekly(self.crime, self.place, *series, self.divisions)


def weeks_loaded(holdings: Sequence[Holding], crime: Crime, week: Period) -> dict[str, int]:
    """For each division, how many weeks running are wholly loaded, up to and with this one."""
    span = Period(week.stepped(1 - WEEKS).first, week.last)
    loaded = dict.fromkeys(division_names(), WEEKS)
    # Late reports only ever make a week look quieter, so no crime has to wait longer for a lead.
    for gap in gaps_in_count(
        holdings, replace(crime, late_days=USUAL_LATE_DAYS), list(loaded), span
    ):
        for name in gap.divisions:
            loaded[name] = min(loaded[name], max((week.last - gap.last).days // 7, 0))
    return loaded


class Weeks:
    def __init__(self, tally: Tally, holdings: Sequence[Holding], week: Period) -> None:
        self.tally, self._holdings, self.week = tally, holdings, week
        span = Period(week.stepped(1 - WEEKS).first, week.last)
        days, every_day = tally.days(span), range(span.first.toordinal(), span.last.toordinal() + 1)
        # An unknown date is often filed as the first of its month.
        is_first = np.array([date.fromordinal(day).day == 1 for day in every_day])
        self.exposures = 1 - is_first.reshape(WEEKS, 7).mean(axis=1)
        self._on_first = is_first[days - every_day[0]]
        self._week_of = (days - every_day[0]) // 7
        self._incidents = days << 32 | tally.field("incident", span)
        self._tags, self._blocks = tally.field("tags", span), tally.field("block", span)
        pairs = tally.field("division", span).astype(np.int64) << 16
        found, self._pair_of = np.unique(
            pairs | tally.field("neighborhood", span), return_inverse=True
        )
        divisions, neighborhoods = tally.names["division"], tally.names["neighborhood"]
        self._pairs = [(divisions[n >> 16], neighborhoods[n & 0xFFFF]) for n in found.tolist()]
        self._places: dict[Place, list[int]] = {}
        for at, (division, neighborhood) in enumerate(self._pairs):
            for place in (CITY, Place("division", division), Place("neighborhood", neighborhood)):
                self._places.setdefault(place, []).append(at)
        self._loaded: dict[tuple[str, ...], dict[str, int]] = {}

    def loaded(self, crime: Crime) -> dict[str, int]:
        """The divisions with enough of a past to test, and how many weeks each has."""
        filtered = any(holding.coverage.kinds for holding in self._holdings)
        key = crime.kinds if filtered or crime.is_hate else ()
        if key not in self._loaded:
            self._loaded[key] = weeks_loaded(self._holdings, crime, self.week)
        most = WEEKS
        if needs_marks(crime):
            unmarked = self.tally.matching(UNMARKED)
            most -= 1 + self._week_of[unmarked.take(self._tags)].max(initial=-1)
        lengths = {name: min(weeks, most) for name, weeks in self._loaded[key].items()}
        return {name: weeks for name, weeks in lengths.items() if weeks > FEWEST_WEEKS}

    def of(self, crime: Crime) -> Iterator[Weekly]:
        """Every place that is loaded, and has had any report of the crime."""
        loaded, rows = self.loaded(crime), self._rows(crime)
        if not loaded or not rows.size:
            return
        reports, incidents = self._by_pair(rows), self._by_pair(self._tested(rows))
        whole_city = len(loaded) == len(division_names())
        has_any = reports.sum(axis=1).tolist()
        for place, pairs in self._places.items():
            if place == CITY and whole_city:
                weeks, kept = min(loaded.values()), pairs  # with the reports that name no division
            else:
                kept = [at for at in pairs if self._pairs[at][0] in loaded]
                weeks = min((loaded[self._pairs[at][0]] for at in kept), default=0)
            if place.name and (place != CITY or whole_city) and any(has_any[at] for at in kept):
                reported, tested = (
                    each[kept, -weeks:].sum(axis=0) for each in (reports, incidents)
                )
                yield Weekly(
                    crime, place, reported, tested, self.exposures[-weeks:], frozenset(loaded)
                )

    def at_blocks(self, crime: Crime, place: Place, blocks: Sequence[int], weeks: int) -> Weekly:
        rows = np.flatnonzero(np.isin(self._blocks, blocks))
        rows = rows[self.tally.matching(crime).take(self._tags[rows])]
        reports, incidents = (
            np.bincount(self._week_of[each], minlength=WEEKS)[-weeks:]
            for each in (rows, self._tested(rows))
        )
        loaded = frozenset(self.loaded(crime))
        return Weekly(crime, place, reports, incidents, self.exposures[-weeks:], loaded)

    def busy_blocks(self, weeks: int) -> int:
        """How many pairs of a block and a crime had a report in the last weeks."""
        recent = self._week_of >= WEEKS - weeks
        return int(np.unique(self._blocks[recent].astype(np.int64) << 16 | self._tags[recent]).size)

    def _rows(self, crime: Crime) -> Array:
        return np.flatnonzero(self.tally.matching(crime).take(self._tags))

    def _tested(self, rows: Array) -> Array:
        # The reports of one incident lie next to each other in the tally.
        is_new = np.diff(self._incidents[rows], prepend=0) != 0
        tested: Array = rows[is_new & ~self._on_first[rows]]
        return tested

    def _by_pair(self, rows: Array) -> Array:
        cells = self._pair_of[rows] * WEEKS + self._week_of[rows]
        return np.bincount(cells, minlength=len(self._pairs) * WEEKS).reshape(-1, WEEKS)
