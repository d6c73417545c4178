"""Dates and times of day, as LAPD, spreadsheets, websites and people spell them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from desk.errors import DeskError

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]

# A date's time of day is never used, and never shifted by its time zone.
_CLOCK = re.compile(r"(?:T|,? +(?:at )?)\d{1,2}:\d\d.*", re.IGNORECASE)
_NUMERIC = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?\W?"
    r"(\d{1,4})([^\w:]{1,3})(\d\d?)[^\w:]{1,3}(\d{1,4})\W?",
    re.IGNORECASE,
)
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_YEARS = range(1000, 2200)
_LONGEST_DATE = 80
_LONGEST_TIME = 60
_TIME = re.compile(r"(?:.*[T ])??(\d{1,2})(?:[:h](\d\d)(?::\d\d(?:\.\d+)?)?)? ?(?:([AP])\.?M\.?)?")


def without_clock(text: str) -> str:
    return _CLOCK.sub("", text)


def needs_order(text: str) -> bool:
    """Whether this spelling leaves it open which of the day and the month comes first."""
    found = _NUMERIC.fullmatch(without_clock(text))
    return found is not None and len(found[1]) <= 2


def reads_two_ways(text: str) -> bool:
    """Whether it could be either of two days, as 01/02/2024 could."""
    if not needs_order(text):
        return False
    days = {read_date(text, day_first) for day_first in (False, True)}
    return len(days - {None}) == 2


def day_comes_first(column: Iterable[str]) -> bool | None:
    """What the column's own dates show, or None if all of them read both ways."""
    dotted = False
    for text in filter(needs_order, column):
        month_first, day_first = read_date(text), read_date(text, day_first=True)
        if bool(month_first) != bool(day_first):
            return bool(day_first)
        dotted = "." in without_clock(text)
    return True if dotted else None


def parse_date(text: str, day_first: bool = False) -> date:
    """Raises ValueError for anything that is not one whole, real date."""
    if len(text) > _LONGEST_DATE:
        raise ValueError(text)
    try:
        day = _parse_date(without_clock(text), day_first)
    except ValueError:
        if _NUMERIC.fullmatch(without_clock(text)) or not _CLOCK.search(text):
            raise
        day = _in_words(text)  # the year may follow the time: "Tue Mar 3 10:00:00 2026"
    if day.year not in _YEARS:
        raise ValueError(text)
    return day


def read_date(text: str, day_first: bool = False) -> date | None:
    """The day of an article or a post, or None. It may be a Unix time, which is read in UTC."""
    text = text.strip()
    if re.fullmatch(r"(\d{9,10}|\d{12,13})(\.\d+)?", text):
        seconds = float(text) / 1000 if float(text) > 1e11 else float(text)
        return _UNIX_EPOCH + timedelta(seconds=seconds)
    try:
        return parse_date(text, day_first)
    except ValueError:
        return None


def typed_date(text: str) -> date | None:
    """A date that a person typed as a filter, or None if they typed nothing."""
    day = read_date(text)
    if text.strip() and not day:
        raise DeskError(f"“{text}” is not a whole date. Write it as 2024-01-31.")
    return day


@lru_cache(maxsize=1 << 14)
def _parse_date(text: str, day_first: bool) -> date:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _EXCEL_EPOCH + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{8}(T\d{4,6}\S*)?", text):
        return date.fromisoformat(text[:8])
    # Not left to dateutil, which quietly swaps the day and the month of 13/01/2024.
    if not (numbers := _NUMERIC.fullmatch(text)):
        return _in_words(text)
    first, second, third = numbers.group(1, 3, 4)
    if len(first) == 4:
        return date(int(first), int(second), int(third))
    month, day = (second, first) if day_first else (first, second)
    return date(full_year(third), int(month), int(day))


def _in_words(text: str) -> date:
    from dateutil.parser import parse, parserinfo  # deferred: most dates are numbers

    if not any(map(parserinfo().month, re.findall("[A-Za-z]+", text))):
        raise ValueError(text)
    try:
        # dateutil fills what is missing from its default, so two defaults show a partial date.
        one, other = (
            parse(text, default=default, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except ArithmeticError as error:
        raise ValueError(text) from error
    if one != other:
        raise ValueError(text)
    return one if str(one.year) in text else one.replace(year=full_year(f"{one.year % 100:02}"))


def full_year(text: str) -> int:
    year = int(text)
    if len(text) == 2:
        return year + (2000 if year <= date.today().year % 100 + 1 else 1900)
    if year < 1000:
        raise ValueError(text)
    return year


def parse_time(text: str) -> str:
    """A time of day as four digits. Raises ValueError if it is not one."""
    if len(text) > _LONGEST_TIME:
        raise ValueError(text)
    text = text.upper()
    if digits := re.fullmatch(
        r"(\d{1,4})(?:[.,]0{1,2})?", re.sub(r"^(\d)[,. ](?=\d{3}$)", r"\1", text)
    ):
        hour, minute = divmod(int(digits[1]), 100)
    elif re.fullmatch(r"0[.,]\d{3,}|0[.,][27]?5", text):  # a spreadsheet's share of a day
        hour, minute = divmod(round(float(text.replace(",", ".")) * 24 * 60), 60)
    elif (clock := _TIME.fullmatch(text)) and (clock[2] or clock[3]):
        hour, minute = int(clock[1]), int(clock[2] or 0)
        if clock[3] == "A" and hour > 12:
            raise ValueError(text)
        if clock[3] and hour <= 12:
            hour = hour % 12 + (12 if clock[3] == "P" else 0)
    else:
        raise ValueError(text)
    if hour > 23 or minute > 59:
        raise ValueError(text)
    return f"{hour:02}{minute:02}"


def minutes_after_midnight(time: str) -> int:
    """Of a time as `parse_time` gives it."""
    return int(time[:2]) * 60 + int(time[2:])
