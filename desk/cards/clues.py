"""What a card claims about its report, from its fields and its lede."""

import re
from contextlib import suppress
from typing import NamedTuple

from desk.cards.written import WrittenLede
from desk.claims.streets import street_words
from desk.english.claim import REPORTED, SUSPECT, Claim, Day, Range
from desk.english.read import MAX_LENGTH, read
from desk.formats.dates import minutes_after_midnight, parse_time, read_date
from desk.formats.tables import column_key

_NOT_A_STREET = {"block", "intersection", "between", "corner", "near", "at", "address", "ca"}
_THE_CITY = re.compile(r"(?i)(?<!north )(?<!south ),? ?\blos angeles\b(?! st)")
_AS_A_SPREADSHEET_WRITES_IT = re.compile(r"(?<=\d)T(?=\d)|(?<=:\d\d):\d\d\b")


class CardDay(NamedTuple):
    month: int
    day: int
    year: int | None


class Clues(NamedTuple):
    day: CardDay | None
    minute: int | None  # after midnight
    block: int
    streets: set[str]
    neighborhood: str
    crime: str  # as the card names it
    weapon: str
    ages: list[int]
    victims: frozenset[str]  # their sexes and descents, as concepts


def clues_of(written: WrittenLede) -> Clues:
    fields, claims = written.fields, _claims(written.lede)
    when = f"{fields.get('date', '')} {fields.get('time', '')}".strip()
    timing = _claims(_AS_A_SPREADSHEET_WRITES_IT.sub(" ", when)) if when else claims
    block, streets = _location(fields["location"]) if fields.get("location") else _address(claims)
    victims = [claim for claim in claims if claim.role != SUSPECT]
    return Clues(
        _day(timing) or _whole_date(fields.get("date", "")),
        _minute(timing, fields.get("time", "")),
        block,
        streets,
        column_key(fields.get("neighborhood", "")),
        fields.get("crime", "")[:MAX_LENGTH].lower(),
        fields.get("weapon", "")[:MAX_LENGTH].lower(),
        [age for claim in victims if claim.kind == "age" and (age := _exactly(claim)) is not None],
        frozenset(claim.concept for claim in victims if claim.kind in ("sex", "descent")),
    )


def _claims(text: str) -> tuple[Claim, ...]:
    return read(text[:MAX_LENGTH]).claims


def _exactly(claim: Claim) -> int | None:
    value = claim.value
    return int(value.low) if isinstance(value, Range) and value.low == value.high else None


def _day(claims: tuple[Claim, ...]) -> CardDay | None:
    for claim in sorted(claims, key=lambda each: each.role == REPORTED):
        if isinstance(day := claim.value, Day) and day.month and day.day and claim.kind == "day":
            return CardDay(day.month, day.day, day.year)
    return None


def _whole_date(text: str) -> CardDay | None:
    day = read_date(text)
    return CardDay(day.month, day.day, day.year) if day else None


def _minute(claims: tuple[Claim, ...], time_field: str) -> int | None:
    for claim in claims:
        # "Around 7 p.m." stands for a time. "Evening" has a concept of its own, and does not.
        if claim.concept == "time" and isinstance(value := claim.value, Range):
            return round((value.low + value.high) / 2) % (24 * 60)
    with suppress(ValueError):
        return minutes_after_midnight(parse_time(time_field))
    return None


def _location(text: str) -> tuple[int, set[str]]:
    text = _THE_CITY.sub("", text)
    number = re.match(r"\s*(\d{1,6})\b", text)
    block = int(number[1]) // 100 * 100 if number else 0
    return block, street_words(text[number.end() if number else 0 :]) - _NOT_A_STREET


def _address(claims: tuple[Claim, ...]) -> tuple[int, set[str]]:
    blocks = [each.value for each in claims if each.kind == "block" and isinstance(each.value, int)]
    streets = " ".join(each.words for each in claims if each.kind == "street")
    return blocks[0] // 100 * 100 if blocks else 0, street_words(streets)
