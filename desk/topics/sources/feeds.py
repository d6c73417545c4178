"""RSS and Atom feeds that were saved as files."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from desk.errors import DeskError
from desk.formats.dates import read_date
from desk.formats.packed import whole_bytes
from desk.topics.corpus import Document
from desk.topics.sources.html_text import prose_of, without_markup
from desk.topics.sources.source import Notice, SourceItem, unless_garbled

MAX_BYTES = 50_000_000
_LAST_TAG = re.compile(rb"(?i)</(rss|feed|rdf:rdf)\s*>")


def read_feed(path: Path, name: str) -> Iterator[SourceItem]:
    import feedparser  # deferred: it is slow to import

    data = whole_bytes(path, MAX_BYTES)
    if not _LAST_TAG.search(data[-4096:].replace(b"\0", b"")):
        raise DeskError(f"{path.name} is damaged or cut short. Save the feed again.")
    # A stream, since feedparser would take text for an address to fetch.
    feed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    # Where the declared encoding fails, feedparser guesses, and may be wrong.
    guessed = isinstance(feed.get("bozo_exception"), feedparser.CharacterEncodingOverride)
    encoding = "cp1252" if guessed and feed.encoding != "utf-8" else ""
    for number, entry in enumerate(feed.entries, 1):
        where = f"{name}, item {number}"
        document = _article(entry, where, without_markup(feed.feed.get("title", "")))
        if document.text and not entry.get("content"):
            yield Notice(where, "the feed has only its description, which may be a summary")
        yield unless_garbled(document, encoding, where)


def _article(entry: Any, where: str, outlet: str) -> Document:
    bodies = [(each.value, each.type) for each in entry.get("content", ())]
    body, kind = max(bodies, key=lambda each: len(each[0]), default=(entry.get("summary", ""), ""))
    return Document(
        entry.get("id") or entry.get("link") or where,
        body if kind == "text/plain" else prose_of(body),
        without_markup(entry.get("title", "")),
        read_date(entry.get("published") or entry.get("updated") or ""),
        outlet=entry.get("source", {}).get("title") or outlet,
        section=next((tag.get("term") or "" for tag in entry.get("tags", ())), ""),
        url=entry.get("link", ""),
    )
