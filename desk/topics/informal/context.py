"""A word where it was used: a few words either side, without links or user names."""

import re
from dataclasses import dataclass

from desk.topics.informal.cleaning import scrubbed

_REACH = 110  # characters on each side
_APOSTROPHE = "['‘’ʼ`]?"


@dataclass(frozen=True)
class Excerpt:
    before: str
    match: str
    after: str


def excerpt(text: str, term: str) -> Excerpt | None:
    """The first use of `term` in a text, however it is punctuated there."""
    first = term.partition("_")[0]
    # A plain search first, since a text may be as long as a book.
    lines = text.split("\n")
    likely = (line for line in lines if first in line.lower().replace("'", "").replace("’", ""))
    return next(filter(None, (_in_paragraph(line, term) for line in likely)), None)


def _in_paragraph(text: str, term: str) -> Excerpt | None:
    text = " ".join(scrubbed(text).split())
    words = (_APOSTROPHE.join(map(re.escape, word)) for word in term.split("_"))
    pattern = r"[\W_]*".join(words)
    whole = rf"(?<![^\W_])(?<!\w['’]){pattern}(?!{_APOSTROPHE}[^\W_])"
    # The second search is for scripts that put no spaces between words.
    found = re.search(whole, text, re.IGNORECASE) or (
        None if term.isascii() else re.search(pattern, text, re.IGNORECASE)
    )
    if not found:
        return None
    start, end = found.span()
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    if start > _REACH:
        before = "…" + before.split(" ", 1)[-1]
    if end + _REACH < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    return Excerpt(before, found.group(), after)
