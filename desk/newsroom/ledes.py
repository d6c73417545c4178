"""One report's lede as its history leaves it. Status is derived here, and only cached."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from desk.drafting.decoded import changes
from desk.lapd.codebook import Codebook
from desk.lapd.records import to_report
from desk.newsroom.history import Event, Person, events_of, heads
from desk.newsroom.reports import current_versions, load_report, old_versions
from desk.newsroom.store import Store
from desk.policy.protection import describe, grounds_in_force, incident_grounds
from desk.records.dossier import Dossier, ReportedFact
from desk.records.report import Report

# Of decisions made apart on two laptops, the earliest in this list stands.
_CAUTION = ("send_back", "withdraw", "approve", "submit")
# The numbers of the reports that can have a status. A report that was once joined stays among them.
TOUCHED = (
    "SELECT subject FROM events UNION SELECT id FROM working_copies UNION "
    "SELECT value FROM events, json_each(body, '$.reports') WHERE kind = 'join'"
)
# Those reports with their whole incidents, which decide their protection.
WORKED_ON = f"incident IN (SELECT incident FROM reports WHERE id IN ({TOUCHED}))"


class Status(StrEnum):
    NEW = "New"
    DRAFTING = "Drafting"
    IN_REVIEW = "In review"
    SENT_BACK = "Sent back"
    CONFLICT = "Conflict"
    APPROVED = "Approved"
    EXPORTED = "Exported"
    JOINED = "Joined"


DONE = (Status.APPROVED, Status.EXPORTED)


class WorkingCopy(NamedTuple):
    """What autosave keeps between revisions."""

    text: str
    parents: list[str]
    person: Person


@dataclass(frozen=True)
class Lede:
    dossier: Dossier
    versions: dict[str, str]  # of the report, and of those joined to it
    events: list[Event]
    working_copy: WorkingCopy | None
    joined_to: str = ""  # the report whose lede speaks for this one

    @property
    def id(self) -> str:
        return self.dossier.report.id

    def heads(self, register: str) -> list[Event]:
        return heads(self.events, register)

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    @cached_property
    def rivals(self) -> list[Event]:
        """The latest revisions with different texts. More than one is a conflict."""
        latest = self.heads("text")
        ids = {event.id for event in latest}
        past = {e.body["text"] for e in self.of_kind("revision") if e.id not in ids}
        # Two laptops often start from the same card or draft. A start that the other has since
        # revised is no rival.
        new = [event for event in latest if event.parents or event.body["text"] not in past]
        return list({event.body["text"]: event for event in new}.values())

    def revision_for(self, person: Person | None = None) -> Event | None:
        """The revision to show: in a conflict, the person's own."""
        own = [event for event in self.rivals if person and event.author == person.name]
        return next(reversed(own or self.rivals), None)

    def text(self, person: Person | None = None) -> str:
        if self.working_copy:
            return self.working_copy.text
        revision = self.revision_for(person)
        return str(revision.body["text"]) if revision else ""

    @cached_property
    def decision(self) -> Event | None:
        def rank(event: Event) -> tuple[object, ...]:
            # Of two approvals, the one that still holds; then the one that was exported.
            stale = event.kind == "approve" and self._outdates(event)
            return _CAUTION.index(event.kind), stale, event.id not in self._exported, event.id

        return min(self.heads("decision"), key=rank, default=None)

    @property
    def approval(self) -> Event | None:
        return self.decision if self.decision and self.decision.kind == "approve" else None

    @property
    def assignee(self) -> str:
        return ", ".join(sorted({e.body["name"] for e in self.heads("assignee")} - {""}))

    @property
    def shortlisted(self) -> bool:
        return any(event.kind == "shortlist" for event in self.heads("shortlist"))

    @cached_property
    def status(self) -> Status:
        if len(self.rivals) > 1:
            return Status.CONFLICT
        if self.joined_to:
            return Status.JOINED
        if self.approval:
            if self._outdates(self.approval):
                return Status.IN_REVIEW
            return Status.EXPORTED if self.approval.id in self._exported else Status.APPROVED
        kind = self.decision.kind if self.decision else ""
        unreviewed = Status.DRAFTING if self.text().strip() else Status.NEW
        return {"submit": Status.IN_REVIEW, "send_back": Status.SENT_BACK}.get(kind, unreviewed)

    @property
    def correction_may_be_due(self) -> bool:
        """Whether what last left the desk is no longer what the desk stands by."""
        if not self._exported or self.status == Status.EXPORTED:
            return False
        if not self.approval or self.status != Status.APPROVED:
            return True
        sent = [event for event in self.events if event.id in self._exported][-1]
        return any(sent.body[part] != self.approval.body[part] for part in ("text", "card"))

    @cached_property
    def grounds(self) -> frozenset[str]:
        return grounds_in_force(self.dossier)

    @property
    def fact_ids(self) -> list[str]:
        return sorted(event.id for event in self.heads("facts") if event.kind == "fact")

    def newly_protected(self, approval: Event) -> bool:
        """A further ground counts too, since each withholds something of its own."""
        return not self.grounds.issubset(approval.body["grounds"])

    @cached_property
    def _exported(self) -> set[str]:
        """The approvals that have left the desk."""
        return {event.body["approval"] for event in self.of_kind("export")}

    def _outdates(self, approval: Event) -> bool:
        return (
            approval.body["text"] != self.text()
            or approval.body["versions"] != self.versions
            or approval.body["facts"] != self.fact_ids
            or self.newly_protected(approval)
        )


