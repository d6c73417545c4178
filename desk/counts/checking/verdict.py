"""What the figures make of one term of a statement."""

from typing import NamedTuple

from desk.counts.figures import Question
from desk.counts.small import Cell
from desk.counts.snapshot import Known
from desk.counts.words import word
from desk.english.of_counts.terms import Term
from desk.formats.text import capitalized


class FigureVerdict(NamedTuple):
    term: Term
    level: str
    says: str = ""
    fix: str | None = None


def ruled(
    term: Term, level: str, name: str, fix: str | None = None, /, **fills: object
) -> FigureVerdict:
    """`name` is the message's entry under [check] in `counts/words.toml`."""
    if fix and term.words[:1].isupper():
        fix = capitalized(fix)
    return FigureVerdict(term, level, word(f"check.{name}", **fills), fix)


def is_small(question: Question, known: Known) -> bool:
    return Cell(known.value, question.crime.protected).is_small
