"""What is said above and below a piece while it is written and reviewed."""

from desk.drafting.style import SHIPPED_STYLES, Style
from desk.english.grammar import day_text
from desk.formats.text import join
from desk.lapd.codebook import Codebook
from desk.newsroom.events import FollowUpStarted
from desk.newsroom.history import Person, events_of, of_kind
from desk.newsroom.pieces.ledes import FollowUp
from desk.newsroom.pieces.piece import DONE, Piece, PieceDraft, Status
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.store import Store
from desk.newsroom.work.watching import unseen
from desk.policy.approval import BLOCKED, CLEAR, CONFIRM, REASON

OUTLOOK = {
    CLEAR: "Ready to approve",
    CONFIRM: "An editor must confirm some words",
    REASON: "Approval needs a reason",
    BLOCKED: "Cannot be approved as it is",
}


def title_of(piece: Piece, draft: PieceDraft) -> str:
    if draft.card is None:
        return piece.noun.capitalize()
    kind = "Follow-up: " * isinstance(piece, FollowUp)
    return f"{kind}{draft.card.crime} · {draft.card.neighborhood}"


def byline_of(piece: Piece) -> str:
    style = SHIPPED_STYLES.get(piece.house_style)
    notes = [
        f"By {join(piece.writers)}" if piece.writers else "",
        f"Assigned to {join(piece.assignees)}" if piece.assignees else "",
        f"{style} style" if style else "",
        f"Report {piece.report_id}" if piece.report_id else day_text(piece.day),
    ]
    return " · ".join(filter(None, notes))


def approved_headline(piece: Piece) -> str:
    """It is the one that leaves, though the wording of drafts may have changed since."""
    return piece.approval.body.headline if piece.approval and piece.status in DONE else ""


def outlook_of(piece: Piece, style: Style, draft: PieceDraft) -> str:
    """Of a piece in review: what its approval needs, and then a line for each reason."""
    if piece.status != Status.IN_REVIEW:
        return ""
    verdict = verdict_on(piece, style, draft)
    return "\n".join([OUTLOOK[verdict.needs], *map(str, verdict.doubts)])


def watch_alert(piece: Piece, person: Person, book: Codebook) -> str:
    changes = unseen(piece, person, book)
    return " ".join(["You are watching this.", *changes]) if changes else ""


def style_under_review(piece: Piece, person: Person) -> str:
    """An editor reads and approves a piece in the house style that it was submitted in."""
    reviewing = person.is_editor and piece.status in (Status.IN_REVIEW, *DONE)
    return piece.house_style if reviewing and piece.house_style in SHIPPED_STYLES else ""


def pieces_on_its_report(store: Store, piece: Piece) -> list[tuple[str, str]]:
    """The lede and its follow-ups, each with its name and its id."""
    if not piece.report_id:
        return []
    events = events_of(store, piece.report_id) if isinstance(piece, FollowUp) else piece.events
    starts = sorted((each.body.day, each.body.piece) for each in of_kind(events, FollowUpStarted))
    later = [(f"Follow-up, {day_text(day, False)}", piece_id) for day, piece_id in starts]
    return [("First lede", piece.report_id), *later]
