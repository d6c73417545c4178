"""Tallying a file as it is read, to infer what it is complete for.

Where it cannot tell, it infers nothing: a count is then refused until an editor says more.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from operator import itemgetter

from desk.lapd.rows import FIELDS, Row
from desk.loads import whole
from desk.records.coverage import HATE, LAST_DAY_OF_OLD_SYSTEM, Coverage, Cut
from desk.records.places import division_of_district
from desk.records.report import HATE_CODES

_MOST_UNCOUNTED = 100_000


class _DayCounts:
    """Rows by division and day. Counting a division at a time keeps its days in the CPU's cache."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._uncounted: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, divisions: Iterable[str], days: Iterable[str]) -> None:
        for name, day in zip(divisions, days, strict=True):
            self._uncounted[name].append(day)
        if sum(map(len, self._uncounted.values())) > _MOST_UNCOUNTED:
            self.counted()

    def counted(self) -> Mapping[str, Counter[str]]:
        for name, days in self._uncounted.items():
            self._counts[name].update(days)
        self._uncounted.clear()
        return self._counts


class Census:
    """Tallies one file's rows as they are read."""

    def __init__(self, part: str, fields: Collection[str]) -> None:
        """`fields` are those that the file has a column for."""
        self._part = part
        self._end = LAST_DAY_OF_OLD_SYSTEM if part == "R" else date.max
        self._at = {name: at for at, name in enumerate(FIELDS[part])}
        self._days: dict[Cut, _DayCounts] = {"reported": _DayCounts(), "occurred": _DayCounts()}
        columns = [name for name in whole.TELLING_COLUMNS if name in fields and name in self._at]
        self._cells = {name: Counter[str]() for name in columns if part != "V"}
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
            days.add(divisions, column(cut))
        # Later rows are no guide, since some kinds of crime moved to NIBRS before others.
        at, end = self._at["occurred"], str(self._end)
        in_time = [row for row in rows if row[at] <= end]
        for name, cells in self._cells.items():
            cells.update(map(itemgetter(self._at[name]), in_time))
        if self._part == "R":
            self._all_hate &= all(not HATE_CODES.isdisjoint(mo.split()) for mo in column("mo"))
        elif self._part == "O":
            self._all_hate &= all(column("hate"))

    @property
    def divisions(self) -> tuple[str, ...]:
        return tuple(sorted(filter(None, self._days["occurred"].counted())))

    @property
    def kinds(self) -> tuple[str, ...]:
        return whole.kinds_among(self._cells)

    def filed_between(self) -> tuple[date, date] | None:
        """Its first and last dates of report or, if it has none, of a crime."""
        days = self._totals("reported") or self._totals("occurred")
        return (min(days), max(days)) if days else None

    def coverage(self) -> Coverage:
        if self._part == "V" or not self.rows:
            return Coverage()  # a case is counted from its offenses
        by = self._cut()
        totals = {day: count for day, count in self._totals(by).items() if day <= self._end}
        if self._all_hate:
            spans = whole.hate_spans(totals, len(self.divisions))
        elif whole.is_filtered(self._cells):
            spans = []
        else:
            spans = whole.division_spans(self._by_division(by), totals)
        return Coverage(by, tuple(sorted(spans)), (HATE,) if spans and self._all_hate else ())

    def _totals(self, cut: Cut) -> Counter[date]:
        totals: Counter[date] = Counter()
        for days in self._by_division(cut).values():
            totals.update(days)
        return totals

    def _by_division(self, cut: Cut) -> dict[str, dict[date, int]]:
        found = {
            name: {date.fromisoformat(day): count for day, count in days.items() if day}
            for name, days in self._days[cut].counted().items()
        }
        return {name: days for name, days in found.items() if days}

    def _cut(self) -> Cut:
        """Cut by date of report, a file has older crimes; by date of the crime, later reports."""
        reported, occurred = self._totals("reported"), self._totals("occurred")
        if not reported:
            return "occurred"
        first_report, last_crime = min(reported), max(occurred)
        before = sum(count for day, count in occurred.items() if day < first_report)
        after = sum(count for day, count in reported.items() if day > last_crime)
        return "reported" if before > after else "occurred"
