"""Students' ledes out of a card sheet, a write-up document, a table of ids, or pasted text."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from desk.cards.write_ups import read_write_up
from desk.cards.written import MAX_LEDE, NAMES, Written, tidy
from desk.errors import DeskError
from desk.formats.files import check_size, read_text, reading
from desk.formats.tables import Table, open_table
from desk.formats.tables.separated import SeparatedTable
from desk.formats.word import is_word_document, word_paragraphs
from desk.lapd.cells import trimmed

MAX_BYTES = 20_000_000


def read_ledes(path: Path) -> list[Written]:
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


def read_pasted(text: str) -> list[Written]:
    """Rows copied from a spreadsheet, or cards copied from a document."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "the pasted text")
        path.write_text(text, "utf-8-sig", "replace")
        return read_ledes(path)


def _ledes_in(path: Path) -> list[Written]:
    if is_word_document(path):
        return read_write_up("\n".join(each.text for each in word_paragraphs(path)))
    table = open_table(path, [name for names in NAMES.values() for name in names])
    known = {each for each, names in NAMES.items() if table.column(*names) is not None}
    suffix = path.suffix.lower()
    if "lede" in known and (len(known) > 1 or suffix != ".txt"):
        return list(_from_table(table))
    if isinstance(table, SeparatedTable) and suffix not in (".csv", ".tsv", ".zip", ".gz"):
        return read_write_up(read_text(path, MAX_BYTES))
    raise DeskError(f"{path.name} has no column of ledes. Name it Description or lede.")


def _from_table(table: Table) -> Iterator[Written]:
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
            lede = re.sub(r"^'(?=[=+@-])", "", tidy(row[text_at]))
            if lede and row != table.header:
                yield Written(line, lede, {each: trimmed(row[at]) for each, at in columns.items()})
