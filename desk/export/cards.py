"""Crosstown's card sheet, which InDesign's data merge turns into cards."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence

from desk.drafting.card import NOT_GIVEN
from desk.export.pictures import card_png
from desk.export.publication import Item, Publication, one_line
from desk.formats.files import inert
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.pieces.editions import word

# "@" marks a column of pictures for the data merge.
_HEADER = (
    "Number",
    "Neighborhood",
    "Location",
    "@Photos",
    "Datetime",
    "Crime",
    "Weapon",
    "Description",
)
_ZERO_WIDTH_SPACE = "\u200b"


def write(publication: Publication) -> bytes:
    """With a byte-order mark, without which Excel garbles curly quotes."""
    return _table(publication, ",", inert).encode("utf-8-sig")


def write_for_indesign(publication: Publication) -> bytes:
    """Tab-separated UTF-16, which is what InDesign's import options call Unicode."""
    return _table(publication, "\t", _invisibly_inert).encode("utf-16")


def pictures(publication: Publication) -> Iterator[tuple[str, bytes]]:
    for item in publication.items:
        if item.locator:
            yield _photo(item), card_png(item.locator)


def _photo(item: Item) -> str:
    return f"HC-{item.piece.number}.png"


def _invisibly_inert(cell: str) -> str:
    """InDesign would print the usual apostrophe, and a spreadsheet may still open this file."""
    return cell if inert(cell) == cell else _ZERO_WIDTH_SPACE + cell


def _table(publication: Publication, separator: str, guarded: Callable[[str], str]) -> str:
    file = io.StringIO()
    header, *cards = rows(publication)
    guarded_cards = ([guarded(cell) for cell in card] for card in cards)
    csv.writer(file, delimiter=separator).writerows([header, *guarded_cards])
    return file.getvalue()


def rows(publication: Publication) -> Iterator[Sequence[str]]:
    yield _HEADER
    # An edition's cards go straight to print.
    unknown_weapon = shipped_codebook().entry("weapons", "500").label
    unprinted = [NOT_GIVEN, unknown_weapon] if publication.week else []
    for item in publication.items:
        piece, card = item.piece, item.piece.card
        if card is None:
            continue
        cells = (
            str(piece.number),
            card.neighborhood,
            card.location,
            _photo(item),
            card.datetime,
            card.crime,
            card.weapon,
            f"{piece.text} {word('correction.card')}" if item.correction else piece.text,
        )
        # One line a card: a line break inside a cell would end the merge's record.
        yield [one_line(cell) if cell not in unprinted else "" for cell in cells]
