"""A Word document, set in named styles so that a newsroom can restyle it at once."""

from datetime import UTC, datetime
from io import BytesIO
from typing import NamedTuple

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph

from desk import APP_NAME
from desk.export.pictures import png_of
from desk.export.publication import Item, Publication, one_line
from desk.newsroom.pieces.editions import word

_SANS, _SERIF = "Arial", "Georgia"
_INK, _MUTED, _ACCENT = "1B1F24", "5D6672", "1F5FC4"
_LONGEST_PROPERTY = 255


class _Look(NamedTuple):
    font: str
    points: float
    color: str
    before: int
    after: int
    heads: bool = False  # it is bold, and stays on the page of what follows


_STYLES = {
    "Normal": _Look(_SERIF, 11, _INK, 0, 6),
    "Title": _Look(_SANS, 26, _INK, 0, 10, heads=True),
    "Heading 1": _Look(_SANS, 14, _INK, 0, 3, heads=True),
    "Heading 2": _Look(_SANS, 10, _INK, 24, 3, heads=True),
    "Kicker": _Look(_SANS, 8.5, _ACCENT, 18, 2, heads=True),
    "Details": _Look(_SANS, 9, _MUTED, 0, 5),
    "Introduction": _Look(_SERIF, 12, _INK, 0, 6),
    "Note": _Look(_SANS, 9, _MUTED, 2, 5),
}


class _Pages:
    """Appending searches the whole body each time; inserting before a last paragraph does not."""

    def __init__(self, document: Document) -> None:
        self._ids = {name: document.styles[name].style_id for name in _STYLES}
        self.end = document.add_paragraph()

    def add(self, style: str, *texts: str, label: str = "") -> None:
        for text in filter(None, texts):
            paragraph = self.blank(style)
            if label:
                paragraph.add_run(f"{label}: ").bold = True
            paragraph.add_run(text)

    def blank(self, style: str = "Normal") -> Paragraph:
        paragraph = self.end.insert_paragraph_before()
        paragraph._p.style = self._ids[style]
        return paragraph


def write(publication: Publication) -> bytes:
    document = docx.Document()
    _describe(document, publication)
    _leave_compatibility_mode(document)
    _set_styles(document)
    pages = _Pages(document)
    pages.add("Note", publication.warning)
    pages.add("Kicker", publication.dateline)
    pages.add("Title", publication.title)
    pages.add("Introduction", *publication.introduction)
    for item in publication.items:
        _add_item(pages, item)
    pages.add("Heading 2", publication.note_heading)
    pages.add("Note", *publication.note)
    document.element.body.remove(pages.end._p)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _add_item(pages: _Pages, item: Item) -> None:
    pages.add("Kicker", item.kicker)
    pages.add("Heading 1", item.headline)
    pages.add("Details", item.details)
    pages.add("Normal", *item.paragraphs)
    for chart in item.charts:
        picture = pages.blank().add_run().add_picture(BytesIO(png_of(chart)), width=Inches(6))
        picture._inline.docPr.set("descr", one_line(chart.alt_text()))
    pages.add("Note", " ".join(item.method), label=word("page.method"))
    pages.add("Normal", item.correction, label=word("correction.label"))


def _describe(document: Document, publication: Publication) -> None:
    """python-docx's blank document is dated 2013, and has a picture of some other page."""
    about = document.core_properties
    about.title = publication.full_title[:_LONGEST_PROPERTY]
    about.author = about.last_modified_by = APP_NAME
    about.comments, about.language = "", "en-US"
    about.created = about.modified = datetime.now(UTC)
    links = document.part.package.rels
    for name in [name for name, link in links.items() if link.reltype.endswith("/thumbnail")]:
        del links[name]


def _leave_compatibility_mode(document: Document) -> None:
    compatibility = document.settings.element.find(qn("w:compat"))
    compatibility.clear()
    setting = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word"}
    current = {qn(f"w:{name}"): value for name, value in (setting | {"val": "15"}).items()}
    compatibility.append(OxmlElement("w:compatSetting", current))


def _set_styles(document: Document) -> None:
    for name, look in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style = document.styles[name]
        style.element.get_or_add_rPr().clear()  # a theme's font would overrule ours
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold = look.font, Pt(look.points), look.heads
        font.color.rgb, font.all_caps = RGBColor.from_string(look.color), name == "Kicker"
        spacing.space_before, spacing.space_after = Pt(look.before), Pt(look.after)
        spacing.keep_with_next, spacing.widow_control = look.heads or name == "Details", True
