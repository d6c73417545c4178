"""What is waiting for one person, and what a hand-off brought."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from desk.drafting.style import Style
from desk.errors import Progress, no_progress
from desk.formats.text import join
from desk.newsroom import events
from desk.newsroom.events import CHARTS, LEADS, Assigned, Body, Comment, SentBack
from desk.newsroom.history import Event, Person, events_since, latest_mark
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.piece import Piece, Status
from desk.newsroom.pieces.statuses import ids_of, ids_with_status
from desk.newsroom.pieces.verdicts import needs_on_record, rules_in_force, verdict_on
from desk.newsroom.sharing.handoff import MergeSummary, open_handoff
from desk.newsroom.store import Store
from desk.newsroom.work.styles import SUBJECT_PREFIX
from desk.newsroom.work.writing import commit_all_typing
from desk.policy.approval import CLEAR, Approval

_DEEDS: dict[type[Body], str] = {
    events.Submitted: "submitted it",
    events.Approved: "approved it",
    events.Withdrawn: "withdrew it",
    events.Exported: "exported it",
    events.Call: "recorded a call",
    SentBack: "sent it back",
    Comment: "commented",
    Assigned: "assigned it",
}

_TO_ACT_ON = (Status.CONFLICT, Status.IN_REVIEW, Status.SENT_BACK)


class Why(StrEnum):
    """Why a piece is in an inbox. The most pressing comes first."""

    CONFLICT = "Two versions"
    SENT_BACK = "Sent back"
    FINDINGS = "Has findings"
    WAITING = "Waiting"
    COMMENTED = "Commented on"
    ASSIGNED = "Assigned"


@dataclass(frozen=True)
class InboxItem:
    piece: Piece
    why: Why
    event: Event[Body] | None  # what put it here
    note: str = ""  # the reason, the comment or what has changed
    needs: Approval = CLEAR  # of a piece that waits for an editor


@dataclass(frozen=True)
class Arrival:
    piece: Piece
    events: list[Event[Body]]  # those that were new here, oldest first

    def __str__(self) -> str:
        """Who did what, such as "Ana submitted it. Ed commented and sent it back"."""
        deeds: dict[str, dict[str, None]] = {event.author: {} for event in self.events}
        for event in self.events:
            if title := _DEEDS.get(type(event.body)):
                deeds[event.author][title] = None
        return " ".join(f"{who} {join([*own]) or 'worked on it'}." for who, own in deeds.items())


def inbox_of(store: Store, person: Person, style: Style) -> list[InboxItem]:
    """Each piece once, for its most pressing reason. An editor also has all that waits."""
    mine = set(ids_of(store, person.name))
    waiting = ids_with_status(store, Status.IN_REVIEW, Status.CONFLICT) if person.is_editor else []
    read = set(store.setting(_read_setting(person), []))
    rules, items = rules_in_force(store), []
    for piece in load_pieces(store, [*waiting, *sorted(mine)]):
        if piece.status == Status.CONFLICT:
            items.append(InboxItem(piece, Why.CONFLICT, piece.events[-1]))
        elif person.is_editor and piece.status == Status.IN_REVIEW:
            items.append(_for_review(piece, style, rules))
        elif piece.id in mine and (item := _for_its_writer(piece, person, read)):
            items.append(item)
    order = list(Why)
    return sorted(
        items, key=lambda item: (order.index(item.why), item.event.at if item.event else "")
    )


def has_unread(store: Store, person: Person, piece: Piece) -> bool:
    unanswered = {each.id for each in _unanswered(piece, person)}
    return bool(unanswered and unanswered - set(store.setting(_read_setting(person), [])))


def mark_read(store: Store, person: Person, piece: Piece) -> None:
    """Takes a piece's comments out of this person's inbox, on this laptop."""
    read = set(store.setting(_read_setting(person), []))
    if comments := {event.id for event in piece.of_kind(Comment)} - read:
        store.set_setting(_read_setting(person), sorted(read | comments))


def receive_handoff(
    store: Store, path: Path, progress: Progress = no_progress
) -> tuple[MergeSummary, list[Arrival]]:
    """Merges a hand-off, and lists the pieces that it changed: those to act on first."""
    with store.transaction():
        commit_all_typing(store)  # so that it is not taken for something that arrived
        mark = latest_mark(store)
        summary = open_handoff(store, path, progress)
        new = events_since(store, mark)
    ids = {event.id for event in new}
    not_pieces = (SUBJECT_PREFIX, LEADS, CHARTS)
    subjects = sorted({e.subject for e in new if not e.subject.startswith(not_pieces)})
    arrivals = [
        Arrival(piece, [event for event in piece.events if event.id in ids])
        for piece in load_pieces(store, subjects)
    ]
    return summary, sorted(arrivals, key=lambda each: each.piece.status not in _TO_ACT_ON)


def _read_setting(person: Person) -> str:
    return f"comments read by {person.name}"


def _for_review(piece: Piece, style: Style, rules: str) -> InboxItem:
    changed = narration.changes_in_review(piece, style.codebook)
    needs = needs_on_record(piece, rules) or verdict_on(piece, style).needs
    why = Why.FINDINGS if changed or needs != CLEAR else Why.WAITING
    return InboxItem(piece, why, piece.decision, " ".join(changed), needs)


def _for_its_writer(piece: Piece, person: Person, read: set[str]) -> InboxItem | None:
    if sent := piece.decided(SentBack):
        return InboxItem(piece, Why.SENT_BACK, sent, sent.body.reason)
    if unread := [each for each in _unanswered(piece, person) if each.id not in read]:
        return InboxItem(piece, Why.COMMENTED, unread[-1], unread[-1].body.text)
    assigned = [each for each in piece.standing(Assigned) if each.body.name == person.name]
    if assigned and piece.status in (Status.NEW, Status.DRAFTING):
        return InboxItem(piece, Why.ASSIGNED, assigned[-1])
    return None


def _unanswered(piece: Piece, person: Person) -> Sequence[Event[Comment]]:
    """Other people's comments that this person has not commented after."""
    comments = piece.of_kind(Comment)
    answered = {
        parent for each in comments if each.author == person.name for parent in each.parents
    }
    return [each for each in comments if each.author != person.name and each.id not in answered]
