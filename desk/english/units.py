"""A text cut into units: words at first, then the phrases and figures that they make up."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from desk.english.claim import DONE, Value

# Same-length swaps, so that positions in the working text are positions in the original.
PLAIN = str.maketrans("‘’“”‐‑–\u00a0\t\r\u2028\u2029", "''\"\"---   \n\n")
DETERMINERS = frozenset(("a", "an", "the", "his", "her", "their", "its", "another", "some", "any"))
BE = frozenset(("is", "are", "was", "were", "be", "been", "being", "got", "get", "gets"))
STOPS = frozenset(".!?\n")

_SHORT = "St|Ave|Blvd|Dr|Jr|Sr|Mr|Mrs|Ms|Mt|Lt|Sgt|Det|Capt|Dept|Rev|No|[A-Z]"
_CLIPPED = r"(?:s|d|re|ve|ll)\b"
_WORD = re.compile(
    rf"(?:[A-Za-z]\.){{2,}}|(?:{_SHORT})\.(?= +\w)|\w{{1,6}}(?=n't\b)|n't\b|(?<!\W)'{_CLIPPED}"
    rf"|\d+(?:[,.]\d+)+|[^\W_]+(?:'(?!{_CLIPPED})[^\W_]+)*|--|(?<= )-(?= )|\n|[^\s\"'()\[\]/*_-]"
)
_SPELLINGS = {"n't": "not", "&": "and", "--": "—", "-": "—", "ca": "can", "wo": "will"}
_SPELLINGS |= {"'d": "had", "'re": "are", "'ve": "have", "'ll": "will"}
_Found = TypeVar("_Found")


@dataclass(slots=True, eq=False)
class Unit:
    start: int
    end: int
    word: str  # in lower case
    concepts: set[str] = field(default_factory=set)  # none, if it is not understood
    value: Value = None
    forms: frozenset[str] = frozenset()
    capital: bool = False  # it has a capital that its place in the sentence does not explain
    proper: bool = False  # the lexicon spells it with a capital
    opening: int | None = None  # where the words that set its mode begin, as "tried to"
    reach: int = 0  # where a split phrase ends, as in "knocked her down"
    mode: str = DONE
    role: str = ""

    def of(self, *kinds: str) -> list[str]:
        """Its concepts of these kinds."""
        found = []
        for each in self.concepts:  # on one or two, a comprehension is slower
            if each.partition(".")[0] in kinds:
                found.append(each)
        found.sort()
        return found

    @property
    def claimed(self) -> list[str]:
        """Its concepts, less those that only guide the reading."""
        return sorted(self.concepts.difference(self.of("word", "cue", "person")))

    def moved(self, by: int) -> "Unit":
        """A copy, further on in a text."""
        return Unit(
            self.start + by,
            self.end + by,
            self.word,
            set(self.concepts),
            self.value,
            self.forms,
            self.capital,
            self.proper,
            None if self.opening is None else self.opening + by,
            self.reach and self.reach + by,
            self.mode,
            self.role,
        )

    def forget(self, *kinds: str) -> None:
        self.concepts.difference_update(self.of(*kinds))

    @property
    def is_punctuation(self) -> bool:
        return self.word in ",;:—" or self.word in STOPS


def lexicon_key(word: str) -> str:
    """A word as the lexicon files it."""
    word = word.lower()
    return _SPELLINGS.get(word) or (word.replace(".", "") if word[0].isalpha() else word)


def keys_of(phrase: str) -> tuple[str, ...]:
    return tuple(lexicon_key(word) for word in _WORD.findall(phrase.translate(PLAIN)))


def words_between(text: str, start: int, end: int) -> Iterator[Unit]:
    for found in _WORD.finditer(text, start, end):
        yield Unit(*found.span(), lexicon_key(found[0]), capital=found[0][0].isupper())


def at(units: Sequence[Unit], index: int) -> Unit:
    """The unit at an index, or a full stop beyond either end."""
    return units[index] if 0 <= index < len(units) else Unit(0, 0, ".")


def without_overlaps(found: Iterable[_Found], span: Callable[[_Found], range]) -> list[_Found]:
    """In the order of the text. Of two that overlap, the longer stands, or else the first given."""
    taken, kept = set[int](), []
    for each in sorted(found, key=lambda each: -len(span(each))):
        if taken.isdisjoint(span(each)):
            taken.update(span(each))
            kept.append(each)
    return sorted(kept, key=lambda each: span(each).start)


def lead_of(units: Sequence[Unit], index: int) -> str:
    """The word before the noun phrase that holds a unit: "near" in "near a Venice gym"."""
    for unit in reversed(units[max(index - 8, 0) : index]):
        describes = unit.of("area", "street", "name", "age", "sex", "descent", "person", "place")
        inside = unit.word in DETERMINERS | {"'s"} or "word.describing" in unit.concepts
        if not (describes or inside) and (unit.concepts or unit.is_punctuation):
            return unit.word
    return ""
