"""Crosstown's card sheet, which InDesign's data merge turns into cards."""

import csv
import io
from collections.abc import Sequence

from desk.export.gate import Outgoing
from desk.export.layout import clean
from desk.formats.files import inert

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


def write(ledes: Sequence[Outgoing]) -> bytes:
    """With a byte-order mark, without which Excel garbles curly quotes."""
    return _table(ledes, ",").encode("utf-8-sig")


def write_for_indesign(ledes: Sequence[Outgoing]) -> bytes:
    """Tab-separated UTF-16, which is what InDesign's import options call Unicode."""
    return _table(ledes, "\t").encode("utf-16")


def _table(ledes: Sequence[Outgoing], separator: str) -> str:
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(_HEADER)
    for lede in ledes:
        card, photo = lede.card, f"HC-{lede.number}.png"
        if card is None:
            continue
        cells = (
            card.neighborhood,
            card.location,
            photo,
            card.datetime,
            card.crime,
            card.weapon,
            lede.text,
        )
        # One line a card: a line break inside a cell would end the merge's record.
        writer.writerow([lede.number, *(inert(" ".join(clean(cell).split())) for cell in cells)])
    return file.getvalue()
