"""Files that each hold one document: plain text, Markdown and Word."""

import re
import zipfile
import zlib
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import read_text
from desk.topics.corpus import Document
from desk.topics.sources.dates import read_date
from desk.topics.sources.source import MAX_DOCUMENT, TOO_LONG, Record, Skipped

SUFFIXES = (".txt", ".text", ".md", ".markdown", ".docx")
_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n---\n", re.DOTALL)
_MARKDOWN = (
    (re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)"), ""),  # pictures
    (re.compile(r"\[([^\[\]\n]*)\]\([^()\n]*\)"), r"\1"),  # links
    (re.compile(r"^(?:#{1,6} +|> ?|[-*_]{3,}$)", re.MULTILINE), ""),
    (re.compile(r"(?<!\w)(\*{1,3}|_{1,3})(?=\S)([^*_\n]+)\1(?!\w)"), r"\2"),
)


def read_prose(path: Path, name: str) -> Record:
    try:
        if path.suffix.lower() == ".docx":
            return _word(path, name)
        if path.stat().st_size > MAX_DOCUMENT:
            return Skipped(name, TOO_LONG)
        text = read_text(path, MAX_DOCUMENT)
    except (DeskError, OSError):
        return Skipped(name, "could not be read as text")
    if "\0" in text:
        return Skipped(name, "could not be read as text")
    if path.suffix.lower() in (".md", ".markdown"):
        return _markdown(text, name, path.stem)
    return Document(name, text, path.stem)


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


def _word(path: Path, name: str) -> Record:
    import docx  # deferred: it takes a tenth of a second

    try:
        with zipfile.ZipFile(path) as package:
            markup = sum(e.file_size for e in package.infolist() if e.filename.endswith(".xml"))
        if markup > 10 * MAX_DOCUMENT:
            return Skipped(name, TOO_LONG)
        paragraphs = [each for each in docx.Document(str(path)).paragraphs if each.text.strip()]
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError):
        return Skipped(name, "not a Word document that can be read")
    title = path.stem
    if paragraphs and getattr(paragraphs[0].style, "name", "") in ("Title", "Heading 1"):
        title = paragraphs.pop(0).text
    texts = [each.text for each in paragraphs]
    return Document(name, "\n\n".join(texts), title)
