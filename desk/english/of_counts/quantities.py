"""Counts, percentages, multiples and ordinals, with the words that hedge them."""

import re
from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from desk.english.numerals import NTH, SPELLED, number_of

_HEDGES = {
    "nearly": "nearly|almost|just (?:under|below|shy of|short of)|slightly (?:under|less than"
    "|fewer than)|a little (?:under|less than)|approaching|not quite",
    "just_over": "(?:just|slightly|a little|a bit) (?:over|more than|above)",
    "about": "about|around|roughly|approximately|some|close to|an estimated",
    "least": "at least|no (?:fewer|less) than",
    "most": "at most|no more than",
    "over": r"(?:well )?(?:(?<![\d%] )more than|over|upwards? of|in excess of|north of)",
    "under": r"(?:well )?(?:(?<![\d%] )(?:fewer|less) than|under)",
    # These two say where a count ended up, even after "rose" or "fell".
    "above": "above|past|beyond|topp(?:ed|ing)|(?:exceed|(?:sur)?pass|cross)(?:ed|ing|e?s)"
    "|eclips(?:ed|ing|es)",
    "below": "below",
}
HEDGE = "(?:(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items()) + ") )?"
_IN_WORDS = (
    rf"(?:(?:{SPELLED}|a) (?:hundred|thousand)(?: (?:and )?{SPELLED})?|(?:{SPELLED}|a) dozen"
    rf"|{SPELLED})"
)
_NUMBER = (
    rf"(?P<n>\d{{1,3}}(?:,\d{{3}}){{1,3}}(?:\.\d{{1,6}})?|\d{{1,9}}(?:\.\d{{1,6}})?|{_IN_WORDS})"
)
# Without these, "18 times" is a count.
_COMPARING = (
    r"(?= (?:as|more|higher|greater|the|that|what|its|last|over)\b| \w+(?: \w+)?'s|[.,;]|$)"
)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "tenth": 10}
_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3, "quadr": 4, "quint": 5}
_ROUGHLY, _NEARLY = 0.1, 0.15  # how far "about" and "nearly" may stretch, as shares


class Quantity(NamedTuple):
    value: float
    hedge: str = ""
    step: float = 1  # what it was rounded to
    suffix: str = ""  # as "%" or " percent", to keep in a fix

    def allows(self, true: float) -> bool:
        """Whether a careful writer could give the true figure this way."""
        value, half = self.value, self.step / 2 + 1e-9
        # "About six" may be a whole step out, but "about one" is not none, nor two.
        slack = max(half, min(2 * half, value / 3 + 1e-9))
        about, nearly = (max(value * share, slack) for share in (_ROUGHLY, _NEARLY))
        low, high = {
            "": (value - half, value + half),
            "about": (value - about, value + about),
            "nearly": (value - nearly, value),
            "just_over": (value, value + nearly),
            "least": (value, inf),
            "most": (-inf, value),
        }.get(self.hedge) or ((value + 1e-9, inf) if self.is_a_floor else (-inf, value - 1e-9))
        return low <= true <= high

    @property
    def is_a_floor(self) -> bool:
        return self.hedge in ("least", "over", "above")

    @property
    def is_a_bound(self) -> bool:
        return self.is_a_floor or self.hedge in ("most", "under", "below")


def hedge_of(found: re.Match[str]) -> str:
    said = found.groupdict()
    return next((name for name in _HEDGES if said.get(name)), "")


def _number(found: re.Match[str]) -> Quantity:
    decimals = len(found["n"].partition(".")[2])
    suffix = found.string[found.end("n") : found.end()]
    hedge = "least" if suffix in ("+", "-plus", " or more") else hedge_of(found)
    dozens, by_the_dozen, _ = found["n"].lower().partition(" dozen")
    value = 12 * number_of(dozens) if by_the_dozen else number_of(found["n"])
    return Quantity(value, hedge, 10**-decimals, suffix * (hedge != "least"))


def _fraction(found: re.Match[str]) -> Quantity:
    parts = found.groupdict()
    whole = _PARTS.get((parts.get("part") or "").lower()) or number_of(parts.get("of") or "2") or 1
    percent = 100 * max(number_of(parts.get("n") or "one"), 1) / whole
    return Quantity(percent, hedge_of(found), min(percent / 5, 7), "%")


def _multiple(found: re.Match[str]) -> Quantity:
    parts = found.groupdict()
    if parts.get("n"):
        number = _number(found)
        number = number._replace(value=number.value + 0.5 * bool(parts["half"]))
        return number._replace(step=number.step if number.step < 1 else 0.5, suffix=" times")
    times = _MULTIPLES.get((parts.get("word") or "")[:5].lower(), 0.5)
    hedge = hedge_of(found)
    if times < 1 and "as" not in found[0].split():  # "more than halved" leaves less than half
        hedge = {"over": "under", "nearly": "just_over", "least": "most"}.get(hedge, hedge)
    return Quantity(times, hedge, times * 0.16, " times")


def quantity_patterns() -> Iterator[tuple[str, str, Callable[[re.Match[str]], Quantity]]]:
    """Each kind of figure, with a pattern for it and its reader."""
    yield "number", rf"{HEDGE}(?!20[0-2]\d\b){_NUMBER}(?:\+|-plus| or more)?", _number
    yield "percent", rf"{HEDGE}{_NUMBER}(?: ?%|[- ]per ?cent| pct)", _number
    no_ordinal = r"(?![- ](?:straight|consec|succes|month|week|year|quarter|high|low|most|place))"
    part = rf"(?P<part>{'|'.join(_PARTS)})s?"
    some = "(?:(?<!time )a|(?P<n>one|two|three|four))"  # not "the last time a quarter was worse"
    yield "percent", rf"{HEDGE}{some}[- ]{part}{no_ordinal}", _fraction
    yield (
        "percent",
        rf"{HEDGE}(?<!first )(?<!second )(?<!any )half(?![- ](?:year|dozen))",
        _fraction,
    )
    of = rf"(?P<of>\d\d?|{SPELLED})(?![- ](?:days|weeks|months|years))"
    yield (
        "share",
        rf"{HEDGE}(?P<n>\d|{SPELLED}) (?:in|of every|out of every|in every) {of}",
        _fraction,
    )
    word = r"(?P<word>(?:doubl|tripl|quadrupl|quintupl)(?:e|ed|es|ing)(?![- ]digit)|twice)"
    yield "times", rf"{HEDGE}{word}", _multiple
    yield (
        "times",
        rf"{HEDGE}{_NUMBER}(?P<half> and a half)?(?: times{_COMPARING}|-?fold|x)",
        _multiple,
    )
    yield "residents", rf"{HEDGE}{_NUMBER} (?:residents|inhabitants)", _number
    yield "times", rf"{HEDGE}(?:halved|(?:cut|sliced) in half|half as (?:many|high))", _multiple
    nth = rf"(?P<n>\d{{1,4}}(?:st|nd|rd|th)|{NTH})"
    yield "ordinal", rf"(?:(?P<least>at least) the )?{nth}", _ordinal
    yield "ordinal", r"(?:no\. ?|#|number )(?P<n>\d{1,3}|one|two|three)(?![,.]\d)", _ordinal
    people = r"(?: (?:residents|people|inhabitants|Angelenos))?"
    size = r"(?P<n>10{0,2},000|100k|1000{1,3})"
    yield "per_people", rf"(?:per|for (?:every|each)|(?:out of|in) every) {size}{people}", _number


def _ordinal(found: re.Match[str]) -> Quantity:
    return Quantity(number_of(found["n"]), hedge_of(found))
