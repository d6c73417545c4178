"""Each format read back by a reader that shares no code with its writer.

A reader returns one list of lines for each lede, and fails on anything but plain text.
"""

import csv
import html
import io
import json
import zipfile

import lxml.html
from lxml import etree
from markdown_it import MarkdownIt


def text(content):
    return [block.splitlines() for block in content.decode().strip().split("\n\n")]


def sheet(content, encoding="utf-8-sig", delimiter=","):
    file = io.StringIO(content.decode(encoding), newline="")
    return list(csv.DictReader(file, delimiter=delimiter, strict=True))


def indesign_sheet(content):
    return sheet(content, "utf-16", "\t")


def _plain_blocks(elements):
    ledes = []
    for element in elements:
        assert element.tag in ("h2", "p")
        is_details = ledes and len(ledes[-1]) == 1
        assert {child.tag for child in element.iterdescendants()} <= (
            {"em"} if is_details else set()
        )
        if element.tag == "h2":
            ledes.append([])
        ledes[-1].append(element.text_content())
    return ledes


def markdown(content):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(content.decode())
    return _plain_blocks(lxml.html.fragments_fromstring(page)[1:])


def _under_headlines(blocks):
    """The headline first, though a kicker may be printed above it."""
    return [_plain_blocks(sorted(block, key=lambda each: each.tag != "h2"))[0] for block in blocks]


def web_page(content):
    return _under_headlines(lxml.html.document_fromstring(content).iter("article"))


def email(content):
    page = lxml.html.document_fromstring(content)
    assert not page.xpath("//style | //link | //svg | //script")  # which mail programs drop
    return _under_headlines(page.find_class("piece"))


def word(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert archive.testzip() is None
        body = etree.fromstring(archive.read("word/document.xml"))
    ledes = []
    for paragraph in body.findall(".//{*}p")[1:]:
        (style,) = paragraph.find(".//{*}pStyle").values()
        parts = paragraph.iter("{*}t", "{*}tab")
        line = "".join("\t" if part.tag.endswith("}tab") else part.text for part in parts)
        if style == "Kicker":
            ledes.append([line])
        else:
            ledes[-1].insert(0 if style == "Heading1" else len(ledes[-1]), line)
    return ledes


def json_items(content):
    return [[*item["card"].values(), *item["lede"].splitlines()] for item in json.loads(content)]


def wordpress(content):
    ledes = []
    for item in etree.fromstring(content).iter("item"):
        body = item.findtext("content:encoded", namespaces=item.nsmap)
        assert "[" not in body  # which would start a shortcode
        title = lxml.html.fromstring(f"<h2>{item.findtext('title')}</h2>")
        assert title.text_content() == html.unescape(item.findtext("title"))
        ledes += _plain_blocks([title, *lxml.html.fragments_fromstring(body)])
    return ledes


READERS = {
    "text": text,
    "cards": lambda content: [list(row.values()) for row in sheet(content)],
    "indesign": lambda content: [list(row.values()) for row in indesign_sheet(content)],
    "markdown": markdown,
    "html": web_page,
    "email": email,
    "docx": word,
    "json": json_items,
    "wordpress": wordpress,
}
