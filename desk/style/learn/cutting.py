"""Cutting a lede into patterns. Words that claim anything outside a slot make none."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from desk.english.claim import POLICE, SOURCE, Claim
from desk.style.learn.examples import Example, SlotSpan
from desk.style.learn.patterns import STANDING, Pattern
from desk.style.learn.rules import learning_rules

_OPENS_A_CLAUSE = re.compile(
    r",| (?=(?:while|after|before|when|as|and|using|causing|resulting|according)\b)"
)
_WHERE_AND_WHEN = ("place", "street", "area", "when", "day")
_SURPLUS = ' ,.!?"'


@lru_cache(maxsize=512)
def patterns_of(example: Example) -> list[Pattern]:
    """In the lede's order."""
    (start, end), *later = example.parsed.sentences
    head_start, head_end = _head(example, start, end)
    found = [
        *(_pattern(example, *span, leads=True) for span in _clauses(example, start, head_start)),
        *(_pattern(example, *span) for span in _clauses(example, head_end, end)),
        *(_pattern(example, *span, is_sentence=True) for span in later),
    ]
    return [each for each in found if each]


def _head(example: Example, start: int, end: int) -> tuple[int, int]:
    """Who did what to whom, which the drafts' own slots tell."""
    people = [each for each in (example.subject, example.victim) if each]
    first = min([example.first_act, *(example.with_article(each)[0] for each in people)])
    last = min(max([example.first_act, *(each.end for each in people)]), end)
    # In "a package was stolen", the subject is no person, so nothing is known to come before it.
    comma = example.text.rfind(",", start, min(first, end))
    opening = _OPENS_A_CLAUSE.search(example.text, last, end)
    slots = [each.start for each in example.filled if each.start >= last]
    return max(comma, start), min([opening.start() if opening else end, *slots])


def _clauses(example: Example, start: int, end: int) -> Iterator[tuple[int, int]]:
    filled = [each for each in example.filled if start <= each.start < end]
    cuts = {each.start for each in filled if each.slot in _WHERE_AND_WHEN}
    cuts |= {each.start() for each in _OPENS_A_CLAUSE.finditer(example.text, start, end)}
    # "While using" stays in one piece, and so does a list in one slot.
    cuts -= {at for at in cuts if example.text[:at].endswith((" while", ",", ", "))}
    cuts -= {at for at in cuts for each in filled if each.start < at < each.end}
    yield from pairwise(sorted({start, *cuts, end}))


def _pattern(
    example: Example, start: int, end: int, *, is_sentence: bool = False, leads: bool = False
) -> Pattern | None:
    filled = [each for each in example.filled if start <= each.start < end]
    text = _with_slots(example.text, start, end, filled)
    text = text.strip(_SURPLUS) if is_sentence or leads else text.strip().rstrip(_SURPLUS)
    unread = [each for each in example.parsed.unread if start <= each.start < end]
    words = tuple(each.words for each in unread if not _within(each.start, filled))
    pattern = Pattern(text, is_sentence, leads, unread=words)
    claims = [each for each in example.parsed.claims if start <= each.start < end]
    if not all(_is_in_a_slot(claim, filled, pattern) for claim in claims):
        return None
    hints = [each for each in example.parsed.loose if start <= each.start < end]
    if any(not _within(each.start, filled) for each in hints) or re.search(r"[\d%#]", text):
        return None
    has_half_a_bound = ("dollars" in pattern.slots) != ("or_more" in pattern.slots)
    if len(filled) > len(pattern.slots) or has_half_a_bound:
        return None
    if pattern.role == STANDING:
        people = [each for each in example.parsed.people if start <= each.start < end]
        names_no_party = all(each.role in (POLICE, SOURCE) for each in people)
        return (
            pattern if names_no_party and re.search(learning_rules().names_a_source, text) else None
        )
    # A clause such as "and used slurs" hangs on the lede's own verb or noun.
    return None if not is_sentence and re.match(r",? ?(and|who|that|which)\b", text) else pattern


def _with_slots(text: str, start: int, end: int, filled: list[SlotSpan]) -> str:
    parts, at = [], start
    for each in filled:
        parts += [text[at : each.start], f"{{{each.slot}}}"]
        at = each.end
    worded = "".join([*parts, text[at:end]]).replace('"', "")
    return re.sub(r"\b([Aa])n (?=\{)", r"\1 ", worded)


def _within(position: int, filled: list[SlotSpan]) -> bool:
    return any(each.start <= position < each.end for each in filled)


def _is_in_a_slot(claim: Claim, filled: list[SlotSpan], pattern: Pattern) -> bool:
    has_one = any(each.start < claim.end and claim.start < each.end for each in filled)
    return has_one or claim.concept in learning_rules().said_by_the_slot.get(pattern.role, ())
