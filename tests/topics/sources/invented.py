"""Invented articles, and the files that they could come in."""

import io
import textwrap
import zipfile
from datetime import date

import docx

DAY = date(2025, 11, 4)
TITLES = ["Ferry returns to Gull Point", "School adds a night class"]
BODIES = [
    [
        "The ferry to Gull Point ran again on Monday, eleven weeks after a storm tore its ramp "
        "from the pier and left the island’s café without its morning customers.",
        "Riders cheered as the first boat left the dock, and several said that they had been "
        "driving two hours each way since August.",
        "Location: the north pier, beside the fish market.",
        "The harbor office expects a second boat to join the route before the end of the year.",
    ],
    [
        "Larch High School will teach welding at night, its principal told parents on Monday, "
        "after a shipyard offered to pay for the equipment.",
        "Forty adults have already put their names on a waiting list.",
    ],
]
TEXTS = ["\n\n".join(body) for body in BODIES]


def as_text(paragraphs):
    return "\r\n\r\n".join(textwrap.fill(each, 78) for each in paragraphs).encode("utf-8-sig")


def as_word(paragraphs):
    document = docx.Document()
    for each in paragraphs:
        document.add_paragraph(each)
    document.save(file := io.BytesIO())
    return file.getvalue()


def as_rtf(paragraphs):
    def escaped(text):
        return "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in text)

    def linked(text):
        link = r'{\field{\*\fldinst{HYPERLINK "https://example.com/a"}}{\fldrslt{%s}}}'
        return link % text if text in TITLES else escaped(text)

    body = "".join(rf"\pard {linked(each)}\par " for each in paragraphs)
    return rf"{{\rtf1\ansi{{\fonttbl{{\f0 Arial;}}}}{{\header Page 1\par}}{body}}}"


def as_pdf(paragraphs, lines_on_a_page=14, head="Gull Point Crier"):
    """With a running head and page numbers, and a gap between paragraphs."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def names(**entries):
        return DictionaryObject(
            {
                NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v
                for k, v in entries.items()
            }
        )

    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    lines = [line for each in paragraphs for line in (*textwrap.wrap(each, 70), "")]
    writer = PdfWriter()
    for number, start in enumerate(range(0, len(lines), lines_on_a_page), 1):
        placed = [(700 - 14 * at, line) for at, line in enumerate(lines[start:][:lines_on_a_page])]
        placed = [(760, head), *placed, (40, f"Page {number}")]
        stream = DecodedStreamObject()
        drawing = (
            f"BT /F1 {16 if text.isupper() else 11} Tf "
            f"72 {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
            for y, text in placed
            if text
        )
        stream.set_data("".join(drawing).encode())
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        page.replace_contents(stream)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def as_page(charset="utf-8", body=BODIES[0]):
    return f"""<!DOCTYPE html><html><head><meta charset="{charset}">
    <title>{TITLES[0]} | Gull Point Crier</title><meta property="og:title" content="{TITLES[0]}">
    <meta property="og:site_name" content="Gull Point Crier">
    <meta property="article:section" content="Harbor">
    <meta property="article:published_time" content="2025-11-04T23:10:00-08:00">
    <link rel="canonical" href="https://example.com/ferry"><script>track("visit")</script></head>
    <body><nav><a href="/">Home</a> <a href="/sports">Sports</a></nav>
    <article><h1>{TITLES[0]}</h1>{"".join(f"<p>{each}</p>" for each in body)}</article>
    <div id="comments"><p>harborcat88 wrote: about time, and I mean that most sincerely.</p></div>
    <footer>Copyright 2026. All rights reserved.</footer></body></html>"""


def as_zip(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()
