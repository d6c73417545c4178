"""A report as it is kept: its cleaned rows. Records merge, have a version and become Reports.

The order of each row's fields is part of the store's format.
"""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from desk.lapd.codebook import premise_names, spelled_code
from desk.lapd.places import division_named, division_of_district
from desk.lapd.report import Offense, Report, Victim
from desk.tables import column_key

# Stands for a column that the file did not have, as against a cell left empty.
ABSENT = "?"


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


Row = tuple[str, ...]
Record = tuple[Row, ...]

FIELDS = {"R": ReportRow._fields, "O": OffenseRow._fields, "V": VictimRow._fields}
# Fields past these differ between layouts of one report, so they are no part of its version.
_VERSIONED = {
    "R": FIELDS["R"].index("crime_text"),
    "O": FIELDS["O"].index("neighborhood"),
    "V": len(FIELDS["V"]),
}
_MARKS = FIELDS["O"][FIELDS["O"].index("shot") : _VERSIONED["O"]]
_NOTHING: frozenset[str] = frozenset()


def pack(record: Record) -> str:
    return "\n".join(map("\t".join, record))


def unpack(text: str) -> Record:
    return tuple(tuple(line.split("\t")) for line in text.split("\n"))


def version_of(record: Iterable[Row]) -> str:
    values = "\n".join(["\t".join(row[: _VERSIONED[row[0]]]) for row in record])
    return blake2b(values.encode(), digest_size=8).hexdigest()


def merge(current: Record, incoming: Record, earlier: Iterable[Record] = ()) -> Record:
    """`current` with one file's rows for the same report laid over it.

    Rows that match an `earlier` version change nothing, so an old export cannot undo a correction.
    """
    part = incoming[0][0]
    kept = {_slot(row): row for row in current if row[0] == part}
    rows = {_slot(row): _fill_absent(row, kept.get(_slot(row))) for row in incoming}
    total = incoming[0][3]
    if part != "R" and not (total.isdigit() and len(rows) >= int(total)):
        rows = kept | rows  # the file was cut or filtered, and holds only some of the case
    merged = sorted(rows.values())
    seen = {version_of(row for row in record if row[0] == part) for record in earlier}
    if version_of(merged) in seen - {version_of(kept.values())}:
        return current
    return tuple(sorted([*(row for row in current if row[0] != part), *merged]))


def _slot(row: Row) -> str | Row:
    """What makes two rows the same offense or victim."""
    if row[0] == "R":
        return ""
    return row if row[2] in ("", ABSENT) else row[2]


def _fill_absent(row: Row, before: Row | None) -> Row:
    if before is None or ABSENT not in row:
        return row
    return tuple(old if new == ABSENT else new for new, old in zip(row, before, strict=True))


def to_report(record: Record) -> Report:
    if record[0][0] == "R":
        return _old_report(record[0])
    offenses = [OffenseRow(*_blanked(row)) for row in record if row[0] == "O"]
    victims = [VictimRow(*_blanked(row)) for row in record if row[0] == "V"]
    return _nibrs_case(offenses, victims)


def _blanked(row: Row) -> list[str]:
    return ["" if value == ABSENT else value for value in row]


_day = lru_cache(maxsize=8192)(date.fromisoformat)


def _old_report(raw: Row) -> Report:
    lacks = _NOTHING
    if ABSENT in raw[: _VERSIONED["R"]]:
        lacks = frozenset(f for f in ("age", "mo") if raw[FIELDS["R"].index(f)] == ABSENT)
        raw = tuple(_blanked(raw))
    row = tuple.__new__(ReportRow, raw)  # skips the checks of the constructor: this runs per row
    return Report(
        row.id,
        _day(row.occurred),
        _day(row.reported) if row.reported else None,
        row.time,
        row.division or division_of_district(row.district),
        row.district,
        row.address,
        row.cross_street,
        "" if row.neighborhood == ABSENT else row.neighborhood,
        _old_offenses(
            row.crime_text, row.crime, row.crime_1, row.crime_2, row.crime_3, row.crime_4
        ),
        tuple(row.mo.split()),
        _old_victim(row.age, row.sex, row.descent),
        row.premise,
        "" if row.premise_text == ABSENT else row.premise_text,
        (row.weapon,) if row.weapon else (),
        row.status,
        lacks=lacks,
    )


