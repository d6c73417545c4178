"""The charts and maps that go with an edition's pieces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from desk.charts.plain import Locator
from desk.drafting.card import NOT_GIVEN
from desk.export.gate import Outgoing
from desk.export.publication import Item, split_paragraphs
from desk.newsroom.counting.archive import locator_for, outlines_of
from desk.newsroom.pieces.editions import word
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.pieces.stories import Story
from desk.newsroom.store import Store
from desk.newsroom.work.arranging import place_of
from desk.newsroom.work.styles import load_style
from desk.records.address import as_printed


def illustrated(
    store: Store, items: Sequence[Item], pieces: Sequence[Piece], chosen: Mapping[str, bool]
) -> list[Item]:
    """Unless the editor has chosen, the first lede that can be pointed to has a map."""
    outlines, found, has_a_map = outlines_of(store), [], False
    for item, piece in zip(items, pieces, strict=True):
        if isinstance(piece, Lede):
            placed = locator_for(store, piece, outlines) if place_of(piece) else None
            locator = _as_approved(placed, item.piece)
            usual = bool(locator.point) and not has_a_map
            has_a_map |= usual
            shown = chosen.get(piece.id, usual) and bool(locator.outlines)
            found.append(replace(item, locator=locator, charts=[locator] if shown else []))
        else:
            illustrated = with_exhibits(store, item, piece)
            found.append(
                illustrated if chosen.get(piece.id, True) else replace(illustrated, charts=())
            )
    return found


def with_exhibits(store: Store, item: Item, piece: Piece) -> Item:
    """A story with its charts and its method, in the style that it was approved in."""
    if not isinstance(piece, Story) or not piece.approval:
        return item
    charts, method = piece.exhibits(load_style(store, piece.approval.body.style))
    return replace(item, charts=charts, method=split_paragraphs(method))


def can_be_pictured(item: Item) -> bool:
    return bool(item.locator.outlines) if item.locator else True


def _as_approved(locator: Locator | None, piece: Outgoing) -> Locator:
    """It shows no more than the approved card says. Without boundaries, it is a name alone."""
    assert piece.card
    if locator is None:
        name = piece.card.neighborhood
        return Locator("", {}, word("edition.city") if name == NOT_GIVEN else name)
    if piece.protected or locator.point_name != piece.card.location:
        return replace(locator, point=None, point_name="")
    return replace(locator, point_name=as_printed(locator.point_name))
