"""Putting an edition together: what goes in, in what order, and approving its own words."""

import dataclasses
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from desk.counts import places
from desk.drafting.style import Style
from desk.english.grammar import day_text
from desk.errors import DeskError
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.events import Arranged
from desk.newsroom.history import Person, append, events_of, heads, histories
from desk.newsroom.pieces.editions import (
    EDITION,
    Beat,
    EditionWords,
    arrangement_in,
    beat_of,
    load_edition,
    load_edition_words,
)
from desk.newsroom.pieces.ledes import FollowUp, Lede
from desk.newsroom.pieces.loading import is_news, load_pieces
from desk.newsroom.pieces.piece import DONE, Piece
from desk.newsroom.pieces.statuses import ids_with_status, refresh_statuses
from desk.newsroom.pieces.stories import Story
from desk.newsroom.pieces.verdicts import Doubt, verdict_on
from desk.newsroom.store import Store
from desk.newsroom.work import review
from desk.newsroom.work.repeats import can_be_spared, retellings
from desk.policy.facts import facts_of
from desk.policy.newsworthiness import public_score, scores
from desk.records.report import monday_of

_A_STORY = 75  # points: below a killing or a shooting, and above most other single reports
_FOLLOW_UP_SHARE = 0.8
_A_STORY_KEEPS = timedelta(weeks=6)


def approved_pieces(store: Store) -> list[Piece]:
    """All that could go in an edition."""
    news = filter(is_news, ids_with_status(store, *DONE))
    return [piece for piece in load_pieces(store, news) if piece.status in DONE]


def place_of(piece: Piece) -> str:
    """Its neighborhood, if it has one that its readers may be told."""
    if not isinstance(piece, Lede):
        return piece.neighborhood if isinstance(piece, Story) else ""
    facts = facts_of(piece.dossier, shipped_codebook())
    # The place of an identity theft is only its victim's home.
    return "" if facts.place_withheld and not facts.protected else facts.neighborhood


def pieces_for(store: Store, beat: Beat, pieces: Iterable[Piece]) -> list[Piece]:
    """Those of its week and place. Counts are complete weeks late, so a story may be older."""
    others = [each for each in editions_in(store) if each.week != beat.week]
    has_run = {piece for each in others for piece in arrangement_of(store, each).pieces}

    def is_due(piece: Piece) -> bool:
        age = beat.week - monday_of(piece.day)
        can_wait = isinstance(piece, Story) and piece.id not in has_run
        return timedelta() <= age <= (_A_STORY_KEEPS if can_wait else timedelta())

    return [each for each in pieces if is_due(each) and concerns(each, beat.neighborhood)]


def concerns(piece: Piece, neighborhood: str) -> bool:
    """A division's story is also news in a neighborhood that lies mostly in that division."""
    if not neighborhood or place_of(piece) == neighborhood:
        return True
    own = places.Place("neighborhood", neighborhood)
    return isinstance(piece, Story) and piece.question.place == own.main_division


def neighborhood_named(store: Store, name: str) -> str:
    """As the reports spell it. Empty, for the whole city, if the name is."""
    if not name.strip():
        return ""
    return places.neighborhood(name, map(place_of, approved_pieces(store))).name


def editions_in(store: Store) -> list[Beat]:
    """The latest week first, and in it the city before the neighborhoods."""
    ids = {row["subject"] for row in store.select("events", "subject", "kind = ?", [Arranged.kind])}
    found = histories(store, ids)
    beats = [beat_of(each) for each in ids if not arrangement_in(found[each]).discarded]
    return sorted(beats, key=lambda beat: (-beat.week.toordinal(), beat.neighborhood))


def arrange(store: Store, person: Person, beat: Beat, /, **changes: object) -> None:
    """Changes these fields of `Arranged`, and leaves the others as they stand."""
    edition_id = beat.id_of(EDITION)
    with store.transaction():
        events = events_of(store, edition_id)
        before = arrangement_in(events)
        if (after := replace(before, **changes)) != before:
            append(store, person, edition_id, after, heads(events, Arranged.register))
            refresh_statuses(store, [edition_id])


def include(store: Store, person: Person, beat: Beat, ids: Sequence[str], *, put_in: bool) -> None:
    """Puts pieces in, after the others, or leaves them out."""
    with store.transaction():
        now = arrangement_of(store, beat)
        pieces = [each for each in now.pieces if put_in or each not in ids]
        added = [each for each in ids if put_in and each not in pieces]
        left_out = sorted({*now.left_out} - {*ids} if put_in else {*now.left_out, *ids})
        arrange(store, person, beat, pieces=pieces + added, left_out=left_out, discarded=False)


def reorder(store: Store, person: Person, beat: Beat, order: Sequence[str]) -> None:
    """A piece that has arrived since `order` was shown stays in, at the end."""
    with store.transaction():
        ranks = {each: rank for rank, each in enumerate(order)}
        pieces = sorted(arrangement_of(store, beat).pieces, key=lambda p: ranks.get(p, len(order)))
        arrange(store, person, beat, pieces=pieces, by_hand=True)


