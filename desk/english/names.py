"""Proper names: of streets, divisions, other places, and people."""

import re

from desk.english.claim import SOURCE
from desk.english.inflection import PAST
from desk.english.units import DETERMINERS, Unit, at, lead_of

_ROADS = frozenset(
    ("streets", "avenues", "boulevards", "street", "avenue", "boulevard", "corridor")
)
_DIRECTIONS = ("north", "south", "east", "west", "n", "s", "e", "w")
_PLACE_LEADS = frozenset(
    ("at", "in", "on", "near", "outside", "inside", "from", "off", "along", "behind", "into", "of")
)
_CORNER_LEADS = frozenset(
    ("at", "near", "of", "on", "where", "around", "off", "by", "corner of", "intersection of")
)
_STREET = r"(?:[A-Z][\w'-]*|\d+(?:st|nd|rd|th))(?: (?:[A-Z][\w'-]*|\d+(?:st|nd|rd|th))){0,3}"
_AP_CORNER = re.compile(
    rf"(?:(?<=\bat )|(?<=\bnear )|(?<=\bof ))(?P<first>{_STREET}) (?P<link>and) "
    rf"(?P<second>{_STREET}) (?P<kind>streets|avenues|boulevards)\b"
)
# A capital on a word of these kinds makes it part of a name, as in "Target" or "Temple".
_COMMON = ("place", "thing", "weapon", "act", "detail", "harm")


def find_names(units: list[Unit], text: str) -> list[Unit]:
    units = _join_names(_ap_corners(units, text), text)
    for index, unit in enumerate(units):
        if unit.of("name", "area", "street", "road"):
            _classify(units, index, text)
    for index in range(len(units) - 2):
        _corner(units, index, text)
    for unit in units:
        if unit.of("road"):  # a well-known street's name, with nothing to show another sense
            unit.concepts, unit.value = {"street"}, text[unit.start : unit.end]
        unit.forget("given")
    return units


def _ap_corners(units: list[Unit], text: str) -> list[Unit]:
    """In "First and Spring streets" both are streets, whatever else their names can mean."""
    for found in _AP_CORNER.finditer(text):
        before = [unit for unit in units if unit.end <= found.start()]
        after = [unit for unit in units if unit.start >= found.end()]
        corner = [
            Unit(*found.span(part), found[part].lower(), {"street.corner"}, found[part])
            if part in ("first", "second")
            else Unit(*found.span(part), found[part], {"word.plain"})
            for part in found.groupdict()
        ]
        inside = [unit for unit in units if unit.start >= found.start() and unit.end <= found.end()]
        if len(before) + len(inside) + len(after) == len(units):  # no phrase runs across its ends
            units = [*before, *corner, *after]
    return units


def _is_name(units: list[Unit], index: int, text: str) -> bool:
    unit, following = units[index], at(units, index + 1)
    if re.fullmatch(r"\d+(st|nd|rd|th)", unit.word) and not unit.concepts:
        return True
    if not text[unit.start].isupper():
        return False
    if unit.of("given") and (unit.capital or len(unit.concepts) == 1):
        return not unit.of("road", "area") or (following.capital and not following.concepts)
    if unit.capital:
        is_common = unit.of(*_COMMON) or "word.noun" in unit.concepts
        return not unit.concepts or bool(is_common and not unit.proper and PAST not in unit.forms)
    # The first word of a sentence has a capital anyway.
    described = following.word == "," and (
        at(units, index + 2).word in ("a", "an", "who") or at(units, index + 2).word.isdigit()
    )
    is_adverb = unit.word.endswith(("ly", "ing", "ed"))
    return (
        not unit.concepts
        and not is_adverb
        and (described or (following.capital and not following.concepts))
    )


