"""The text of a Word document: every word that Word shows in its body, and no other."""

import io
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.formats.packed import ZIP, first_bytes, open_zip, whole_bytes

MAX_BYTES = 100_000_000  # pictures included
MAX_MARKUP_BYTES = 100_000_000
# Text boxes float beside the text, and are stored twice.
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
# Runs lie inside links, fields, tracked changes and, from Google Docs, content controls.
_SHOWN_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent"
    " or w:rPr/w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')])]"
)
_BREAK_WAS_DELETED = "w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom"
_STARTS_NEXT_CELL = (
    "self::w:p[not(preceding-sibling::w:p[1])]/parent::w:tc/preceding-sibling::w:tc[1]"
)
_HEADING_STYLES = ("title", "heading1")


class Paragraph(NamedTuple):
    text: str
    is_heading: bool
    starts_next_cell: bool = False  # so it is beside the one before, in a row of a table


def is_word_document(path: Path) -> bool:
    if first_bytes(path, 4) != ZIP:
        return False
    with open_zip(io.BytesIO(whole_bytes(path, MAX_BYTES)), path.name) as archive:
        return any(name.startswith("word/") for name in archive.namelist())


def word_paragraphs(path: Path) -> list[Paragraph]:
    """In tables too, and as they would be with every tracked change accepted."""
    import docx  # deferred: it takes a tenth of a second
    from docx.oxml.ns import nsmap
    from lxml.etree import XPath

    file = io.BytesIO(whole_bytes(path, MAX_BYTES))
    with open_zip(file, path.name) as archive:
        markup = sum(e.file_size for e in archive.infolist() if e.filename.endswith(".xml"))
    if markup > MAX_MARKUP_BYTES:
        raise DeskError(
            f"{path.name} unpacks to more than the limit of {MAX_MARKUP_BYTES / 1e6:g} MB."
        )
    try:
        body = docx.Document(file).element.body
    except Exception as error:  # python-docx lets zip, XML and lookup errors through
        raise DeskError(f"{path.name} is not a Word document that can be read.") from error
    shown_runs = XPath(_SHOWN_RUNS, namespaces=nsmap)
    runs_on = XPath(_BREAK_WAS_DELETED, namespaces=nsmap)
    starts_next_cell = XPath(_STARTS_NEXT_CELL, namespaces=nsmap)
    paragraphs: list[Paragraph] = []
    pieces: list[str] = []
    for element in body.xpath(_PARAGRAPHS):
        pieces += [run.text for run in shown_runs(element)]
        if not runs_on(element):
            is_heading = (element.style or "").lower() in _HEADING_STYLES
            paragraphs.append(
                Paragraph("".join(pieces), is_heading, bool(starts_next_cell(element)))
            )
            pieces = []
    return [*paragraphs, Paragraph("".join(pieces), False)] if pieces else paragraphs


def word_rows(path: Path) -> list[list[str]]:
    """The cells of each row of a table. Any other paragraph is a row of one cell."""
    rows: list[list[str]] = []
    for each in word_paragraphs(path):
        if each.starts_next_cell and rows:
            rows[-1].append(each.text)
        else:
            rows.append([each.text])
    return rows
