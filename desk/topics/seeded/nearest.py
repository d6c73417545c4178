"""The articles of a corpus that open on the same kind of event as a given text."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from desk.resources import shipped_words
from desk.topics.corpus import Document
from desk.topics.seeded.terms import stem_of, tokens_of
from desk.topics.structure.cues import Array

_OPENING = 600  # characters of an article that say what it is about
_NEAR = 0.12  # the cosine below which two texts merely share a word
_FEWEST_SHARED = 2


@dataclass(frozen=True)
class Openings:
    """Which subject words each article opens with. A rarer word weighs more."""

    numbers: dict[str, int]
    words: Array  # these two by occurrence
    holders: Array
    weights: Array  # by word, squared
    lengths: Array  # by article

    def nearest(self, text: str, most: int) -> list[int]:
        """Articles' numbers, the nearest first; none if none is near."""
        asked = subject_words(text)
        wanted = np.zeros(len(self.numbers), bool)
        wanted[[self.numbers[word] for word in asked if word in self.numbers]] = True
        if not wanted.any():
            return []
        # A word that no article opens with counts against every one of them.
        length = np.sqrt(
            self.weights[wanted].sum() + (len(asked) - wanted.sum()) * self.weights.max()
        )
        hits, count = wanted[self.words], len(self.lengths)
        shared = np.bincount(self.holders[hits], self.weights[self.words[hits]], count)
        cosines = shared / np.maximum(self.lengths * length, 1e-9)
        enough = np.bincount(self.holders[hits], minlength=count) >= _FEWEST_SHARED
        near = np.flatnonzero(enough & (cosines >= _NEAR))
        return list(near[np.argsort(-cosines[near], kind="stable")[:most]].tolist())


def subject_words(text: str) -> set[str]:
    """Not names, days or numbers: a robbery on another street is still a robbery."""
    stems = (stem_of(token) for token in tokens_of(text) if token.islower() and token.isalpha())
    return {stem for stem, weight in stems if weight == 1 and len(stem) > 1} - _setting_words()


@cache
def _setting_words() -> frozenset[str]:
    return frozenset(stem_of(word)[0] for word in shipped_words("topics/setting-words.txt"))


def index_openings(documents: Iterable[Document]) -> Openings:
    numbers: dict[str, int] = {}
    found, sizes = array("i"), []
    for document in documents:
        held = subject_words(f"{document.title} {document.text[:_OPENING]}")
        found.extend(numbers.setdefault(word, len(numbers)) for word in sorted(held))
        sizes.append(len(held))
    words, holders = np.array(found, np.intc), np.repeat(np.arange(len(sizes)), sizes)
    weights = np.log1p(len(sizes) / np.bincount(words)) ** 2
    lengths = np.sqrt(np.bincount(holders, weights[words], len(sizes)))
    return Openings(numbers, words, holders, weights, lengths)
