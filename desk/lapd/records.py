"""A report as it is kept: its cleaned rows. Records have a version, and become Reports."""

from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from itertools import repeat

from desk.lapd.nibrs import nibrs_case
from desk.lapd.rows import (
    FIELDS,
    NUMBER,
    PART,
    TOTAL,
    VERSIONED,
    OffenseRow,
    ReportRows,
    Row,
    VictimRow,
)
from desk.records.places import division_of_district
from desk.records.report import Offense, Report, Victim
from desk.speed import Memo

# A label outlives a file that does not give it, but only while what it describes is the same.
_DESCRIBES = {
    "crime_text": "crime",
    "premise_text": "premise",
    "victim_text": "victim_type",
    "neighborhood": "address",
    "latitude": "address",
    "longitude": "address",
}
_GAP_COLUMNS = {"age": "age", "mo": "mo", "crimes": "crime_2", "premise": "premise"}


def version_of(record: ReportRows) -> str:
    """A hash of its values. Approvals name it, so the way it is made can never change."""
    text = "\n".join("\t".join(row[: VERSIONED[row[PART]]]) for row in record)
    return blake2b(text.encode()).digest()[:8].hex()


def laid_over(earlier: ReportRows, later: ReportRows) -> ReportRows:
    """One part of a report as a later file has it, with what that file left out filled in."""
    part, total = later[0][PART], later[0][TOTAL]
    kept = {_slot(row): row for row in earlier}
    rows = {_slot(row): _filled_in(row, kept.get(_slot(row))) for row in later}
    if part != "R" and not (total and len(rows) >= int(total)):
        rows = kept | rows  # the file was cut or filtered, and holds only some of the case
    return tuple(sorted(rows.values()))


def _slot(row: Row) -> str | Row:
    """What makes two rows the same offense or victim."""
    return "" if row[PART] == "R" else row[NUMBER] or row[: VERSIONED[row[PART]]]


def _filled_in(row: Row, before: Row | None) -> Row:
    """The row, with what its file had no column for taken from the row that it replaces."""
    if before is None or row == before:
        return row
    part = row[PART]
    new, old = (dict(zip(FIELDS[part], each, strict=True)) for each in (row, before))
    absent, absent_before = set(new["absent"].split()), set(old["absent"].split())
    labels = _DESCRIBES.keys() & FIELDS[part][VERSIONED[part] :]
    new |= {name: old[name] for name in absent - labels}
    if "neighborhood" in absent_before and new["latitude"]:
        labels.remove("neighborhood")  # it came from boundaries, and today's can place it
    for label in labels:
        if not new[label] and new[_DESCRIBES[label]] == old[_DESCRIBES[label]]:
            new[label] = old[label]
    new["absent"] = " ".join(sorted(absent & absent_before))
    return tuple(new.values())


def to_report(record: ReportRows, victims_lead: bool = False) -> Report:
    old_reports = _old_reports([row for row in record if row[PART] == "R"])
    if len(old_reports) == len(record):
        return old_reports[0]
    case = nibrs_case(
        [OffenseRow._make(row) for row in record if row[PART] == "O"],
        [VictimRow._make(row) for row in record if row[PART] == "V"],
        victims_lead,
    )
    # One number in both of LAPD's systems: nothing that could call for protection is dropped.
    for old in old_reports:
        case = case._replace(
            offenses=case.offenses + old.offenses,
            mo=old.mo,
            victims=case.victims + tuple(victim for victim in old.victims if victim.is_minor),
        )
    return case


def to_reports(records: Sequence[ReportRows]) -> list[Report]:
    old_rows = [record[0] for record in records if len(record) == 1 and record[0][PART] == "R"]
    if len(old_rows) == len(records):
        return _old_reports(old_rows)
    old = iter(_old_reports(old_rows))
    return [next(old) if len(r) == 1 and r[0][PART] == "R" else to_report(r) for r in records]


def _old_reports(rows: Sequence[Row]) -> list[Report]:
    """Column by column, which takes a third of the time of row by row."""
    if not rows:
        return []
    cells = dict(zip(FIELDS["R"], zip(*rows, strict=True), strict=True))
    crimes = [cells[f] for f in ("crime_text", "crime", "crime_1", "crime_2", "crime_3", "crime_4")]
    divisions = cells["division"]
    if "" in divisions:
        districts = zip(divisions, cells["district"], strict=True)
        divisions = tuple(name or division_of_district(number) for name, number in districts)
    columns = cells | {
        "occurred": _days(cells["occurred"]),
        "reported": _days(cells["reported"]),
        "division": divisions,
        "own_neighborhood": cells["neighborhood"],
        "offenses": _OFFENSES.each(zip(*crimes, strict=True)),
        "mo": map(tuple, map(str.split, cells["mo"])),
        "victims": _VICTIMS.each(zip(cells["age"], cells["sex"], cells["descent"], strict=True)),
        "weapons": _WEAPONS.each(cells["weapon"]),
        "lacks": _GAPS.each(zip(cells["absent"], map(bool, cells["premise_text"]), strict=True)),
    }
    fields = [columns.get(name) or repeat(Report._field_defaults[name]) for name in Report._fields]
    return list(map(Report._make, zip(*fields, strict=False)))


def _days(texts: Sequence[str]) -> list[date | None]:
    return [date.fromisoformat(text) if text else None for text in texts]


def _old_offenses(text: str, *codes: str) -> tuple[Offense, ...]:
    first, *others = filter(None, dict.fromkeys(codes))
    return (Offense(first, text), *map(Offense, others))


def _old_victim(age: str, sex: str, descent: str) -> tuple[Victim, ...]:
    return (Victim(int(age) if age else None, sex, descent),)


def _old_gaps(absent: str, names_premise: bool) -> frozenset[str]:
    gaps = frozenset(gap for gap, column in _GAP_COLUMNS.items() if column in absent.split())
    return gaps - {"premise"} if names_premise else gaps


_OFFENSES = Memo.of_several(_old_offenses)
_VICTIMS = Memo.of_several(_old_victim)
_GAPS = Memo.of_several(_old_gaps)
_WEAPONS = Memo[str, tuple[str, ...]](lambda code: (code,) if code else ())
