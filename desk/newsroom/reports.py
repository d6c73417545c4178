"""Reports in the store: writing versions, and reading them back with their incidents."""

import json
import time
import zlib
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from desk.errors import DeskError
from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.lapd.places import neighborhood_of
from desk.lapd.records import Record, pack, to_report, unpack
from desk.lapd.report import Offense, Report
from desk.ledes.newsworthiness import score
from desk.newsroom.search import terms_of
from desk.newsroom.store import Store

DAY_SHIFT = 32
NO_BIAS = "-"  # in the bias column: a hate crime or incident with no bias code


class Version(NamedTuple):
    superseded: int  # 1 once any store has seen a later export revise it
    loaded: int
    version: str
    record: Record


def day_key(day: date) -> int:
    return day.toordinal() << DAY_SHIFT


def day_of(key: int) -> date:
    return date.fromordinal(key >> DAY_SHIFT)


def new_stamp(store: Store) -> int:
    """The time of a load in seconds, made greater than that of the store's last load."""
    stamp = max(int(time.time()), int(store.setting("loaded", 0)) + 1)
    store.set_setting("loaded", stamp)
    return stamp


def current_versions(store: Store, ids: Sequence[str]) -> dict[str, Version]:
    rows = store.rows(
        "SELECT id, superseded, loaded, version, data FROM reports "
        "WHERE id IN (SELECT value FROM json_each(?))",
        json.dumps(ids),
    )
    return {row[0]: Version(row[1], row[2], row[3], unpack(row[4])) for row in rows}


def old_versions(store: Store, report_id: str) -> list[Version]:
    rows = store.rows(
        "SELECT superseded, loaded, version, data FROM old_versions WHERE id = ? ORDER BY 1, 2, 3",
        report_id,
    )
    return [Version(row[0], row[1], row[2], unpack(row[3])) for row in rows]


def keep_old(store: Store, versions: Iterable[Version]) -> None:
    store.write(
        "REPLACE INTO old_versions VALUES (?, ?, ?, ?, ?)",
        [(v.record[0][1], v.version, v.superseded, v.loaded, pack(v.record)) for v in versions],
    )


def make_current(store: Store, versions: Sequence[Version]) -> list[int]:
    """Writes each as its report's current version, and returns the keys that they got.

    A replaced report gets a new key. Its old search entry then matches no report, which spares
    the index from having to forget it.
    """
    serial = int(store.setting("serial", 0))
    rows, terms = [], []
    for superseded, loaded, version, record in versions:
        report = to_report(record)
        serial += 1
        key = report.filed.toordinal() << DAY_SHIFT | serial
        kind, crime = _named(report.offenses)
        area = neighborhood_of(report.own_neighborhood, report.district)
        hate = report.is_hate_crime or report.is_hate_incident
        bias = _biases(report.mo) if hate else ""
        rows.append(
            (
                key,
                report.id,
                version,
                superseded,
                loaded,
                pack(record),
                _incident_key(report),
                kind,
                crime,
                area,
                bias,
                score(report),
            )
        )
        terms.append((key, terms_of(report, kind, area, hate)))
    terms.sort()  # FTS5 starts a new segment whenever a key is lower than the last
    store.write(f"REPLACE INTO reports VALUES ({', '.join('?' * 12)})", rows)
    store.write("INSERT INTO search (rowid, terms) VALUES (?, ?)", terms)
    store.set_setting("serial", serial)
    return [key for key, _ in terms]


def load_report(store: Store, report_id: str) -> tuple[Report, str, tuple[Report, ...]]:
    """A report, its version, and the other reports of its incident."""
    rows = store.rows(
        "SELECT id, version, data FROM reports "
        "WHERE incident = (SELECT incident FROM reports WHERE id = ?) ORDER BY id",
        report_id,
    )
    found = {row[0]: (to_report(unpack(row[2])), row[1]) for row in rows}
    if report_id not in found:
        raise DeskError(f"There is no report {report_id} in {store.path.name}.")
    report, version = found.pop(report_id)
    # The key is only a hash, so the values themselves decide.
    others = [other for other, _ in found.values() if report.incident == other.incident is not None]
    return report, version, tuple(others)


def reports_where(store: Store, condition: str, *parameters: object) -> list[Report]:
    rows = store.rows(f"SELECT data FROM reports WHERE {condition}", *parameters)
    return [to_report(unpack(data)) for (data,) in rows]


def _incident_key(report: Report) -> int:
    """Sorts by the day and time of the crime, and is equal across an incident."""
    minute = int(report.time or 0) << 20
    place = zlib.crc32((report.address or report.id).encode()) & 0xFFFFF
    return report.occurred.toordinal() << DAY_SHIFT | minute | place


@lru_cache(maxsize=8192)
def _named(offenses: tuple[Offense, ...]) -> tuple[str, str]:
    """The kind and the label of the leading crime."""
    crimes = list(map(shipped_codebook().crime, offenses))
    if offenses[0].nibrs:
        crimes.sort(key=lambda crime: -crime.weight)
    lead = next((crime for crime in crimes if crime.cluster != NO_LEDE), crimes[0])
    return lead.cluster, lead.label


def _biases(mo: tuple[str, ...]) -> str:
    book = shipped_codebook()
    return " ".join(code for code in mo if book.entry("mo", code).cluster == "bias") or NO_BIAS
