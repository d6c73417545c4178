"""Checks on streets, neighborhoods and places. For a protected report, each of these is a leak."""

import re
from functools import cache

from desk.claims.finding import CONTRADICTION, IDENTITY, PRIVACY, UNSUPPORTED
from desk.claims.reading import Reading
from desk.claims.vocabulary import any_of, terms, words
from desk.formats.dates import MONTHS
from desk.policy.protection import listed
from desk.records.address import DIRECTIONS, ORDINALS, read_address, street_types
from desk.records.places import in_a_sentence, neighborhood_names, neighborhood_of

_NAME = r"(?:[A-Z][\w'&.-]*|\d+(?:st|nd|rd|th))"
_STREET_TYPE = (
    r"(?:Street|Avenue|Boulevard|Drive|Place|Road|Way|Lane|Court|Highway|Terrace|St|Ave|Blvd"
    r"|Dr|Pl|Rd)"
)
_BLOCK = re.compile(
    rf"\b(\d[\d,]{{0,6}})[- ]block(?: of ((?:the )?{_NAME}(?: (?:of the )?{_NAME}){{0,5}}))?"
)
_STREET = re.compile(rf"\b(?:(\d{{2,5}}) )?((?:{_NAME} ){{1,4}}{_STREET_TYPE}\b|Avenue \d+)")
_PROPER_NAME = re.compile(
    r"(?<![\w~-])[A-Z][\w'-]+(?:(?: (?:of|del|de|&)|,)? [A-Z][\w'-]+|/[A-Z]\w+)*"
)
_NOT_NAMES = re.compile(
    rf"(?:LAPD|Los Angeles(?: Police Department)?|L\.?A|Police|Division|Metro|Uber|Lyft|ATM|PIN|ID|"
    rf"Taser\w*|Spanish|English|NIBRS|Crosstown|Ethnicity|Ancestry|{'|'.join(MONTHS)})(?:'s)?|[ ,/]"
)


def street_words(name: str) -> set[str]:
    """What tells one street from another, however it is abbreviated."""
    ordinals = {word.lower(): f"{number}{word[-2:]}" for number, word in enumerate(ORDINALS, 1)}
    found = {ordinals.get(word, word) for word in re.findall(r"[^\W_]+", name.lower())}
    return found - _common_street_words()


@cache
def _common_street_words() -> set[str]:
    both = street_types() | DIRECTIONS
    return {word.lower() for word in (*both, *both.values(), "the", "of", "and", "jr")}


def check_address(reading: Reading) -> None:
    report = reading.report
    address = read_address(report.address, report.cross_street)
    own = street_words(f"{report.address} {report.cross_street} {address.street}") - {
        str(address.block)
    }
    withheld = "a protected report's street is withheld."
    if report.division:
        reading.hide_phrase(f"{report.division} Division")
    if not reading.grounds and any(listed("no_place", each) for each in report.offenses):
        for found in reading.take(_BLOCK):
            says = "in identity theft, the address is the victim's own home."
            reading.add(IDENTITY, "address", found, says, "address")
    if not reading.grounds:
        reading.hide_phrase(str(address))
    _check_neighborhoods(reading)
    for pattern in (_BLOCK, _STREET):
        for found in reading.take(pattern):
            block = int(found[1].replace(",", "")) // 100 * 100 if found[1] else 0
            elsewhere = found[2] and own and own.isdisjoint(street_words(found[2]))
            if reading.grounds:
                reading.add(PRIVACY, "address", found, withheld, "address")
            elif (block and address.block and block != address.block) or (block and elsewhere):
                fix = (
                    str(address)
                    if pattern is _BLOCK and found[2] and not found[0].endswith(".")
                    else None
                )
                says = f"the report's address is {'the ' if address.block else ''}{address}."
                reading.add(CONTRADICTION, "address", found, says, "address", fix)
            elif elsewhere or not own or (block and not address.block):
                says = f"the report's address is {address or 'blank'}."
                reading.add(
                    UNSUPPORTED, "address", found, says, "address", fact=("detail", found[0])
                )
    neighborhood = neighborhood_of(report.own_neighborhood, report.district)
    for phrase in (in_a_sentence(neighborhood), neighborhood, "Los Angeles"):
        reading.hide_phrase(phrase)
    if reading.grounds:
        number = re.escape(report.id.lstrip("0"))
        for found in reading.take(rf"0*{number}|\d[\d-]{{6,}}\d|-?(?:3[34]|118)\.\d{{2,}}"):
            reading.add(PRIVACY, "number", found, "report numbers and coordinates are withheld.")
        names = street_words(f"{address.street} {address.cross_street}")
        for found in reading.take(r"\w{3,}", hide=False):
            # "Main" and "on main" name the street; "the main door" does not.
            named = not found[0].islower() or found[0][0].isdigit()
            placed = re.search(r"\b(on|at|near|off) $", reading.before(found.start()))
            if (named or placed) and street_words(found[0]) & names:
                reading.hide(*found.span())
                reading.add(PRIVACY, "address", found, withheld, "address")


