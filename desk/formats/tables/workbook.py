"""The sheets of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from pathlib import Path
from typing import IO

from desk.errors import DeskError
from desk.formats.packed import ZIP, open_zip, whole_bytes
from desk.formats.tables.table import HEADER_SEARCH_ROWS, Table

MAX_WORKBOOK_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_SHEET_CELLS = 20_000_000
# The places of the cells and rows that hold something: an empty one closes at once.
_FILLED_COLUMN = re.compile(rb""" r=["']([A-Za-z]{1,3})\d[^>/]*+>(?!</)""")
_FILLED_ROW = re.compile(rb""" r=["'][A-Za-z]{0,3}(\d{1,9})[^>/]*+>(?!</)""")


def workbook_tables(path: Path, member: str) -> Iterator[Table]:
    """The table under each of the first rows of each sheet."""
    from python_calamine import CalamineError, CalamineWorkbook  # deferred: most files are CSV

    name = member or path.name
    data = whole_bytes(path, MAX_WORKBOOK_BYTES, member)
    if data.startswith(ZIP):
        with open_zip(io.BytesIO(data), name) as archive:
            _check_size(archive, name)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet_name in book.sheet_names:
                page = book.get_sheet_by_name(sheet_name, load_merged_cells=False)
                cells = page.to_python(skip_empty_area=False, preserve_errors=True)
                sheet = [[c if type(c) is str else _cell_text(c) for c in row] for row in cells]
                label = sheet_name if len(book.sheet_names) > 1 else ""
                for number, row in enumerate(sheet[:HEADER_SEARCH_ROWS], 1):
                    yield Table(path, row, number, member, label, sheet)
    except CalamineError as error:
        raise DeskError(
            f"{name} is not a workbook that can be read ({error}). Save it as CSV or xlsx."
        ) from error


def _check_size(book: zipfile.ZipFile, name: str) -> None:
    """A sheet is read whole, empty cells too, so one stray cell far away can fill the memory."""
    refusal = DeskError(
        f"{name} is larger than the limit for a workbook, which is {MAX_SHEET_CELLS:,} cells, "
        f"empty ones included, or {MAX_UNPACKED_BYTES / 1e6:g} MB unpacked. Save it as CSV."
    )
    if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED_BYTES:
        raise refusal
    cells_left = MAX_SHEET_CELLS
    for part in filter(re.compile(r"(?i)xl/worksheets/[^/]+\.xml").fullmatch, book.namelist()):
        with book.open(part) as sheet:
            cells_left -= _cells_spanned(sheet, cells_left)
        if cells_left < 0:
            raise refusal


def _cells_spanned(sheet: IO[bytes], most: int) -> int:
    """From the cells themselves, since a sheet's own <dimension> may be missing or wrong."""
    width = height = 0
    markup = b""
    while width * height <= most and (more := sheet.read(1 << 20)):
        markup = markup[-200:] + more  # a tag may be cut in two
        width = max([width, *map(_column_number, set(_FILLED_COLUMN.findall(markup)))])
        height = max([height, *map(int, set(_FILLED_ROW.findall(markup)))])
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters.upper())))


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        return str(cell).rpartition(" ")[2]
    return str(getattr(cell, "value", cell))  # an error, such as #N/A, is kept as it is shown
