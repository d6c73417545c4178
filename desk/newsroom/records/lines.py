"""Histories as the store's tables hold them, with a line for each row of each version.

A line is a report's serial number, the version's number, the row's number, the loads that the
version was seen in, and then the row. This needs no store, so any process can do it.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from desk.lapd.rows import FIELDS, PART
from desk.loads.versions import History, Version
from desk.speed import Memo

_BEFORE_THE_ROW = 4
WIDTHS = {part: _BEFORE_THE_ROW + len(fields) for part, fields in FIELDS.items()}
Lines = dict[str, list[Any]]  # by part: the values of one line after another
LOADS_AS_TEXT = Memo[frozenset[str], str](lambda loads: " ".join(sorted(loads)))
_LOADS_IN = Memo[str, frozenset[str]](lambda text: frozenset(text.split()))


def lines_of(versions: Iterable[tuple[int, int, Version]]) -> Lines:
    """Each version comes after its report's serial number and its own number."""
    lines: Lines = {part: [] for part in WIDTHS}
    for serial, number, (rows, loads) in versions:
        for at, row in enumerate(rows):
            values = lines[row[PART]]
            values += (serial, number, at, LOADS_AS_TEXT[loads])
            values += row
    return lines


def numbered(histories: Iterable[History]) -> Iterator[tuple[int, int, Version]]:
    """The versions of reports that have no serial numbers yet, which are counted from 0."""
    for serial, history in enumerate(histories):
        for number, version in enumerate(history):
            yield serial, number, version


def renumber(lines: Lines, first_serial: int) -> None:
    for part, values in lines.items():
        values[:: WIDTHS[part]] = [first_serial + serial for serial in values[:: WIDTHS[part]]]


def one_by_one(lines: Lines) -> Iterator[tuple[Any, ...]]:
    for part, values in lines.items():
        for start in range(0, len(values), WIDTHS[part]):
            yield tuple(values[start : start + WIDTHS[part]])


def histories_in(lines: Iterable[tuple[Any, ...]]) -> dict[int, History]:
    """By serial number. The lines of each version must be in order."""
    found: dict[int, dict[int, Version]] = {}
    for line in lines:
        serial, number, at, loads = line[:_BEFORE_THE_ROW]
        versions = found.setdefault(serial, {})
        above = versions[number].rows if at else ()
        versions[number] = Version((*above, line[_BEFORE_THE_ROW:]), _LOADS_IN[loads])
    return {serial: [own[at] for at in range(len(own))] for serial, own in found.items()}
