"""A NIBRS case, put together from whichever of its offense and victim rows are loaded."""

import re
from datetime import date
from functools import lru_cache

from desk.formats.tables import column_key
from desk.lapd.codebook import premise_names, spelled_code, victim_type
from desk.lapd.rows import FIELDS, OffenseRow, VictimRow
from desk.records.places import division_named, division_of_district
from desk.records.report import HALVES_DIFFER, Offense, Report, Victim

_MARK_COLUMNS = slice(FIELDS["O"].index("shot"), FIELDS["O"].index("neighborhood"))
_MARKS = FIELDS["O"][_MARK_COLUMNS]
_victim_type = lru_cache(maxsize=256)(victim_type)


def nibrs_case(
    offense_rows: list[OffenseRow], victim_rows: list[VictimRow], victims_lead: bool = False
) -> Report:
    """Where the two halves disagree, one leads, and what the other says about that is dropped."""
    scene = offense_rows[0] if offense_rows else None
    first = victim_rows[0] if victims_lead or not scene else scene
    victims = tuple(map(_victim, victim_rows))
    differ = _differences(offense_rows, victim_rows)
    places = sorted({row.premise_text for row in offense_rows if row.premise_text})
    marks = frozenset([mark for row in offense_rows for mark in _marks(row[_MARK_COLUMNS])])
    offense_count = max([int(row.total) for row in offense_rows if row.total], default=0)
    totals = [row.victim_total for row in offense_rows] + [row.total for row in victim_rows]
    lacks_offenses = not offense_count or len(offense_rows) < offense_count
    if differ and victims_lead:
        totals = [row.total for row in victim_rows]
        if differ & {"charges", "shot"}:
            marks -= {"shot"}
        if "charges" in differ:  # the weapon belonged to the charges that are gone
            listed = tuple(charge for victim in victims for charge in _charges(victim.charges))
            kept = [row for row in offense_rows if row.charge.startswith(listed)]
            offense_rows = [row._replace(weapon_text="") for row in kept]
    elif differ:
        totals = [row.victim_total for row in offense_rows]
        victims = _as_the_offenses_allow(victims, differ, "shot" in marks)
    victim_count = max(map(int, filter(None, totals)), default=0)
    named = victims if victims_lead or "charges" not in differ else ()
    lacks = {
        "victims": not any(totals) or len(victims) < victim_count,
        "offenses": lacks_offenses,
        "domestic": any("domestic" in row.absent for row in offense_rows),
        "offense_count": any("total" in row.absent.split() for row in offense_rows),
        "victim_count": bool(victim_rows) and not any(totals),
    }
    says_transit = [row for row in offense_rows if "transit" not in row.absent]
    doubts = {HALVES_DIFFER: differ, "not_transit": says_transit and "transit" not in marks}
    address, cross_street = _streets(scene.address) if scene else ("", "")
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
        offenses=_offenses(offense_rows, named),
        victims=victims,
        # Offenses at different kinds of place: none of them is the place of the whole case.
        premise=_premise_code(places[0]) if len(places) == 1 else "",
        premise_text="; ".join(places),
        weapons=tuple({code: 0 for row in offense_rows for code in _weapons(row.weapon_text)}),
        status=first.status,
        status_text=first.status_text,
        marks=marks,
        nibrs=True,
        victim_count=victim_count,
        lacks=frozenset(filter(lacks.get, lacks)),
        latitude=scene.latitude if scene else "",
        longitude=scene.longitude if scene else "",
        doubts=frozenset(filter(doubts.get, doubts)) | differ,
    )


def _differences(offense_rows: list[OffenseRow], victim_rows: list[VictimRow]) -> set[str]:
    """What shows that the two halves are of different days."""
    if not offense_rows or not victim_rows:
        return set()
    offense, victim = offense_rows[0], victim_rows[0]
    charges = [charge for row in victim_rows for charge in _charges(row.charges)]
    all_offenses = offense.total == str(len(offense_rows))
    all_victims = victim.total == str(len(victim_rows))
    unknown = any(not any(row.charge.startswith(c) for row in offense_rows) for c in charges)
    # An offense against society, such as a warrant, is often on no victim's list.
    personal = [row for row in offense_rows if "PERSON" in row.against]
    unlisted = [row for row in personal if not row.charge.startswith(tuple(charges))]
    if unlisted and (not all_victims or any(_victim(r).charges_cut_off for r in victim_rows)):
        unlisted = []  # it may be on a list, or a part of one, that is not here
    shot = any(row.shot for row in victim_rows)
    found = {
        "status": offense.status and victim.status and offense.status != victim.status,
        "count": offense.victim_total and victim.total and offense.victim_total != victim.total,
        "charges": (all_offenses and unknown) or unlisted,
        "shot": shot and "shot" not in offense.absent and not any(r.shot for r in offense_rows),
    }
    return {name for name, differs in found.items() if differs}


def _as_the_offenses_allow(
    victims: tuple[Victim, ...], differ: set[str], shot: bool
) -> tuple[Victim, ...]:
    if "count" in differ:
        return ()  # there is no telling which of them are still victims
    if len(victims) == 1 and "charges" in differ:
        victims = (victims[0]._replace(charges=""),)
    return victims if shot else tuple(victim._replace(shot=False) for victim in victims)


def _victim(row: VictimRow) -> Victim:
    age = int(row.age) if row.age else None
    kind, organization = _victim_type(row.victim_text or row.victim_type)
    return Victim(age, row.sex, row.descent, kind, bool(row.shot), row.charges, organization)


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