def load_lede(store: Store, report_id: str) -> Lede:
    report, version, incident = load_report(store, report_id)
    events = events_of(store, report_id)
    wanted = _joined_ids(events)
    joined = tuple(other for other in incident if other.id in wanted)
    versions = {report_id: version}
    if joined:
        found = current_versions(store, [other.id for other in joined])
        versions |= {number: each.version for number, each in found.items()}
    theirs = _shared_events(store, incident)
    lifts = [frozenset(event.body["grounds"]) for event in heads(events, "protection")]
    dossier = Dossier(
        report,
        tuple(_as_it_protects(other, theirs.get(other.id, [])) for other in incident),
        joined,
        # Two editors who disagree, apart, leave the report protected.
        frozenset.intersection(*lifts) if lifts else frozenset(),
        bool(heads(events, "hold")),
        _facts(events),
    )
    leads = [number for number in theirs if report_id in _joined_ids(theirs[number])]
    # Two people, apart, may each have joined the other's report to their own: both stay open.
    joined_to = "" if joined else min(leads, default="")
    return Lede(dossier, versions, events, working_copy_of(store, report_id), joined_to)


def working_copy_of(store: Store, report_id: str) -> WorkingCopy | None:
    rows = store.rows(
        "SELECT text, parents, author, role FROM working_copies WHERE id = ?", report_id
    )
    return WorkingCopy(rows[0][0], json.loads(rows[0][1]), Person(*rows[0][2:])) if rows else None


def changes_since_approval(store: Store, lede: Lede, book: Codebook) -> list[str]:
    """Why an approved lede is back in review."""
    approval = lede.approval
    if not approval:
        return []
    told = ["The lede was edited."] if approval.body["text"] != lede.text() else []
    if approval.body["versions"].keys() != lede.versions.keys():
        told.append("The reports that it speaks for have changed.")
    for report in (lede.dossier.report, *lede.dossier.joined):
        then = approval.body["versions"].get(report.id, lede.versions[report.id])
        if then != lede.versions[report.id]:
            before = [each for each in old_versions(store, report.id) if each.version == then]
            details = changes(to_report(before[0].record), report, book) if before else []
            told.append(
                " ".join([f"The LAPD revised report {report.id}.", "; ".join(details)]).strip()
            )
    if approval.body["facts"] != lede.fact_ids:
        told.append("A reported fact was added or removed.")
    if lede.newly_protected(approval):
        new = describe(lede.grounds.difference(approval.body["grounds"]))
        told.append(f"The report has become protected: {new}.")
    return told


def refresh_statuses(store: Store, report_ids: Iterable[str]) -> None:
    ledes = (load_lede(store, report_id) for report_id in report_ids)
    store.write(
        "REPLACE INTO statuses VALUES (?, ?, ?, ?)",
        [(lede.id, lede.status.value, lede.assignee, lede.shortlisted) for lede in ledes],
    )


def refresh_after_load(store: Store, stamp: int) -> None:
    """A report that is revised, joins an incident or leaves one can change the others' status."""
    rows = store.rows(
        f"SELECT r.id FROM ({TOUCHED}) t CROSS JOIN reports r ON r.id = t.subject "
        "LEFT JOIN statuses s ON s.id = r.id WHERE s.status IN (?, ?) OR EXISTS "
        "(SELECT 1 FROM reports other WHERE other.incident = r.incident AND other.loaded = ?) "
        "UNION SELECT subject FROM events WHERE register = 'incident'",
        Status.IN_REVIEW.value,
        Status.JOINED.value,
        stamp,
    )
    refresh_statuses(store, [report_id for (report_id,) in rows])


def _joined_ids(events: list[Event]) -> set[str]:
    return {number for event in heads(events, "incident") for number in event.body["reports"]}


def _facts(events: list[Event]) -> tuple[ReportedFact, ...]:
    facts = [ReportedFact(**e.body["fact"]) for e in heads(events, "facts") if e.kind == "fact"]
    # The first age counts. Of two that were recorded apart, the lower may protect a child.
    return tuple(sorted(facts, key=lambda fact: int(fact.value) if fact.kind == "age" else 0))


def _shared_events(store: Store, incident: tuple[Report, ...]) -> dict[str, list[Event]]:
    """What was decided about the other reports that bears on this one, by report."""
    found: dict[str, list[Event]] = {}
    if incident:
        for row in store.rows(
            "SELECT * FROM events WHERE subject IN (SELECT value FROM json_each(?)) "
            "AND register IN ('incident', 'facts') ORDER BY at, id",
            json.dumps([other.id for other in incident]),
        ):
            found.setdefault(row[1], []).append(Event.from_row(row))
    return found


def _as_it_protects(report: Report, events: list[Event]) -> Report:
    """A report with those of its reported facts that protect it, and so its whole incident."""
    for fact in _facts(events):
        amended = Dossier(report, reported=(fact,)).amended()
        if incident_grounds(Dossier(amended)) > incident_grounds(Dossier(report)):
            report = amended
    return report


def count_conflicts(store: Store) -> int:
    rows = store.rows("SELECT count(*) FROM statuses WHERE status = ?", Status.CONFLICT.value)
    return int(rows[0][0])
