"""A WordPress import file (WXR 1.2), with each lede as a draft post."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from desk.export.gate import Outgoing
from desk.export.html import body
from desk.export.layout import TITLE, clean, heading

_NAMESPACES = {
    "xmlns:content": "http://purl.org/rss/1.0/modules/content/",
    "xmlns:excerpt": "http://wordpress.org/export/1.2/excerpt/",
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
    "xmlns:wp": "http://wordpress.org/export/1.2/",
}


def write(ledes: Sequence[Outgoing]) -> bytes:
    rss = Element("rss", {"version": "2.0", **_NAMESPACES})
    channel = SubElement(rss, "channel")
    _add(channel, {"title": TITLE, "language": "en-US", "wp:wxr_version": "1.2"})
    seen: Counter[str] = Counter()
    for lede in ledes:
        title = heading(lede) + (f": {clean(lede.card.datetime)}" if lede.card else "")
        # An importer skips a post whose title and date it has already.
        seen[title] += 1
        title += f" ({seen[title]})" if seen[title] > 1 else ""
        post = {
            # WordPress prints a title as HTML, and runs [shortcodes] in a body.
            "title": escape(title, quote=False),
            "dc:creator": "",
            "content:encoded": body(lede).replace("[", "&#91;").replace("]", "&#93;"),
            "excerpt:encoded": "",
            # Dated by its approval, so that a corrected lede is not skipped. With no date in
            # GMT, WordPress dates a draft afresh when it is published.
            "wp:post_date": f"{lede.approved:%Y-%m-%d %H:%M:%S}",
            "wp:post_date_gmt": "0000-00-00 00:00:00",
            "wp:comment_status": "closed",
            "wp:ping_status": "closed",
            "wp:status": "draft",
            "wp:post_type": "post",
        }
        _add(SubElement(channel, "item"), post)
    indent(rss)
    written: bytes = tostring(rss, encoding="UTF-8", xml_declaration=True)
    return written


def _add(parent: Element, children: dict[str, str]) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
