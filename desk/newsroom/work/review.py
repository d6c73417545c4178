"""Submitting, approving, sending back and commenting, for every kind of piece."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import asdict

from desk.drafting.style import Style
from desk.errors import DeskError, Progress, no_progress
from desk.newsroom.events import (
    Approved,
    Body,
    Comment,
    Decision,
    Field,
    FrozenCard,
    Revision,
    SentBack,
    Submitted,
    Withdrawn,
)
from desk.newsroom.history import Event, Person, add_events, append, new_event
from desk.newsroom.pieces.loading import load_piece, load_pieces
from desk.newsroom.pieces.piece import DONE, Piece, PieceDraft, Status
from desk.newsroom.pieces.statuses import cache_statuses
from desk.newsroom.pieces.verdicts import (
    PieceVerdict,
    card_beside,
    digest,
    needs_on_record,
    rules_in_force,
    verdict_on,
)
from desk.newsroom.store import Store
from desk.newsroom.work.actions import Action, require, require_editor
from desk.newsroom.work.protecting import protect_for_good
from desk.newsroom.work.writing import changing, check_length, commit_typing
from desk.policy.approval import BLOCKED, CLEAR, CONFIRM, REASON, Approval, satisfies

_LEAKS_TOLD = 5

_PROTECTED_UNREAD = "It is protected, so read its draft before you approve it."


class NeedsMore(DeskError):
    """The piece can be approved, but not until an editor confirms it or gives a reason."""

    def __init__(self, verdict: PieceVerdict) -> None:
        super().__init__(" ".join(map(str, verdict.doubts)))
        self.verdict = verdict


class NeedsConfirming(NeedsMore):
    """Show the editor the words, and approve again with `confirmed`."""


class NeedsReason(NeedsMore):
    """Approve again with the editor's reason."""


class ChangedMeanwhile(DeskError):
    """What is on screen is no longer what the store holds."""


def require_reason(reason: str) -> str:
    if not reason.strip():
        raise DeskError("Give a reason. It is kept in the history.")
    check_length(reason)
    return reason.strip()


def submit(
    store: Store, person: Person, piece_id: str, style: Style, *, seen: Piece | None = None
) -> PieceVerdict:
    """Sends a piece for review, and returns what will stand in the way of its approval.

    Where nothing was written, the draft goes as it is. `seen` is the piece as it is on screen.
    """
    with changing(store, piece_id) as piece:
        _require_unchanged(piece, seen)
        draft = piece.draft(style)
        require(Action.SUBMIT, piece, person, draft)
        _check_lengths(piece)
        verdict = verdict_on(piece, style, draft)
        shown = verdict.grounds_shown | piece.grounds_shown_in_review(style)
        if protect_for_good(store, person, piece, shown):
            piece = load_piece(store, piece_id)
            verdict = verdict_on(piece, style)
        checked = digest(rules_in_force(store), verdict.text, piece)
        submitted = Submitted(
            basis=piece.basis, style=style.base, needs=verdict.needs, checked=checked
        )
        add_events(store, _deciding(piece, person, submitted, verdict.text))
    return verdict


def approve(
    store: Store,
    person: Person,
    piece_id: str,
    style: Style,
    reason: str = "",
    *,
    confirmed: bool = False,
    seen: Piece | None = None,
) -> None:
    """Freezes the text, the headline, the paragraphs, the card and all that they rest on.

    `seen` is the piece as it is on screen; nothing else is ever approved in its place.
    """
    require_editor(person, Action.APPROVE.value)
    check_length(reason)
    given = REASON if reason.strip() else CONFIRM if confirmed else CLEAR
    with changing(store, piece_id) as piece:
        _require_unchanged(piece, seen)
        if piece.status in DONE:
            return
        was_in_review = piece.status == Status.IN_REVIEW
        draft = _ready(piece, person, style)
        verdict = verdict_on(piece, style, draft)
        shown = verdict.grounds_shown | piece.grounds_shown_in_review(style)
        if newly_protected := protect_for_good(store, person, piece, shown):
            piece = load_piece(store, piece_id)
            draft = piece.draft(style)
            verdict = verdict_on(piece, style, draft)
        # Words that were added in review protect as if submitted, so that refusal comes only
        # once the protection is saved.
        if not (newly_protected and was_in_review and verdict.needs == BLOCKED):
            _require_enough(piece, verdict, given)
            approved = _approval(piece, style, draft, verdict, given, reason.strip())
            add_events(store, _deciding(piece, person, approved, verdict.text))
            return
    _require_enough(piece, verdict, given)


