"""Which version of a report stands: whichever the newest load, by as-of date, holds.

Nothing here reads a clock, so stores that know the same loads agree on every report.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from itertools import product
from typing import NamedTuple

from desk.lapd.codebook import shipped_codebook
from desk.lapd.records import laid_over, to_report, to_reports, version_of
from desk.lapd.rows import ID, PART, ReportRows
from desk.loads.load import Load
from desk.policy.protection import lasting_grounds
from desk.records.report import HALVES_DIFFER, ORDER_UNSETTLED, Report

# Added to a version's hash, since each changes the report without changing its rows.
WITHDRAWN, VICTIMS_LEAD = "+withdrawn", "+victims"


class Version(NamedTuple):
    """An old-layout report, or one half of a NIBRS case, exactly as some files gave it."""

    rows: ReportRows
    loads: frozenset[str]

    @property
    def part(self) -> str:
        return self.rows[0][PART]


History = list[Version]  # every version of one report


@dataclass(frozen=True)
class Ruling:
    """An editor's choice. It holds until a version turns up that she did not see."""

    chosen: str
    among: frozenset[str]


@dataclass(frozen=True)
class Ledger:
    """What decides between versions."""

    loads: Mapping[str, Load]
    rulings: Mapping[str, Sequence[Ruling]] = field(default_factory=dict)  # by report
    absences: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the loads that lack it

    def last_seen(self, history: History) -> date:
        return max((self.loads[n].as_of for v in history for n in v.loads), default=date.min)


class Rival(NamedTuple):
    hash: str
    rows: ReportRows
    report: Report
    loads: tuple[Load, ...]  # the latest first


class Dispute(NamedTuple):
    """Versions of one part whose order the dates do not settle. The first stands meanwhile."""

    report_id: str
    rivals: tuple[Rival, ...]
    tie: bool  # or else a file that seems older was loaded later


class Standing(NamedTuple):
    report: Report
    record: ReportRows
    suffix: str = ""
    disputes: tuple[Dispute, ...] = ()
    former_incidents: frozenset[tuple[date, str, str]] = frozenset()
    revised: bool = False  # it has had other values

    @property
    def version(self) -> str:
        return version_of(self.record) + self.suffix


def id_of(history: History) -> str:
    return history[0].rows[0][ID]


def added_to(history: History, incoming: History) -> History:
    """Both histories as one. The versions of the first keep their places."""
    loads = dict(history)
    for rows, seen in incoming:
        loads[rows] = loads.get(rows, frozenset()) | seen
    return [Version(*each) for each in loads.items()]


def is_plain(history: History) -> bool:
    """Whether each of its parts has only one version."""
    return len(history) == 1 or len({version.part for version in history}) == len(history)


def without_repeats(history: History) -> History:
    """Two files that are read together may give the same version."""
    return history if is_plain(history) else added_to([], history)


def at_face_value(histories: Sequence[History]) -> list[ReportRows]:
    """Each report by the last version of each part. That is right unless it `needs_dates`."""
    return [h[0].rows if len(h) == 1 else _whole({v.part: v.rows for v in h}) for h in histories]


def needs_dates(history: History, report: Report) -> bool:
    return len(history) > 1 and (HALVES_DIFFER in report.doubts or not is_plain(history))


def standings(histories: Sequence[History], ledger: Ledger) -> list[Standing]:
    records = at_face_value(histories)
    found = list(map(Standing, to_reports(records), records))
    for at, history in enumerate(histories):
        if needs_dates(history, found[at].report):
            found[at] = _decided(history, ledger)
        report, _, suffix, *_ = found[at]
        if report.id in ledger.absences and _is_withdrawn(report, history, ledger):
            gone = report._replace(withdrawn=True)
            found[at] = found[at]._replace(report=gone, suffix=suffix + WITHDRAWN)
    return found


def report_at_version(history: History, ledger: Ledger, version: str) -> Report | None:
    """The report as it was when it had that version."""
    parts = [[(), *_every_form(versions, ledger)] for versions in _by_part(history).values()]
    for halves in product(*parts):
        record = tuple(sorted(row for half in halves for row in half))
        if record and version_of(record) == version.partition("+")[0]:
            report = to_report(record, VICTIMS_LEAD in version)
            return report._replace(withdrawn=WITHDRAWN in version)
    return None


def _is_withdrawn(report: Report, history: History, ledger: Ledger) -> bool:
    seen = ledger.last_seen(history)
    return any(
        load.as_of > seen and load.coverage.holds(report.division, report.occurred, report.reported)
        for load in map(ledger.loads.__getitem__, ledger.absences[report.id])
        if not load.coverage.kinds
    )


def _whole(parts: Mapping[str, ReportRows]) -> ReportRows:
    return tuple([row for part in sorted(parts) for row in parts[part]])


def _by_part(history: History) -> dict[str, History]:
    parts: dict[str, History] = {}
    for version in sorted(history, key=lambda version: version.rows):
        parts.setdefault(version.part, []).append(version)
    return parts


