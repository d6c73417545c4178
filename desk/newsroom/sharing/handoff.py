"""Two laptops and no network. A hand-off file is a small store, and opening one merges it.

Merging takes the union of events and of report versions, so it gives the same result in any
order and however often it is done.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from desk.errors import DeskError, Progress, no_progress
from desk.formats.files import check_size, reading, replacing
from desk.formats.text import counted, join
from desk.newsroom.history import copy_events
from desk.newsroom.pieces.statuses import TOUCHED, count_conflicts, rebuild_statuses
from desk.newsroom.records.neighborhoods import Moves
from desk.newsroom.records.reports import ids_where
from desk.newsroom.sharing import vetting
from desk.newsroom.sharing.transfer import WITH_NEWS, merge_records
from desk.newsroom.store import (
    HANDOFF_SUFFIX,
    INVENTED,
    Store,
    WrongStore,
    refuse_to_replace_a_store,
)
from desk.newsroom.work.story_desk import carry_figures
from desk.newsroom.work.styles import SUBJECT_PREFIX
from desk.newsroom.work.writing import commit_all_typing

SUFFIX = HANDOFF_SUFFIX
MAX_BYTES = 500_000_000
WARNING = "It holds whole, unredacted police reports. Share it only inside the newsroom."


@dataclass(frozen=True)
class MergeSummary:
    reports: int  # new to this store, or in a newer version
    events: int
    conflicts: int
    wording: int  # those of the events that change the style
    moves: Moves | None = None  # if it brought other boundaries

    def __str__(self) -> str:
        if not self.reports and not self.events:
            return "Everything in this hand-off was already here."
        brought = [
            "new work" * (self.events > self.wording),
            counted(self.reports, "new or revised report") * bool(self.reports),
            f"{counted(self.wording, 'change')} to the wording" * bool(self.wording),
            "neighborhood boundaries" * bool(self.moves),
        ]
        rivals = counted(self.conflicts, "piece has", "pieces have")
        sentences = [
            f"The hand-off brought {join(list(filter(None, brought)))}.",
            str(self.moves or ""),
            f"{rivals} two versions. Choose between them in the inbox." * bool(self.conflicts),
        ]
        return " ".join(filter(None, sentences))


def save_handoff(store: Store, path: Path, progress: Progress = no_progress) -> int:
    """Writes all work so far, with the reports that it needs. Returns how many reports."""
    refuse_to_replace_a_store(store, path)
    commit_all_typing(store)
    carry_figures(store)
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
        merge_records(source, target, ids)


def merge(
    source: Store, target: Store, progress: Progress = no_progress, *, whole: bool = False
) -> MergeSummary:
    """All of the source's history, with the reports that it needs or, if `whole`, all of them."""
    ids = None if whole else ids_where(source, f"id IN ({TOUCHED} UNION {WITH_NEWS})")
    with target.transaction():
        commit_all_typing(target)
        came = merge_records(source, target, ids, lambda share, step: progress(share / 2, step))
        subjects = copy_events(source, target)
        rebuild_statuses(target, lambda share, step: progress(0.5 + share / 2, step))
    wording = sum(subject.startswith(SUBJECT_PREFIX) for subject in subjects)
    changes = len(subjects) + came.corrections
    return MergeSummary(came.reports, changes, count_conflicts(target), wording, came.moves)
