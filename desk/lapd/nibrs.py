"""A NIBRS case, put together from whichever of its offense and victim rows are loaded."""

import re
from datetime import date
from functools import lru_cache

from desk.formats.tables import column_key
from desk.lapd.codebook import premise_names, shipped_codebook, spelled_code
from desk.lapd.rows import FIELDS, OffenseRow, VictimRow, absent_fields
from desk.records.places import division_named, division_of_district
from desk.records.report import Offense, Report, Victim

_MARK_COLUMNS = slice(FIELDS["O"].index("shot"), FIELDS["O"].index("neighborhood"))
_MARKS = FIELDS["O"][_MARK_COLUMNS]


def nibrs_case(offense_rows: list[OffenseRow], victim_rows: list[VictimRow]) -> Report:
    rows: list[OffenseRow | VictimRow] = [*offense_rows, *victim_rows]
    first = rows[0]
    # The two files may be of different days. If either says that it was no crime, that stands.
    standing = next((row for row in rows if _is_no_crime(row.status)), first)
    victims = tuple(map(_victim, victim_rows))
    totals = [row.victim_total for row in offense_rows] + [row.total for row in victim_rows]
    victim_count = max(map(int, filter(None, totals)), default=0)
    offense_count = max([int(row.total) for row in offense_rows if row.total], default=0)
    lacks = {
        "victims": not any(totals) or len(victims) < victim_count,
        "offenses": not offense_count or len(offense_rows) < offense_count,
        "domestic": any("domestic" in absent_fields("O", row.absent) for row in offense_rows),
        "sibling": any(row.unread_sibling for row in rows),
    }
    scene = offense_rows[0] if offense_rows else None
    address, cross_street = _streets(scene.address) if scene else ("", "")
    places = sorted({row.premise_text for row in offense_rows if row.premise_text})
    return Report(
        first.id,
        date.fromisoformat(first.occurred),
        date.fromisoformat(first.reported) if first.reported else None,
        first.time,
        first.division or division_of_district(first.district),
        first.district,
        address,
        cross_street,
        scene.neighborhood if scene else "",
        offenses=_offenses(offense_rows, victims),
        victims=victims,
        # Offenses at different kinds of place: none of them is the place of the whole case.
        premise=_premise_code(places[0]) if len(places) == 1 else "",
        premise_text="; ".join(places),
        weapons=tuple({code: 0 for row in offense_rows for code in _weapons(row.weapon_text)}),
        status=standing.status,
        status_text=standing.status_text,
        marks=frozenset([mark for row in offense_rows for mark in _marks(row[_MARK_COLUMNS])]),
        nibrs=True,
        victim_count=victim_count,
        lacks=frozenset(filter(lacks.get, lacks)),
    )


def _victim(row: VictimRow) -> Victim:
    age = int(row.age) if row.age else None
    kind = row.victim_type or "person"
    return Victim(age, row.sex, row.descent, kind, bool(row.shot), row.charges)


def _offenses(rows: list[OffenseRow], victims: tuple[Victim, ...]) -> tuple[Offense, ...]:
    offenses = [_offense(row.offense, row.charge, row.against) for row in rows]
    # A victim's list may name an offense whose own row has not been loaded, or was cut off.
    offenses += [
        _offense("", charge, "")
        for victim in victims
        for charge in _charges(victim.charges)
        if not any(row.charge.startswith(charge) for row in rows)
    ]
    return tuple(dict.fromkeys(offenses))


def _streets(location: str) -> tuple[str, str]:
    address, _, cross_street = location.partition(" & ")
    # Where there is no address, the column holds the district's number or the division's name.
    if not cross_street and (address.isdigit() or division_named(address)):
        return "", ""
    return address, cross_street


@lru_cache(maxsize=256)
def _is_no_crime(status: str) -> bool:
    return shipped_codebook().entry("statuses", status).cluster == "no_crime"


@lru_cache(maxsize=256)
def _marks(answers: tuple[str, ...]) -> list[str]:
    return [mark for mark, answer in zip(_MARKS, answers, strict=True) if answer]


@lru_cache(maxsize=4096)
def _charges(text: str) -> list[str]:
    return [charge for charge in re.split(r"(?<= - \d\d[0-9A-Z]), ?", text) if charge]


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
