"""Periods as people name them: "March 2023", "the third quarter", "a year earlier"."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from desk.english.claim import Day
from desk.english.numerals import SPELLED, number_of
from desk.english.of_counts.quantities import HEDGE, hedge_of
from desk.formats.dates import MONTHS

How = Literal[
    "dates",  # from `start` to `end`, as far as they are given
    "week_from",  # the week that holds `start`
    "week_to",  # the seven days that end on `start`
    "earlier",  # the same length, `length` units back
    "previous",  # the `length` units just before
    "same",  # the same days in another year
    "this",
    "last",  # "last month" may be the one that a story is about, or the one before
    "past",  # the `length` units that end with the story's period
    "to_date",  # from Jan. 1 to `end`, or to the end of the story's period
    "span",  # a length of time, as in "the most in two years"
]


class When(NamedTuple):
    how: How
    start: Day = Day()
    end: Day = Day()
    unit: str = ""  # "day", "week", "month", "quarter", "half" or "year"; empty for "period"
    length: float = 1
    years_back: int | None = None  # where the year is given as "this year" or "last year"
    hedge: str = ""
    is_pair: bool = False  # "from February to March" may be two periods, and not one
    compares: bool = False  # as "year over year", which is always what is compared with


_NAMES = [name[:3].lower() for name in MONTHS]
_MONTH = (
    "(?:" + "|".join(f"{n}|{n[:3]}\\b\\.?" for n in MONTHS if n != "May") + r"|Sept\b\.?|(?-i:May))"
)
_YEAR = r"20[0-4]\d(?!,\d)"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?![,.]\d|\d| ?%| percent)"
_DATE = rf"{_MONTH}(?: {_DAY})?(?:(?:,| of)? {_YEAR})?"
_UNIT = r"(?P<unit>day|week|month|quarter|half[- ]year|half|year|decade|period|stretch|span)s?"
_LENGTH = rf"(?P<n>\d{{1,3}}|{SPELLED})"
_BACK = r"(?:earlier|ago|before|prior|previously)"
_PREVIOUS = r"(?:previous|prior|preceding)"
_OF_A_YEAR = (
    rf"(?:,? (?:of |in |from )?(?:(?P<year>{_YEAR})|(?P<last>last year|the {_PREVIOUS} year"
    rf"|(?:a|one|the) year {_BACK})|(?P<two>two years {_BACK})|(?P<this>(?:this|that|the) year)))"
)
_OWN_YEAR = _OF_A_YEAR.replace("|from ", "").replace(",? ", " ")
_ORDER = r"(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th|last|final|opening|latter|back)"


def _day(words: str) -> Day:
    month = re.match(_MONTH, words, re.I)
    year, day = re.search(_YEAR, words), re.search(r"(?<!\d)\d\d?(?!\d)", words)
    number = _NAMES.index(month[0][:3].lower()) + 1 if month else None
    return Day(int(year[0]) if year else None, number, int(day[0]) if day else None)


def _said(found: re.Match[str]) -> dict[str, str]:
    return {name: words for name, words in found.groupdict().items() if words}


def _in_its_year(when: When, said: dict[str, str]) -> When:
    if "year" in said:
        return when._replace(end=when.end._replace(year=int(said["year"])))
    back = {"this": 0, "last": 1, "two": 2}
    return when._replace(years_back=next((n for name, n in back.items() if name in said), None))


def _dates(found: re.Match[str]) -> When:
    said = _said(found)
    start = _day(said["start"])
    end = _day(said.get("end", said["start"]))
    end = end._replace(month=end.month or start.month)
    is_pair = "pair" in said and "through" not in found[0].lower() and not start.day
    when = _in_its_year(When("dates", start, end, is_pair=is_pair), said)
    # "Last March" is a year back only beside another March, which `unit` leaves to be settled.
    return when._replace(unit="last") if "named_last" in said else when


def _months(first: int, last: int, said: dict[str, str]) -> When:
    return _in_its_year(When("dates", Day(month=first), Day(month=last)), said)


def _part_of_a_year(found: re.Match[str]) -> When:
    said = _said(found)
    size = 6 if said.get("part", "q").lower() == "half" or "h" in said else 3
    size = min(max(int(number_of(said["n"])), 1), 12) if "n" in said else size
    order = int(number_of(said.get("nth", "").replace("opening", "first")))
    first = min((order - 1) * size + 1 if order else 13, 13 - size)
    return _months(first, first + size - 1, said)


def _season(found: re.Match[str]) -> When:
    """It is taken for a quarter, and only in a story about one."""
    said = _said(found)
    first = {"winter": 1, "spring": 4, "summer": 7}.get(said["season"].lower(), 10)
    return _months(first, first + 2, said)._replace(unit="season")


def _bare_quarter(found: re.Match[str]) -> When:
    """As in "38 in the first quarter and 44 in the second"."""
    return _part_of_a_year(found)._replace(unit="season")


def _reader(how: How, **fixed: object) -> Callable[[re.Match[str]], When]:
    def read(found: re.Match[str]) -> When:
        said = _said(found)
        unit = re.sub(r"[- ]year$|period|stretch|span", "", said.get("unit", "").lower())
        length = number_of(said.get("n", "1")) + 0.5 * ("and_a_half" in said)
        if unit == "decade":
            unit, length = "year", length * 10
        day = _day(said.get("start", ""))
        when = When(how, day, day, unit, length, hedge=hedge_of(found))
        return _in_its_year(when, said)._replace(**fixed)  # type: ignore[arg-type]

    return read


def period_patterns() -> Iterator[tuple[str, Callable[[re.Match[str]], When]]]:
    yield from _named_periods()
    yield from _relative_periods()


def _named_periods() -> Iterator[tuple[str, Callable[[re.Match[str]], When]]]:
    start, end = rf"(?P<start>{_DATE})", rf"(?P<end>{_DATE}|{_DAY}(?:, {_YEAR})?)"
    yield rf"(?:the month of |this )?{start}{_OWN_YEAR}?", _dates
    yield rf"(?P<named_last>last|the {_PREVIOUS}) {start}", _dates
    yield rf"(?:(?P<last>last year's)|(?P<this>this year's)) {start}", _dates
    yield rf"(?P<start>{_YEAR})", _dates
    to = r"(?:[- ](?:to|through|thru|until)[- ](?:the end of )?| ?- ?)"
    dated_end = rf"(?P<end>{_DATE})(?!')"
    yield rf"(?:(?P<pair>from) )?{start}{to}{dated_end}{_OWN_YEAR}?", _dates
    yield rf"(?P<start>{_MONTH} {_DAY})(?:{to}| and ){end}", _dates
    yield rf"(?P<pair>between) {start} and {end}{_OWN_YEAR}?", _dates
    yield rf"(?P<pair>from|between) (?P<start>{_YEAR}) (?:to|and) (?P<end>{_YEAR})(?!')", _dates
    together = r"(?= (?:combined|together))(?: combined| together)"
    yield rf"{start}(?:, {_MONTH},?)? and {dated_end}{together}", _dates
    yield rf"{start}, {_MONTH},? and {dated_end}", _dates
    yield rf"{_ORDER}[- ](?P<part>quarter|half){_OWN_YEAR}?", _part_of_a_year
    yield rf"(?P<last>last year's) {_ORDER}[- ](?P<part>quarter|half)", _part_of_a_year
    yield rf"(?P<year>{_YEAR})'s {_ORDER}[- ](?P<part>quarter|half)", _part_of_a_year
    yield rf"(?:Q|(?P<h>H))(?P<nth>[1-4]){_OWN_YEAR}?", _part_of_a_year
    first_or_last = r"(?P<nth>first|opening|final|last(?= \w+ months of))"
    yield rf"{first_or_last} {_LENGTH} months{_OWN_YEAR}?", _part_of_a_year
    season = r"(?P<season>winter|spring|summer|autumn|(?<=this )fall|(?<=last )fall|fall(?= of 20))"
    yield rf"(?:the |this |last )?{season}(?: quarter| months)?{_OWN_YEAR}?", _season
    yield r"(?<=in the )(?P<nth>first|second|third|fourth)(?=[.,;]|$| and)", _bare_quarter
    yield r"mid-?year", lambda _: When("to_date", end=Day(month=6))
    week = r"(?:week|seven days|seven-day (?:period|stretch))"
    yield (
        rf"{week} (?:of|beginning|starting|that began)(?: on)?(?: Monday,)? {start}",
        _reader("week_from"),
    )
    yield rf"{week} (?:ending|that ended|ended|to)(?: on)?(?: Sunday,)? {start}", _reader("week_to")
    yield rf"(?:{week} (?:of|from) )(?P<start>{_MONTH} {_DAY}){to}{end}", _dates
    through = rf"(?:through|by the end of|as of)(?: the end of)? {start}"
    so_far = r"(?:(?:year|YTD)[- ]to[- ]date|YTD|so far|thus far|to date)"
    year = rf"(?:(?P<year>{_YEAR})|(?P<this>(?:this|the) year)|(?P<last>last year))"
    yield rf"{through}{_OWN_YEAR}?", _reader("to_date")
    yield rf"(?:{year},? |{so_far},? ){through}", _reader("to_date")
    yield rf"(?:{so_far}(?: (?:in |for )?{year})?)(?! this (?:month|week))", _reader("to_date")
    yield rf"{year}(?:'s)?,? {so_far}", _reader("to_date")
    begun = (
        rf"since (?:the (?:start|beginning) of {year}|the year (?:began|started)|New Year's Day)"
    )
    yield begun, _reader("to_date")
    yield "all year", _reader("to_date")
    new_year = r"(?:between|from) (?:New Year's(?: Day)?|the (?:start|beginning) of the year)"
    yield rf"{new_year}(?:{to}| and (?:the end of )?){start}{_OWN_YEAR}?", _reader("to_date")
    point = r"(?:at|by|through|to) (?:this|that|the same) (?:point|time|stage)"
    yield rf"{point}{_OF_A_YEAR}", _reader("to_date")


def _relative_periods() -> Iterator[tuple[str, Callable[[re.Match[str]], When]]]:
    like = rf"(?:(?:{_LENGTH}[- ])?{_UNIT}(?: (?:period|stretch|span))?|time|days|dates)"
    same = r"(?:same|comparable|corresponding|equivalent|that)"
    yield rf"{same} {like}{_OF_A_YEAR}", _reader("same")
    yield rf"(?:(?P<last>last year's)|(?P<year>{_YEAR})'s) {same} {like}", _reader("same")
    yield rf"(?:an?|{_LENGTH}|the)[- ]{_UNIT}[- ]{_BACK}(?! that)", _reader("earlier")
    yield rf"{_UNIT}-{_BACK}", _reader("earlier")
    yield (
        rf"{_PREVIOUS} (?:{_LENGTH}[- ])?{_UNIT}(?: (?:period|stretch|span))?",
        _reader("previous"),
    )
    yield rf"the (?:{_LENGTH}[- ])?{_UNIT} (?:before(?: that| it)?|prior)", _reader("previous")
    yield rf"{_UNIT}[- ](?:over|on|to)[- ](?P=unit)", _reader("earlier", compares=True)
    yield rf"on the {_UNIT}(?! {_BACK})", _reader("earlier", compares=True)
    yield rf"(?:so far )?(?:this|that|the|the same) (?:full |whole )?{_UNIT}", _reader("this")
    yield rf"last {_UNIT}", _reader("last")
    yield rf"(?:past|last|latest|most recent) {_LENGTH}[- ]{_UNIT}", _reader("past")
    yield rf"(?:past|latest|most recent) {_UNIT}", _reader("past")
    many = rf"(?:(?P<n>\d{{1,3}}(?:\.5)?|{SPELLED})|a)"
    half = r"(?P<and_a_half> and a half)?"
    yield (
        rf"{HEDGE}{many}{half}[- ]{_UNIT}\b(?![- ]{_BACK})(?<!a quarter)",
        _reader("span"),
    )
    yield rf"{HEDGE}a (?P<unit>year)(?P<and_a_half> and a half)", _reader("span")
