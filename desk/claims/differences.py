"""The facts on which two texts differ, found by comparing what each one claims."""

from collections.abc import Iterator
from typing import NamedTuple

from desk.claims.record import stems
from desk.claims.streets import street_words
from desk.english.claim import DONE, IMPLIED, OPEN, SUSPECT, VICTIM, Claim, Day, ParsedText, Range
from desk.english.lexicon import Lexicon, shipped_lexicon
from desk.english.read import MAX_LENGTH, read

ADDED, DROPPED, CHANGED = "added", "dropped", "changed"
NOWHERE = (0, 0)
_UNREAD = "words"

Offsets = tuple[int, int]


class Difference(NamedTuple):
    """One fact, as ranges of characters. A side that lacks it has `NOWHERE`."""

    left: Offsets
    right: Offsets

    @property
    def kind(self) -> str:
        return ADDED if self.left == NOWHERE else DROPPED if self.right == NOWHERE else CHANGED


def facts_that_differ(left: str, right: str, lexicon: Lexicon | None = None) -> list[Difference]:
    """Words that the reader does not know may state a fact, so they count as one."""
    lexicon = lexicon or shipped_lexicon()
    ours, theirs = (read(text[:MAX_LENGTH], lexicon) for text in (left, right))
    dropped, added = _only_in(ours, theirs, lexicon), _only_in(theirs, ours, lexicon)
    found = []
    for span, kinds in added.items():
        rival = next((each for each, its in dropped.items() if its & kinds - {_UNREAD}), NOWHERE)
        dropped.pop(rival, None)
        found.append(Difference(rival, span))
    return found + [Difference(span, NOWHERE) for span in dropped]


def says(claim: Claim, other: Claim, lexicon: Lexicon) -> bool:
    """Whether `claim` makes `other` true, as "punched" does "attacked"."""
    return (
        lexicon.is_a(claim.concept, other.concept)
        and _within(claim, other)
        and (claim.mode == other.mode or {claim.mode, other.mode} == {DONE, IMPLIED})
        and not any({a, b} == {VICTIM, SUSPECT} for a, b in _parts_played(claim, other))
    )


def _parts_played(claim: Claim, other: Claim) -> Iterator[tuple[str, str]]:
    if claim.kind != "tie":  # whoever did not know the other, they were strangers
        yield claim.role, other.role
    for ours, theirs in ((claim.by, other.by), (claim.to, other.to)):
        if ours and theirs:
            yield ours.role, theirs.role


def _within(claim: Claim, other: Claim) -> bool:
    match claim.value, other.value:
        case Range() as exact, Range() as wide:
            return wide.holds(exact.low) and wide.holds(exact.high)
        case Day() as exact, Day() as wide:
            return all(part in (None, own) for own, part in zip(exact, wide, strict=True))
        case str() as name, str() as other_name:
            return street_words(other_name) <= street_words(name)
    return other.value in (None, claim.value)


def _only_in(parsed: ParsedText, other: ParsedText, lexicon: Lexicon) -> dict[Offsets, set[str]]:
    """The words that say what the other text does not, with the kinds of claim that they make."""
    found: dict[Offsets, set[str]] = {}
    for claim in parsed.claims:
        if claim.mode != OPEN and not any(says(each, claim, lexicon) for each in other.claims):
            found.setdefault((claim.start, claim.end), set()).add(claim.kind)
    their_words = set(stems(other.text))
    for unread in parsed.unread:
        if not their_words.issuperset(stems(unread.words)):
            found[unread.start, unread.end] = {_UNREAD}
    return dict(sorted(found.items()))
