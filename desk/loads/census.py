"""Tallying a file as it is read, to infer what it is complete for.

Where it cannot tell, it infers nothing: a count is then refused until an editor says more.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from operator import itemgetter

from desk.lapd.rows import FIELDS, Row
from desk.loads import whole
from desk.records.coverage import HATE, LAST_DAY_OF_OLD_SYSTEM, Coverage, Cut
from desk.records.places import division_of_district
from desk.records.report import HATE_CODES


class Census:
    """Tallies one file's rows as they are read."""

    def __init__(self, part: str, fields: Collection[str]) -> None:
        """`fields` are those that the file has a column for."""
        self._part = part
        self._end = LAST_DAY_OF_OLD_SYSTEM if part == "R" else date.max
        self._at = {name: at for at, name in enumerate(FIELDS[part])}
        # Rows by division and day.
        self._days: dict[Cut, Counter[tuple[str, str]]] = {
            "reported": Counter(),
            "occurred": Counter(),
        }
        telling = [name for name in whole.TELLING_COLUMNS if name in fields and name in self._at]
        self._cells = {name: Counter[str]() for name in telling if part != "V"}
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
        # Later rows are no guide, since some kinds of crime moved to NIBRS before others.
        at, end = self._at["occurred"], str(self._end)
        telling = [row for row in rows if row[at] <= end]
        for name, cells in self._cells.items():
            cells.update(map(itemgetter(self._at[name]), telling))
        if self._part == "R":
            self._all_hate &= all(not HATE_CODES.isdisjoint(mo.split()) for mo in column("mo"))
        elif self._part == "O":
            self._all_hate &= all(column("hate"))

    @property
    def divisions(self) -> tuple[str, ...]:
        return tuple(sorted({name for name, _ in self._days["occurred"] if name}))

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
