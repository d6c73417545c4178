"""Dates and times of day, in the spellings that LAPD and spreadsheets give them."""

import re
from datetime import date, timedelta
from functools import lru_cache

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

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
# A date's time of day is never used, and never shifted by its time zone.
_CLOCK = re.compile(r"(?:T|,? +(?:at )?)\d{1,2}:\d\d.*", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]{3,})")
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS = range(1000, 2200)
_LONGEST_TIME = 60
_TIME = re.compile(r"(?:.*[T ])??(\d{1,2})(?:[:h](\d\d)(?::\d\d(?:\.\d+)?)?)? ?(?:([AP])\.?M\.?)?")


def without_clock(text: str) -> str:
    return _CLOCK.sub("", text)


def _parts(text: str) -> list[str]:
    text = _WEEKDAY.sub("", without_clock(text).lower())
    return [number or word for number, word in _PART.findall(text)]


def needs_order(text: str) -> bool:
    """Whether this spelling leaves it open which of the day and the month comes first."""
    parts = _parts(text)
    return len(parts) == 3 and all(map(str.isdigit, parts)) and len(parts[0]) <= 2


def parse_date(text: str, day_first: bool = False) -> date:
    """Raises ValueError for anything that is not one whole, real date."""
    day = _parse_date(without_clock(text), day_first)
    if day.year not in _YEARS:
        raise ValueError(text)
    return day


@lru_cache(maxsize=1 << 14)
def _parse_date(text: str, day_first: bool) -> date:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _EXCEL_EPOCH + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    parts = _parts(text)
    if len(parts) != 3 or max(map(len, parts)) > 9:
        raise ValueError(text)
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[1].isalpha() or (day_first and parts[0].isdigit()):
        day, month, year = parts
    else:
        month, day, year = parts
    number = int(month) if month.isdigit() else _MONTH_NUMBERS.get(month[:3], 0)
    return date(full_year(year), number, int(day))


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
