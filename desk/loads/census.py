"""Inferring what a file is complete for, from how many reports it has and of what kinds.

Where it cannot tell, it infers nothing: a count is then refused until an editor says more.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from statistics import median

from desk.lapd.codebook import shipped_codebook
from desk.lapd.rows import FIELDS, Row
from desk.records.coverage import HATE, LAST_DAY_OF_OLD_SYSTEM, Coverage, Cut, Span
from desk.records.places import division_names, division_of_district
from desk.records.report import HATE_CODES, Offense, monday_of

_FEWEST_A_WEEK = 100  # the quietest divisions file about 135 reports a week
_SHARE_OF_USUAL = 0.6  # a week with less has been cut or thinned
_FEWEST_DAYS = 3
_FEWEST_KINDS = 8
_FEWEST_AGAINST = {"person": 0.05, "property": 0.15}  # shares that no division falls under
_HATE_CRIMES_A_WEEK = 3  # the city records more than this
_HATE_DIVISIONS = 15
_LONGEST_LULL = timedelta(days=45)  # between two of the city's hate crimes
_WEEK = timedelta(days=7)


class Census:
    """Tallies one file's rows as they are read."""

    def __init__(self, part: str) -> None:
        self._part = part
        self._at = {name: at for at, name in enumerate(FIELDS[part])}
        # Rows by division and day.
        self._days: dict[Cut, Counter[tuple[str, str]]] = {
            "reported": Counter(),
            "occurred": Counter(),
        }
        self._crimes: Counter[str] = Counter()
        self._all_hate = part != "V"
        self.rows = 0

    def count(self, rows: Sequence[Row]) -> None:
        def column(name: str) -> Iterator[str]:
            return map(itemgetter(self._at[name]), rows)

        self.rows += len(rows)
        divisions = list(column("division"))
        if "" in divisions:
            districts = zip(divisions, column("district"), strict=True)
            divisions = [name or division_of_district(number) for name, number in districts]
        for cut, days in self._days.items():
            days.update(zip(divisions, column(cut), strict=True))
        if self._part == "R":
            self._crimes.update(column("crime"))
            self._all_hate &= all(not HATE_CODES.isdisjoint(mo.split()) for mo in column("mo"))
        elif self._part == "O":
            self._crimes.update(column("offense"))
            self._all_hate &= all(column("hate"))

    @property
    def divisions(self) -> tuple[str, ...]:
        return tuple(sorted({name for name, _ in self._days["occurred"] if name}))

    def filed_between(self) -> tuple[date, date] | None:
        """Its first and last dates of report or, if it has none, of a crime."""
        days = self._totals("reported") or self._totals("occurred")
        return (min(days), max(days)) if days else None

    def coverage(self) -> Coverage:
        if self._part == "V" or not self.rows:
            return Coverage()  # a case is counted from its offenses
        by = self._cut()
        if self._all_hate:
            spans = self._hate_spans(by)
        else:
            spans = self._division_spans(by) if self._has_every_kind() else []
        end = LAST_DAY_OF_OLD_SYSTEM if self._part == "R" else date.max
        spans = [Span(s.division, s.first, min(s.last, end)) for s in spans if s.first <= end]
        return Coverage(by, tuple(sorted(spans)), (HATE,) if spans and self._all_hate else ())

    def _totals(self, cut: Cut) -> Counter[date]:
        totals: Counter[date] = Counter()
        for days in self._by_division(cut).values():
            totals.update(days)
        return totals

    def _by_division(self, cut: Cut) -> dict[str, dict[date, int]]:
        found: dict[str, dict[date, int]] = {}
        for (name, day), count in self._days[cut].items():
            if day:
                found.setdefault(name, {})[date.fromisoformat(day)] = count
        return found

    def _cut(self) -> Cut:
        """Cut by date of report, a file has older crimes; by date of the crime, later reports."""
        reported, occurred = self._totals("reported"), self._totals("occurred")
        if not reported:
            return "occurred"
        first_report, last_crime = min(reported), max(occurred)
        before = sum(count for day, count in occurred.items() if day < first_report)
        after = sum(count for day, count in reported.items() if day > last_crime)
        return "reported" if before > after else "occurred"

    def _has_every_kind(self) -> bool:
        book = shipped_codebook()
        kinds, against = set(), Counter[str]()
        for code, count in self._crimes.items():
            crime = book.crime(Offense(code, nibrs=self._part == "O"))
            kinds.add(crime.cluster)
            against[crime.against] += count
        return len(kinds) >= _FEWEST_KINDS and all(
            against[name] >= share * self.rows for name, share in _FEWEST_AGAINST.items()
        )

    def _hate_spans(self, by: Cut) -> list[Span]:
        """Hate crimes are too few to judge by the week, or by the division."""
        totals = self._totals(by)
        runs: list[list[date]] = []
        for day in sorted(totals):
            if not runs or day - runs[-1][-1] > _LONGEST_LULL:
                runs.append([])
            runs[-1].append(day)
        spans: list[Span] = []
        for run in runs:
            weeks = (run[-1] - run[0]) / _WEEK
            enough = sum(map(totals.__getitem__, run)) >= weeks * _HATE_CRIMES_A_WEEK
            if enough and weeks >= 4 and len(self.divisions) >= _HATE_DIVISIONS:
                spans += Coverage.of(run[0], run[-1]).spans
        return spans

    def _division_spans(self, by: Cut) -> list[Span]:
        totals = self._totals(by)
        # Stray days, far from the rest, are no part of the period that was asked for.
        busy = [day for day, count in totals.items() if count >= _FEWEST_A_WEEK / 7 / 4]
        if not busy or (max(busy) - min(busy)).days + 1 < _FEWEST_DAYS:
            return []
        return [
            Span(name, first, last)
            for name, days in self._by_division(by).items()
            if name in division_names()
            for first, last in _full_periods(days, min(busy), max(busy))
        ]


def _full_periods(days: dict[date, int], first: date, last: date) -> Iterator[tuple[date, date]]:
    """The runs of weeks in which a division has about as many reports as it usually files."""
    weeks: dict[date, list[date]] = {}
    for ordinal in range(first.toordinal(), last.toordinal() + 1):
        day = date.fromordinal(ordinal)
        weeks.setdefault(monday_of(day), []).append(day)
    rates = {
        monday: sum(days.get(day, 0) for day in week) / len(week) * 7
        for monday, week in weeks.items()
    }
    plausible = [rate for rate in rates.values() if rate >= _FEWEST_A_WEEK]
    # In a sample, a busy week passes now and then by chance.
    thin = [rate for rate in rates.values() if _FEWEST_A_WEEK / 2 <= rate < _FEWEST_A_WEEK]
    if len(plausible) <= len(thin):
        return
    least = max(_FEWEST_A_WEEK * 0.8, median(plausible) * _SHARE_OF_USUAL)
    for is_full, mondays in groupby(rates, key=lambda monday: rates[monday] >= least):
        run = [day for monday in mondays for day in weeks[monday] if day in days]
        if is_full and len(run) >= _FEWEST_DAYS:
            yield run[0], run[-1]
