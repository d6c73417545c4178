"""Finding where a lede stops telling its report, and speaks of counts. No NumPy is loaded."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from desk.claims import Finding
from desk.claims.privacy import names_a_protected_crime
from desk.counts.small import SMALLEST_PUBLISHED
from desk.counts.vocabulary import number_lexicon
from desk.counts.words import word
from desk.english.of_counts.clauses import is_nth
from desk.english.of_counts.quantities import Quantity
from desk.english.of_counts.statement import Statement
from desk.english.of_counts.statements import statements_in
from desk.english.of_counts.terms import NOTHING, Term, sentences_in, terms_in
from desk.policy.approval import PRIVACY


class Passage(NamedTuple):
    """The end of a sentence."""

    start: int
    words: str
    statements: tuple[Statement, ...]


@lru_cache(maxsize=2048)  # each export asks again whether every approval still stands
def read_passages(lede: str) -> tuple[Passage, ...]:
    found = []
    for start, sentence in sentences_in(lede):
        for cut in _cuts(terms_in(sentence, number_lexicon())):
            statements = statements_in(sentence[cut:], number_lexicon()).statements
            if statements and _is_of_counts(statements[0]):
                found.append(Passage(start + cut, sentence[cut:], statements))
                break
    return tuple(found)


def read_small_counts(text: str) -> list[Finding]:
    """ "Two rapes": too few to print, though no count goes by that name."""
    return [
        Finding(PRIVACY, "count", word("story.small_unlisted"), number.start, noun.end)
        for number, noun in pairwise(terms_in(text, number_lexicon()))
        if number.has("number") and not noun.concepts
        if isinstance(number.value, Quantity) and 0 < number.value.value < SMALLEST_PUBLISHED
        if not number.value.hedge and names_a_protected_crime(noun.words)
    ]


def _cuts(terms: list[Term]) -> Iterator[int]:
    """Where a count may begin: after the last comma, or the last word about the report itself."""
    start = 0
    for at, term in enumerate(terms):
        following = terms[at + 1] if at + 1 < len(terms) else NOTHING
        if is_nth(terms, at):
            yield term.start
        elif term.has("percent", "way", "times") or (term.has("number") and following.has("crime")):
            yield start
        if not term.concepts or term.has("comma", "break", "aside"):
            start = following.start


def _is_of_counts(statement: Statement) -> bool:
    periods = [statement[part] for part in ("when", "since", "span", "scope", "base_when")]
    is_a_stretch = any(
        term.has("when") and (term is statement["since"] or not _is_a_day(term)) for term in periods
    )
    if "nth" in statement:
        return is_a_stretch
    if statement["size"].has("percent") and "way" in statement:
        return True
    is_plural = statement["crime"].words.endswith(("s", "crime"))
    return is_plural and is_a_stretch


def _is_a_day(term: Term) -> bool:
    when = term.when
    return (when.unit == "day" and when.length == 1) or bool(
        when.start.day and when.start == when.end and when.how == "dates"
    )
