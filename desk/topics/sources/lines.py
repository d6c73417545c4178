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
from desk.topics.sources.source import (
    MAX_DOCUMENT,
    TOO_LONG,
    Advance,
    Skipped,
    SourceItem,
    unless_garbled,
)

# With tabs, the label may be left out. With spaces, only a name such as "doc12" or "a/b.txt"
# tells the form from a paragraph.
_WITH_TABS = re.compile(r'"?([^\t"]{1,200})"?\t(?:"?([^\t"]{0,60})"?\t)?([^\t]*)')
_WITH_SPACES = re.compile(r"((?=\S*[\d/_])\S{0,200}\w) +(\S{1,60}) +(.*)")
# So it is with commas or semicolons, and with more columns than three.
_NAME = r'"?((?=[^\s,;]*[\d/_])[^\s,;"]{1,200})"?'
_WITH_COLUMNS = {
    re.compile(rf'{_NAME}{gap}(?:"?([^\t{gap[0]}"]{{0,60}})"?{gap})?(?! )(.+)'): gap
    for gap in ("\t", ",", ";", ", ", "; ")
}
_IN_PROSE = r'[,;](?=["”’]? )|(?<=\d),(?=\d{3}\b)'  # such a comma ends no column
_QUOTED = r'"((?:[^"]|"")*+)"'
_SAMPLE_LINES = 50
_LEAST_WORDS = 4
_TITLE_LINE = 60  # characters
_NO_LABEL = ("X", "x", "-")


def has_names(start: str, may_be_a_table: bool) -> bool:
    """Whether the lines at the start of a file each give a name before their text."""
    form = _form(start)
    return form is not None and not (may_be_a_table and form in _WITH_COLUMNS)


def has_header(start: str) -> bool:
    """Whether a .txt file is a table, as Excel's "Text (tab delimited)" is."""
    first_line = re.split("[\r\n]", start[:2000])[0]
    keys = set(map(column_key, re.split("[\t,;]", first_line)))
    is_short = max(map(len, keys)) < _TITLE_LINE / 2
    return is_short and len(keys & set(KNOWN)) > 1 and not keys.isdisjoint(NAMES["text"].split())


def _form(start: str) -> re.Pattern[str] | None:
    lines = re.split("[\r\n]+", start, maxsplit=_SAMPLE_LINES)[:_SAMPLE_LINES]
    lines = [line.rstrip() for line in lines if line.strip()]
    for form in (_WITH_TABS, *_WITH_COLUMNS, _WITH_SPACES):
        gap = _WITH_COLUMNS.get(form, "\t")
        found = [each for each in map(form.fullmatch, lines) if each]
        others = [line for line in lines if not form.fullmatch(line)]
        # A title or a note may stand among the lines, but no prose, and no table's header.
        if len(found) < max(2, len(others)) or any(
            len(line) > _TITLE_LINE or "\t" in line or line.count(gap) > 1 for line in others
        ):
            continue
        may_be_prose = form is _WITH_SPACES or (" " in gap and found[0][1][0].isdigit())
        if _are_documents(found, labels_must_repeat=may_be_prose):
            return form
    return None


def _are_documents(found: list[re.Match[str]], labels_must_repeat: bool) -> bool:
    """As against a table under its header, a numbered list, or a transcript's speakers."""
    names, labels = {each[1] for each in found}, {each[2] for each in found}
    return (
        len(_text_of(found[0]).split()) >= _LEAST_WORDS
        and len(names) == len(found)
        and not any(re.fullmatch(r"\w{1,3}[.)]", name) for name in names)
        and (len(labels) * 2 <= len(found) or not labels_must_repeat)
    )


def _text_of(found: re.Match[str]) -> str:
    """All that follows the label, less any column of one word, such as a date or a link."""
    gap, rest = _WITH_COLUMNS.get(found.re), found[3]
    if gap is None:  # a spreadsheet puts quotation marks around a cell that has a comma
        quoted = re.fullmatch(_QUOTED, rest)
        return quoted[1].replace('""', '"') if quoted else rest
    cell = rf"{_QUOTED}(?={gap[0]}|$)|((?:[^{gap[0]}]|{_IN_PROSE})++)"
    cells = [quoted.replace('""', '"') or bare for quoted, bare in re.findall(cell, rest)]
    return " ".join([each for each in cells if " " in each.strip()] or cells)


def read_lines(path: Path, name: str, advance: Advance) -> Iterator[SourceItem]:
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
            if found := form and form.fullmatch(line.rstrip()):
                label = "" if found[2] in _NO_LABEL else found[2] or ""
                yield unless_garbled(
                    Document(found[1], _text_of(found), section=label), encoding, where
                )
            elif line.strip() and form:
                yield Skipped(where, "it does not start with a name, as the other lines do")
            elif line.strip():
                yield unless_garbled(Document(where, line), encoding)
