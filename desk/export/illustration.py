"""The charts and maps that go with an edition's pieces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from desk.charts.plain import Locator
from desk.drafting.card import NOT_GIVEN
from desk.export.gate import Outgoing
from desk.export.publication import Item
from desk.newsroom.archive import locator_for, outlines_of
from desk.newsroom.editions import word
from desk.newsroom.ledes import Lede
from desk.newsroom.pieces import Piece
from desk.newsroom.store import Store


def illustrated(
    store: Store, items: Sequence[Item], pieces: Sequence[Piece], chosen: Mapping[str, bool]
) -> list[Item]:
    """Unless the editor has chosen, the first lede that can be pointed to has a map."""
    outlines, found, has_a_map = outlines_of(store), [], False
    for item, piece in zip(items, pieces, strict=True):
        if isinstance(piece, Lede):
            locator = _as_approved(locator_for(store, piece, outlines), item.piece)
            usual = bool(locator.point) and not has_a_map
            has_a_map |= usual
            shown = chosen.get(piece.id, usual) and bool(locator.outlines)
            found.append(replace(item, locator=locator, charts=[locator] if shown else []))
        else:
            found.append(item)
    return found


def _as_approved(locator: Locator | None, piece: Outgoing) -> Locator:
    """It shows no more than the approved card says. Without boundaries, it is a name alone."""
    assert piece.card
    if locator is None:
        name = piece.card.neighborhood
        return Locator("", {}, word("edition.city") if name == NOT_GIVEN else name)
    if piece.protected or locator.point_name != piece.card.location:
        return replace(locator, point=None, point_name="")
    return locator
