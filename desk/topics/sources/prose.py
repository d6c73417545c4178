"""Plain text, Markdown, Word, RTF and PDF: one document, or a news database's many."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from desk.formats.dates import read_date
from desk.formats.rtf import rtf_rows
from desk.formats.word import word_paragraphs
from desk.topics.corpus import Document
from desk.topics.sources.databases import articles_in
from desk.topics.sources.pdf import pdf_text
from desk.topics.sources.source import Advance, SourceItem, decoded, unless_garbled

MAX_FILE_BYTES = 100_000_000  # a download of a thousand articles takes a fifth of this
_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n---\n", re.DOTALL)
_MARKDOWN = (
    (re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)"), ""),  # pictures
    (re.compile(r"\[([^\[\]\n]*)\]\([^()\n]*\)"), r"\1"),  # links
    (re.compile(r"^(?:#{1,6} +|> ?|[-*_]{3,}$)", re.MULTILINE), ""),
    (re.compile(r"(?<!\w)(\*{1,3}|_{1,3})(?=\S)([^*_\n]+)\1(?!\w)"), r"\2"),
)


def read_prose(kind: str, path: Path, name: str, advance: Advance) -> Iterator[SourceItem]:
    title, encoding, heading = PurePosixPath(name).stem, "", ""
    if kind == "word":
        paragraphs = [each for each in word_paragraphs(path) if each.text.strip()]
        text = "\n\n".join(each.text for each in paragraphs)
        heading = paragraphs[0].text if paragraphs and paragraphs[0].is_heading else ""
    elif kind == "pdf":
        text, heading = pdf_text(path, advance)
    elif kind == "rtf":
        rows = rtf_rows(path, MAX_FILE_BYTES)
        text = "\n\n".join(cell for row in rows for cell in row if cell.strip())
    else:
        text, encoding = decoded(path, MAX_FILE_BYTES)
    if name.lower().endswith((".md", ".markdown")):
        records: list[SourceItem] = [_markdown(text, name, title)]
    else:
        whole = Document(name, text.removeprefix(heading), heading or title)
        records = articles_in(text, name) or [whole]
    for record in records:
        yield unless_garbled(record, encoding)


def _markdown(text: str, name: str, title: str) -> Document:
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = dict(re.findall(r"^(\w+): *[\"']?(.*?)[\"']?$", front[1], re.MULTILINE))
        text = text[front.end() :]
    if heading := re.match(r"\s*# +(.*)", text):
        title, text = heading[1], text[heading.end() :]
    for pattern, kept in _MARKDOWN:
        text = pattern.sub(kept, text)
    return Document(name, text, fields.get("title", title), read_date(fields.get("date", "")))