def _join_names(units: list[Unit], text: str) -> list[Unit]:
    named = [_is_name(units, index, text) for index in range(len(units))]
    for index, unit in reversed(list(enumerate(units[:-1]))):
        # In "Palms Recreation Center", the neighborhood is part of another name.
        touches = text[unit.end : units[index + 1].start] == " " and text[unit.start].isupper()
        if touches and unit.of("area", "descent") and named[index + 1]:
            named[index] = units[index + 1].word not in _ROADS
    joined: list[Unit] = []
    for unit, is_name in zip(units, named, strict=True):
        last = at(joined, len(joined) - 1)
        continues = last.of("name") and text[last.end : unit.start] in (" ", "-", "/")
        is_surname = last.of("given") and unit.capital and not unit.of("day", "holiday", "street")
        if continues and last.word in _DIRECTIONS and unit.of("road", "area"):
            last.end, last.concepts = unit.end, {"road"} if unit.of("road") else {"name"}
        elif continues and (is_name or is_surname):
            last.end, last.word = unit.end, f"{last.word} {unit.word}"
            last.concepts.update(unit.of("place"))
        elif is_name:
            concepts = {"name", *unit.of("given")}
            joined.append(Unit(unit.start, unit.end, unit.word, concepts, capital=True))
        else:
            joined.append(unit)
    return joined


def _classify(units: list[Unit], index: int, text: str) -> None:
    unit, before, after = units[index], at(units, index - 1), at(units, index + 1)
    words, lead = text[unit.start : unit.end], lead_of(units, index)
    is_a_neighborhood = unit.of("area") and text[after.start : after.end] == "area"
    if ("cue.division" in after.concepts and not is_a_neighborhood) or (
        after.word == "street" and "cue.division" in at(units, index + 2).concepts
    ):
        unit.concepts, unit.value = {"division"}, words
        after.concepts = {"word.plain"}
    elif unit.of("street"):
        return
    elif after.word in _ROADS and not unit.of("area") and before.word not in ("a", "an"):
        unit.concepts, unit.value = {"street"}, words
        after.concepts = {"word.plain"}
    elif at(units, index - 2).of("block") or (
        before.word in ("on", "along", "off") and not after.of("place", "day")
    ):
        unit.concepts, unit.value = {"street"}, words
    elif unit.of("area"):
        unit.forget("road", "given")
    elif unit.of("name"):
        quoted = before.word in ("to", "said", "says") and at(units, index - 2).word != "went"
        speaks = any("cue.says" in each.concepts for each in units[index + 1 : index + 3])
        titled = "person.police" in before.concepts or "cue.title" in before.concepts
        is_place = (
            unit.of("place")
            or lead in _PLACE_LEADS
            or before.word in DETERMINERS
            or after.of("place")
        )
        # Park and Hill are surnames too, so "Jane Park" is a place only where something is in it.
        is_somewhere = lead in _PLACE_LEADS - {"from", "of"} or before.word in DETERMINERS
        is_person = (
            (unit.of("given") and not (unit.of("place") and is_somewhere))
            or not is_place
            or before.word in ("named", "as")
        )
        unit.concepts, unit.value = {"name.person" if is_person or titled else "name.place"}, words
        if (
            "person.police" in before.concepts
            or before.word == "according to"
            or (quoted and speaks)
        ):
            unit.role = SOURCE


def _corner(units: list[Unit], index: int, text: str) -> None:
    """In "at Hollywood and Vine", both names are streets."""
    first, link, second = units[index : index + 3]
    kinds = ("name", "area", "street", "road")
    if link.word not in ("and", "meets", "crosses", "at") or not (
        first.of(*kinds) and second.of(*kinds)
    ):
        return
    typed = at(units, index + 3).word in _ROADS or first.of("street") or second.of("street")
    if link.word == "at" and not (first.of("street", "road") and second.of("street", "road")):
        return
    if typed or (
        at(units, index - 1).word in _CORNER_LEADS
        and not (first.of("given") and second.of("given"))
    ):
        for unit in (first, second):
            unit.concepts, unit.value = {"street.corner"}, text[unit.start : unit.end]
        link.concepts = {"word.plain"}
        if at(units, index + 3).word in _ROADS:
            units[index + 3].concepts = {"word.plain"}
