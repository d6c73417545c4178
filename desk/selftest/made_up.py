"""One invented story, saved in every kind of file that a corpus can come from."""

import csv
import gzip
import json
import sqlite3
import tarfile
from collections.abc import Sequence
from contextlib import closing
from datetime import date
from html import escape
from pathlib import Path
from zipfile import ZipFile

import docx
import zstandard

TITLE, DAY = "Fire", date(2024, 3, 5)
PARAGRAPHS = ["A café burned.", "Nobody, they said, was hurt."]
_TEXT = "\n\n".join(PARAGRAPHS)
_HTML = "".join(f"<p>{each}</p>" for each in PARAGRAPHS)
_ROW = {"id": "7", "title": TITLE, "text": _TEXT, "date": "March 5, 2024"}
_POST = {"id": "7", "title": TITLE, "selftext": _TEXT, "created_utc": 1709640000}
_NITF = f"""<nitf><head><meta name="publication_year" content="2024"/>
<meta name="publication_month" content="3"/><meta name="publication_day_of_month" content="5"/>
</head><body><hedline><hl1>{TITLE}</hl1></hedline>
<block class="full_text">{_HTML}</block></body></nitf>"""
_WORDPRESS = f"""<rss xmlns:wp="http://wordpress.org/export/1.2/"
xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><item><title>{TITLE}</title>
<content:encoded>{escape(_HTML)}</content:encoded><wp:post_id>7</wp:post_id>
<wp:post_date>2024-03-05 10:00:00</wp:post_date><wp:status>publish</wp:status>
<wp:post_type>post</wp:post_type></item></channel></rss>"""
_FEED = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title>
<published>{DAY}T10:00:00Z</published>
<content type="html">{escape(_HTML)}</content></entry></feed>"""
_PAGE = f"""<html><head><meta charset="utf-8"><title>{TITLE}</title>
<meta property="article:published_time" content="{DAY}"></head>
<body><nav><a href="/">Home</a></nav><article>{_HTML}</article></body></html>"""
_NEXIS = [TITLE, "Sample Post", "March 5, 2024", "Body", *PARAGRAPHS, "End of Document"]
_OFFICE = "http://schemas.openxmlformats.org"


def dated_sources(folder: Path) -> list[Path]:
    """The story with its title and date, once in each kind of file that holds those."""
    folder.mkdir()
    line = json.dumps(_ROW).encode() + b"\n"
    for name, content in {
        "lines.jsonl": line,
        "lines.jsonl.gz": gzip.compress(line),
        "reddit.zst": zstandard.compress(json.dumps(_POST).encode() + b"\n"),
        "wordpress.xml": _WORDPRESS.encode(),
        "nitf.xml": _NITF.encode(),
        "feed.atom": _FEED.encode(),
        "page.html": _PAGE.encode(),
        "nexis.rtf": ("{\\rtf1\\ansi " + "\\par ".join(_NEXIS) + "}").encode("cp1252"),
        "nexis.pdf": _pdf(_NEXIS),
        "story.md": f"---\ndate: {DAY}\n---\n# {TITLE}\n\n{_TEXT}".encode(),
    }.items():
        (folder / name).write_bytes(content)
    with tarfile.open(folder / "nitf.tgz", "w:gz") as archive:
        archive.add(folder / "nitf.xml", "nitf.xml")
    with ZipFile(folder / "pages.zip", "w") as packed:
        packed.writestr("page.html", _PAGE)
    table = [list(_ROW), list(_ROW.values())]
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table)
    write_workbook(folder / "table.xlsx", table)
    with closing(sqlite3.connect(folder / "table.db")) as database, database:
        database.execute("CREATE TABLE stories (id, title, text, date)")
        database.execute("INSERT INTO stories VALUES (:id, :title, :text, :date)", _ROW)
    return sorted(folder.iterdir())


def _pdf(lines: Sequence[str]) -> bytes:
    """The least that is a PDF. Its reader finds the objects without an index."""
    drawing = "".join(f"({line}) Tj 0 -30 Td " for line in lines)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(drawing) + 24}>>\nstream\nBT /F 9 Tf 72 700 Td {drawing} ET\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n".encode("cp1252")


def prose_folder(folder: Path) -> Path:
    """The story twice: as plain text, and as a Word document."""
    folder.mkdir()
    (folder / "story.txt").write_text(_TEXT, "utf-8")
    document = docx.Document()
    for paragraph in PARAGRAPHS:
        document.add_paragraph(paragraph)
    document.save(str(folder / "story.docx"))
    return folder


def write_workbook(path: Path, rows: Sequence[Sequence[str]]) -> None:
    """The least that is an .xlsx file. The program carries no library that writes one."""

    def link(kind: str, target: str) -> str:
        return (
            f'<Relationships xmlns="{_OFFICE}/package/2006/relationships"><Relationship Id="a" '
            f'Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            "</Relationships>"
        )

    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    cells = "".join(f"<row>{''.join(cell.format(escape(c)) for c in row)}</row>" for row in rows)
    main = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
    with ZipFile(path, "w") as archive:
        archive.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml"))
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook {main} xmlns:r="{_OFFICE}/officeDocument/2006/relationships">'
            '<sheets><sheet name="Sheet" sheetId="1" r:id="a"/></sheets></workbook>',
        )
        archive.writestr(
            "xl/worksheets/a.xml", f"<worksheet {main}><sheetData>{cells}</sheetData></worksheet>"
        )
