"""One report's lede as its history leaves it. Status is derived here, and only cached."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from desk.lapd.codebook import Codebook
from desk.lapd.records import to_report
from desk.ledes.decoded import changes
from desk.ledes.dossier import Dossier, ReportedFact
from desk.ledes.protection import grounds_in_force
from desk.newsroom.history import Event, Person, events_of, heads
from desk.newsroom.reports import current_versions, load_report, old_versions
from desk.newsroom.store import Store

# Of decisions made apart on two laptops, the earliest in this list stands.
_CAUTION = ("withdraw", "send_back", "approve", "submit")


class Status(StrEnum):
    NEW = "New"
    DRAFTING = "Drafting"
    IN_REVIEW = "In review"
    SENT_BACK = "Sent back"
    CONFLICT = "Conflict"
    APPROVED = "Approved"
    EXPORTED = "Exported"
    JOINED = "Joined"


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
        return list({event.body["text"]: event for event in self.heads("text")}.values())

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
        return min(
            self.heads("decision"), key=lambda e: (_CAUTION.index(e.kind), e.id), default=None
        )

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
            left = any(e.body["approval"] == self.approval.id for e in self.of_kind("export"))
            return Status.EXPORTED if left else Status.APPROVED
        kind = self.decision.kind if self.decision else ""
        unreviewed = Status.DRAFTING if self.text().strip() else Status.NEW
        return {"submit": Status.IN_REVIEW, "send_back": Status.SENT_BACK}.get(kind, unreviewed)

    @property
    def correction_may_be_due(self) -> bool:
        """Whether what last left the desk is no longer what the desk stands by."""
        exports = self.of_kind("export")
        if not exports or self.status == Status.EXPORTED:
            return False
        sent = next((e for e in self.events if e.id == exports[-1].body["approval"]), None)
        if sent is None or (self.decision and self.decision.kind in ("withdraw", "send_back")):
            return True
        if self.approval and self.status == Status.APPROVED:
            return any(sent.body[part] != self.approval.body[part] for part in ("text", "card"))
        return self._outdates(sent)

    def _outdates(self, approval: Event) -> bool:
        return (
            approval.body["text"] != self.text()
            or approval.body["versions"] != self.versions
            or self.newly_protected(approval)
        )

    def newly_protected(self, approval: Event) -> bool:
        return not approval.body["protected"] and bool(grounds_in_force(self.dossier))


def load_lede(store: Store, report_id: str) -> Lede:
    report, version, incident = load_report(store, report_id)
    events = events_of(store, report_id)
    wanted = _joined_ids(events)
    joined = tuple(other for other in incident if other.id in wanted)
    versions = {report_id: version}
    if joined:
        found = current_versions(store, [other.id for other in joined])
        versions |= {number: each.version for number, each in found.items()}
    lifts, releases = heads(events, "protection"), heads(events, "hold")
    dossier = Dossier(
        report,
        incident,
        joined,
        # Two editors who disagree, apart, leave the report protected.
        frozenset.intersection(*(frozenset(e.body["grounds"]) for e in lifts))
        if lifts
        else frozenset(),
        bool(releases),
        tuple(ReportedFact(**e.body["fact"]) for e in heads(events, "facts") if e.kind == "fact"),
    )
    leads = [other.id for other in incident if report_id in _joined_ids(events_of(store, other.id))]
    # Two people, apart, may each have joined the other's report to their own: both stay open.
    joined_to = "" if joined else next(iter(leads), "")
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
    if lede.newly_protected(approval):
        told.append("The report has become protected.")
    return told


def refresh_statuses(store: Store, report_ids: Iterable[str]) -> None:
    ledes = [load_lede(store, report_id) for report_id in report_ids]
    store.write(
        "REPLACE INTO statuses VALUES (?, ?, ?, ?)",
        [(lede.id, lede.status.value, lede.assignee, lede.shortlisted) for lede in ledes],
    )


def refresh_after_load(store: Store, stamp: int) -> None:
    """A new version, or a new report in the same incident, can undo an approval or a join."""
    rows = store.rows(
        "SELECT DISTINCT s.id FROM statuses s CROSS JOIN reports r ON r.id = s.id "
        "CROSS JOIN reports other ON other.incident = r.incident WHERE other.loaded = ? "
        "UNION SELECT subject FROM events WHERE register = 'incident' "
        "UNION SELECT id FROM statuses WHERE status = ?",
        stamp,
        Status.JOINED.value,
    )
    refresh_statuses(store, [report_id for (report_id,) in rows])


def _joined_ids(events: list[Event]) -> set[str]:
    return {number for event in heads(events, "incident") for number in event.body["reports"]}
