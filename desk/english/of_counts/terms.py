"""A sentence about counts as a row of terms: its figures, its periods and its known phrases."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from desk.english.lexicon import Lexicon
from desk.english.of_counts.periods import When, period_patterns
from desk.english.of_counts.quantities import Quantity, quantity_patterns
from desk.english.senses import find_phrases
from desk.english.units import PLAIN, Unit, without_overlaps, words_between

TermValue = Quantity | When | None
_SHORT = "St|Ave|Blvd|Dr|Mr|Mrs|Ms|Lt|Sgt|Det|Capt|No|vs|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|[A-Z]|[ap].m"
_STOP = re.compile(rf"\b(?:{_SHORT})\.(?! +(?:The|That|It|Police)\b)|(?P<stop>[.!?]+[\"”’)]*\s|\n)")
_A_FIGURE = "<figure>"  # in place of its words, so that no phrase of the lexicon takes it in
_LONGEST_SENTENCE = 600  # characters; more is read in parts, so that time grows only with length


class Term(NamedTuple):
    start: int
    end: int
    words: str
    concepts: frozenset[str]  # none, if it is not understood
    value: TermValue = None

    def has(self, *kinds: str) -> bool:
        """Whether it has any of these concepts, or any concept of these kinds."""
        return not _with_kinds(self.concepts).isdisjoint(kinds)

    def named(self, kind: str) -> list[str]:
        """What follows the dot, in each of its concepts of a kind."""
        return sorted(c.partition(".")[2] for c in self.concepts if c.startswith(f"{kind}."))

    @property
    def quantity(self) -> Quantity:
        assert isinstance(self.value, Quantity)
        return self.value

    @property
    def when(self) -> When:
        assert isinstance(self.value, When)
        return self.value


NOTHING = Term(0, 0, "", frozenset(["end"]))


@cache
def _with_kinds(concepts: frozenset[str]) -> frozenset[str]:
    return concepts.union(each.partition(".")[0] for each in concepts)


def sentences_in(text: str) -> Iterator[tuple[int, str]]:
    """Each with where it starts."""
    start = 0
    for end in [*(found.end() for found in _STOP.finditer(text) if found["stop"]), len(text)]:
        for part in range(start, end, _LONGEST_SENTENCE):
            if (sentence := text[part : min(part + _LONGEST_SENTENCE, end)]).strip():
                yield part, sentence.rstrip()
        start = end


def terms_in(sentence: str, lexicon: Lexicon) -> list[Term]:
    plain = sentence.translate(PLAIN)
    figures = _figures_in(plain)
    # A name outranks a figure within it, as in "77th Street" and "Mar Vista".
    phrases = find_phrases(list(words_between(plain, 0, len(plain))), lexicon)
    longer = [unit for unit in phrases if unit.concepts and " " in unit.word]
    units, values, position = list[Unit](), dict[int, TermValue](), 0
    for start, end, kind, value in figures:
        if not any(
            u.start <= start and end <= u.end and u.end - u.start > end - start for u in longer
        ):
            units += [*words_between(plain, position, start), Unit(start, end, _A_FIGURE, {kind})]
            values[start], position = value, end
    units += words_between(plain, position, len(plain))
    return [
        Term(u.start, u.end, sentence[u.start : u.end], _concepts(u), values.get(u.start))
        for u in find_phrases(units, lexicon)
    ]


def _concepts(unit: Unit) -> frozenset[str]:
    if unit.is_punctuation:
        return frozenset(["break" if unit.word in ";:" else "comma"])
    return frozenset(unit.concepts)


def _figures_in(text: str) -> list[tuple[int, int, str, TermValue]]:
    """Where two overlap, the longer one stands, and then the period."""
    found = [
        (*match.span(), kind, read(match))
        for kind, pattern, read in _patterns()
        for match in pattern.finditer(text)
    ]
    found.sort(key=lambda figure: figure[2] != "when")
    return without_overlaps(found, lambda figure: range(figure[0], figure[1]))


@cache
def _patterns() -> list[tuple[str, re.Pattern[str], Callable[[re.Match[str]], TermValue]]]:
    sources: list[tuple[str, str, Callable[[re.Match[str]], TermValue]]] = [*quantity_patterns()]
    sources += [("when", source, read) for source, read in period_patterns()]
    return [
        (kind, re.compile(rf"(?<![\w$:])(?<!\d[.,])(?:{source})(?!\w|:\d)", re.I | re.A), read)
        for kind, source, read in sources
    ]
