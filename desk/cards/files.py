"""Students' ledes out of a card sheet, a write-up document, a table of ids, or pasted text."""

import csv
import io
import re
import tempfile
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from desk.cards.write_ups import field_labelled, read_write_up
from desk.cards.written import MAX_LEDE, NAMES, WrittenLede, tidy_line
from desk.errors import DeskError
from desk.formats.files import check_size, read_text, reading
from desk.formats.packed import first_bytes
from desk.formats.rtf import RTF, rtf_rows
from desk.formats.tables import Table, open_table
from desk.formats.tables.separated import SeparatedTable
from desk.formats.word import is_word_document, word_rows
from desk.lapd.cells import trimmed

MAX_BYTES = 20_000_000
_NOT_READ = (".doc", ".odt", ".pages", ".htm", ".html")


def read_ledes(path: Path) -> list[WrittenLede]:
    with reading(path):
        check_size(path, MAX_BYTES)
        ledes = _ledes_in(path)
    if not ledes:
        raise DeskError(f"There are no ledes in {path.name}.")
    for each in ledes:
        if len(each.lede) > MAX_LEDE:
            raise DeskError(
                f"{path.name}, line {each.line}: a lede can have at most {MAX_LEDE:,} characters."
            )
    return ledes


def read_pasted(text: str) -> list[WrittenLede]:
    """Rows copied from a spreadsheet, or cards copied from a document."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "the pasted text")
        path.write_text(text, "utf-8-sig", "replace")
        return read_ledes(path)


def _ledes_in(path: Path) -> list[WrittenLede]:
    suffix = path.suffix.lower()
    if is_word_document(path):
        return _from_document(word_rows(path))
    start = first_bytes(path, 100).lstrip(BOM_UTF8 + b" \r\n").lower()
    if start.startswith(RTF):
        return _from_document(rtf_rows(path, MAX_BYTES))
    if start.startswith((b"%pdf", b"<!doctype", b"<html", b"<?xml")) or suffix in _NOT_READ:
        raise DeskError(f"Ledes cannot be read from {path.name}. Save it as .docx or .txt.")
    table = open_table(path, [name for names in NAMES.values() for name in names])
    known = {each for each, names in NAMES.items() if table.column(*names) is not None}
    if "lede" in known and (len(known) > 1 or suffix != ".txt"):
        return list(_from_table(table))
    if isinstance(table, SeparatedTable) and suffix not in (".csv", ".tsv", ".zip", ".gz"):
        return read_write_up(read_text(path, MAX_BYTES))
    raise DeskError(f"{path.name} has no column of ledes. Name it Description or lede.")


def _from_document(rows: list[list[str]]) -> list[WrittenLede]:
    """A table under a header is a card sheet. In any other, a label may stand beside its value."""
    for at, row in enumerate(rows):
        names = set(map(field_labelled, row)) - {None}
        if "lede" in names and len(names) > 1:
            csv.writer(sheet := io.StringIO()).writerows(each for each in rows[at:] if each[1:])
            return read_pasted(sheet.getvalue())
    lines = (
        f"{row[0].rstrip(': ')}: {row[1]}"
        if len(row) == 2 and field_labelled(row[0]) is not None
        else "\n".join(row)
        for row in rows
    )
    return read_write_up("\n".join(lines))


def _from_table(table: Table) -> Iterator[WrittenLede]:
    columns = {
        each: at for each, names in NAMES.items() if (at := table.column(*names)) is not None
    }
    text_at = columns.pop("lede")
    for batch in table.batches():
        for line, reason in batch.broken:
            raise DeskError(
                f"{table.path.name}, line {line}: {reason}. Look for a stray quotation mark or "
                "separator there. No lede was loaded."
            )
        for line, row in zip(batch.lines, batch.rows, strict=True):
            # An apostrophe is how an export keeps a spreadsheet from running a cell.
            lede = re.sub(r"^'(?=[=+@-])", "", tidy_line(row[text_at]))
            if lede and row != table.header:
                yield WrittenLede(
                    line, lede, {each: trimmed(row[at]) for each, at in columns.items()}
                )
