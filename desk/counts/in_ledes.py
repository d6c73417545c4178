"""Counts in a lede. For a quick start, their reader loads only for words that may hold one."""

import re
from typing import TYPE_CHECKING

from desk.claims import Finding
from desk.english.read import MAX_LENGTH

if TYPE_CHECKING:
    from desk.counts.passages import Passage

# Nearly every lede has none of these, and is then not read a second time.
_MAY_COUNT = re.compile(
    r"%|\b(?:per ?cent|since|so far|through|week|month|quarter|year)(?![- ]old)\b"
    r"|\b(?:days|weeks|months|years)\b(?! old| of age)"
    r"|\b(?:in|of|from) (?:20\d\d|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)",
    re.IGNORECASE,
)


def passages_in(lede: str) -> "tuple[Passage, ...]":
    if not _may_count(lede):
        return ()
    from desk.counts.passages import read_passages

    return read_passages(lede)


def small_counts(text: str) -> list[Finding]:
    if not _may_count(text):
        return []
    from desk.counts.passages import read_small_counts

    return read_small_counts(text)


def _may_count(text: str) -> bool:
    return len(text) <= MAX_LENGTH and bool(_MAY_COUNT.search(text))
