"""Taking versions of reports into a store, whether from files or from another store."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from desk.errors import Progress, no_progress
from desk.loads.versions import (
    Dispute,
    History,
    Standing,
    id_of,
    standings,
    without_repeats,
)
from desk.newsroom.records import rows
from desk.newsroom.records.absences import review_absences
from desk.newsroom.records.derived import Writer
from desk.newsroom.records.entries import Prepared, prepared
from desk.newsroom.records.ledger import ledger_for, loads_of
from desk.newsroom.records.lines import (
    Lines,
    histories_in,
    lines_of,
    numbered,
    one_by_one,
    renumber,
)
from desk.newsroom.records.newcomers import Newcomers
from desk.newsroom.store import Store


class Outcome(NamedTuple):
    """Counts are of reports."""

    new: int
    unchanged: int
    revised: int
    withdrawn: list[str]  # just now
    disputes: list[Dispute]  # among the reports that came


class Intake:
    """Call `take`, then record the loads, then call `finish`, all in one transaction.

    Its memory grows with the reports that changed, and by eight bytes for each that is new.
    """

    def __init__(self, store: Store, combined: Callable[[History, History], History]) -> None:
        self._store, self._combined = store, combined
        self._loads_before = loads_of(store)
        self._last_old = self._last = rows.last_serial(store)
        self._met = bytearray(self._last_old + 1)  # by serial number
        self._newcomers = Newcomers()
        self._undecided: set[str] = set()  # these wait for the dates of the new loads
        self._before: dict[str, tuple[str, int]] = {}
        self._withdrawn_before = self._withdrawn()
        self.writer = Writer(store)

    def take_if_new(self, lines: Lines, ready: Prepared) -> int:
        """As `take`, for a batch that another process has made ready in case all of it is new."""
        ids = ready.entries.id
        if len(set(ids)) == len(ids) and not self._serials_of(ids):
            self._add(lines, ready)
            return len(ids)
        histories = histories_in(one_by_one(lines))
        return self.take([histories[at] for at in range(len(ids))], ready)

    def take(self, batch: Sequence[History], ready: Prepared | None = None) -> int:
        """Returns how many of the reports are new. `ready` spares working out their entries."""
        ids = list(map(id_of, batch))
        serials = self._serials_of(ids)
        stored = rows.histories_at(self._store, serials.values()) if serials else {}
        now = {number: stored[serial] for number, serial in serials.items()}
        for number, incoming in zip(ids, batch, strict=True):
            if number in now:
                now[number] = self._combined(now[number], incoming)
            else:
                now[number] = without_repeats(incoming)
        new = list(now.values())[len(serials) :]
        if ready and len(now) == len(batch):  # no report is in the batch twice
            self._add(lines_of(numbered(new)), ready.without(serials))
        elif new:
            self._add(lines_of(numbered(new)), prepared(new, self.writer.boundaries))
        self._update([(serial, stored[serial], now[number]) for number, serial in serials.items()])
        return len(new)

    def finish(
        self,
        changed_loads: Collection[str],
        corrected: Collection[str] = (),
        progress: Progress = no_progress,
    ) -> Outcome:
        """`corrected` are reports that must be decided again, though no version of theirs came."""
        self.writer.finish(progress)
        redated = set(changed_loads) & self._loads_before.keys()
        found = self.writer.redo({*self._undecided, *corrected, *self._with_a_past(redated)})
        self.writer.finish()
        found |= self.writer.redo(review_absences(self._store, changed_loads))
        self.writer.finish()
        revised = sum(
            number not in found or _state(found[number]) != before
            for number, before in self._before.items()
            if number in found or before[0] == ""
        )
        return Outcome(
            self._last - self._last_old,
            self._met.count(1) - revised,
            revised,
            sorted(self._withdrawn() - self._withdrawn_before),
            [d for n in sorted(self._undecided & found.keys()) for d in found[n].disputes],
        )

    def _serials_of(self, ids: Collection[str]) -> dict[str, int]:
        serials = rows.serials_of(self._store, ids) if self._last_old else {}
        if likely := self._newcomers.likely_serials(ids):
            theirs = {
                id_of(each): at for at, each in rows.histories_at(self._store, likely).items()
            }
            serials |= {number: theirs[number] for number in ids if number in theirs}
        return serials

    def _add(self, lines: Lines, ready: Prepared) -> None:
        serials = range(self._last + 1, self._last + 1 + len(ready.entries.id))
        self._last += len(serials)
        renumber(lines, serials.start)
        rows.write_lines(self._store, lines)
        self._newcomers.add(ready.entries.id, serials)
        self.writer.add_entries(serials, ready.entries)
        self._undecided.update(ready.undecided)

    def _update(self, changes: list[tuple[int, History, History]]) -> None:
        first_met = []
        for serial, before, after in changes:
            number = id_of(before)
            # An unchanged sighting of a report's only version moves its date, and nothing else.
            if (after != before and len(after) > 1) or number in self._withdrawn_before:
                self._undecided.add(number)
                if serial <= self._last_old and number not in self._before:
                    first_met.append(before)
            if serial <= self._last_old:
                self._met[serial] = 1
        self._remember(first_met, {id_of(after): after for _, _, after in changes})
        rows.update_histories(self._store, changes)

    def _remember(self, histories: list[History], after: dict[str, History]) -> None:
        """How they stood before, to tell afterwards which were revised."""
        if not histories:
            return
        # Sightings in the loads that are being read have no dates yet.
        known = frozenset(self._loads_before)
        dated = [[v._replace(loads=v.loads & known) for v in history] for history in histories]
        ledger = ledger_for(self._store, list(map(id_of, dated)), self._loads_before)
        for history, standing in zip(dated, standings(dated, ledger), strict=True):
            parts = [{version.part for version in h} for h in (history, after[id_of(history)])]
            gains_a_half = parts[0] != parts[1]
            self._before[id_of(history)] = ("", 0) if gains_a_half else _state(standing)

    def _with_a_past(self, loads: Collection[str]) -> list[str]:
        """The revised and withdrawn reports, if any load has a new date or coverage."""
        return [row[0] for row in self._store.rows("SELECT id FROM revisions")] if loads else []

    def _withdrawn(self) -> set[str]:
        return {row[0] for row in self._store.rows("SELECT id FROM revisions WHERE withdrawn")}


def _state(standing: Standing) -> tuple[str, int]:
    """A version that ties with the one that stands is a revision too, though it has to wait."""
    return standing.version, sum(len(each.rivals) for each in standing.disputes if each.tie)
