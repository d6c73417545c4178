"""What many ledes share, and whether it is safe to keep as wording."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from statistics import fmean, median
from typing import NamedTuple, TypeVar

from desk.claims.patterns.facts import facts_in
from desk.style.learn.examples import Example, Piece
from desk.style.overlap import bigrams, overlap_of
from desk.style.parts import Part

T = TypeVar("T", bound=Hashable)
# Wording seen in one incident alone may be that incident's fact.
MIN_INCIDENTS = 2
# What fewer than this share of ledes give may be left out, and what more give is a habit.
_USUAL = 0.6
_FORMS_TRIED = 3
_ENOUGH_TO_OMIT = 4
_ALWAYS_TOLD = ("bias", "hate", "weapon", "amount", "offense", "other_offenses")
_NOT_NAMES = re.compile(r"\b(?:LAPD|Los Angeles(?: Police Department)?|Police)\b")


class Suggestion(NamedTuple):
    """One change for an editor to accept, alter or drop."""

    part: Part
    text: str  # the new template, word or phrase
    evidence: dict[str, str]  # by the role that each line is about


class Habit(NamedTuple):
    """How some ledes tell one thing. `piece` is None for leaving it out."""

    piece: Piece | None
    evidence: str


def tally(votes: Iterable[tuple[T, Example]]) -> dict[T, int]:
    """In how many incidents each value was seen, commonest first, without the rare ones."""
    incidents: dict[T, set[object]] = {}
    for value, example in votes:
        incidents.setdefault(value, set()).add(example.incident)
    counts = {value: len(seen) for value, seen in incidents.items() if len(seen) >= MIN_INCIDENTS}
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def ledes(count: int, total: int) -> str:
    return f"{count} of {total} ledes"


def is_rare(told: int, total: int) -> bool:
    return total >= _ENOUGH_TO_OMIT and told < total * _USUAL


@lru_cache(maxsize=4096)
def is_only_wording(text: str) -> bool:
    """No name, number or fact of any report: those belong in slots."""
    bare = _NOT_NAMES.sub("", re.sub(r"\{\w+\}", "_", text))
    pronoun = re.search(r"(?i)\b(he|she|him|her|his|they|them)\b", bare)
    return not (pronoun or re.search(r"\d|(?<!^)\b[A-Z]|[%#]", bare) or facts_in(bare))


def habits_for(role: str, examples: Sequence[Example]) -> list[Habit]:
    """The ways worth trying. Empty where the ledes give no evidence, so that nothing changes."""
    able = [each for each in examples if each.could_tell(role)]
    told = sum(role in each.told for each in able)
    seen = [(piece, each) for each in able for piece in each.pieces if piece.role == role]
    counts = tally((piece[:2], example) for piece, example in seen if _is_usable(piece))
    # Of the forms that recur, those that share most with all the others come first.
    others = [bigrams(piece.text) for piece, _ in seen]
    shared = {form: fmean(overlap_of(bigrams(form[0]), o).f1 for o in others) for form in counts}
    habits = []
    for form in sorted(counts, key=lambda form: -shared[form])[:_FORMS_TRIED]:
        positions = [piece.position for piece, _ in seen if piece[:2] == form]
        evidence = f"“{form[0]}”: {ledes(len(positions), len(able))}."
        habits.append(Habit(Piece(*form, int(median(positions))), evidence))
    if is_rare(told, len(able)) and role not in _ALWAYS_TOLD:
        habits.append(Habit(None, f"Leaves out the {role}: only {ledes(told, len(able))} give it."))
    return habits


def comes_first(
    role: str, other: str, examples: Sequence[Example], sentences: bool = False
) -> bool:
    """Whether ledes that give both, as clauses or as sentences, usually give `role` first."""
    orders = [
        {p.role: p.position for p in e.pieces if p.is_sentence == sentences} for e in examples
    ]
    votes = [order[role] < order[other] for order in orders if role in order and other in order]
    return sum(votes) >= max(MIN_INCIDENTS, len(votes) * _USUAL)


def standing_phrases(examples: Sequence[Example]) -> list[Habit]:
    """Words that most ledes carry whatever the report, such as a source."""
    seen = [(p, e) for e in examples for p in e.pieces if not p.slots and is_only_wording(p.text)]
    habits = []
    for form in tally((piece[:2], example) for piece, example in seen):
        positions = [piece.position for piece, _ in seen if piece[:2] == form]
        if len(positions) >= max(len(examples) * _USUAL, _ENOUGH_TO_OMIT):
            piece = Piece(*form, int(median(positions)))
            habits.append(Habit(piece, f"“{piece.text}”: {ledes(len(positions), len(examples))}."))
    return habits


def _is_usable(piece: Piece) -> bool:
    sum_alone = ("dollars" in piece.slots) != ("or_more" in piece.slots)
    return not sum_alone and is_only_wording(piece.text)
