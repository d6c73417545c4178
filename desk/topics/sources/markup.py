"""XML sources: WordPress exports, and NITF articles."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from desk.errors import DeskError
from desk.formats.dates import read_date
from desk.formats.packed import unpacked, whole_bytes
from desk.topics.corpus import Document
from desk.topics.sources.html_text import prose_of
from desk.topics.sources.source import MAX_DOCUMENT, Advance, Skipped, SourceItem

_CONTROLS = bytes(set(range(32)) - {9, 10, 13})
_XML_ERRORS = (ParseError, DefusedXmlException, LookupError, ValueError)


class _WithoutControls:
    """WordPress writes out control characters that were pasted into posts; XML forbids them."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._started = stream, False

    def read(self, size: int) -> bytes:
        data = self._stream.read(size).translate(None, _CONTROLS)
        data, self._started = data if self._started else data.lstrip(), True
        return data


def read_wordpress(path: Path, name: str, advance: Advance) -> Iterator[SourceItem]:
    site, outlet = None, ""
    with unpacked(path) as (stream, share):
        try:
            for _, element in ElementTree.iterparse(_WithoutControls(stream)):  # type: ignore[arg-type]
                if element.tag == "title" and site is None:
                    site, outlet = element, html.unescape(element.text or "")
                elif element.tag == "item":
                    if site is not None and site in element:
                        outlet = ""  # the site has no title, and the first was this post's
                    advance(share())
                    yield _post(element, name, outlet)
                    element.clear()
        except _XML_ERRORS as error:
            raise DeskError(
                f"{path.name} is damaged or cut short ({error}). Export it from WordPress again."
            ) from error


def _post(item: Element, name: str, outlet: str) -> SourceItem:
    # Namespaces come with http and https and in several versions, so match on how they end.
    fields = {re.sub(r"^\{.*?/(content|excerpt)/\}", r"\1:", e.tag): e.text or "" for e in item}
    fields = {tag.rpartition("}")[2]: text for tag, text in fields.items()}
    post_id = fields.get("post_id", "").strip()
    where = f"{name}, item {post_id}"
    if fields.get("post_type", "").strip() != "post":
        return Skipped(where, "a page, menu or attachment, not a post")
    if fields.get("status", "").strip() != "publish":
        return Skipped(where, "not published")
    if not (text := prose_of(fields.get("content:encoded", ""))):
        return Skipped(where, "no text")
    title = html.unescape(re.sub(r"<[^<>]*>", "", fields.get("title", "")))
    return Document(
        post_id,
        text,
        title,
        read_date(fields.get("post_date", "")),
        outlet=outlet,
        section=html.unescape(item.findtext("category[@domain='category']", "")),
        url=fields.get("link", ""),
    )


def read_nitf(path: Path, name: str) -> SourceItem:
    """One article. The DTD that it names is never fetched."""
    data = whole_bytes(path, MAX_DOCUMENT)
    try:
        root = ElementTree.fromstring(data.lstrip())
    except _XML_ERRORS:
        return Skipped(name, "not well-formed XML")
    if root.tag.rpartition("}")[2] != "nitf":
        return Skipped(name, "XML, but not a feed, a WordPress export or a NITF article")

    def text_of(element: Element | None) -> str:
        return "" if element is None else " ".join("".join(element.itertext()).split())

    def attribute(path: str, key: str) -> str:
        return next((each.get(key, "") for each in root.iterfind(path)), "")

    # The lead block repeats the first paragraphs of the full text.
    text = "\n\n".join(map(text_of, root.iterfind(".//{*}block[@class='full_text']/{*}p")))
    if not text.strip():
        return Skipped(name, "no text")
    meta = {each.get("name"): each.get("content", "") for each in root.iterfind("{*}head/{*}meta")}
    year, month, day = (meta.get(f"publication_{n}", "") for n in ("year", "month", "day_of_month"))
    page = re.match(r"\d{1,6}", meta.get("print_page_number", ""))
    return Document(
        attribute(".//{*}doc-id", "id-string") or name,
        text,
        text_of(root.find(".//{*}hl1")) or text_of(root.find("{*}head/{*}title")),
        read_date(f"{year}-{month:0>2}-{day:0>2}")
        or read_date(attribute(".//{*}pubdate", "date.publication")),
        int(page[0]) if page else None,
        outlet=attribute(".//{*}pubdata", "name"),
        section=meta.get("online_sections", "").partition(";")[0] or meta.get("dsk", ""),
        url=attribute(".//{*}pubdata", "ex-ref"),
    )
