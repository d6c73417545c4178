"""Rows out of CSV, a workbook or JSON, however it was saved or packed.

The header is found, not assumed: it is the row near the top, under any separator or on any
sheet, that has most of the column names the caller knows.
"""

import io
from collections.abc import Collection, Iterator
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import encoding_of, reading
from desk.formats.packed import ZIP, first_bytes, is_office_file, names_in_zip, open_zip
from desk.formats.tables.json_rows import is_json, json_table
from desk.formats.tables.separated import separated_tables
from desk.formats.tables.table import Batch, Table, column_key
from desk.formats.tables.workbook import workbook_tables

__all__ = ["Batch", "Table", "column_key", "open_table", "open_tables", "text_sample"]

MAX_TABLES_IN_A_ZIP = 500  # each opens the zip anew, and reads its whole list of files
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_SAMPLE_BYTES = 1 << 20
# What may lie beside the tables in a zip, and is none.
_PAPERS = (".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".shp", ".shx", ".dbf")


def open_table(path: Path, known_columns: Collection[str], *, articles: bool = False) -> Table:
    """The file's table that fits best. The caller checks that it has enough of the columns."""
    return open_tables(path, known_columns, articles=articles)[0]


def open_tables(
    path: Path, known_columns: Collection[str], *, articles: bool = False
) -> list[Table]:
    """A table for each sheet or packed file that is not empty, starting with the best fit.

    With `articles`, a cell may run to thousands of lines, and bytes that are not text are kept
    for `files.is_garbled` to find.
    """
    known = frozenset(map(column_key, known_columns))
    candidates = [
        table
        for member in _members(path)
        for table in _candidates(path, member, known, articles)
        if "".join(table.header).strip()
    ]
    if not candidates:
        raise DeskError(f"{path.name} is empty: it has no header row and no data.")
    candidates.sort(key=lambda table: -len(known.intersection(map(column_key, table.header))))
    best: dict[str, Table] = {}
    for table in candidates:
        best.setdefault(table.name, table)
    return list(best.values())


def text_sample(path: Path, member: str = "") -> bytes:
    """Whole lines from the start of a file, to judge its encoding and its kind by."""
    sample = first_bytes(path, _SAMPLE_BYTES, member)
    if len(sample) == _SAMPLE_BYTES and b"\0" not in sample:  # do not cut a character in two
        return sample.rpartition(b"\n")[0] or sample.rpartition(b" ")[0] or sample
    return sample


def _members(path: Path) -> list[str]:
    """The files in a zip. Any other file is its own one member, which has no name."""
    with reading(path), path.open("rb") as file:
        if file.read(4) != ZIP:
            return [""]
        with open_zip(file, path.name) as archive:
            if is_office_file(archive):
                return [""]
            names = [name for name in names_in_zip(archive) if not name.lower().endswith(_PAPERS)]
    if not names:
        raise DeskError(f"{path.name} holds no CSV file, JSON file or workbook.")
    if len(names) > MAX_TABLES_IN_A_ZIP:
        raise DeskError(f"{path.name} holds more than the limit of {MAX_TABLES_IN_A_ZIP:,} tables.")
    return names


def _candidates(path: Path, member: str, known: frozenset[str], articles: bool) -> Iterator[Table]:
    sample = text_sample(path, member)
    if sample.startswith((ZIP, _OLD_WORKBOOK)):
        yield from workbook_tables(path, member)
        return
    encoding = encoding_of(sample, member or path.name)
    start = io.TextIOWrapper(io.BytesIO(sample), encoding, "replace").read()
    if is_json(start, member or path.name):
        yield json_table(Table(path, [], member=member, encoding=encoding), start, known, articles)
    else:
        yield from separated_tables(path, member, encoding, start, articles)
