"""Text that remembers which column or code each phrase came from.

A slot's value is an ordinary string with control characters around each phrase, so it passes
through a template unchanged. Cells are stripped of these characters when they are read.
"""

import re
from typing import NamedTuple

OPEN, TEXT, CLOSE = "\x01", "\x02", "\x03"
# A period inside a phrase, as in "Jan. 7", ends no sentence.
INNER_PERIOD = "\x04"
OPENINGS = f"(?:{OPEN}[^{TEXT}]*{TEXT})*"
CONTROLS = re.compile("[\x00-\x08]")

_MARK = re.compile(f"{OPEN}([^{TEXT}]*){TEXT}|{CLOSE}")


class Span(NamedTuple):
    start: int
    end: int
    source: str  # a field such as "age", or a code such as "mo:0416"


def mark(text: str, source: str) -> str:
    return f"{OPEN}{source}{TEXT}{text.replace('.', INNER_PERIOD)}{CLOSE}" if text else ""


def plain(marked: str) -> str:
    return _MARK.sub("", marked).replace(INNER_PERIOD, ".")


def unmark(marked: str) -> tuple[str, list[Span]]:
    """The text, and its spans with inner ones before the outer ones that hold them."""
    pieces = _MARK.split(marked.replace(INNER_PERIOD, "."))
    spans, opened, at = [], [], 0
    for text, source in zip(pieces[::2], pieces[1::2], strict=False):
        at += len(text)
        if source is not None:
            opened.append((at, source))
        elif opened:
            start, name = opened.pop()
            spans.append(Span(start, at, name))
    return "".join(pieces[::2]), spans