def show_picture(store: Store, person: Person, beat: Beat, piece_id: str, shown: bool) -> None:
    with store.transaction():
        pictured = arrangement_of(store, beat).pictured | {piece_id: shown}
        arrange(store, person, beat, pictured=pictured)


def discard(store: Store, person: Person, beat: Beat) -> None:
    """Its words stay in its history, and are there if it is gathered again."""
    arrange(store, person, beat, pieces=[], left_out=[], by_hand=False, discarded=True)


def arrangement_of(store: Store, beat: Beat) -> Arranged:
    return arrangement_in(events_of(store, beat.id_of(EDITION)))


def pieces_here(store: Store, arrangement: Arranged) -> list[str]:
    """A sync can put back a file from before one of an edition's pieces was started."""
    here = {row["id"] for row in store.select_among("statuses", "id", arrangement.pieces, "id")}
    return [each for each in arrangement.pieces if each in here]


def gather(store: Store, person: Person, beats: list[Beat]) -> list[Beat]:
    """Starts each edition, or adds what has been approved for it since and was not left out.

    A draft that would only tell an incident again starts out left out.
    """
    with store.transaction():
        approved = most_newsworthy_first(approved_pieces(store))
        for beat in beats:
            now = arrangement_of(store, beat)
            own = pieces_for(store, beat, approved)
            if not own and not now.pieces:
                raise nothing_approved(beat)
            inside, left_out = set(now.pieces), set(now.left_out)
            new = [each for each in own if each.id not in inside and each.id not in left_out]
            again = retellings([*(each for each in own if each.id in inside), *new])
            spared = [each.id for each in again if each.id not in inside and can_be_spared(each)]
            include(store, person, beat, [p.id for p in new if p.id not in spared], put_in=True)
            if spared:
                include(store, person, beat, spared, put_in=False)
    return beats


def gather_neighborhoods(store: Store, person: Person, week: date) -> list[Beat]:
    """An edition for every neighborhood that has something that week."""
    names = set(map(place_of, pieces_for(store, Beat(week), approved_pieces(store)))) - {""}
    if not names:
        raise nothing_approved(Beat(week), "any neighborhood")
    return gather(store, person, [Beat(week, name) for name in sorted(names)])


def nothing_approved(beat: Beat, place: str = "") -> DeskError:
    return DeskError(
        f"Nothing is approved for {place or beat.place} in the week of {day_text(beat.week)}. An "
        "editor has to approve a lede or a story first."
    )


def in_order(pieces: Sequence[Piece], arrangement: Arranged) -> list[Piece]:
    if not arrangement.by_hand:
        return most_newsworthy_first(pieces)
    ranks = {each: rank for rank, each in enumerate(arrangement.pieces)}
    return sorted(pieces, key=lambda piece: ranks[piece.id])


def most_newsworthy_first(pieces: Iterable[Piece]) -> list[Piece]:
    """Equals go by their words. A date or a number would tell on a protected one between them."""
    return sorted(pieces, key=lambda piece: (-_points(piece), piece.text(), place_of(piece)))


def _points(piece: Piece) -> float:
    if not isinstance(piece, Lede):
        return _A_STORY
    if piece.grounds or (piece.approval and piece.approval.body.grounds):
        protected = dataclasses.replace(piece.dossier, lifted=frozenset())
        points = public_score(facts_of(protected, shipped_codebook()))
    else:
        points = max(scores([piece.dossier.report, *piece.dossier.joined]))
    return points * _FOLLOW_UP_SHARE if isinstance(piece, FollowUp) else points


def open_doubts(words: EditionWords, style: Style) -> list[Doubt]:
    """Those that no editor has answered. Another piece in the edition can raise new ones."""
    doubts, approval = verdict_on(words, style).doubts, words.approval
    if not approval or words.status not in DONE:
        return doubts
    return [each for each in doubts if not each.is_answered_by(approval.body)]


def awaits_approval(words: EditionWords, style: Style) -> bool:
    return words.is_written and (words.status not in DONE or bool(open_doubts(words, style)))


def words_awaiting_approval(store: Store, beat: Beat, style: Style) -> list[EditionWords]:
    waiting = [each for each in load_edition(store, beat) if awaits_approval(each, style)]
    for words in waiting:
        _ = words.basis  # read now, since it is what an editor will have seen
    return waiting


def approve_words(
    store: Store,
    person: Person,
    words: EditionWords,
    style: Style,
    reason: str = "",
    confirmed: bool = False,
) -> None:
    """As `review.approve`, and again if the edition has changed under words that were approved."""
    with store.transaction():
        (now,) = load_edition_words(store, [words.id])
        if now.status in DONE and open_doubts(now, style):
            review.withdraw(store, person, words.id)
        review.approve(store, person, words.id, style, reason, confirmed=confirmed, seen=words)
