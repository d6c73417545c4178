"""Whether a count can be stood behind and, if not, which file would allow it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache

import numpy as np

from desk.counts.crimes import ALL, Crime, crimes
from desk.counts.periods import DAY, Period
from desk.counts.places import Place
from desk.counts.tags import NO_MARKS
from desk.counts.tally import Array, Rows, Spans, Tally, spans_of
from desk.counts.words import word
from desk.records import coverage
from desk.records.coverage import Gap, Holding, day_in_words
from desk.records.places import division_names, division_of_district

# Between these days the LAPD filed reports in two systems, and neither export holds them all.
# NIBRS began on March 7; crimes of the three days before it were often filed there too.
CHANGEOVER = Period(date(2024, 3, 4), date(2024, 12, 31))
ALWAYS = Period(date(1000, 1, 1), date(9000, 1, 1))
MOST_UNPLACED = 0.02  # about this share of reports has no usable location, whatever the boundaries
_SHOWN_BY_MARKS = frozenset({"shooting", "shot", "domestic"})
UNMARKED = Crime(NO_MARKS, "", "", frozenset({NO_MARKS}))


def same_system(one: Period, other: Period) -> bool:
    """Whether both lie wholly before the LAPD's change of records systems, or wholly after."""
    span = Period(min(one.first, other.first), max(one.last, other.last))
    return not span.overlaps(CHANGEOVER)


def needs_marks(crime: Crime) -> bool:
    """Whether it shows only in MO codes or yes-or-no columns, which a file can lack."""
    return crime.is_hate or crime.key in _SHOWN_BY_MARKS


def divisions_of(tally: Tally, place: Place) -> list[str]:
    """Every division whose reports a count of the place needs."""
    if place.level == "division":
        return [place.name]
    if not place.districts:  # the city, or an area that only the newsroom's boundaries know
        return division_names()
    seen = np.bincount(tally.field("division")[tally.rows(crimes()[ALL], place)], minlength=1)
    sharing = {
        tally.names["division"][n] for n in np.flatnonzero(seen > seen.sum() * 0.05).tolist()
    }
    return sorted((sharing | set(map(division_of_district, place.districts))) - {""})


def gaps_in_count(
    holdings: Sequence[Holding], crime: Crime, divisions: Sequence[str], period: Period = ALWAYS
) -> list[Gap]:
    """The days and divisions for which the crime is not wholly loaded, or not yet."""
    usable = [
        _with_late_reports(each, crime) for each in holdings if not (crime.is_bias and each.nibrs)
    ]
    found = []
    before = Period(period.first, min(period.last, CHANGEOVER.first - DAY))
    after = Period(max(period.first, CHANGEOVER.last + DAY), period.last)
    for part, held in ((before, [h for h in usable if not h.nibrs]), (after, usable)):
        if part.first <= part.last:
            ends = (part.first, part.last)
            found += coverage.gaps(held, *ends, divisions, crime.kinds, crime.late_days)
    if period.overlaps(CHANGEOVER):
        found.append(Gap(CHANGEOVER.first, CHANGEOVER.last, tuple(divisions)))
    return found


@lru_cache(maxsize=256)
def _all_gaps(holdings: tuple[Holding, ...], crime: Crime, divisions: tuple[str, ...]) -> Spans:
    return spans_of(
        [Period(gap.first, gap.last) for gap in gaps_in_count(holdings, crime, divisions)]
    )


def _with_late_reports(holding: Holding, crime: Crime) -> Holding:
    """The old system went on taking late reports after it had stopped being whole."""
    end, wait = coverage.LAST_DAY_OF_OLD_SYSTEM, crime.late_days * DAY
    spans = [replace(s, last=end + wait) if s.last == end else s for s in holding.coverage.spans]
    return holding._replace(coverage=replace(holding.coverage, spans=tuple(spans)))


class Completeness:
    """Of one crime in one place, for any period."""

    def __init__(
        self, tally: Tally, holdings: Sequence[Holding], crime: Crime, place: Place
    ) -> None:
        self._tally, self._holdings, self._crime, self._place = tally, holdings, crime, place
        self.divisions = divisions_of(tally, place)
        self._gaps = _all_gaps(tuple(holdings), crime, tuple(self.divisions))

    def of(self, spans: Spans) -> Array:
        """For each period, whether its count is complete."""
        in_a_gap = (spans[:, :1] < self._gaps[:, 1]) & (spans[:, 1:] > self._gaps[:, 0])
        marked = self._tally.counts(self._unmarked, spans) == 0
        whole: Array = ~in_a_gap.any(axis=1) & marked & self._placed(spans)
        return whole

    def _placed(self, spans: Spans) -> Array:
        """Whether the reports of a neighborhood can be told from those of its neighbors.

        They can if none of this crime's is unplaced, or no more than a trace of all reports are.
        """
        tally = self._tally
        placed: Array = tally.counts(self.unplaced, spans) == 0
        if not placed.all():
            in_it = tally.counts(tally.rows(crimes()[ALL], self._place), spans)
            placed |= tally.counts(self._unplaced_of_any_crime, spans) <= in_it * MOST_UNPLACED
        return placed

    def why_not(self, period: Period) -> str | None:
        """None if the count is complete."""
        crime, spans = self._crime, spans_of([period])
        if self.of(spans)[0]:
            return None
        if period.overlaps(CHANGEOVER):
            return word("refused.changeover")
        if (
            crime.is_bias
            and period.first > CHANGEOVER.last
            and any(each.nibrs for each in self._holdings)
        ):
            return word("refused.no_bias")
        if missing := gaps_in_count(self._holdings, crime, self.divisions, period):
            return self._what_to_load(period, missing)
        if self._tally.count(self._unmarked, period):
            return word("refused.columns", crimes=crime.many, file=_export_for(period))
        return word("refused.unplaced", place=self._place.name)

    @cached_property
    def unplaced(self) -> Rows:
        """Reports of the crime that may be in the neighborhood, and are placed in none."""
        return self._tally.of_crime(self._unplaced_of_any_crime, self._crime)

    @cached_property
    def _unplaced_of_any_crime(self) -> Rows:
        tally, districts = self._tally, self._place.districts
        if self._place.level != "neighborhood":
            return np.arange(0)
        rows = tally.having("division", tally.unplaced, self.divisions)
        return tally.having("district", rows, ["", *districts]) if districts else rows

    @cached_property
    def _unmarked(self) -> Rows:
        """Reports from files that lack the columns that show this crime."""
        if not needs_marks(self._crime) or not self._tally.matching(UNMARKED).any():
            return np.arange(0)
        return self._tally.rows(UNMARKED, self._place)

    def _what_to_load(self, period: Period, missing: Sequence[Gap]) -> str:
        crime, wait = self._crime, self._crime.late_days * DAY
        until = day_in_words(max(gap.last for gap in missing) + wait)
        if not gaps_in_count(self._holdings, replace(crime, late_days=0), self.divisions, period):
            return word(
                "refused.too_recent", crimes=crime.many, file=_export_for(period), day=until
            )
        shown = "; ".join(map(str, missing[:2])) + (", and more" if len(missing) > 2 else "")
        since = day_in_words(min(gap.first for gap in missing))
        return word(
            "refused.not_loaded", gaps=shown, file=_export_for(period), first=since, last=until
        )


def _export_for(period: Period) -> str:
    if period.last > CHANGEOVER.last:
        return word("file.nibrs")
    decades = ["file.2010s"] * (period.first.year < 2020) + ["file.2020s"] * (
        period.last.year >= 2020
    )
    return " and ".join(map(word, decades))
