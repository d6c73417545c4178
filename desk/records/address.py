"""LAPD's padded, capitalized addresses, written out as a newspaper would."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from desk.formats.text import capitalized
from desk.records.lists import read_rows
from desk.speed import Memo

DIRECTIONS = {"N": "North", "S": "South", "E": "East", "W": "West"}
ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"]
_IRREGULAR = {
    "ST": "St.",
    "MT": "Mount",
    "JR": "Jr.",
    "MLK": "Martin Luther King Jr.",
    "CYN": "Canyon",
    "MACARTHUR": "MacArthur",
    "OF": "of",
    "THE": "the",
    "AND": "and",
}
_CORNER = re.compile("[&/]| AND ")
_COMMON_TYPE = re.compile(r"(?<=\w\w) (?:Street|Avenue|Boulevard)$")  # "E Street" needs its own
_INITIAL = re.compile(r"\b(Cesar E|James M)(?= )")
# At a corner, "Street" after one of these boulevards is more likely a slip than a small namesake.
_SLIPPED_TYPE = re.compile(r"\b(Pico|Olympic|Wilshire|Sunset|Sepulveda|Ventura|Venice) Street$")
_ONLY_A_BOULEVARD = "Luther King Jr."  # without its type, it reads as a person
_NOT_SAID = re.compile("[.,'’]|1/2")
_NOT_A_STREET = {"UNK", "UNKNOWN", "NONE", "TRANSIENT", "HOMELESS", "CONFIDENTIAL", "REDACTED"}


class Address(NamedTuple):
    block: int = 0  # 0 where there is no hundred block to name
    street: str = ""
    cross_street: str = ""

    def __str__(self) -> str:
        if self.block:
            return f"{self.block} block of {self.street}"
        return f"{self.street} and {self.cross_street}" if self.cross_street else self.street


def as_printed(address: str) -> str:
    """A corner in AP's manner: "Sixth and Main streets", or without a type, "Sixth and Main"."""
    streets = _INITIAL.sub(r"\1.", address).split(" and ")
    if len(streets) != 2:
        return " and ".join(streets)
    first, second = (_COMMON_TYPE.sub("", street) for street in streets)
    kinds = {street.rpartition(" ")[2] for street in streets}
    if len(kinds) == 1 and first != streets[0] and second != streets[1]:
        return f"{first} and {second} {kinds.pop().lower()}s"
    is_short = first != second and not all(map(is_a_whole_name, streets))
    return f"{first} and {second}" if is_short else " and ".join(streets)


def is_a_whole_name(street: str) -> bool:
    """The LAPD often leaves a cross street without its "Street" or "Avenue"."""
    return any(word in street_types().values() or word == "Broadway" for word in street.split())


@cache
def street_types() -> dict[str, str]:
    return {row["short"]: row["word"] for row in read_rows("street-types")}


@lru_cache(maxsize=8192)
def read_address(address: str, cross_street: str = "") -> Address:
    address = re.sub(r"^[\W_]+", "", address)
    number, rest = re.match(r"(?:(\d{1,6})(?: 1/2)?(?: BLOCK(?: OF)?)? +)?(.*)", address).groups("")  # type: ignore[union-attr]
    if rest in street_types() or rest in ("FREEWAY", "STREET"):  # "110 FY" is a road's name
        number, rest = "", address
    street, cross = _street_name(rest), _street_name(cross_street)
    if not street:
        return Address()
    if cross and not number:
        street, cross = (_SLIPPED_TYPE.sub(r"\1", each) for each in (street, cross))
    # An exact number could point at one home, so only its hundred block is ever given.
    block = int(number or 0) // 100 * 100
    return Address(block, street, "" if block or cross == street else cross)


def place_key(address: str, cross_street: str = "") -> str:
    """One spelling for a hundred block or a corner, however a report wrote it.

    The order of a corner's streets does not matter, nor do street types and directions.
    """
    number, _, rest = address.partition(" ")
    if number.isdecimal() and (street := _NUMBERED_STREETS[rest]):
        return f"{int(number[:9]) // 100 * 100} {street}"
    streets = set(_BARE_STREETS.each([*_CORNER.split(address), cross_street]))
    return " & ".join(sorted(streets - {""}))


def _standard_words(text: str) -> list[str]:
    standard = _standard_spellings()
    return [standard.get(word, word) for word in _NOT_SAID.sub("", text.upper()).split()]


def _numbered_street(text: str) -> str:
    """Empty where the number is a road's name, as in "110 FY"."""
    street = " ".join(word for word in _standard_words(text) if word not in ("BLOCK", "OF"))
    return "" if street in ("FREEWAY", "STREET") else street


def _bare_street(text: str) -> str:
    words = _standard_words(text)
    while len(words) > 1 and words[-1].title() in street_types().values():
        words.pop()
    return " ".join(words[1:] if len(words) > 1 and words[0] in DIRECTIONS else words)


_NUMBERED_STREETS = Memo(_numbered_street, most=40_000)  # with their directions and types
_BARE_STREETS = Memo(_bare_street)


@cache
def _standard_spellings() -> dict[str, str]:
    return (
        {short: word.upper() for short, word in street_types().items()}
        | {word.upper(): short for short, word in DIRECTIONS.items()}
        | {word.upper(): f"{at}{word[-2:].upper()}" for at, word in enumerate(ORDINALS, 1)}
    )


def _street_name(text: str) -> str:
    words = re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", text.replace("MC ", "MC"))
    if not re.search("[A-Z]", text) or _NOT_A_STREET.intersection(words):
        return ""
    types = street_types()
    ending = (
        [DIRECTIONS[words.pop()]]
        if len(words) > 2 and words[-1] in DIRECTIONS and words[-2] in types
        else []
    )
    while len(words) > 1 and words[-1] in types and len(ending) < 2:
        ending.insert(0, types[words.pop()])
    # In "E ST" the letter is the street's name; in "W E ST" the first one is a direction.
    start = [DIRECTIONS[words.pop(0)]] if len(words) > 1 and words[0] in DIRECTIONS else []
    if len(words) == 2 and words[0] in ("AV", "AVE"):
        words[0] = "AVENUE"
    name = " ".join([*start, *map(_word, words), *dict.fromkeys(ending)])
    return capitalized(name) + " Boulevard" * name.endswith(_ONLY_A_BOULEVARD)


def _word(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if re.fullmatch(r"[1-9](ST|ND|RD|TH)", word):
        return ORDINALS[int(word[0]) - 1]
    if word[0].isdigit():
        return word.lower()
    if word.startswith("MC") and len(word) > 3:
        return "Mc" + word[2:].capitalize()
    return re.sub(r"(^|-|\bo['’])(\w)", lambda m: m[1].upper() + m[2].upper(), word.lower())
