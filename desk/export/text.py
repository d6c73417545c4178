"""Plain text, for a file or the clipboard."""

from desk.export.publication import Item, Publication
from desk.newsroom.pieces.editions import word


def write(publication: Publication) -> bytes:
    top = [publication.title, publication.dateline] if publication.week else []
    blocks = [
        [publication.warning],
        top,
        list(publication.introduction),
        *map(_lines, publication.items),
        [publication.note_heading, *publication.note],
    ]
    written = ["\n".join(filter(None, lines)) for lines in blocks if any(lines)]
    return ("\n\n".join(written) + "\n").encode()


def _lines(item: Item) -> list[str]:
    lines = [item.headline, item.kicker, item.details, *item.paragraphs]
    if item.method:
        lines.append(f"{word('page.method')}: {' '.join(item.method)}")
    if item.correction:
        lines.append(f"{word('correction.label')}: {item.correction}")
    return lines
