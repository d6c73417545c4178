"""The dates that people type into a search: "March 2024", "3/4/2024", "last week"."""

import re
from collections.abc import Sequence
from datetime import date

from desk.counts.periods import DAY, Period
from desk.english.grammar import day_text
from desk.formats.dates import MONTHS, read_date

_FIRST_YEAR = 2010  # of the LAPD's data. An earlier number is a block.
_MONTHS = {
    name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)
}


def period_searched(words: Sequence[str], today: date, newest: date) -> Period | None:
    """A month or a day without a year is the last one before `newest`, the newest report."""
    text = " ".join(words)
    if relative := _relative(today).get(text):
        return relative
    if text.startswith("week of "):
        named = period_searched(words[2:], today, newest)
        return Period.week_of(named.first) if named and named.first == named.last else None
    if found := re.fullmatch(r"([a-z]+) (\d\d?)(?:-| to | through )(\d\d?)(?: (\d{4}))?", text):
        return _days_of_a_month(found[1], found[2], found[3], found[4], newest)
    if re.fullmatch(r"\d{4}", text) and _FIRST_YEAR <= int(text) <= today.year:
        return _year(int(text))
    if found := re.fullmatch(r"(\d{4})-(\d\d?)|(\d\d?)/(\d{4})", text):
        first = read_date(f"{found[1] or found[4]}-{found[2] or found[3]}-1")
        return Period.month_of(first) if first else None
    if re.fullmatch(r"\d+[-/]\d+[-/]\d+", text):
        day = read_date(text)
        return Period(day, day) if day else None
    if found := re.fullmatch(r"(\d\d?)/(\d\d?)", text):
        return _in_month(int(found[1]), found[2], None, newest)
    day_first = re.sub(r"^(\d\d?)(?:st|nd|rd|th)? ([a-z]+)", r"\2 \1", text)
    found = re.fullmatch(r"([a-z]+)(?: (\d\d?)(?:st|nd|rd|th)?)?(?: (\d{4}))?", day_first)
    if found and found[1] in _MONTHS and (len(words) > 1 or text.capitalize() in MONTHS):
        return _in_month(_MONTHS[found[1]], found[2], found[3], newest)
    return None


def period_text(period: Period) -> str:
    first, last = period.first, period.last
    if period.is_year:
        return str(first.year)
    if period.months == 1:
        return f"{MONTHS[first.month - 1]} {first.year}"
    if first == last:
        return day_text(first)
    return f"{day_text(first, first.year != last.year)} to {day_text(last)}"


def _in_month(month: int, day: str | None, year: str | None, newest: date) -> Period | None:
    if not year:
        year = str(newest.year - ((month, int(day or 1)) > (newest.month, newest.day)))
    first = read_date(f"{year}-{month}-{day or 1}")
    if first is None:
        return None
    return Period(first, first) if day else Period.month_of(first)


def _days_of_a_month(
    month: str, first: str, last: str, year: str | None, newest: date
) -> Period | None:
    start = _in_month(_MONTHS[month], first, year, newest) if month in _MONTHS else None
    end = start and _in_month(_MONTHS[month], last, str(start.first.year), newest)
    return Period(start.first, end.last) if start and end and start <= end else None


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def _relative(today: date) -> dict[str, Period]:
    named = {"today": Period(today, today), "yesterday": Period(today - DAY, today - DAY)}
    units = {"week": Period.week_of(today), "month": Period.month_of(today)}
    for unit, period in (units | {"year": _year(today.year)}).items():
        named |= {f"this {unit}": period, f"last {unit}": period.stepped(-1)}
    return named