@cache
def _neighborhood_pattern() -> re.Pattern[str]:
    names = sorted(neighborhood_names(), key=len, reverse=True)
    return re.compile(rf"(?<=\bin )(?:{'|'.join(map(re.escape, names))})\b(?! [A-Z])")


def _check_neighborhoods(reading: Reading) -> None:
    own = neighborhood_of(reading.report.own_neighborhood, reading.report.district)
    for found in reading.take(_neighborhood_pattern()):
        if found[0] != own:
            says = (
                f"the report's neighborhood is {own}."
                if own
                else "the report's district lies in more than one neighborhood."
            )
            fact = ("detail", found[0])
            reading.add(UNSUPPORTED, "neighborhood", found, says, "neighborhood", own or None, fact)


def check_places(reading: Reading) -> None:
    premise = reading.book.entry("premises", reading.report.premise)
    said = f"{premise.label} {premise.phrase} {reading.report.premise_text}".lower()
    streets = street_words(f"{reading.report.address} {reading.report.cross_street}")
    for found in reading.take(_PROPER_NAME, hide=False):
        start, name = found.start(), found[0]
        if not reading.before(start).strip("\"' "):  # the first word of a sentence is no name
            start += len(name.partition(" ")[0]) + 1
        name = reading.text[start : found.end()].lstrip(" ,")
        start = found.end() - len(name)
        is_known = name.lower() in said or street_words(name) <= streets
        is_group = words(f"(?:{any_of('descents')}|{any_of('biases')}|American|Jew)s?").fullmatch(
            name
        )
        if (
            not _NOT_NAMES.sub("", name)
            or (is_group and not reading.grounds)
            or (is_known and not reading.grounds)
        ):
            continue
        is_source = reading.before(start).endswith("ccording to ")
        if is_source or re.match(r",? (said|told|confirmed)", reading.text[found.end() :]):
            reading.hide(start, found.end())
            continue
        reading.hide(start, found.end())
        if reading.grounds:
            says = "a name could point to a protected victim."
            reading.add(PRIVACY, "place", (start, found.end()), says, "premise")
        else:
            says = "the report has no names of people, businesses or buildings."
            reading.add(
                UNSUPPORTED, "name", (start, found.end()), says, "premise", fact=("place", name)
            )
    for term in terms("places"):
        for found in reading.take(term.pattern):
            if reading.grounds:
                says = "a protected report's kind of place is withheld."
                reading.add(PRIVACY, "place", found, says, "premise")
            elif not (
                premise.cluster in term.codes("places")
                or reading.supports(term)
                or found[0].lower() in said
            ):
                says = (
                    f"the report's place is “{premise.label}.”"
                    if reading.report.premise
                    else "the report gives no place."
                )
                reading.add(UNSUPPORTED, "place", found, says, "premise", fact=("detail", found[0]))
