"""Stretches of days, the ones that they are compared with, and their names."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from desk.english.grammar import day_text
from desk.errors import DeskError
from desk.formats.dates import MONTHS
from desk.records.report import monday_of

DAY = timedelta(days=1)
_YEARS = range(1900, 2200)
_UNITS_OF_MONTHS = {1: "month", 3: "three-month period", 6: "six-month period", 12: "year"}


@dataclass(frozen=True, order=True)
class Period:
    """Both days are included."""

    first: date
    last: date

    @classmethod
    def asked(cls, first: date, last: date) -> "Period":
        """From days that a person gave."""
        if last < first:
            raise DeskError(f"The period ends, on {day_text(last)}, before it starts.")
        if first.year not in _YEARS or last.year not in _YEARS:
            raise DeskError(f"Give days from the years {_YEARS[0]} to {_YEARS[-1]}.")
        return cls(first, last)

    @classmethod
    def week_of(cls, day: date) -> "Period":
        monday = monday_of(day)
        return cls(monday, monday + 6 * DAY)

    @classmethod
    def month_of(cls, day: date) -> "Period":
        return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def months(self) -> int:
        """How many whole months it is; 0 if it starts or ends inside one."""
        if self.first.day != 1 or (self.last + DAY).day != 1:
            return 0
        return (self.last.year - self.first.year) * 12 + self.last.month - self.first.month + 1

    @property
    def is_year(self) -> bool:
        return self.months == 12 and self.first.month == 1

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def stepped(self, steps: int) -> "Period":
        """The period of the same length that many later, or earlier. Months step as months."""
        if months := self.months:
            start = _month_start(self.first, steps * months)
            return Period(start, _month_start(start, months) - DAY)
        shift = steps * self.days * DAY
        return Period(self.first + shift, self.last + shift)

    def year_before(self) -> "Period":
        last = _a_year_before(self.last)
        whole_months = (self.last + DAY).day == 1 and self.first.day == 1
        return Period(
            _a_year_before(self.first), Period.month_of(last).last if whole_months else last
        )

    def year_to_date(self) -> "Period":
        return Period(self.last.replace(month=1, day=1), self.last)

    @property
    def unit(self) -> str:
        """What one such period is called, as in "the third straight month"."""
        if months := self.months:
            named = months != 12 or self.is_year
            return _UNITS_OF_MONTHS.get(months if named else 0, f"{months}-month period")
        return {1: "day", 7: "week"}.get(self.days, f"{self.days}-day period")

    def __str__(self) -> str:
        """As in "March 2024", "the week of March 4, 2024" or "March 4 to March 15, 2024"."""
        first, last = self.first, self.last
        if self.months:
            return self._in_months(MONTHS, " through ")
        if self.days == 1:
            return day_text(first)
        if self == Period.week_of(first):
            return f"the week of {day_text(first)}"
        return f"{day_text(first, with_year=first.year != last.year)} to {day_text(last)}"

    @property
    def during(self) -> str:
        """With its preposition."""
        if self.days == 1:
            return f"on {self}"
        is_named = self.is_year or self.months == 1 or self == Period.week_of(self.first)
        return f"in {self}" if is_named else f"from {self}"

    @property
    def label(self) -> str:
        """Short, for a chart's axis."""
        short = [name[:3] for name in MONTHS]
        return self._in_months(short, "–") if self.months else day_text(self.first)

    def _in_months(self, names: Sequence[str], between: str) -> str:
        if self.is_year:
            return str(self.first.year)
        start, end = (f"{names[day.month - 1]} {day.year}" for day in (self.first, self.last))
        return end if self.months == 1 else start.removesuffix(f" {self.last.year}") + between + end


def _month_start(day: date, later: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + later, 12)
    return date(year, month + 1, 1)


def _a_year_before(day: date) -> date:
    return day.replace(year=day.year - 1, day=min(day.day, monthrange(day.year - 1, day.month)[1]))
