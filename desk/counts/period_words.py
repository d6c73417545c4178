"""The days that words such as "last March" stand for, in a story about some period."""

from calendar import monthrange
from datetime import date

from desk.counts.periods import DAY, Period
from desk.english.claim import Day
from desk.english.of_counts.periods import When
from desk.errors import DeskError

MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
DAYS_IN = {"day": 1, "week": 7} | {unit: n * 365.25 / 12 for unit, n in MONTHS_IN.items()}


def are_alike(one: Period, other: Period) -> bool:
    return abs(one.days - other.days) < 4


def periods_of(when: When, around: Period, as_base: bool = False) -> list[Period]:
    """What the words can mean in a story about `around`, or when compared with it."""
    if when.unit == "season" and around.months != 3:
        return []
    try:
        found = _dated(when, around, as_base) or _relative(when, around, as_base)
        return [Period.asked(each.first, each.last) for each in dict.fromkeys(found)]
    except (ValueError, OverflowError, DeskError):  # as Feb. 30, or 999 years ago
        return []


def _dated(when: When, around: Period, as_base: bool) -> list[Period]:
    year = when.end.year or when.start.year
    if year is None and when.years_back is not None:
        year = around.last.year - when.years_back
    if when.how == "same":
        return [_in_year(around, year or around.last.year)]
    if when.how == "to_date":
        so_far = Period(around.last.replace(month=1, day=1), around.last)
        if when.end.month:
            so_far = _between(Day(month=1), when.end, around.last.year)
        return [_in_year(so_far, year or around.last.year)]
    if when.how not in ("dates", "week_from", "week_to"):
        return []
    if not when.start.month:
        return _years(when.start.year or 0, when.end.year or 0, around, as_base)
    found = [_between(when.start, when.end, year)] if year else _likely_years(when, around, as_base)
    if when.how == "week_to":
        return [Period(each.last - 6 * DAY, each.last) for each in found]
    if when.how == "week_from":
        weeks = (Period.week_of(each.first) for each in found)
        return [*weeks, *(Period(each.first, each.first + 6 * DAY) for each in found[:1])]
    return found


def _likely_years(when: When, around: Period, as_base: bool) -> list[Period]:
    this, last = (_between(when.start, when.end, around.last.year - back) for back in (0, 1))
    if this.first > around.last:
        return [last, this]
    if this.overlaps(around) and (as_base or when.unit == "last"):
        return [last, this] if when.unit == "last" or this == around else [this]
    return [this]


def _years(first: int, last: int, around: Period, as_base: bool) -> list[Period]:
    whole = Period(date(first, 1, 1), date(last, 12, 31))
    if first != last or around.is_year:
        return [whole]
    if as_base:  # "up from 141 in 2022", of one month
        return [_in_year(around, first), whole]
    if first != around.last.year:
        return [whole, _in_year(around, first)]
    return [around.year_to_date(), whole]


def _relative(when: When, around: Period, as_base: bool) -> list[Period]:
    how, unit, length = when.how, when.unit, when.length
    own = not unit or abs(DAYS_IN[unit] * length - around.days) < 4
    if how == "last" and unit == "year":
        year = around.last.year
        if around.is_year:
            return [around.year_before()] if as_base else [around, around.year_before()]
        return [around.year_before(), *_years(year - 1, year - 1, around, as_base)]
    if how == "last":
        this = around if own else _holding(around.last, unit)
        return [this.stepped(-1)] if as_base or not own else [this, this.stepped(-1)]
    if how == "this":
        if unit == "year" and not own:
            return [around.year_to_date(), around]
        return [around if own else _holding(around.last, unit)]
    if how in ("past", "span"):
        return [around if own else ending_on(around.last, unit, length, around)]
    if unit == "year" or (
        unit in MONTHS_IN and MONTHS_IN[unit] * length == 12 and how == "earlier"
    ):
        back = round(length) if unit == "year" else 1
        return [_in_year(around, around.last.year - back)]
    if own:
        return [around.stepped(-1)]
    if how == "earlier" and abs(DAYS_IN[unit] - around.days) < 4:
        return [around.stepped(-round(length))]
    return [ending_on(around.first - DAY, unit, length, around)]


def _holding(day: date, unit: str) -> Period:
    if unit not in MONTHS_IN:
        return Period.week_of(day) if unit == "week" else Period(day, day)
    first = (day.month - 1) // MONTHS_IN[unit] * MONTHS_IN[unit] + 1
    return _between(Day(month=first), Day(month=first + MONTHS_IN[unit] - 1), day.year)


def ending_on(last: date, unit: str, length: float, around: Period) -> Period:
    month = Period.month_of(last)
    if unit in MONTHS_IN and month.last == last:
        months = min(max(round(MONTHS_IN[unit] * length), 1), 1200)
        return Period(month.stepped(1 - months).first, last)
    days = min(max(round(DAYS_IN.get(unit, around.days) * length), 1), 36500)
    return Period(last - (days - 1) * DAY, last)


def _between(start: Day, end: Day, year: int) -> Period:
    month = end.month or 12
    last = date(year, month, end.day or monthrange(year, month)[1])
    first = date(start.year or year, start.month or 1, start.day or 1)
    return Period(first if first <= last else first.replace(year=first.year - 1), last)


def _in_year(period: Period, year: int) -> Period:
    if year > period.last.year:
        later = year - period.last.year
        return Period(period.first.replace(period.first.year + later), period.last.replace(year))
    while period.last.year > year:
        period = period.year_before()
    return period
