"""The cleaned rows of each part of LAPD's data. Their fields are part of the store's format.

Every value is text. `part` is "R" for a report of the old layouts, and "O" and "V" for a NIBRS
offense and victim. `absent` names the fields that the file had no column for, which tells them
from cells left empty.
"""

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
    latitude: str
    longitude: str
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
    latitude: str
    longitude: str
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
    victim_text: str  # its type as the file wrote it
    absent: str


Row = tuple[str, ...]
ReportRows = tuple[Row, ...]  # the rows of one report, or of one half of a NIBRS case

# Where a row has the fields that all parts share, and then those that both NIBRS parts share.
# Rows stay plain tuples on the way to a store, because naming millions of them is slow.
PART, ID = 0, 1
NUMBER, TOTAL = 2, 3

FIELDS = {"R": ReportRow._fields, "O": OffenseRow._fields, "V": VictimRow._fields}
# How many of a row's fields make its version. The rest differ between layouts of one report.
VERSIONED = {
    "R": FIELDS["R"].index("crime_text"),
    "O": FIELDS["O"].index("neighborhood"),
    "V": FIELDS["V"].index("victim_text"),
}
