"""The one way out. All that leaves the desk is approved, current and checked again here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import astuple

from desk.claims.homes import describes_the_victim
from desk.drafting.card import WITHHELD, Card
from desk.drafting.style import SHIPPED_STYLES, Style, shipped_style
from desk.errors import Progress, no_progress
from desk.newsroom.events import Approved
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.loading import LEDE, kind_of, load_pieces
from desk.newsroom.pieces.piece import DONE, Piece, PieceDraft
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.pieces.verdicts import verdict_on_words
from desk.newsroom.store import Store
from desk.newsroom.work.card_numbers import card_numbers, next_card_number
from desk.newsroom.work.publishing import is_corrected
from desk.newsroom.work.styles import chosen_style, load_style
from desk.policy.approval import BLOCKED, CONTRADICTION, IDENTITY
from desk.policy.homes import guards_a_home
from desk.records.report import monday_of


@dataclass(frozen=True)
class Outgoing:
    """All that a writer sees of an approved piece."""

    text: str
    card: Card | None  # None for a piece that has no report
    report_id: str | None  # None for that too, and for a protected report
    number: int  # its running card number, or 0 if it has no card
    approved: datetime  # for a protected report, only its week
    headline: str = ""  # empty if it was approved without one
    writers: tuple[str, ...] = ()
    kind: str = LEDE
    day: date | None = None  # of its news; None for a protected report
    is_correction: bool = False  # it left before, in other words
    drafted_headline: str = ""  # for one that was approved before there were headlines
    paragraphs: tuple[str, ...] = ()  # under the lede
    at_a_home: bool = False  # so its number would lead to the half that the lede leaves out

    @property
    def protected(self) -> bool:
        return self.card is not None and self.report_id is None


class Cleared(NamedTuple):
    pieces: list[tuple[Outgoing, Piece]]
    stopped: dict[str, str]  # why each of the others may not leave, by its id


def approved_texts(store: Store) -> list[tuple[str, str]]:
    """Every approved lede with a name for it, which for a protected report is not its number."""
    passed = [outgoing for outgoing, _ in clear(store, approved_ids(store)).pieces]
    return [(each.report_id or f"protected-{n}", each.text) for n, each in enumerate(passed, 1)]


def clear(
    store: Store,
    ids: Sequence[str],
    first_number: int | None = None,
    progress: Progress = no_progress,
    arrange: Callable[[list[Piece]], list[Piece]] = lambda pieces: sorted(pieces, key=_order),
) -> Cleared:
    """Status is derived again here, never read from the cache. New cards are numbered in order."""
    styles = {base: load_style(store, base) for base in SHIPPED_STYLES}
    usual = styles[chosen_style(store)]
    passed, stopped = [], {}
    for done, piece in enumerate(load_pieces(store, ids)):
        progress(done / len(ids), "Checking each lede")
        style = styles.get(piece.approval.body.style, usual) if piece.approval else usual
        if why := why_held_back(piece, style):
            stopped[piece.id] = why
        else:
            passed.append(piece)
    numbers = card_numbers(store)
    fresh = count(max(first_number or 0, next_card_number(store)))
    outgoing = []
    for piece in arrange(passed):
        number = (numbers.get(piece.id) or next(fresh)) if _approved(piece).card else 0
        outgoing.append((_outgoing(piece, number), piece))
    return Cleared(outgoing, stopped)


def why_held_back(piece: Piece, style: Style) -> str:
    """Empty if it may leave. The check may know more now than it did at the approval."""
    if piece.status not in DONE:
        return f"It is not approved: its status is {piece.status.lower()}."
    approved = _approved(piece)
    revised = approved.versions != piece.basis.versions
    drafted_headline = approved.headline if approved.headline_is_drafted else ""
    # Even the draft's words are read again if the report is protected, or has been revised.
    trusted = not revised and not piece.grounds
    draft = PieceDraft(approved.draft or "", drafted_headline) if trusted else PieceDraft()
    doubts = verdict_on_words(
        piece, approved.text, approved.headline, style, draft, approved.paragraphs
    ).doubts
    if leaks := [doubt for doubt in doubts if doubt.needs == BLOCKED]:
        found = " ".join(map(str, leaks))
        return f"It was approved, but it gives away what protection withholds. {found} Reword it."
    # Format 1 did not record what its approvals were given, and they stand.
    if revised or approved.given is not None:
        grave = [each for each in doubts if each.finding.level in (CONTRADICTION, IDENTITY)]
        if new := [str(each) for each in grave if not each.is_answered_by(approved)]:
            return f"{' '.join(new)} Reword it, or withdraw the approval and give a reason."
    return ""


def _approved(piece: Piece) -> Approved:
    assert piece.approval
    return piece.approval.body


def _outgoing(piece: Piece, number: int) -> Outgoing:
    assert piece.approval
    approved = piece.approval.body
    card = Card(*astuple(approved.card)) if approved.card else None
    withheld = _withheld(piece)
    # Time and place are worked out afresh, in case the rules withhold more than they once did.
    today = piece.draft(shipped_style()) if piece.grounds or not approved.headline else PieceDraft()
    if card and today.card and piece.grounds:
        card = card._replace(location=today.card.location, datetime=today.card.datetime)
    elif card and ((today.card and today.card.location == WITHHELD) or _at_a_door(piece)):
        card = card._replace(location=WITHHELD)
    # Not where the editor overruled the report, or approved the lede under a stricter rule.
    draft_fits = (
        not approved.headline and not approved.overruled and withheld == bool(piece.grounds)
    )
    return Outgoing(
        approved.text,
        card,
        None if withheld else piece.report_id or None,
        number,
        moment_in_week(piece.day, approved.text + approved.headline + approved.paragraphs)
        if withheld
        else piece.approval.local_time,
        approved.headline,
        tuple(piece.writers),
        kind_of(piece.id),
        None if withheld else piece.day,
        is_corrected(piece),
        today.headline if draft_fits else "",
        paragraphs=tuple(filter(None, map(str.strip, approved.paragraphs.splitlines()))),
        at_a_home=_is_at_a_home(piece) or bool(card and card.location == WITHHELD),
    )


def _at_a_door(piece: Piece) -> bool:
    """Format 1 approved a description of a victim at a home with the street on its card."""
    approved = _approved(piece)
    return approved.given is None and _is_at_a_home(piece) and describes_the_victim([approved.text])


def _is_at_a_home(piece: Piece) -> bool:
    return isinstance(piece, Lede) and guards_a_home(piece.dossier)


def moment_in_week(day: date, words: str) -> datetime:
    """In the week's first hour. It changes with the words, and tells nothing of the day."""
    seconds = crc32(words.encode(errors="replace")) % 3600
    return datetime.combine(monday_of(day), time()) + timedelta(seconds=seconds)


def _withheld(piece: Piece) -> bool:
    """What was approved as protected leaves as protected, even after a lift."""
    return bool(_approved(piece).grounds)


def _order(piece: Piece) -> tuple[object, ...]:
    """By date; a protected lede goes last in its week, or its neighbors would give its day away."""
    assert piece.approval
    if _withheld(piece):
        return monday_of(piece.day), 2, piece.approval.id
    if isinstance(piece, Lede) and kind_of(piece.id) == LEDE:
        report = piece.dossier.report
        return monday_of(piece.day), 0, report.occurred, report.time, report.id
    return monday_of(piece.day), 1, piece.day, piece.id
