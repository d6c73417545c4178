"""The text of a PDF, put back into paragraphs and without its running heads."""

import io
import logging
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple

from desk.errors import Cancelled, DeskError
from desk.formats.packed import whole_bytes
from desk.topics.sources.source import Advance

MAX_BYTES = 100_000_000
MAX_PAGES = 2000
MAX_DRAWING_BYTES = 50_000_000  # of all pages, unpacked; pypdf reads about 1 MB a second
MAX_PAGE_BYTES = 5_000_000
_EDGE_LINES = 2
_NARROW_COLUMN = 40  # characters
_SENTENCE_END = re.compile(r"[.!?:][\"”’')]*$")
_PAGE_NUMBER = re.compile(r"(?i)(page )?\d+( ?(of|/) ?\d+)?")
# What a font with no table of its letters comes out as.
_NO_LETTER = re.compile("[\0-\x08\x0e-\x1f\ufffd\ue000-\uf8ff]|/[A-Za-z]{1,3}\\d+(?=/)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


class _Line(NamedTuple):
    text: str
    height: float = 0  # above the foot of its page
    size: float = 0  # of its type


def pdf_text(path: Path, advance: Advance) -> tuple[str, str]:
    """The text, and its heading if the file's own title is its first paragraph."""
    pages, title = _read(path, advance)
    text = _paragraphs(_without_running_heads(pages)).translate(_LIGATURES)
    if not text.strip():
        raise DeskError(f"{path.name} has pictures but no text. Run a scan through OCR first.")
    if len(_NO_LETTER.findall(text)) * 50 > len(text):
        raise DeskError(f"{path.name} has text that cannot be decoded. Run it through OCR first.")
    first, _, rest = text.partition("\n\n")
    return text, first if rest and title.startswith(first) else ""


def _read(path: Path, advance: Advance) -> tuple[list[list[_Line]], str]:
    from pypdf import PdfReader  # deferred: it takes a tenth of a second

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on every flaw that it mends
    data = whole_bytes(path, MAX_BYTES)
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise DeskError(f"{path.name} has a password. Save a copy without one.")
        _check_size(reader.pages, path.name)
        pages = []
        for number, page in enumerate(reader.pages):
            advance(number / len(reader.pages))
            pages.append(_lines(page))
        return pages, str(reader.metadata.title or "") if reader.metadata else ""
    except (DeskError, Cancelled):
        raise
    except Exception as error:  # pypdf lets errors of every kind through
        raise DeskError(f"{path.name} is not a PDF that can be read. Save it again.") from error


def _check_size(pages: Any, name: str) -> None:
    if len(pages) > MAX_PAGES:
        raise DeskError(f"{name} has more than the limit of {MAX_PAGES:,} pages. Split it.")
    total = 0
    for page in pages:
        contents = page.get_contents()
        size = 0 if contents is None else len(contents.get_data())
        if size > MAX_PAGE_BYTES or (total := total + size) > MAX_DRAWING_BYTES:
            raise DeskError(
                f"{name} unpacks to more than the limit of {MAX_PAGE_BYTES / 1e6:g} MB a page or "
                f"{MAX_DRAWING_BYTES / 1e6:g} MB in all. Save its text as .txt."
            )


def _lines(page: Any) -> list[_Line]:
    lines = [_Line("")]

    def note(text: str, outer: list[float], inner: list[float], font: object, size: float) -> None:
        height = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
        here = _Line("", height, round(abs(size * inner[3] * outer[3]), 1))
        for at, part in enumerate(text.split("\n")):
            # A line stands where its first letters do.
            begun = _Line("") if at else lines.pop()
            lines.append((begun if begun.text.strip() else here)._replace(text=begun.text + part))

    page.extract_text(visitor_text=note)
    return [line._replace(text=" ".join(line.text.split())) for line in lines if line.text.strip()]


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    """Lines at a page's edge that most pages repeat, apart from their numbers, are left out."""

    def key(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.height)

    def edges(page: list[_Line]) -> list[_Line]:
        ordered = sorted(page, key=lambda line: line.height)
        return ordered[:_EDGE_LINES] + ordered[-_EDGE_LINES:]

    seen = Counter(each for page in pages for each in set(map(key, edges(page))))
    kept = []
    for page in pages:
        running = {
            line
            for line in edges(page)
            if seen[key(line)] > max(1, len(pages) * 0.7) or _PAGE_NUMBER.fullmatch(line.text)
        }
        kept += [line for line in page if line not in running]
    return kept


def _paragraphs(lines: list[_Line]) -> str:
    """A paragraph ends at a wider gap than usual, or at a line that stops short."""
    if len(lines) < 2:
        return "".join(line.text for line in lines)
    full = quantiles([len(line.text) for line in lines], n=10, method="inclusive")[-1]
    gaps = Counter(
        round(line.height - after.height)
        for line, after in pairwise(lines)
        if after.text[0].islower() and line.height > after.height  # surely within a paragraph
    )
    usual = gaps.most_common(1)[0][0] if gaps else 0
    body_size = median(line.size for line in lines)
    parts = []
    for line, after in pairwise(lines):
        ends_sentence = bool(_SENTENCE_END.search(line.text))
        with_next_word = len(line.text) + 1 + len(after.text.partition(" ")[0])
        short = with_next_word < full * (0.92 if ends_sentence else 0.65)
        gap = line.height - after.height  # below zero at a new page or column
        apart = gap > usual * 1.25 + 1 if usual and gap > 0 else ends_sentence
        unwrapped = not usual and len(line.text) < _NARROW_COLUMN
        in_headline = line.size == after.size > body_size * 1.15 and 0 < gap < line.size * 1.5
        ends_headline = line.size > after.size * 1.15
        if (short or apart or unwrapped or ends_headline) and not (
            in_headline or after.text[0].islower()
        ):
            parts.append(line.text + "\n\n")
        else:
            parts.append(line.text + ("" if re.search(r"\w-$", line.text) else " "))
    return "".join([*parts, lines[-1].text])