def _decided(history: History, ledger: Ledger) -> Standing:
    parts = _by_part(history)
    dated = {part: _in_order(versions, ledger) for part, versions in parts.items()}
    chosen = {part: _laid_last(order[-1][0], order) for part, order in dated.items()}
    seen_in: dict[str, tuple[Load, ...]] = {}
    disputes = []
    for part, order in dated.items():
        rivals = _rivals(order, chosen)
        hashes = {rival.hash for rival in rivals}
        ruled = {r.chosen for r in ledger.rulings.get(id_of(history), ()) if hashes <= r.among}
        if len(ruled) == 1 and ruled <= hashes:  # editors who disagree, apart, settle nothing
            rivals = [rival for rival in rivals if rival.hash in ruled]
        if len(rivals) > 1:
            tie = len({rival.loads[:1] and rival.loads[0].as_of for rival in rivals}) == 1
            disputes.append(Dispute(id_of(history), tuple(rivals), tie))
        chosen[part], seen_in[part] = rivals[0].rows, rivals[0].loads
    record = _whole(chosen)
    report, suffix = to_report(record), ""
    if HALVES_DIFFER in report.doubts:
        halves = [Rival(h, record, to_report(record, h == "V"), seen_in[h]) for h in "OV"]
        lead = _by_care(_contenders(halves))[0]
        report, suffix = lead.report, VICTIMS_LEAD if lead.hash == "V" else ""
    forms = [_every_form(versions, ledger) for versions in parts.values()]
    past = list(_every_reading(forms))
    report = report._replace(
        kept_grounds=frozenset().union(*map(lasting_grounds, past)),
        doubts=report.doubts | {ORDER_UNSETTLED} if disputes else report.doubts,
    )
    incidents = {
        each.incident for each in past if each.incident and each.incident != report.incident
    }
    revised = any(len(set(map(version_of, part))) > 1 for part in forms)
    return Standing(report, record, suffix, tuple(disputes), frozenset(incidents), revised)


_Order = list[tuple[ReportRows, tuple[Load, ...]]]  # versions, oldest first, with their loads


def _in_order(versions: History, ledger: Ledger) -> _Order:
    # Format 1 kept no dates, but it knew which versions a later file had revised.
    replaced: dict[str, date] = {}
    for version in versions:
        for load in map(ledger.loads.__getitem__, version.loads):
            if load.layout == "replaced":
                values = version_of(version.rows)
                replaced[values] = max(load.as_of, replaced.get(values, date.min))
    order = []
    for version in versions:
        loads = [ledger.loads[load] for load in version.loads]
        if replaced and (until := replaced.get(version_of(version.rows))):
            loads = [e for e in loads if e.layout in ("R", "O", "V") and e.as_of > until]
        loads.sort(key=lambda load: (load.as_of, load.id), reverse=True)
        order.append((version.rows, tuple(loads)))
    return sorted(order, key=lambda each: _latest(each[1]))


def _latest(loads: Sequence[Load]) -> date:
    return loads[0].as_of if loads else date.min


def _laid_last(rows: ReportRows, order: _Order) -> ReportRows:
    """One version, with the columns and rows that its file lacked taken from the others."""
    return reduce(laid_over, [*(other for other, _ in order if other != rows), rows])


def _rivals(order: _Order, chosen: Mapping[str, ReportRows]) -> list[Rival]:
    """The versions of one part that may be the newest, with the most careful first."""
    found: dict[str, Rival] = {}
    for rows, loads in reversed(order):
        filled = _laid_last(rows, order)
        values = version_of(filled)
        if same := found.get(values):
            found[values] = same._replace(loads=same.loads + loads)
        else:
            record = _whole({**chosen, rows[0][PART]: filled})
            found[values] = Rival(values, filled, to_report(record, rows[0][PART] == "V"), loads)
    return _by_care(_contenders(list(found.values())))


def _contenders(rivals: list[Rival]) -> list[Rival]:
    """Those of the latest day, and those from a file of inferred date that came after them."""
    day = max(_latest(rival.loads) for rival in rivals)
    newest = {load.id for rival in rivals for load in rival.loads if load.as_of == day}
    return [
        rival
        for rival in rivals
        if _latest(rival.loads) == day
        or any(load.inferred and newest <= load.came_after for load in rival.loads)
    ]


def _by_care(rivals: list[Rival]) -> list[Rival]:
    """The one that says least against anyone, and hides the most, comes first."""
    if len(rivals) == 1:
        return rivals
    book = shipped_codebook()
    in_play = {load.id for rival in rivals for load in rival.loads}

    def rank(rival: Rival) -> tuple[object, ...]:
        report = rival.report
        status = book.entry("statuses", report.status).cluster
        return (
            not lasting_grounds(report),
            status != "no_crime",
            status == "arrest",
            report.is_hate_crime,
            report.is_hate_incident,
            "shot" in report.marks or any(victim.shot for victim in report.victims),
            max(book.crime(offense).weight for offense in report.offenses),
            -_latest(rival.loads).toordinal(),
            -max((len(load.came_after & in_play) for load in rival.loads), default=0),
            rival.hash,
        )

    return sorted(rivals, key=rank)


def _every_form(versions: History, ledger: Ledger) -> list[ReportRows]:
    """Each version of one part, as it was or would have been when it stood."""
    order = _in_order(versions, ledger)
    return list(dict.fromkeys(_laid_last(rows, order) for rows, _ in order))


def _every_reading(forms: list[list[ReportRows]]) -> Iterator[Report]:
    for halves in product(*forms):
        record = tuple(sorted(row for half in halves for row in half))
        yield (report := to_report(record))
        if HALVES_DIFFER in report.doubts:
            yield to_report(record, victims_lead=True)