def approve_several(
    store: Store,
    person: Person,
    ids: Sequence[str],
    style: Style,
    progress: Progress = no_progress,
) -> dict[str, str]:
    """Approves those that are clear and unchanged, and says why each of the others is left."""
    with store.transaction():
        commit_typing(store, ids)
        return _approve_clear(store, person, load_pieces(store, ids), style, progress)


def approve_selection(
    store: Store, person: Person, ids: Sequence[str], style: Style, progress: Progress = no_progress
) -> tuple[int, dict[str, str]]:
    """Of a list that was selected at a sweep: how many it approved, and why others are left.

    It passes over what needs no approval, and leaves a protected draft that nobody has worked on.
    """
    with store.transaction():
        commit_typing(store, ids)
        waiting = [p for p in load_pieces(store, ids) if p.status not in DONE and not p.joined_to]
        unread = {p.id: _PROTECTED_UNREAD for p in waiting if p.status == Status.NEW and p.grounds}
        others = [piece for piece in waiting if piece.id not in unread]
        left = _approve_clear(store, person, others, style, progress)
    return len(others) - len(left), left | unread


def _approve_clear(
    store: Store, person: Person, pieces: Sequence[Piece], style: Style, progress: Progress
) -> dict[str, str]:
    require_editor(person, Action.APPROVE.value)
    left, events, approved, rules = {}, [], [], rules_in_force(store)
    for done, piece in enumerate(pieces):
        progress(done / len(pieces), "Checking each lede")
        try:
            new = [] if piece.status in DONE else _approving_unread(piece, person, style, rules)
        except DeskError as error:
            left[piece.id], new = str(error), []
        events += new
        approved.append(replace(piece, events=[*piece.events, *new]))
    add_events(store, events)
    cache_statuses(store, approved)
    return left


def send_back(store: Store, person: Person, piece_id: str, reason: str) -> None:
    require_editor(person, Action.SEND_BACK.value)
    sent_back = SentBack(reason=require_reason(reason))
    with changing(store, piece_id) as piece:
        require(Action.SEND_BACK, piece, person)
        protect_for_good(store, person, piece, piece.grounds_shown_in_review())
        add_events(store, _deciding(piece, person, sent_back))


def withdraw(store: Store, person: Person, piece_id: str) -> None:
    """Takes back a submission or an approval. The text stays."""
    with changing(store, piece_id) as piece:
        require(Action.WITHDRAW, piece, person)
        protect_for_good(store, person, piece, piece.grounds_shown_in_review())
        add_events(store, _deciding(piece, person, Withdrawn()))


def comment(
    store: Store,
    person: Person,
    piece_id: str,
    text: str,
    span: tuple[int, int] = (0, 0),
    field: Field = Field.TEXT,
) -> None:
    """With a `span`, the comment is pinned to those words."""
    if text.strip():
        check_length(text)
        with changing(store, piece_id) as piece:
            quote = piece.words(field, person)[slice(*span)]
            body = Comment(text=text.strip(), quote=quote, start=span[0], field=field)
            # Its parents are the comments that its author could see, and so has answered.
            append(store, person, piece_id, body, piece.of_kind(Comment))


