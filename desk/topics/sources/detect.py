"""Choosing the reader for a file or folder, by what is in it before what it is called."""

from collections.abc import Iterator
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import reading
from desk.topics.sources import prose
from desk.topics.sources.columns import KNOWN, read_table
from desk.topics.sources.markup import read_archive, read_nitf, read_wordpress
from desk.topics.sources.rows import Rows, csv_rows, json_rows, sqlite_tables, workbook_rows
from desk.topics.sources.source import MAX_DOCUMENT, Advance, Columns, Record, Skipped, first_bytes

_IN_FOLDERS = (*prose.SUFFIXES, ".xml", ".tgz", ".tar", ".tar.gz")


def _kind(path: Path) -> str:
    if path.is_dir():
        return "folder"
    if path.suffix.lower() in prose.SUFFIXES and path.exists():
        return "prose"
    start = first_bytes(path, 4096)
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    suffixes = {each.lower() for each in path.suffixes[-2:]}
    if not text:
        raise DeskError(f"{path.name} is empty.")
    if start.startswith(b"SQLite format 3\0"):
        return "sqlite"
    if start[257:262] == b"ustar":
        return "archive"
    if suffixes & {".xlsx", ".xlsm", ".xls", ".ods"}:
        return "workbook"
    if start.startswith((b"%PDF", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise DeskError(
            f"{path.name} is not a kind of file that can be imported. Unzip a .zip first; "
            "save a PDF or an older Word file as .docx or .txt."
        )
    if text.startswith(b"<"):
        return "wordpress" if b"<rss" in text or b"WordPress" in text[:600] else "nitf"
    if text.startswith((b"{", b"[")) or suffixes & {".jsonl", ".ndjson", ".json"}:
        return "json"
    return "csv"


def tables_in(path: Path) -> dict[str, Rows]:
    """The tables to pick columns from: none in a file of prose, and one unnamed in a CSV."""
    match _kind(path):
        case "sqlite":
            return sqlite_tables(path)
        case "json":
            return {"": json_rows(path)}
        case "workbook":
            return {"": workbook_rows(path, KNOWN)}
        case "csv":
            return {"": csv_rows(path, KNOWN)}
    return {}


def read_source(path: Path, picks: Columns, advance: Advance, name: str = "") -> Iterator[Record]:
    name = name or path.name
    match _kind(path):
        case "folder":
            yield from _read_folder(path, advance)
        case "prose":
            yield prose.read_prose(path, name)
        case "nitf":
            yield read_nitf(first_bytes(path, MAX_DOCUMENT + 1), name)
        case "archive":
            yield from read_archive(path, advance)
        case "wordpress":
            yield from read_wordpress(path, advance)
        case _:
            yield from read_table(tables_in(path), picks, name, advance)


def _read_folder(folder: Path, advance: Advance) -> Iterator[Record]:
    names = []
    with reading(folder):
        for path in folder.rglob("*"):
            advance(0)
            inner = path.relative_to(folder)
            # Hidden files, and the lock files that Word keeps beside an open document.
            if path.is_file() and not any(part.startswith((".", "~$")) for part in inner.parts):
                names.append(inner.as_posix())
    for done, name in enumerate(sorted(names)):

        def within(share: float, done: int = done) -> None:
            advance((done + share) / len(names))

        within(0)
        if not name.lower().endswith(_IN_FOLDERS):
            yield Skipped(name, "not text, Markdown, Word or NITF (add a table as its own file)")
            continue
        try:
            yield from read_source(folder / name, Columns(), within, name)
        except DeskError:
            yield Skipped(name, "empty, damaged or cut short")