@lru_cache(maxsize=4096)
def _old_offenses(text: str, *codes: str) -> tuple[Offense, ...]:
    first, *others = filter(None, dict.fromkeys(codes))
    return (Offense(first, "" if text == ABSENT else text), *map(Offense, others))


@lru_cache(maxsize=8192)
def _old_victim(age: str, sex: str, descent: str) -> tuple[Victim, ...]:
    return (Victim(int(age) if age else None, sex, descent),)


def _nibrs_case(offense_rows: list[OffenseRow], victim_rows: list[VictimRow]) -> Report:
    first: OffenseRow | VictimRow = offense_rows[0] if offense_rows else victim_rows[0]
    victims = tuple(
        Victim(
            int(row.age) if row.age else None,
            row.sex,
            row.descent,
            row.victim_type or "person",
            bool(row.shot),
            row.charges,
        )
        for row in victim_rows
    )
    offenses = [_offense(row.offense, row.charge, row.against) for row in offense_rows]
    listed = {offense.text for offense in offenses}
    # A victim's list may name an offense whose own row has not been loaded, or was cut off.
    offenses += [
        _offense("", charge, "")
        for victim in victims
        for charge in re.split(r"(?<= - \d\d[0-9A-Z]), ?", victim.charges)
        if charge and not any(text.startswith(charge) for text in listed)
    ]
    expected = [row.victim_total for row in offense_rows] + [row.total for row in victim_rows]
    lacks = set()
    victim_count = max(int(total or 0) for total in expected)
    if not any(expected) or len(victims) < victim_count:
        lacks.add("victims")
    if len(offense_rows) < max((int(row.total or 1) for row in offense_rows), default=1):
        lacks.add("offenses")
    report = Report(
        first.id,
        _day(first.occurred),
        _day(first.reported) if first.reported else None,
        first.time,
        first.division or division_of_district(first.district),
        first.district,
        offenses=tuple(dict.fromkeys(offenses)),
        victims=victims,
        status=first.status,
        status_text=first.status_text,
        nibrs=True,
        victim_count=victim_count,
        lacks=frozenset(lacks),
    )
    return _with_offense_columns(report, offense_rows) if offense_rows else report


def _with_offense_columns(report: Report, rows: list[OffenseRow]) -> Report:
    first = rows[0]
    address, _, cross_street = first.address.partition(" & ")
    # Where there is no address, the column holds the district's number or the division's name.
    if not cross_street and (address.isdigit() or division_named(address)):
        address = ""
    places = {row.premise_text for row in rows if row.premise_text}
    # Offenses at different kinds of place: none of them is the place of the whole case.
    premise = _premise_code(first.premise_text) if len(places) == 1 else ""
    return report._replace(
        address=address,
        cross_street=cross_street,
        own_neighborhood=first.neighborhood,
        premise=premise,
        premise_text="; ".join(sorted(places)),
        weapons=tuple(dict.fromkeys(code for row in rows for code in _weapons(row.weapon_text))),
        marks=frozenset(mark for mark in _MARKS for row in rows if getattr(row, mark)),
    )


@lru_cache(maxsize=4096)
def _offense(code: str, text: str, against: str) -> Offense:
    if not code and (ending := re.search(r" - (\d\d[0-9A-Z])$", text)):
        code = ending[1]
    elif not code and (old := re.match(r"(\d{3}) - (?![A-Z]{2} - )", text)):
        return Offense(old[1], text, False, "PERSON" in against)  # carried over from the old system
    return Offense(code, text, True, "PERSON" in against)


@lru_cache(maxsize=1024)
def _premise_code(text: str) -> str:
    old = re.match(r"(\d{3}) - ", text)
    return old[1] if old else premise_names().get(column_key(text), text)


@lru_cache(maxsize=1024)
def _weapons(text: str) -> list[str]:
    names = re.split(r" ?[,;|] ?", re.sub(r" ?\([^)]*\)", "", text))
    return [spelled_code("weapons", name) or name for name in names if name]
