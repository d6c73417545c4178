"""A piece's history and state, in sentences."""

from desk.drafting.style import SHIPPED_STYLES
from desk.english.grammar import day_text, time_text
from desk.formats.text import join
from desk.lapd.codebook import Codebook
from desk.newsroom import events
from desk.newsroom.events import Body, Field
from desk.newsroom.history import Event
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import DONE, Piece, Status
from desk.newsroom.pieces.verdicts import PieceVerdict
from desk.newsroom.work.reporting import CODE_TABLES
from desk.policy.approval import BLOCKED, CONFIRM, REASON
from desk.policy.protection import describe
from desk.records.dossier import ReportedFact

_TITLES: dict[type[Body], str] = {
    events.Revision: "Revision",
    events.HeadlineRevision: "Headline",
    events.ParagraphsRevision: "Story",
    events.StoryStarted: "Started",
    events.Recounted: "Counted",
    events.FollowUpStarted: "Follow-up",
    events.Submitted: "Submitted",
    events.Approved: "Approved",
    events.SentBack: "Sent back",
    events.Withdrawn: "Withdrawn",
    events.Comment: "Comment",
    events.Exported: "Exported",
    events.ExportFailed: "Not exported",
    events.Arranged: "Arranged",
    events.EditionSent: "Exported",
    events.Assigned: "Assigned",
    events.Shortlisted: "Shortlisted",
    events.Unlisted: "Off shortlist",
    events.Watched: "Watching",
    events.Unwatched: "Not watching",
    events.Lifted: "Unprotected",
    events.ProtectionRestored: "Protected",
    events.GroundsShown: "Protected",
    events.Released: "Released",
    events.Joined: "Incident",
    events.Call: "Confirmed",
    events.SingleFact: "Reported fact",
    events.Retracted: "Fact removed",
    events.LeadDismissed: "Dismissed",
    events.LeadRestored: "Brought back",
    events.ChartSaved: "Chart saved",
    events.Reworded: "Wording",
}
_OUTLOOK = {
    CONFIRM: "The editor will be asked to confirm the marked words.",
    REASON: "The editor will have to give a reason to approve it.",
    BLOCKED: "It cannot be approved until it is reworded, or an editor lifts the protection.",
}


def signature(event: Event[Body]) -> str:
    """Who did it, and when."""
    at = event.local_time
    role = f" ({event.role})" if event.role else ""
    return f"{event.author}{role}, {time_text(f'{at:%H%M}')} {day_text(at.date())}"


def event_title(event: Event[Body]) -> str:
    return _TITLES[type(event.body)]


def detail_of(event: Event[Body], book: Codebook) -> str:
    match event.body:
        case events.Revision(text=text, byline=byline):
            return f"{text}\nBy {byline}" if byline else text
        case events.Comment(text=text, quote=quote):
            return f"On “{quote}”: {text}" if quote else text
        case events.SentBack(reason=why) | events.Lifted(reason=why) | events.Released(reason=why):
            return why
        case events.Submitted(style=style) if style in SHIPPED_STYLES:
            return f"In the {SHIPPED_STYLES[style]} style"
        case events.Approved(reason=reason, overruled=overruled) if overruled:
            return f"{reason or 'Confirmed.'} (Over: {' '.join(overruled)})"
        case events.Exported(to=to, card=card):
            return f"To {to}, as card {card}" if card else f"To {to}"
        case events.EditionSent(to=to):
            return f"To {to}"
        case events.Arranged(pieces=pieces, discarded=discarded):
            return "Discarded" if discarded else f"Pieces in the edition: {len(pieces):,}"
        case events.ExportFailed():
            return "The file could not be written."
        case events.Assigned(name=name):
            return f"To {name or 'nobody'}"
        case events.Joined(reports=reports):
            return f"Speaks for {join(reports)} too" if reports else "Stands alone again"
        case events.GroundsShown(grounds=grounds):
            return f"What was written or confirmed shows that {describe(frozenset(grounds))}."
        case events.FollowUpStarted(day=day):
            return f"For news of {day_text(day)}"
        case events.Call() as call:
            facts = "; ".join(fact_text(fact, book).rstrip(".") for fact in call.facts)
            return (
                f"{facts}. Confirmed by {call.source}, {day_text(call.day)}.\n{call.notes}".strip()
            )
        case events.SingleFact(fact=fact):
            return (
                f"{fact_text(fact, book)}. Confirmed by {fact.confirmed_by}, {fact.confirmed_on}."
            )
    return ""


def fact_text(fact: ReportedFact, book: Codebook) -> str:
    table = CODE_TABLES.get(fact.kind)
    value = book.entry(table, fact.value).label if table else fact.value
    return f"{fact.kind.capitalize()}: {value}"


def outlook(verdict: PieceVerdict) -> str:
    """What a writer is told on submitting. Empty if nothing stands in the way of approval."""
    return _OUTLOOK[verdict.needs] if verdict.doubts else ""


def alert_for(piece: Piece, book: Codebook) -> str:
    """What someone opening this piece must know first."""
    sentences = []
    for field in piece.in_conflict:
        rivals = piece.rivals(field)
        authors = join(list(dict.fromkeys(event.author for event in rivals)))
        sentences.append(
            f"This {_name(piece, field)} has {len(rivals)} versions, by {authors}. All are kept "
            "until you choose."
        )
    if piece.joined_to:
        sentences.append(f"The lede of report {piece.joined_to} speaks for this one.")
    if piece.status == Status.SENT_BACK and (sent := piece.decided(events.SentBack)):
        sentences.append(f"{sent.author} sent this back: {sent.body.reason}")
    if piece.status == Status.IN_REVIEW and (changed := changes_in_review(piece, book)):
        since = (
            "Back in review since its approval." if piece.approval else "Since it was submitted:"
        )
        sentences.append(" ".join([since, *changed]))
    if piece.status in DONE and _runs_without_its_headline(piece):
        sentences.append(
            "The drafted headline follows the report, so a plain one runs until you write your own."
        )
    if piece.correction_may_be_due:
        sentences.append("It was already exported, so a correction may be due.")
    if piece.status == Status.EXPORTED and _arrest_since_approval(piece):
        sentences.append(
            "The LAPD has recorded an arrest since this was exported. Write a follow-up."
        )
    return "\n".join(sentences)


def changes_in_review(piece: Piece, book: Codebook) -> list[str]:
    """What has changed since it was approved or submitted."""
    edited = piece.edited_since(piece.approval.body) if piece.approval else []
    sentences = [f"The {_name(piece, field)} was edited." for field in edited]
    then = piece.reviewed_basis
    return sentences if then is None else sentences + piece.changes_since(then, book)


def _runs_without_its_headline(piece: Piece) -> bool:
    approved = piece.approval.body if piece.approval else None
    return bool(approved and approved.answered and not approved.headline)


def _name(piece: Piece, field: Field) -> str:
    return piece.noun if field == Field.TEXT else field.value


def _arrest_since_approval(piece: Piece) -> bool:
    then = piece.reviewed_basis
    return (
        isinstance(piece, Lede)
        and then is not None
        and piece.arrest_since(then)
        and not piece.follow_ups
    )
