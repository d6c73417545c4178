"""The tables behind a story's charts, as CSV files that go beside its export."""

import re
from collections.abc import Container, Iterator
from itertools import chain, count
from pathlib import Path

from desk.export.publication import Publication
from desk.formats.sheets import csv_bytes
from desk.newsroom.events import STORY

_LONGEST_TITLE = 60  # characters of a file's name


def tables_of(publication: Publication) -> Iterator[tuple[str, bytes]]:
    """Each with its chart's title, as part of a file's name. It withholds what its chart does."""
    for item in publication.items:
        for chart in item.charts if item.piece.kind == STORY else ():
            title = "-".join(re.findall(r"\w+", chart.title.casefold()))
            yield title[:_LONGEST_TITLE].rstrip("-"), csv_bytes(*chart.table())


def table_path(export: Path, title: str, content: bytes, taken: Container[Path]) -> Path:
    """A file that says something else may hold someone's work, so the table takes a number."""
    name = f"{export.stem}-{title}"
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    paths = (export.with_name(f"{each}.csv") for each in names)
    return next(path for path in paths if path not in taken and _is_free(path, content))


def _is_free(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return not path.exists()
