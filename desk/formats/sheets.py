"""Writing a table as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from desk.formats.files import inert, replacing

SheetCell = str | int | float | None


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[SheetCell]]) -> None:
    """Written whole or not at all, marked as UTF-8 for Excel, with no cell that runs."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        _write(file, header, rows)


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[SheetCell]]) -> bytes:
    """What `write_csv` would put in its file."""
    text = io.StringIO(newline="")
    _write(text, header, rows)
    return text.getvalue().encode("utf-8-sig")


def _write(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[SheetCell]]) -> None:
    writer = csv.writer(file)
    writer.writerow(map(inert, header))
    writer.writerows([inert(c) if isinstance(c, str) else c for c in row] for row in rows)
