"""Markdown, with people's text escaped so that it stays text. Its pictures lie beside it."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from desk.export.pictures import png_of
from desk.export.publication import APART, Publication, one_line
from desk.newsroom.pieces.editions import word


def write(publication: Publication) -> bytes:
    return ("\n\n".join(_blocks(publication)) + "\n").encode()


def pictures(publication: Publication) -> Iterator[tuple[str, bytes]]:
    for place, item in enumerate(publication.items):
        for number, chart in enumerate(item.charts):
            yield _picture_name(publication, place, number), png_of(chart)


def _picture_name(publication: Publication, place: int, number: int) -> str:
    return f"{publication.stem}-picture-{place + 1}-{number + 1}.png"


def _blocks(publication: Publication) -> Iterator[str]:
    yield f"# {_escape(publication.title)}"
    yield from (
        f"*{_escape(line)}*" for line in (publication.dateline, publication.warning) if line
    )
    yield from map(_escape, publication.introduction)
    for place, item in enumerate(publication.items):
        yield f"## {_escape(item.headline)}"
        if about := APART.join(filter(None, (item.kicker, item.details))):
            yield f"*{_escape(about)}*"
        yield from map(_escape, item.paragraphs)
        for number, chart in enumerate(item.charts):
            name = quote(_picture_name(publication, place, number))
            yield f"![{_escape(one_line(chart.alt_text()))}]({name})"
        if item.method:
            yield f"> **{word('page.method')}:** {_escape(' '.join(item.method))}"
        if item.correction:
            yield f"**{word('correction.label')}:** {_escape(item.correction)}"
    if publication.note:
        yield from ("---", f"### {_escape(publication.note_heading)}")
        yield from map(_escape, publication.note)


def _escape(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]{}<>&|~#]|^[-+=]", r"\\\g<0>", text)
    # GitHub and many sites would set the words between two dollar signs as a formula.
    escaped = escaped.replace("$", r"\$") if text.count("$") > 1 else escaped
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)  # or it would start a numbered list
