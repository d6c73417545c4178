"""A report as it is kept: its cleaned rows. Records merge, have a version and become Reports."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from itertools import repeat

from desk.lapd.nibrs import nibrs_case
from desk.lapd.rows import FIELDS as FIELDS
from desk.lapd.rows import OffenseRow, Row, VictimRow, absent_fields, absent_mask
from desk.memo import Memo
from desk.records.places import division_of_district
from desk.records.report import Offense, Report, Victim

Record = tuple[Row, ...]

# Fields from these on differ between layouts of one report, so they are no part of its version.
_VERSIONED = {
    "R": FIELDS["R"].index("crime_text"),
    "O": FIELDS["O"].index("neighborhood"),
    "V": FIELDS["V"].index("unread_sibling"),
}
# A label outlives a file that does not give it, but only while what it describes is the same.
_DESCRIBES = {"crime_text": "crime", "premise_text": "premise", "neighborhood": "address"}
_GAP_COLUMNS = {
    "age": {"age"},
    "mo": {"mo"},
    "crimes": {"crime_2"},
    "premise": {"premise", "premise_text"},
}


def pack(record: Record) -> str:
    return "\n".join(map("\t".join, record))


def unpack(text: str) -> Record:
    return tuple([tuple(line.split("\t")) for line in text.split("\n")])


def version_of(record: Record) -> str:
    return packed_with_versions([record])[1][0]


def packed_with_versions(records: Sequence[Record]) -> tuple[list[str], list[str]]:
    """Each record's `pack` and its version, which is a hash of its values."""
    packed, versions = [], []
    for record in records:
        if len(record) == 1:  # nearly all are, and then one join does for both
            row = record[0]
            text = "\t".join(row)
            values = text.rsplit("\t", len(row) - _VERSIONED[row[0]])[0]
        else:
            text, values = pack(record), pack(_values(record))
        packed.append(text)
        versions.append(blake2b(values.encode()).digest()[:8].hex())
    return packed, versions


def _values(rows: Iterable[Row]) -> Record:
    return tuple([row[: _VERSIONED[row[0]]] for row in rows])


def merge(current: Record, incoming: Record, earlier: Iterable[Record] = ()) -> Record:
    """`current` with one file's rows for the same report laid over it.

    Rows that tell an `earlier` version nothing new change nothing, so an old export cannot undo
    a correction, with all of its columns or with some.
    """
    merged = _laid_over(current, incoming)
    if same_values(merged, current):
        return merged
    is_old = any(same_values(_laid_over(record, incoming), record) for record in earlier)
    return current if is_old else merged


def same_values(one: Record, other: Record) -> bool:
    """Whether two records are the same version."""
    return _values(one) == _values(other)


def has_part(record: Record, part: str) -> bool:
    return any(row[0] == part for row in record)


def with_unread_sibling(record: Record, unread: bool) -> Record:
    return tuple((*row[:-2], "Y" if unread else "", row[-1]) for row in record)


def _laid_over(record: Record, incoming: Record) -> Record:
    part, total = incoming[0][0], incoming[0][3]
    kept = {_slot(row): row for row in record if row[0] == part}
    rows = {_slot(row): _fill_in(row, kept.get(_slot(row))) for row in incoming}
    if part != "R" and not (total and len(rows) >= int(total)):
        rows = kept | rows  # the file was cut or filtered, and holds only some of the case
    return tuple(sorted([*(row for row in record if row[0] != part), *rows.values()]))


def _slot(row: Row) -> str | Row:
    """What makes two rows the same offense or victim."""
    return "" if row[0] == "R" else row[2] or row[: _VERSIONED[row[0]]]


def _fill_in(row: Row, before: Row | None) -> Row:
    """The row, with what its file had no column for taken from the row that it replaces."""
    if before is None or row == before:
        return row
    part = row[0]
    new, old = (dict(zip(FIELDS[part], each, strict=True)) for each in (row, before))
    absent = absent_fields(part, new["absent"])
    labels = _DESCRIBES.keys() & FIELDS[part][_VERSIONED[part] :]
    new |= {name: old[name] for name in absent - labels}
    for label in labels:
        if not new[label] and new[_DESCRIBES[label]] == old[_DESCRIBES[label]]:
            new[label] = old[label]
    new["absent"] = absent_mask(part, absent & absent_fields(part, old["absent"]))
    return tuple(new.values())


def to_report(record: Record) -> Report:
    return to_reports([record])[0]


def to_reports(records: Sequence[Record]) -> list[Report]:
    old_rows = [record[0] for record in records if len(record) == 1 and record[0][0] == "R"]
    if len(old_rows) == len(records):
        return _old_reports(old_rows)
    old = iter(_old_reports(old_rows))
    return [next(old) if len(r) == 1 and r[0][0] == "R" else _case(r) for r in records]


def _case(record: Record) -> Report:
    case = nibrs_case(
        [OffenseRow._make(row) for row in record if row[0] == "O"],
        [VictimRow._make(row) for row in record if row[0] == "V"],
    )
    # One number in both of LAPD's systems: nothing that could call for protection is dropped.
    for old in _old_reports([row for row in record if row[0] == "R"]):
        case = case._replace(
            offenses=case.offenses + old.offenses,
            mo=old.mo,
            victims=case.victims + tuple(victim for victim in old.victims if victim.is_minor),
        )
    return case


def _old_reports(rows: Sequence[Row]) -> list[Report]:
    """Column by column, so that a million rows run next to no Python."""
    if not rows:
        return []
    cells = dict(zip(FIELDS["R"], zip(*rows, strict=True), strict=True))
    crimes = [cells[f] for f in ("crime_text", "crime", "crime_1", "crime_2", "crime_3", "crime_4")]
    divisions = cells["division"]
    if "" in divisions:
        districts = zip(divisions, cells["district"], strict=True)
        divisions = tuple(name or division_of_district(number) for name, number in districts)
    columns = cells | {
        "occurred": _DAYS.each(cells["occurred"]),
        "reported": _DAYS.each(cells["reported"]),
        "division": divisions,
        "own_neighborhood": cells["neighborhood"],
        "offenses": map(_old_offenses, *crimes),
        "mo": map(tuple, map(str.split, cells["mo"])),
        "victims": map(_old_victim, cells["age"], cells["sex"], cells["descent"]),
        "weapons": _WEAPONS.each(cells["weapon"]),
        "lacks": map(_old_gaps, cells["absent"], cells["unread_sibling"]),
    }
    fields = [columns.get(name) or repeat(Report._field_defaults[name]) for name in Report._fields]
    return list(map(tuple.__new__, repeat(Report), zip(*fields, strict=False)))


_DAYS = Memo[str, date | None](lambda text: date.fromisoformat(text) if text else None)
_WEAPONS = Memo[str, tuple[str, ...]](lambda code: (code,) if code else ())


@lru_cache(maxsize=8192)
def _old_offenses(text: str, *codes: str) -> tuple[Offense, ...]:
    first, *others = filter(None, dict.fromkeys(codes))
    return (Offense(first, text), *map(Offense, others))


@lru_cache(maxsize=8192)
def _old_victim(age: str, sex: str, descent: str) -> tuple[Victim, ...]:
    return (Victim(int(age) if age else None, sex, descent),)


@lru_cache(maxsize=256)
def _old_gaps(mask: str, unread_sibling: str) -> frozenset[str]:
    absent = absent_fields("R", mask)
    gaps = [gap for gap, names in _GAP_COLUMNS.items() if names <= absent]
    return frozenset([*gaps, "sibling"] if unread_sibling else gaps)
