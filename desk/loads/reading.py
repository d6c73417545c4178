"""Reading some files together: the versions that they hold, and then the loads that they are."""

import hashlib
import json
import marshal
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple, cast

from desk.errors import DeskError, Progress, no_progress
from desk.formats.files import reading
from desk.lapd.exports import Export, SetAside
from desk.lapd.records import version_of
from desk.lapd.rows import ID, Row
from desk.loads.census import Census
from desk.loads.load import Load, LoadLayout, date_in_name
from desk.loads.ratchet import UnreadRow
from desk.loads.versions import History, Version, added_to
from desk.records.coverage import day_in_words

_CASES_AT_ONCE = 1000
_SHARE_FOR_READING_NIBRS = 0.3


class FileFindings(NamedTuple):
    """What is known of a file only once it has been read."""

    census: Census
    set_aside: list[SetAside]
    unread: list[dict[str, str]]
    notices: list[str]


FindingsByLoad = dict[str, FileFindings]


class ExportReader:
    """Go through `histories` first: a load's date and coverage depend on all of its rows."""

    def __init__(self, exports: Sequence[Export], as_of: date | None = None) -> None:
        self._as_of = as_of
        self._exports: dict[str, Export] = {}  # by the id of its load
        self._hashes: dict[str, str] = {}
        for path, in_one_file in groupby(exports, key=lambda export: export.table.path):
            with reading(path), path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            for sheet, export in enumerate(in_one_file):
                load = hashlib.sha256(f"{digest} {sheet}".encode()).hexdigest()[:12]
                self._exports[load], self._hashes[load] = export, digest
        self._census = {load: Census(e.part, e.positions) for load, e in self._exports.items()}

    def histories(self, progress: Progress = no_progress) -> Iterator[list[History]]:
        """In batches. A report that is in several rows or files may come more than once."""
        old = [load for load, export in self._exports.items() if export.part == "R"]
        for done, load in enumerate(old):
            seen = frozenset([load])
            for rows, share in self._chunks(load):
                progress((done + share) / len(self._exports), self._step(load))
                yield [[Version((row,), seen)] for row in rows]
        if halves := [load for load in self._exports if load not in old]:
            start = len(old) / len(self._exports)
            yield from self._cases(
                halves, lambda at, step: progress(start + at * (1 - start), step)
            )

    def findings(self) -> FindingsByLoad:
        """What going through `histories` has told about the files."""
        return {
            load: FileFindings(self._census[load], export.set_aside, export.unread, export.notices)
            for load, export in self._exports.items()
        }

    def adopt(self, findings: FindingsByLoad) -> None:
        """For when a copy of this, in another process, has gone through `histories`."""
        for load, export in self._exports.items():
            self._census[load], export.set_aside, export.unread, notices = findings[load]
            export.notices += [notice for notice in notices if notice not in export.notices]

    def sighted(self, history: History, incoming: History) -> History:
        """A report's history with what was just read. Of two rows in one file, the later stands."""
        if len(history) == len(incoming) == 1 and history[0].rows == incoming[0].rows:
            return [Version(history[0].rows, history[0].loads | incoming[0].loads)]  # as most are
        for new in incoming:
            for old in history:
                in_one_file = old.loads & new.loads and old.rows != new.rows
                if in_one_file and version_of(old.rows) != version_of(new.rows):
                    self._note_repeat(min(new.loads), new.rows[0][ID])
            history = added_to([Version(v.rows, v.loads - new.loads) for v in history], [new])
        return history

    def _note_repeat(self, load: str, number: str) -> None:
        export = self._exports[load]
        start = f"{export.table.name} repeats a report with other values"
        if not any(notice.startswith(start) for notice in export.notices):
            export.notices.append(
                f"{start}, such as {number}. The later row is taken as LAPD's revision."
            )

    def loads(self, known: Collection[Load] = ()) -> list[Load]:
        """The files as loads. `known` are those that were loaded before them."""
        found = [self._load(load) for load in self._exports]
        layouts = [load.layout for load in found]
        if layouts.count("O") == layouts.count("V") == 1:
            # One download has two halves. More files than that may be of different days.
            day = max(load.as_of for load in found if load.layout != "R")
            found = [replace(e, as_of=day) if e.inferred and e.layout != "R" else e for e in found]
        before = {load.id for load in known}
        loads: list[Load] = []
        for load in found:
            if load.id in before:
                loads.append(load)
                continue
            # Files that come together are in no order, except by name when their dates tie.
            twins = [e.id for e in loads if (e.layout, e.as_of) == (load.layout, load.as_of)]
            no_older = [other.id for other in known if other.as_of >= load.as_of]
            loads.append(replace(load, came_after=frozenset(twins + no_older)))
        return loads

    def unread(self) -> list[UnreadRow]:
        return [
            UnreadRow(load, export.part, json.dumps(fields, sort_keys=True))
            for load, export in self._exports.items()
            for fields in export.unread
        ]

    def _step(self, load: str) -> str:
        return f"Reading {self._exports[load].table.name}"

    def _chunks(self, load: str) -> Iterator[tuple[list[Row], float]]:
        for rows, share in self._exports[load].chunks():
            self._census[load].count(rows)
            yield rows, share

    def _cases(self, loads: list[str], progress: Progress) -> Iterator[list[History]]:
        """A case's rows are not adjacent, and a year of them would fill the memory.

        So they are sorted in a scratch database, which SQLite deletes by itself.
        """
        with closing(sqlite3.connect("")) as scratch:
            scratch.execute("CREATE TABLE rows (id, load, row)")
            for done, load in enumerate(loads):
                for rows, share in self._chunks(load):
                    read = (done + share) / len(loads) * _SHARE_FOR_READING_NIBRS
                    progress(read, self._step(load))
                    packed = [(row[ID], load, marshal.dumps(row)) for row in rows]
                    scratch.executemany("INSERT INTO rows VALUES (?, ?, ?)", packed)
            total, gathered = sum(self._census[load].rows for load in loads), 0
            in_order = scratch.execute("SELECT * FROM rows ORDER BY id, rowid")
            cases = (self._case(rows) for _, rows in groupby(in_order, key=itemgetter(0)))
            while some := list(islice(cases, _CASES_AT_ONCE)):
                gathered += sum(len(version.rows) for case in some for version in case)
                left = (1 - gathered / total) * (1 - _SHARE_FOR_READING_NIBRS)
                progress(1 - left, "Putting cases together")
                yield some

    def _case(self, rows: Iterator[tuple[str, str, bytes]]) -> History:
        return [
            Version(
                self._exports[load].whole_case(tuple([marshal.loads(row) for _, _, row in own])),
                frozenset([load]),
            )
            for load, own in groupby(rows, key=itemgetter(1))
        ]

    def _load(self, load_id: str) -> Load:
        export, census = self._exports[load_id], self._census[load_id]
        first, last = census.filed_between() or (None, None)
        load = Load(
            load_id,
            export.table.name,
            cast(LoadLayout, export.part),
            last or date.min,
            hash=self._hashes[load_id],
            columns=tuple(export.table.header),
            rows=census.rows,
            first_day=first,
            last_day=last,
            divisions=census.divisions,
            kinds=census.kinds,
            coverage=census.coverage(),
            marks_hate=export.marks_hate,
            nameless_rows=sum("id" not in fields for fields in export.unread),
        )
        if self._as_of:
            check_as_of(load, self._as_of)
            return replace(load, as_of=self._as_of, dated_by="given")
        named = date_in_name(export.table.path.name)
        # A date before its own reports is not that of the download.
        return (
            replace(load, as_of=named, dated_by="name") if named and named >= load.as_of else load
        )


def check_as_of(load: Load, day: date) -> None:
    if load.first_day and day < load.first_day:
        raise DeskError(
            f"{load.name} cannot be as of {day_in_words(day)}, because its first report was filed "
            f"on {day_in_words(load.first_day)}. Give the day on which it was downloaded."
        )
