"""Text files with one document a line, bare or after a name and a label as MALLET has them."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from desk.errors import DeskError
from desk.formats.files import KEEP_BAD_BYTES, encoding_of
from desk.formats.packed import unpacked
from desk.formats.tables import column_key, text_sample
from desk.topics.corpus import Document
from desk.topics.sources.columns import KNOWN, NAMES
from desk.topics.sources.source import MAX_DOCUMENT, TOO_LONG, Advance, Record, unless_garbled

# With tabs, the label may be left out. With spaces, only a name such as "doc12" or "a/b.txt"
# tells the form from a paragraph.
_WITH_TABS = re.compile(r"([^\t]{1,200})\t(?:([^\t]{0,60})\t)?([^\t]*)")
_WITH_SPACES = re.compile(r"((?=\S*[\d/_])\S{0,200}\w) +(\S{1,60}) +(.*)")
_SAMPLE_LINES = 50
_LEAST_WORDS = 4
_NO_LABEL = ("X", "x", "-")


def has_names(start: str) -> bool:
    """Whether the lines at the start of a file each give a name before their text."""
    return _form(start) is not None


def has_header(start: str) -> bool:
    """Whether a .txt file is a table, as Excel's "Text (tab delimited)" is."""
    keys = set(map(column_key, start.partition("\n")[0][:2000].split("\t")))
    return len(keys & set(KNOWN)) > 1 and not keys.isdisjoint(NAMES["text"].split())


def _form(start: str) -> re.Pattern[str] | None:
    lines = [line.strip(" \r") for line in start.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    lines = [line for line in lines if line]
    if len(lines) > 2:
        lines.pop()  # it may have been cut
    for form in (_WITH_TABS, _WITH_SPACES):
        found = [each for each in map(form.fullmatch, lines) if each]
        if len(lines) < 2 or len(found) < len(lines) or len(found[0][3].split()) < _LEAST_WORDS:
            continue
        names, labels = {each[1] for each in found}, {each[2] for each in found}
        # A numbered list has no labels that repeat, and a transcript's speakers do.
        if len(names) == len(found) and (form is _WITH_TABS or len(labels) * 2 <= len(found)):
            return None if any(re.fullmatch(r"\w{1,3}[.)]", name) for name in names) else form
    return None


def read_lines(path: Path, name: str, advance: Advance) -> Iterator[Record]:
    sample = text_sample(path)
    encoding = encoding_of(sample, path.name)
    form = _form(sample.decode(encoding, "replace"))
    with unpacked(path) as (stream, share):
        file = io.TextIOWrapper(stream, encoding, KEEP_BAD_BYTES)
        for number, line in enumerate(iter(lambda: file.readline(MAX_DOCUMENT), ""), 1):
            advance(share())
            if len(line) == MAX_DOCUMENT:
                raise DeskError(f"Line {number} of {path.name} is {TOO_LONG}.")
            where = f"{name}, line {number}"
            if found := form and form.fullmatch(line.strip(" \n")):
                label = "" if found[2] in _NO_LABEL else found[2] or ""
                yield unless_garbled(Document(found[1], found[3], section=label), encoding, where)
            elif line.strip():
                yield unless_garbled(Document(where, line), encoding)
