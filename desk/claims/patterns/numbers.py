"""Numbers, dates and times as people write them in a sentence or on a card."""

import re
from typing import NamedTuple

from desk.claims.patterns.vocabulary import words
from desk.formats.dates import MONTHS, full_year, parse_time

_UNITS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: n for n, word in enumerate(_UNITS, 1)} | {
    w: n * 10 for n, w in enumerate(_TENS, 2)
}

SPELLED = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS[:9])}))?|{'|'.join(_UNITS[::-1])})"
NUMBER = rf"(?:\d{{1,3}}|{SPELLED})"

_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|Sept"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = words(
    rf"(?P<month>{_MONTH})\.? ?(?P<day>{_DAY})(?![:\d-]| ?[ap]\.?m)(?:,? (?P<year>\d{{4}}))?"
    rf"|(?<!:)(?P<day2>{_DAY})(?: of |[ -])(?P<month2>{_MONTH})(?:[.,]*[ -](?P<year2>\d{{4}}"
    r"|(?<=-)\d\d))?"
    r"|(?P<year3>\d{4})[-/](?P<month3>\d\d?)[-/](?P<day3>\d\d?)(?:T(?=\d))?"
    r"|(?P<month4>\d\d?)/(?P<day4>\d\d?)(?:/(?P<year4>\d{4}|\d\d))?"
)
TIME = words(
    rf"(?P<clock>\d{{1,2}}(?:[:.]\d\d)?(?::\d\d)?|{'|'.join(_UNITS[:12])}) ?(?P<half>[ap])\.? ?m\.?"
    r"|(?P<plain>\d{1,2}:\d\d)(?::\d\d)?|(?:12 )?(?P<word>noon|midnight)"
)


class Day(NamedTuple):
    month: int
    day: int
    year: int | None


def number_of(text: str) -> int:
    """The value of "44", "forty-four" or "four hundred"."""
    if text.isdigit():
        return int(text)
    total = 0
    for word in re.findall("[a-z]+", text.lower()):
        scale = {"hundred": 100, "thousand": 1000}.get(word)
        total = max(total, 1) * scale if scale else total + _VALUES.get(word, 0)
    return total


def day_of(found: re.Match[str]) -> Day:
    month, day, year = (
        next(filter(None, (found[f"{part}{n}"] for n in ("", "2", "3", "4"))), "")
        for part in ("month", "day", "year")
    )
    names = [name[:3].lower() for name in MONTHS]
    number = int(month) if month.isdigit() else names.index(month[:3].casefold()) + 1
    known_year = full_year(year) if year and (len(year) == 2 or int(year) > 999) else None
    return Day(number, int(day.rstrip("stndrhSTNDRH")), known_year)


def time_of(found: re.Match[str]) -> str:
    """Four digits, or nothing if it is no real time."""
    if found["word"]:
        return "1200" if found["word"].lower() == "noon" else "0000"
    clock = (found["clock"] or found["plain"]).replace(".", ":")
    try:
        hour = clock if clock[0].isdigit() else str(number_of(clock))
        return parse_time(f"{hour} {found['half']}m" if found["half"] else hour)
    except ValueError:
        return ""


def minutes_apart(first: str, second: str) -> int:
    gap = abs((int(first[:2]) - int(second[:2])) * 60 + int(first[2:]) - int(second[2:]))
    return min(gap, 24 * 60 - gap)
