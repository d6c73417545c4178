"""All that the tab shows of one edition, read at once and off the window's thread."""

from collections import Counter
from dataclasses import dataclass, replace

from desk.english.grammar import day_text
from desk.errors import Progress
from desk.export import html
from desk.export.edition import compose
from desk.export.illustration import can_be_pictured
from desk.export.publication import APART, Item, one_line
from desk.newsroom.events import Arranged
from desk.newsroom.pieces.editions import Beat
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.pieces.verdicts import Doubt
from desk.newsroom.store import Store
from desk.newsroom.work import arranging
from desk.newsroom.work.repeats import retellings
from desk.newsroom.work.styles import load_style
from desk.ui.page_preview import MOST_PREVIEWED

_SAME_INCIDENT = "Same incident"
_MOST_FROM_ELSEWHERE = 200


@dataclass(frozen=True)
class ContentsLine:
    """A line in the list of pieces."""

    id: str
    headline: str
    about: str
    included: bool
    tag: str = ""
    tone: str = ""
    place: int | None = None  # in the preview, if it is there
    picture: str = ""  # what it could be shown with
    pictured: bool = False


@dataclass(frozen=True)
class Contents:
    arrangement: Arranged
    entries: list[ContentsLine]
    new: list[str]  # approved for this edition since it was gathered
    page: str
    leaving: int
    doubts: list[Doubt]  # about its own words
    awaits_approval: bool


def contents_of(store: Store, beat: Beat, progress: Progress, *, with_others: bool) -> Contents:
    parcel, stopped, _, words = compose(store, beat, progress)
    arrangement, style = words[0].arrangement, load_style(store)
    page = parcel.publication
    repeated = Counter(item.sameness for item in page.items)
    outside = [p for p in arranging.approved_pieces(store) if p.id not in arrangement.pieces]
    own = arranging.most_newsworthy_first(arranging.pieces_for(store, beat, outside))
    again = {each.id for each in retellings([*parcel.pieces, *own])}
    shown = {
        piece.id: _leaving(piece, item, place, repeated[item.sameness] > 1, piece.id in again)
        for place, (piece, item) in enumerate(zip(parcel.pieces, page.items, strict=True))
    }
    here = load_pieces(store, arranging.pieces_here(store, arrangement))
    entries = [
        shown.get(piece.id) or _held_back(piece, stopped.get(piece.id, ""))
        for piece in arranging.in_order(here, arrangement)
    ]
    new = [piece.id for piece in own if piece.id not in arrangement.left_out]
    tags = dict.fromkeys(again, _SAME_INCIDENT) | dict.fromkeys(new, "New")
    entries += [_outside(piece, tags.get(piece.id, "Left out")) for piece in own]
    if with_others:
        listed = {piece.id for piece in own}
        others = [piece for piece in outside if piece.id not in listed]
        # Stories first, since few belong to one week and place; then the nearest in time.
        others.sort(key=lambda piece: (isinstance(piece, Lede), abs(piece.day - beat.week)))
        entries += [_outside(piece, "") for piece in others[:_MOST_FROM_ELSEWHERE]]
    return Contents(
        arrangement,
        entries,
        new,
        html.preview(replace(page, items=page.items[:MOST_PREVIEWED])),
        len(page.items),
        [doubt for each in words for doubt in arranging.open_doubts(each, style)],
        any(arranging.awaits_approval(each, style) for each in words),
    )


def _leaving(
    piece: Piece, item: Item, place: int, is_repeated: bool, is_retold: bool
) -> ContentsLine:
    tags = [
        ("Same words twice", "warn", is_repeated),
        (_SAME_INCIDENT, "warn", is_retold),
        ("Correction", "warn", bool(item.correction)),
        ("Protected", "", item.piece.protected),
        ("", "", True),
    ]
    tag, tone = next((tag, tone) for tag, tone, applies in tags if applies)
    picture = ("map" if isinstance(piece, Lede) else "charts") * can_be_pictured(item)
    about = APART.join(filter(None, (item.kicker, item.details)))
    return ContentsLine(
        piece.id, item.headline, about, True, tag, tone, place, picture, bool(item.charts)
    )


def _held_back(piece: Piece, why: str) -> ContentsLine:
    due = " It has been published, so a correction may be due." * piece.correction_may_be_due
    return ContentsLine(piece.id, _headline(piece), why + due, True, "Held back", "bad")


def _outside(piece: Piece, tag: str) -> ContentsLine:
    about = [piece.noun.capitalize(), arranging.place_of(piece), day_text(piece.day)]
    tone = "accent" if tag == "New" else ""
    return ContentsLine(
        piece.id, _headline(piece), APART.join(filter(None, about)), False, tag, tone
    )


def _headline(piece: Piece) -> str:
    approved = piece.approval.body.headline if piece.approval else ""
    return one_line(piece.headline() or approved or piece.text()[:200])
