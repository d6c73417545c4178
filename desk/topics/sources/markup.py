"""XML sources: WordPress exports, and NITF articles alone or in an archive."""

import html
import re
import tarfile
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.sources.dates import read_date
from desk.topics.sources.source import MAX_DOCUMENT, TOO_LONG, Advance, Record, Skipped, unpacked

_BLOCK = re.compile(r"article|blockquote|d[dlt]|div|figure|h[1-6r]|li|[ou]l|p|pre|section|table|tr")
_NOT_PROSE = frozenset({"script", "style", "figcaption", "svg", "button", "iframe"})
_SHORTCODE = re.compile(
    r"\[(caption|embed)\b[^\[\]]*\][^\[]*\[/\1\]"
    r"|\[/?(?:caption|embed|gallery|audio|video|playlist|youtube|wpvideo|tweet)\b[^\[\]]*\]"
    r"|\[\w+ \w+=[^\[\]]*\]"
)
_CONTROLS = bytes(set(range(32)) - {9, 10, 13})
_XML_ERRORS = (ParseError, DefusedXmlException, LookupError, ValueError)


class _Prose(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden += tag in _NOT_PROSE
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        self._hidden = max(self._hidden - (tag in _NOT_PROSE), 0)
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data)

    def _separate(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.parts.append("\n\n")
        elif tag in ("br", "td", "th"):
            self.parts.append(" ")


def prose_of(body: str) -> str:
    """The text of a post, whether it is block HTML or bare text with blank lines."""
    parser = _Prose()
    parser.feed(_SHORTCODE.sub("", body))
    parser.close()
    text = "".join(parser.parts)
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", text))
    return "\n\n".join(filter(None, paragraphs))


class _WithoutControls:
    """WordPress writes out control characters that were pasted into posts; XML forbids them."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._started = stream, False

    def read(self, size: int) -> bytes:
        data = self._stream.read(size).translate(None, _CONTROLS)
        data, self._started = data if self._started else data.lstrip(), True
        return data


def read_wordpress(path: Path, advance: Advance) -> Iterator[Record]:
    with unpacked(path) as (stream, share):
        try:
            for _, element in ElementTree.iterparse(_WithoutControls(stream)):  # type: ignore[arg-type]
                if element.tag == "item":
                    advance(share())
                    yield _post(element, path.name)
                    element.clear()
        except _XML_ERRORS as error:
            raise DeskError(
                f"{path.name} is damaged or cut short ({error}). Export it from WordPress again."
            ) from error


def _post(item: Element, name: str) -> Record:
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
    return Document(post_id, text, title, read_date(fields.get("post_date", "").strip()))


def read_nitf(data: bytes, name: str) -> Record:
    """One article. The DTD that it names is never fetched."""
    if len(data) > MAX_DOCUMENT:
        return Skipped(name, TOO_LONG)
    try:
        root = ElementTree.fromstring(data.lstrip())
    except _XML_ERRORS:
        return Skipped(name, "not well-formed XML")
    if root.tag.rpartition("}")[2] != "nitf":
        return Skipped(name, "XML, but not a NITF article")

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
    )


def read_archive(path: Path, advance: Advance) -> Iterator[Record]:
    """NITF articles in a tar file, read in one pass; nothing is unpacked to disk."""
    with unpacked(path) as (stream, share):
        try:
            with tarfile.open(fileobj=stream, mode="r|") as archive:
                for member in archive:
                    advance(share())
                    where = f"{path.name}, {member.name}"
                    if not member.isfile() or Path(member.name).name.startswith("."):
                        continue
                    if member.name.lower().endswith(".xml") and (
                        file := archive.extractfile(member)
                    ):
                        yield read_nitf(file.read(MAX_DOCUMENT + 1), where)
                    else:
                        yield Skipped(where, "not a NITF article")
        except tarfile.TarError as error:
            raise EOFError from error
