"""A WordPress import file (WXR 1.2), with each piece as a draft post, and an edition as one more.

WordPress takes two posts with one title and date for the same post, and imports only the first.
So a post keeps its title and date each time that it leaves, and no other post has them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from html import escape
from itertools import chain, count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from desk.export.gate import moment_in_week
from desk.export.html import filled
from desk.export.publication import Item, Publication, full_headline, one_line
from desk.newsroom.pieces.editions import word

_NAMESPACES = {
    "xmlns:content": "http://purl.org/rss/1.0/modules/content/",
    "xmlns:excerpt": "http://wordpress.org/export/1.2/excerpt/",
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
    "xmlns:wp": "http://wordpress.org/export/1.2/",
}


def write(publication: Publication) -> bytes:
    rss = Element("rss", {"version": "2.0", **_NAMESPACES})
    channel = SubElement(rss, "channel")
    _add(channel, {"title": publication.full_title, "language": "en-US", "wp:wxr_version": "1.2"})
    author = {
        "wp:author_login": word("wordpress.login"),
        "wp:author_email": "",
        "wp:author_display_name": word("wordpress.author"),
        "wp:author_first_name": "",
        "wp:author_last_name": "",
    }
    _add(SubElement(channel, "wp:author"), author)
    if publication.week and publication.whole:
        body = filled("post.html", page=publication, items=publication.whole, whole=True)
        _add_post(channel, publication.full_title, body, moment_in_week(publication.week, body))
    for item in publication.items:
        title = item.post_title or item.headline
        title = f"{word('correction.label')}: {title}" if item.correction else title
        body = filled("post.html", page=publication, items=[item], whole=False)
        _add_post(channel, title, body, item.piece.approved)
    indent(rss)
    written: bytes = tostring(rss, encoding="UTF-8", xml_declaration=True)
    return written


def titled(items: Sequence[Item], owners: Mapping[str, str], ids: Sequence[str]) -> list[Item]:
    """Each with a title of its own. `owners` has the piece that each title has left with."""
    taken, found = dict(owners), []
    for item, piece_id in zip(items, ids, strict=True):
        when = one_line(item.piece.card.datetime) if item.piece.card else ""
        headline = full_headline(item.piece)  # a post stands alone, without the edition's title
        dated = f"{headline}: {when}" if when else headline
        choices = chain([headline, dated], (f"{dated} ({n})" for n in count(2)))
        title = next(each for each in choices if taken.setdefault(each, piece_id) == piece_id)
        found.append(replace(item, post_title=title))
    return found


def _add_post(channel: Element, title: str, body: str, dated: datetime) -> None:
    post = {
        # WordPress prints a title as HTML, and runs [shortcodes] in a body.
        "title": escape(title, quote=False),
        "dc:creator": word("wordpress.login"),
        "content:encoded": body.strip().replace("[", "&#91;").replace("]", "&#93;"),
        "excerpt:encoded": "",
        # With no date in GMT, WordPress dates a draft afresh when it is published.
        "wp:post_date": f"{dated:%Y-%m-%d %H:%M:%S}",
        "wp:post_date_gmt": "0000-00-00 00:00:00",
        "wp:comment_status": "closed",
        "wp:ping_status": "closed",
        "wp:status": "draft",
        "wp:post_type": "post",
    }
    _add(SubElement(channel, "item"), post)


def _add(parent: Element, children: dict[str, str]) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
