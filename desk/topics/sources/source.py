"""What every reader takes and yields."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import KEEP_BAD_BYTES, encoding_of, is_garbled
from desk.formats.packed import whole_bytes
from desk.topics.corpus import Document

MAX_DOCUMENT = 20_000_000  # characters, or bytes of a file that holds one document
TOO_LONG = f"longer than the limit of {MAX_DOCUMENT // 1_000_000} million characters"
UNDECODABLE = "its text cannot be decoded (save it as UTF-8)"


@dataclass(frozen=True)
class Columns:
    """The user's picks for a table. None: find the column by its name. "": use none."""

    table: str | None = None
    text: str | None = None
    id: str | None = None
    title: str | None = None
    date: str | None = None
    page: str | None = None
    outlet: str | None = None
    section: str | None = None
    url: str | None = None
    keep: tuple[str, ...] = ()  # other columns
    one_per_line: bool = False  # of a text file: each line is a document, and not a paragraph


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str  # the same words for the same cause, so that causes can be counted


@dataclass(frozen=True)
class Notice:
    """Something to know about a document that was kept."""

    where: str
    reason: str


SourceItem = Document | Skipped | Notice
# Readers call this with the share of their source that they have read.
Advance = Callable[[float], None]


def decoded(path: Path, limit: int) -> tuple[str, str]:
    """A whole text file, and the encoding that it was read in."""
    data = whole_bytes(path, limit)
    encoding = encoding_of(data, path.name)
    text = io.TextIOWrapper(io.BytesIO(data), encoding, KEEP_BAD_BYTES).read()
    if "\0" in text:
        raise DeskError(f"{path.name} is not a text file.")
    return text, encoding


def unless_garbled(record: SourceItem, encoding: str, where: str = "") -> SourceItem:
    if isinstance(record, Document):
        texts = (record.text, record.title, record.outlet, record.section, *record.extras.values())
        if any(is_garbled(text, encoding) for text in texts):
            return Skipped(where or record.id, UNDECODABLE)
    return record
