"""Two laptops and no network. A hand-off file is a small store, and opening one merges it.

Merging takes the union of events and of report versions, so it gives the same result in any
order and however often it is done.
"""

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.formats.files import check_size, reading, replacing
from desk.lapd.records import Record, to_report, with_unread_sibling
from desk.newsroom import reports, vetting
from desk.newsroom.history import copy_events
from desk.newsroom.reports import Version
from desk.newsroom.statuses import WORKED_ON, count_conflicts, rebuild_statuses
from desk.newsroom.store import (
    HANDOFF_SUFFIX,
    INVENTED,
    Store,
    WrongStore,
    refuse_to_replace_a_store,
)
from desk.newsroom.styles import SUBJECT_PREFIX
from desk.newsroom.writing import commit_all_typing
from desk.policy.protection import incident_grounds
from desk.records.dossier import Dossier

SUFFIX = HANDOFF_SUFFIX
MAX_BYTES = 500_000_000
WARNING = "It holds whole, unredacted police reports. Share it only inside the newsroom."
_BATCH = 500


@dataclass(frozen=True)
class MergeSummary:
    reports: int  # new to this store, or in a newer version
    events: int
    conflicts: int
    wording: int  # those of the events that change the style

    def __str__(self) -> str:
        if not self.reports and not self.events:
            return "Everything in this hand-off was already here."
        conflicts = (
            f" Ledes with two versions to settle: {self.conflicts}." if self.conflicts else ""
        )
        wording = f" Changes to the wording: {self.wording:,}." if self.wording else ""
        return (
            f"Merged. Changes: {self.events:,}. New or revised reports: "
            f"{self.reports:,}.{conflicts}{wording}"
        )


def save_handoff(store: Store, path: Path, progress: Progress = no_progress) -> int:
    """Writes all work so far, with the reports that it needs. Returns how many reports."""
    refuse_to_replace_a_store(store, path)
    commit_all_typing(store)
    with replacing(path) as scratch:
        with Store(scratch, create=True) as handoff:
            count = merge(store, handoff, progress).reports
            if store.is_sample:
                handoff.set_setting(INVENTED, True)
        vetting.seal(scratch)
        check_size(scratch, MAX_BYTES)
    return count


def open_handoff(store: Store, path: Path, progress: Progress = no_progress) -> MergeSummary:
    with tempfile.TemporaryDirectory() as folder:
        # Work on a copy, so that the file is untouched even if it needs a migration.
        copy = Path(folder, path.name)
        with reading(path):
            check_size(path, MAX_BYTES)
            source = path.open("rb")
        with source, replacing(copy) as scratch, scratch.open("wb") as written:
            shutil.copyfileobj(source, written)
        try:
            vetting.unseal(copy)
            with Store(copy) as handoff:
                vetting.vet(handoff)
                if handoff.is_sample != store.is_sample:
                    raise WrongStore(path.name, handoff.is_sample)
                commit_all_typing(handoff)
                return merge(handoff, store, progress)
        except (ValueError, sqlite3.Error) as error:
            raise DeskError(
                f"{path.name} is damaged or is not a hand-off, so nothing was merged. Ask for it "
                "to be saved again."
            ) from error


def merge_reports(source: Store, target: Store, ids: Sequence[str]) -> None:
    """Just these reports, with their incidents."""
    if ids:
        listed = "SELECT incident FROM reports WHERE id IN (SELECT value FROM json_each(?))"
        rows = source.select("reports", "id", f"incident IN ({listed})", [json.dumps(ids)])
        with target.transaction():
            _merge_versions(source, target, [row["id"] for row in rows])


def merge(
    source: Store, target: Store, progress: Progress = no_progress, *, whole: bool = False
) -> MergeSummary:
    """All of the source's history, with the reports that it needs or, if `whole`, all of them."""
    ids = _ids_where(source, "1" if whole else WORKED_ON)
    with target.transaction():
        commit_all_typing(target)
        changed = 0
        for start in range(0, len(ids), _BATCH):
            progress(start / len(ids) / 2, "Copying reports")
            changed += _merge_versions(source, target, ids[start : start + _BATCH])
        subjects = copy_events(source, target)
        # With these, loading a corrected row ends the protection that it caused, on any laptop.
        target.write("REPLACE INTO unread VALUES (?, ?, ?, ?)", source.rows("SELECT * FROM unread"))
        rebuild_statuses(target, lambda share, step: progress(0.5 + share / 2, step))
    wording = sum(subject.startswith(SUBJECT_PREFIX) for subject in subjects)
    return MergeSummary(changed, len(subjects), count_conflicts(target), wording)


def _ids_where(store: Store, condition: str) -> list[str]:
    return [number for (number,) in store.rows(f"SELECT id FROM reports WHERE {condition}")]


def _merge_versions(source: Store, target: Store, ids: Sequence[str]) -> int:
    theirs, ours = reports.current_versions(source, ids), reports.current_versions(target, ids)
    promoted, changed = [], 0
    for number, version in theirs.items():
        mine = [ours[number], *reports.old_versions(target, number)] if number in ours else []
        known: dict[str, Version] = {}
        for each in (*mine, version, *reports.old_versions(source, number)):
            known[each.version] = _combined(known.get(each.version, each), each)
        best = max(known.values(), key=_likely_newest) if len(known) > 1 else known[version.version]
        target.write("DELETE FROM old_versions WHERE id = ?", [(number,)])
        reports.keep_old(target, [each for each in known.values() if each is not best])
        if best != ours.get(number):
            promoted.append(best)
            changed += not mine or best.version != mine[0].version
    reports.make_current(target, promoted)
    return changed


def _combined(one: Version, other: Version) -> Version:
    """Two copies of one version can differ in labels and neighborhood. The fuller is kept."""
    if one == other:
        return one
    # If either store set aside a row of the incident, that row may be a child's.
    doubted = any("sibling" in to_report(each.record).lacks for each in (one, other))
    records = [with_unread_sibling(each.record, doubted) for each in (one, other)]
    return one._replace(
        superseded=max(one.superseded, other.superseded),
        loaded=max(one.loaded, other.loaded),
        record=max(records, key=_fullness),
    )


def _fullness(record: Record) -> tuple[object, ...]:
    # A row's last cell lists the columns that its file lacked.
    return sum(sum(map(bool, row[:-1])) - bool(row[-1]) for row in record), record


def _likely_newest(version: Version) -> tuple[object, ...]:
    """One that some store saw revised cannot be the newest. The rest is a guess.

    Every store makes the same one: the fullest, then one that protects a victim, then the last
    loaded.
    """
    report = to_report(version.record)
    return (
        not version.superseded,
        len({row[0] for row in version.record}),
        -len(report.lacks),
        len(incident_grounds(Dossier(report))),
        version.loaded,
        version.version,
    )
