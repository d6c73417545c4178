"""The article in a saved web page, without its menus, notices and readers' comments."""

import email
import logging
import plistlib
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from charset_normalizer.utils import any_specified_encoding

from desk.errors import DeskError
from desk.formats.dates import read_date
from desk.formats.files import KEEP_BAD_BYTES, encoding_of
from desk.formats.packed import whole_bytes
from desk.topics.corpus import Document
from desk.topics.sources.databases import articles_in, may_be_a_download
from desk.topics.sources.html_text import prose_of
from desk.topics.sources.source import UNDECODABLE, Skipped, SourceItem, unless_garbled

MAX_BYTES = 100_000_000  # a page saved as one file holds its pictures
MAX_TAGS = 100_000
_USUAL_LEAST = 250  # characters of an article
_BAD_BYTE_MARK = "⯑"  # lxml takes no bad bytes, and trafilatura drops what cannot be printed
_BLOCKS, _BREAK = ("p", "head", "item", "quote", "row", "div", "lb"), "\u2029"
_MIME_START = re.compile(rb"(?i)\s*(From|MIME-Version|Content-Type|Subject|Date):")


def read_page(path: Path, name: str) -> Iterator[SourceItem]:
    markup, encoding = _markup(whole_bytes(path, MAX_BYTES), path.name)
    # A stray byte in a script or a menu is no reason to lose the article, so only that is judged.
    markup = re.sub("[\udc80-\udcff]", _BAD_BYTE_MARK, markup)
    records = articles_in(prose_of(markup), name) if may_be_a_download(markup) else []
    for record in records or [article_of(markup, name)]:
        if isinstance(record, Document) and _BAD_BYTE_MARK in record.title + record.text:
            yield Skipped(record.id, UNDECODABLE)
        else:
            yield unless_garbled(record, encoding)


def article_of(markup: str, name: str) -> Document | Skipped:
    if markup.count("<") > 2 * MAX_TAGS:
        return Skipped(name, f"a web page with more than the limit of {MAX_TAGS:,} tags")
    found = _extracted(markup, _USUAL_LEAST)
    if found and len(found.text) < _USUAL_LEAST:
        # It took a news brief for a failure, and fell back on all of the page's text.
        found = _extracted(markup, 1) or found
    if found is None:
        return Skipped(name, "a web page with no article (its text may load only in a browser)")
    title = found.title or ""
    paragraphs = [each for each in _paragraphs(found.body) if each != title]
    return Document(
        name,
        "\n\n".join(paragraphs),
        title,
        read_date(found.date or ""),
        outlet=found.sitename or found.hostname or "",
        section=next(iter(found.categories or ()), ""),
        url=found.url or "",
    )


def _extracted(markup: str, least: int) -> Any:
    """What trafilatura finds, or None. It searches further if that is under `least` characters."""
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is never used
        from trafilatura import bare_extraction
        from trafilatura.settings import Extractor

    for library in ("trafilatura", "htmldate"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    options = Extractor(output_format="python", comments=False, with_metadata=True)
    options.min_extracted_size = least
    # A wider search would take any date on the page, such as the copyright's.
    options.date_params = {"original_date": True, "extensive_search": False}
    found: Any = bare_extraction(markup, options=options)
    return found if found and found.text else None


def _paragraphs(body: Any) -> list[str]:
    """From trafilatura's tree, since its text also breaks where the page's source wrapped."""
    for element in body.iter(*_BLOCKS):
        element.text = _BREAK + (element.text or "")
        element.tail = _BREAK + (element.tail or "")
    for cell in body.iter("cell"):
        cell.tail = " " + (cell.tail or "")
    return [" ".join(each.split()) for each in "".join(body.itertext()).split(_BREAK)]


def _markup(data: bytes, name: str) -> tuple[str, str]:
    """The page's HTML and its encoding. Safari and Chrome save a page inside a wrapping."""
    try:
        if data.startswith(b"bplist"):
            data = plistlib.loads(data)["WebMainResource"]["WebResourceData"]
        elif _MIME_START.match(data):
            parts = email.message_from_bytes(data).walk()
            page = next(part for part in parts if part.get_content_type() == "text/html")
            data = cast(bytes, page.get_payload(decode=True))
    except (ValueError, LookupError, TypeError, StopIteration) as error:
        raise DeskError(f"{name} holds no web page. Save it again as HTML.") from error
    # Browsers often save as UTF-8 whatever the page says, and read "Latin-1" as cp1252.
    declared = any_specified_encoding(data) or "latin_1"
    try:
        encoding = encoding_of(data, name)
    except DeskError:
        encoding = "cp1252"
    if encoding == "cp1252" and declared not in ("latin_1", "ascii", "utf_8"):
        encoding = declared
    return data.decode(encoding, KEEP_BAD_BYTES), encoding
