"""Whether a file's dates have the day or the month first.

LAPD writes the month first, but a spreadsheet set to another country turns dates around.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date

from desk.errors import DeskError
from desk.formats.dates import needs_order, parse_date, without_clock
from desk.formats.tables import Table
from desk.lapd.cells import trimmed


def is_day_first(table: Table, columns: Collection[int]) -> bool:
    """Reads only as far as it must. Raises DeskError where the file leaves it open."""
    texts: set[str] = set()
    lapd_spelling = True
    for cells in _date_cells(table, columns):
        days = set(map(without_clock, cells))
        texts.update(filter(needs_order, days))
        lapd_spelling &= all(c[-1] in "Mm" for c in cells if without_clock(c) in texts)
        month_first, day_first = _dates(texts, False), _dates(texts, True)
        if table.sheet is not None:
            _refuse_if_half_turned(table, _dates(days - texts, False).values(), month_first)
        if len(month_first) > len(day_first) or not day_first:
            return False
        if len(month_first) < len(day_first):
            break
    if not texts:
        return False
    both = month_first.keys() & day_first.keys()
    if len(month_first) < len(day_first):
        # One slip such as 13/01 must not turn a whole week around. In the true order, the
        # dates that read both ways fall in few months.
        if _months(day_first[t] for t in both) <= _months(month_first[t] for t in both) * 1.5:
            return True
        closer = False
    else:
        closer = _span(month_first.values()) <= _span(day_first.values())
        closer = closer and not _reported_sooner(table, columns, day_first, month_first)
    if lapd_spelling or (closer and all("/" in text for text in texts)):
        return False
    raise DeskError(
        f"The dates in {table.path.name}, such as “{min(both or texts)}”, could have the day or "
        "the month first. Save them as year-month-day, or use the file as the city gave it."
    )


def _reported_sooner(
    table: Table, columns: Collection[int], one: dict[str, date], other: dict[str, date]
) -> bool:
    """Whether one reading puts most reports nearer their crimes: a day later, and not a month."""
    votes, both = 0, one.keys() & other.keys()
    for batch in table.batches():
        for row in batch.rows:
            texts = {without_clock(trimmed(row[at])) for at in columns}
            if texts <= both:
                ours, theirs = (_span([days[text] for text in texts]) for days in (one, other))
                votes += (ours < theirs) - (ours > theirs)
    return votes > 1  # one report may well come a month late


def _refuse_if_half_turned(table: Table, real: Collection[date], as_text: dict[str, date]) -> None:
    """A day-first spreadsheet takes 03/01 for Jan. 3, and leaves 03/25 as text."""
    if real and as_text and max(d.day for d in real) <= 12 < min(d.day for d in as_text.values()):
        raise DeskError(
            f"A spreadsheet has swapped the day and the month of some dates in {table.path.name}, "
            f"and left others, such as “{min(as_text)}”. Use the file as the city gave it."
        )


def _date_cells(table: Table, columns: Collection[int]) -> Iterator[set[str]]:
    for batch in table.batches():
        yield set(map(trimmed, {row[at] for at in columns for row in batch.rows}))


def _dates(texts: Iterable[str], day_first: bool) -> dict[str, date]:
    days = {}
    for text in texts:
        with suppress(ValueError):  # its row is set aside when the file is read
            days[text] = parse_date(text, day_first)
    return days


def _months(days: Iterable[date]) -> int:
    return len({(day.year, day.month) for day in days})


def _span(days: Collection[date]) -> int:
    return (max(days) - min(days)).days
