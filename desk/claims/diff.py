"""Two texts, word by word, with each changed phrase sorted into fact, wording or punctuation."""

import re
from typing import NamedTuple

from desk.claims.differences import NOWHERE, Difference, Offsets, facts_that_differ

FACT, WORDING, PUNCTUATION = "fact", "wording", "punctuation"
_TOKEN = re.compile(r"\$?\w+(?:(?:['’]|(?<=\d)[.,:](?=\d))\w+)*|\S")


class Change(NamedTuple):
    """Ranges of characters. One of them is empty where a side has no words for the other's."""

    kind: str
    left: Offsets
    right: Offsets


def diff(left: str, right: str, facts: list[Difference] | None = None) -> list[Change]:
    """`facts` are the two texts' differences of fact, where the caller has them already."""
    from rapidfuzz.distance import Indel  # deferred, to start quickly

    a, b = list(_TOKEN.finditer(left)), list(_TOKEN.finditer(right))
    blocks = Indel.opcodes([t[0] for t in a], [t[0] for t in b]).as_matching_blocks()
    gaps, i, j = [], 0, 0
    for block in blocks:
        if (block.a, block.b) != (i, j):
            gaps.append((_range(a, i, block.a), _range(b, j, block.b)))
        i, j = block.a + block.size, block.b + block.size
    facts = facts_that_differ(left, right) if facts is None else facts
    changes = []
    for here, there in gaps:
        if _letters(left[slice(*here)]) == _letters(right[slice(*there)]):
            kind = PUNCTUATION
        else:
            of_fact = any(_meet(here, fact.left) or _meet(there, fact.right) for fact in facts)
            kind = FACT if of_fact else WORDING
        changes.append(Change(kind, here, there))
    return changes


def phrase_of(fact: Difference, changes: list[Change]) -> Change | None:
    """The one changed phrase that holds a fact on both sides, so that taking it settles that."""
    for change in changes:
        sides = ((change.left, fact.left), (change.right, fact.right))
        if all(own[0] == own[1] if span == NOWHERE else _meet(own, span) for own, span in sides):
            return change
    return None


def taking(left: str, right: str, change: Change) -> tuple[int, int, str]:
    """The edit, as a range of `right` and its new text, that takes one phrase from `left`."""
    (start, end), (source_start, source_end) = change.right, change.left
    # The spaces on both sides go with the phrase, so that punctuation sits as it did in `left`.
    start, end = len(right[:start].rstrip()), len(right) - len(right[end:].lstrip())
    source_start = len(left[:source_start].rstrip())
    source_end = len(left) - len(left[source_end:].lstrip())
    return start, end, left[source_start:source_end]


def blend(left: str, right: str, taken: list[Change]) -> str:
    """`right`, with these phrases taken from `left`."""
    result = right
    for change in sorted(taken, key=lambda each: each.right, reverse=True):
        start, end, text = taking(left, right, change)
        result = result[:start] + text + result[end:]
    return result


def _range(tokens: list[re.Match[str]], first: int, end: int) -> Offsets:
    if first < end:
        return tokens[first].start(), tokens[end - 1].end()
    position = tokens[first - 1].end() if first else 0
    return position, position


def _letters(text: str) -> str:
    return re.sub(r"[^\w$]", "", text.lower())


def _meet(first: Offsets, second: Offsets) -> bool:
    return max(first[0], second[0]) < min(first[1], second[1])
