"""A whole column cleaned at once, for the fields whose values seldom repeat.

Remembering such values costs more than it saves. Where every cell is as the LAPD writes it, one
pattern shows that, and little is left to do. The result is always what `cells.cleaned` gives.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from desk.lapd import cells
from desk.speed import Memo

Column = Sequence[str]


class _Shortcut(NamedTuple):
    cell: str  # a pattern, which takes no line end
    tidy: Callable[[Column], Column] = tuple


def cleaned_at_once(part: str, name: str, column: Column, day_first: bool) -> Column | None:
    """None unless every cell is in the usual form."""
    shortcut = _SHORTCUTS.get((part, name))
    if not shortcut or (day_first and name in cells.DATES):
        return None
    text = "\n".join(column) + "\n"
    if text.count("\n") != len(column) or not re.fullmatch(f"(?:{shortcut.cell}\n)+", text):
        return None
    try:
        return shortcut.tidy(column)
    except ValueError:
        return None


def _addresses(column: Column) -> Column:
    addresses = [" ".join(cell.upper().split()) for cell in column]
    if not _BLANKS.isdisjoint(addresses):
        raise ValueError
    return addresses


def _code_lists(column: Column) -> Column:
    return [" ".join(sorted(set(cell.split()))) if " " in cell else cell for cell in column]


def _days(column: Column) -> Column:
    return [_DAYS[cell[:10]] for cell in column]


_BLANKS = {word.upper() for word in cells.BLANKS if word}
_DAYS = Memo(cells.cleaner_of("O", "occurred", day_first=False))
_ADDRESS = _Shortcut("[A-Za-z0-9 &/.,()-]{0,200}", _addresses)
_POINT = _Shortcut(r"-?[0-9]{1,3}\.[0-9]{1,20}")
_CASE = _Shortcut("C?[0-9]{8,9}")
_ROW = _Shortcut("C?[0-9]{8}[0-9A-Z_]{1,20}")
_STAMP = _Shortcut("[0-9]{2}/[0-9]{2}/[0-9]{4} [0-9]{2}:[0-9]{2}:[0-9]{2}(?: [AP]M)?", _days)
_SHORTCUTS = {
    ("R", "id"): _Shortcut("[0-9]{9}"),
    ("R", "mo"): _Shortcut("(?:[0-9]{4}(?: [0-9]{4})*)?", _code_lists),
    **{(part, "address"): _ADDRESS for part in "RO"},
    **{(part, name): _POINT for part in "RO" for name in ("latitude", "longitude")},
    **{(part, "id"): _CASE for part in "OV"},
    **{(part, "number"): _ROW for part in "OV"},
    **{("O", name): _STAMP for name in cells.DATES},
}
