"""Choosing the reader for a file or folder, by what is in it before what it is called."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from desk.errors import DeskError
from desk.formats.packed import ZIP, first_bytes, is_office_file, open_zip
from desk.formats.tables import Table, open_table, open_tables
from desk.formats.tables.json_rows import is_json
from desk.formats.tables.sqlite import sqlite_tables
from desk.topics.corpus import Document
from desk.topics.sources import bundles, lines, prose
from desk.topics.sources.columns import KNOWN, read_table
from desk.topics.sources.feeds import read_feed
from desk.topics.sources.markup import read_nitf, read_wordpress
from desk.topics.sources.pages import read_page
from desk.topics.sources.source import Advance, Columns, Skipped, SourceItem

TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson"),
    *(".sqlite", ".sqlite3", ".db"),
)
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".webarchive")
TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
SUFFIXES = (
    *TABLE_SUFFIXES,
    *PAGE_SUFFIXES,
    *TEXT_SUFFIXES,
    *(".docx", ".doc", ".rtf", ".pdf", ".xml", ".rss", ".atom"),
    *(".zip", ".gz", ".zst", ".tgz", ".tar"),
)
_DEEPEST_ARCHIVE = 2
_SQUEEZED = (".gz", ".zst", ".docx", ".xlsx", ".pdf")  # their text can outgrow the file
_Archives = tuple[bundles.Allowance, ...]
_SIGNATURES = {
    b"SQLite format 3\0": "sqlite",
    b"%PDF": "pdf",
    b"{\\rtf": "rtf",
    b"bplist00": "page",
}
_TELLING_TAG = re.compile(
    r"<(?:(?P<feed>rss|feed|rdf:rdf)|(?P<nitf>nitf)"
    r"|(?P<page>!doctype html|html|head|body|article|div|p))\b",
    re.IGNORECASE,
)


def _kind(path: Path, picks: Columns) -> str:
    if path.is_dir():
        return "folder"
    start = first_bytes(path, 1 << 16)
    suffix = Path(re.sub(r"\.(gz|zst)$", "", path.name.lower())).suffix
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").decode("latin-1")
    if not text:
        raise DeskError(f"{path.name} is empty.")
    if kind := _binary_kind(path, start, suffix):
        return kind
    if suffix in PAGE_SUFFIXES or (text.startswith("<") and suffix not in TEXT_SUFFIXES):
        return _markup_kind(text[:4096], "page" if suffix in PAGE_SUFFIXES else "nitf")
    if suffix not in TEXT_SUFFIXES and is_json(text, path.name):
        return "table"
    if lines.has_header(text):
        return "table"
    may_be_a_table = suffix in TABLE_SUFFIXES
    if lines.has_names(text, may_be_a_table) or (picks.one_per_line and not may_be_a_table):
        return "lines"
    return "text" if suffix in TEXT_SUFFIXES else "table"


def _markup_kind(start: str, otherwise: str) -> str:
    """By the first tag that tells. A WordPress export is a feed with more in it."""
    found = _TELLING_TAG.search(start)
    kind = found.lastgroup if found else None
    if kind == "feed" and "wordpress.org/export/" in start:
        return "wordpress"
    return kind or otherwise


def _binary_kind(path: Path, start: bytes, suffix: str) -> str:
    for signature, kind in _SIGNATURES.items():
        if start.lstrip().startswith(signature):
            return kind
    if start[257:262] == b"ustar":
        return "tar"
    if suffix in (".xlsx", ".xlsm", ".xls", ".ods"):
        return "table"
    if suffix == ".docx":
        return "word"
    if start.startswith((ZIP, b"PK\5\6")):
        with open_zip(path, path.name) as archive:
            if not is_office_file(archive):
                return "zip"
            if "word/document.xml" in archive.namelist():
                return "word"
    elif not start.startswith(b"\xd0\xcf\x11\xe0"):
        return "pdf" if suffix == ".pdf" else ""
    raise DeskError(
        f"{path.name} is not a kind of file that can be imported. Save it as .docx, .xlsx or .txt."
    )


def tables_in(path: Path) -> dict[str, Table]:
    """The tables to pick columns from: none in a file of prose, and one unnamed in a CSV."""
    match _kind(path, Columns()):
        case "sqlite":
            return {table.sheet_name: table for table in sqlite_tables(path)}
        case "table":
            return {"": open_table(path, KNOWN, articles=True)}
        case "zip" if bundles.holds_only(path, (".csv", ".tsv", ".jsonl", ".xlsx")):
            return {"": open_tables(path, KNOWN, articles=True)[0]}
    return {}


def read_source(
    path: Path, picks: Columns, advance: Advance, name: str = "", packed_in: _Archives = ()
) -> Iterator[SourceItem]:
    """`name` is what the user knows the file as, and `packed_in` the archives that it was in."""
    name, kind = name or path.name, _kind(path, picks)
    if kind in ("zip", "tar") and len(packed_in) == _DEEPEST_ARCHIVE:
        raise DeskError(f"{path.name} is packed in too many archives. Unpack them first.")
    match kind:
        case "folder":
            yield from bundles.read_folder(path, partial(_read_within, picks, ()), advance)
        case "zip" | "tar":
            read = bundles.read_zip if kind == "zip" else bundles.read_tar
            prefix = "" if name == path.name else f"{name}/"
            archives = (*packed_in, bundles.Allowance(path.name, path.stat().st_size))
            yield from read(path, prefix, partial(_read_within, picks, archives), advance)
        case "text" | "word" | "rtf" | "pdf":
            yield from prose.read_prose(kind, path, name, advance)
        case "lines":
            yield from lines.read_lines(path, name, advance)
        case "page":
            yield from read_page(path, name)
        case "feed":
            yield from read_feed(path, name)
        case "nitf":
            yield read_nitf(path, name)
        case "wordpress":
            yield from read_wordpress(path, name, advance)
        case _:
            yield from read_table(tables_in(path), picks, name, advance)


def _read_within(
    picks: Columns, packed_in: _Archives, name: str, fetch: bundles.Fetch, advance: Advance
) -> Iterator[SourceItem]:
    """One file of many: if it cannot be read, the others still are."""
    if not name.lower().endswith(SUFFIXES):
        yield Skipped(name, "not a kind of file that holds articles")
        return
    if "_doclist." in name.lower():
        yield Skipped(name, "Nexis's list of the articles in a download")
        return
    path = fetch()
    if packed_in:
        packed_in[0].spend(path.stat().st_size)
    try:
        for record in read_source(path, picks, advance, name, packed_in):
            if packed_in and isinstance(record, Document) and name.lower().endswith(_SQUEEZED):
                packed_in[0].spend(len(record.text))
            # Row numbers would repeat from one table to the next.
            if isinstance(record, Document) and name.lower().endswith(TABLE_SUFFIXES):
                record = (
                    replace(record, id=f"{name}#{record.id}") if record.id.isdigit() else record
                )
            yield record
    except DeskError as error:
        reason = str(error)
        for spelling in (str(path), name, path.name):
            reason = reason.replace(spelling, "the file")
        yield Skipped(name, reason.rstrip("."))
