"""The cleaned rows of each part of LAPD's data. Their fields are part of the store's format.

Every value is text. `part` is "R" for a report of the old layouts, and "O" and "V" for a NIBRS
offense and victim. `unread_sibling` is "Y" while a row of the same incident is set aside, and
`absent` tells a column that no file had from a cell left empty.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple


class ReportRow(NamedTuple):
    part: str
    id: str
    reported: str
    occurred: str
    time: str
    division: str
    district: str
    address: str
    cross_street: str
    crime: str
    crime_1: str
    crime_2: str
    crime_3: str
    crime_4: str
    mo: str
    age: str
    sex: str
    descent: str
    premise: str
    weapon: str
    status: str
    crime_text: str
    premise_text: str
    neighborhood: str
    unread_sibling: str
    absent: str


class OffenseRow(NamedTuple):
    part: str
    id: str
    number: str
    total: str
    reported: str
    occurred: str
    time: str
    division: str
    district: str
    status: str
    status_text: str
    address: str
    offense: str
    charge: str
    against: str
    premise_text: str
    weapon_text: str
    victim_total: str
    shot: str
    domestic: str
    hate: str
    gang: str
    transit: str
    homeless_victim: str
    homeless_suspect: str
    homeless_arrestee: str
    neighborhood: str
    unread_sibling: str
    absent: str


class VictimRow(NamedTuple):
    part: str
    id: str
    number: str
    total: str
    reported: str
    occurred: str
    time: str
    division: str
    district: str
    status: str
    status_text: str
    charges: str
    age: str
    sex: str
    descent: str
    victim_type: str
    shot: str
    unread_sibling: str
    absent: str


Row = tuple[str, ...]

FIELDS = {"R": ReportRow._fields, "O": OffenseRow._fields, "V": VictimRow._fields}


def absent_mask(part: str, absent: Collection[str]) -> str:
    """The value of `absent`: in hexadecimal, a bit for the position of each of these fields."""
    return f"{sum(1 << at for at, name in enumerate(FIELDS[part]) if name in absent):x}"


@lru_cache(maxsize=256)
def absent_fields(part: str, mask: str) -> frozenset[str]:
    return frozenset(name for at, name in enumerate(FIELDS[part]) if int(mask, 16) >> at & 1)
