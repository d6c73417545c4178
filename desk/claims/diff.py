"""Two texts, word by word, with each change sorted into fact, wording or punctuation."""

import re
from functools import lru_cache
from typing import NamedTuple

from desk.claims.patterns import numbers
from desk.claims.patterns.mentions import sex_of
from desk.claims.patterns.vocabulary import section, terms, words

FACT, WORDING, PUNCTUATION = "fact", "wording", "punctuation"
_TOKEN = re.compile(r"\$?\w+(?:(?:['’]|(?<=\d)[.,:](?=\d))\w+)*|\S")
_LISTS = (
    "language",
    "acts",
    "weapons",
    "motives",
    "descents",
    "relationships",
    "identity",
    "places",
)
_OTHER_FACTS = {
    "hate[- ]crime": "hate crime",
    "hate[- ]incident": "hate incident",
    r"(no|not) more than|at most|up to|less than|or (less|under)|under(?= \$)": "at most",
    r"at least(?= \$)|more than|or (more|over)|over(?= \$)": "at least",
    "arrest(ed)?": "arrest",
}


class Change(NamedTuple):
    """Ranges of characters. One of them is empty where a side has no words for the other's."""

    kind: str
    left: tuple[int, int]
    right: tuple[int, int]


def diff(left: str, right: str) -> list[Change]:
    from rapidfuzz.distance import Indel  # deferred, to start quickly

    a, b = list(_TOKEN.finditer(left)), list(_TOKEN.finditer(right))
    blocks = Indel.opcodes([t[0] for t in a], [t[0] for t in b]).as_matching_blocks()
    gaps, i, j = [], 0, 0
    for block in blocks:
        if (block.a, block.b) != (i, j):
            gaps.append((_range(a, i, block.a), _range(b, j, block.b)))
        i, j = block.a + block.size, block.b + block.size
    ours, theirs = facts_in(left), facts_in(right)
    only_left, only_right = _unshared(ours, theirs), _unshared(theirs, ours)
    changes = []
    for here, there in gaps:
        if _letters(left[slice(*here)]) == _letters(right[slice(*there)]):
            kind = PUNCTUATION
        else:
            kind = FACT if _touches(here, only_left) or _touches(there, only_right) else WORDING
        changes.append(Change(kind, here, there))
    return changes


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


def _range(tokens: list[re.Match[str]], first: int, end: int) -> tuple[int, int]:
    if first < end:
        return tokens[first].start(), tokens[end - 1].end()
    position = tokens[first - 1].end() if first else 0
    return position, position


def _letters(text: str) -> str:
    return re.sub(r"[^\w$]", "", text.lower())


def _touches(span: tuple[int, int], facts: list[tuple[int, int]]) -> bool:
    return span[0] < span[1] and any(start < span[1] and span[0] < end for start, end in facts)


_Meanings = list[tuple[object, tuple[int, int]]]


def _unshared(ours: _Meanings, theirs: _Meanings) -> list[tuple[int, int]]:
    said = {meaning for meaning, _ in theirs}
    return [span for meaning, span in ours if meaning not in said]


@lru_cache(maxsize=16)
def facts_in(text: str) -> _Meanings:
    """Each fact in a text, so that "punched" and "hit" count as one."""
    found: _Meanings = []
    rest = text.replace("’", "'")

    def take(
        pattern: re.Pattern[str], meaning: object = None, hide: bool = True
    ) -> list[re.Match[str]]:
        nonlocal rest
        matches = list(pattern.finditer(rest))
        if matches and hide:
            rest = pattern.sub(lambda match: "~" * len(match[0]), rest)
        if meaning:
            found.extend((meaning, match.span()) for match in matches)
        return matches

    if "anti" in rest.lower():
        for term in terms("biases"):
            take(words(f"anti[- ]?(?:{term.settings['words']})"), term.pattern)
    found += [(numbers.day_of(match)[:2], match.span()) for match in take(numbers.DATE)]
    found += [(numbers.time_of(match), match.span()) for match in take(numbers.TIME)]
    for pattern, meaning in _OTHER_FACTS.items():
        take(words(pattern), meaning)
    for name in _LISTS:
        for term in terms(name):
            take(term.pattern, term.pattern, hide=not term.flag("keep"))
    people = section("people")
    found += [(sex_of(m[0]), m.span()) for m in take(words(f"{people['male']}|{people['female']}"))]
    for match in take(re.compile(rf"\d{{1,9}}|\b(?!one\b){numbers.SPELLED}\b", re.IGNORECASE)):
        found.append((numbers.number_of(match[0]), match.span()))
    names = re.compile(r"(?<=[a-z~,] )(?!LAPD\b)[A-Z]\w+")
    return found + [(match[0].lower(), match.span()) for match in take(names)]