def pinned_span(comment: Comment, words: str) -> tuple[int, int] | None:
    """Where a comment's words are now: the nearest to where they were. None if they are gone."""
    starts = [at for at in range(len(words)) if words.startswith(comment.quote, at)]
    if not comment.quote or not starts:
        return None
    start = min(starts, key=lambda at: abs(at - comment.start))
    return start, start + len(comment.quote)


def _require_unchanged(piece: Piece, seen: Piece | None) -> None:
    if seen and (
        piece.basis != seen.basis or any(piece.words(each) != seen.words(each) for each in Field)
    ):
        raise ChangedMeanwhile(
            f"This {piece.noun}, or what it rests on, changed while it was on screen. Read it "
            "again first."
        )


def _check_lengths(piece: Piece) -> None:
    for field in Field:
        check_length(piece.words(field), field)


def _ready(piece: Piece, person: Person, style: Style) -> PieceDraft:
    """Its draft, if it is in a state to be approved."""
    draft = piece.draft(style)
    require(Action.APPROVE, piece, person, draft)
    _check_lengths(piece)
    return draft


def _require_enough(piece: Piece, verdict: PieceVerdict, given: Approval) -> None:
    if verdict.needs == BLOCKED:
        leaks = [doubt for doubt in verdict.doubts if doubt.needs == BLOCKED]
        advice = ["Reword it, or lift the protection."] * any(each.words for each in leaks)
        opening = f"This {piece.noun} gives away what protection withholds."
        raise DeskError(" ".join([opening, *map(str, leaks[:_LEAKS_TOLD]), *advice]))
    if not satisfies(given, verdict.needs):
        raise (NeedsReason if verdict.needs == REASON else NeedsConfirming)(verdict)


def _approving_unread(piece: Piece, person: Person, style: Style, rules: str) -> list[Event[Body]]:
    """The events of an approval that nobody looks at. It refuses whatever needs a look."""
    if piece.status == Status.SENT_BACK:
        raise DeskError("It was sent back, and has not been submitted again.")
    then = piece.reviewed_basis
    if then is not None and (piece.approval or not piece.still_rests_on(then)):
        since = "approved" if piece.approval else "submitted"
        what = piece.changes_since(then, style.codebook)
        raise DeskError(" ".join([f"It has changed since it was {since}.", *what]))
    draft = _ready(piece, person, style)
    if needs_on_record(piece, rules) == CLEAR:
        headline = piece.headline().strip() or draft.headline
        verdict = PieceVerdict(piece.text(), headline, [], frozenset(), piece.paragraphs().strip())
    else:
        verdict = verdict_on(piece, style, draft)
    _require_enough(piece, verdict, CLEAR)
    if not verdict.grounds_shown | piece.grounds_shown_in_review(style) <= piece.grounds:
        raise DeskError("Its words show that the report has to be protected.")
    approved = _approval(piece, style, draft, verdict, CLEAR, "")
    return _deciding(piece, person, approved, verdict.text)


def _approval(
    piece: Piece,
    style: Style,
    draft: PieceDraft,
    verdict: PieceVerdict,
    given: Approval,
    reason: str,
) -> Approved:
    return Approved(
        text=verdict.text,
        headline=verdict.headline,
        headline_is_drafted=not piece.headline().strip(),
        paragraphs=verdict.paragraphs,
        card=FrozenCard(*card_beside(verdict, draft.card)) if draft.card else None,
        draft=draft.text or None,
        style=style.base,
        given=given,
        reason=reason,
        overruled=list(map(str, verdict.doubts)),
        answered=[doubt.answer for doubt in verdict.doubts],
        **asdict(piece.basis),
    )


def _deciding(
    piece: Piece, person: Person, decision: Decision, text: str = ""
) -> list[Event[Body]]:
    """The decision's event, after a revision if its text is the draft that nobody had taken."""
    events: list[Event[Body]] = []
    if text and text != piece.text():
        revision = Revision(text=text, origin="draft")
        events.append(new_event(person, piece.id, revision, piece.heads(Field.TEXT)))
    return [*events, new_event(person, piece.id, decision, piece.heads(Decision.register))]
