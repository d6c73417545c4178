"""A corpus as one array of word numbers, with common phrases joined and rare words dropped.

The texts are read once. At four bytes a word, every later pass works on the array.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desk.errors import DeskError, Progress, no_progress
from desk.topics.informal.cleaning import scrubbed, split_words

MAX_WORDS = 200_000_000
BREAK = 0  # the number that ends each text, so that no phrase or window crosses into the next
# gensim's defaults for `Phrases`, on which the paper is silent.
PHRASE_MIN_COUNT = 5
PHRASE_THRESHOLD = 10.0
_BLOCK = 1 << 21  # words handled at once, which bounds both scratch memory and time to cancel


@dataclass(frozen=True)
class Tokens:
    terms: list[str]  # by number; `terms[BREAK]` is empty
    stream: NDArray[np.int32]

    def blocks(self) -> list[NDArray[np.int32]]:
        """Views of the stream, each made of whole texts."""
        ends = np.flatnonzero(self.stream == BREAK) + 1
        cuts = ends[np.searchsorted(ends, np.arange(_BLOCK, len(self.stream), _BLOCK))]
        return [block for block in np.split(self.stream, np.unique(cuts)) if len(block)]

    def counts(self) -> NDArray[np.int64]:
        """How often each term occurs; the breaks count for nothing."""
        counts = np.zeros(len(self.terms), np.int64)
        for block in self.blocks():
            counts += np.bincount(block, minlength=len(counts))
        counts[BREAK] = 0
        return counts

    def by_text(self, wanted: NDArray[np.bool_]) -> Any:
        """A sparse array of how often each text has each wanted term. Terms count from 0 here."""
        from scipy.sparse import csr_array, vstack

        keep, tables = np.concatenate([[False], wanted]), []
        for block in self.blocks():
            texts, kept = np.cumsum(block == BREAK, dtype=np.int32), keep[block]
            entries = np.ones(kept.sum(), np.int32), (texts[kept], block[kept] - 1)
            tables.append(csr_array(entries, shape=(texts[-1], len(wanted))))
        return vstack(tables, "csr")

    def text_lengths(self) -> NDArray[np.intp]:
        return np.diff(np.flatnonzero(self.stream == BREAK), prepend=-1) - 1


def check_words(words: int) -> None:
    if words > MAX_WORDS:
        raise DeskError(
            f"This corpus has more than {MAX_WORDS:,} words, the limit for informal topics. "
            "Narrow it with a filter, such as a range of dates."
        )


def read_tokens(texts: Iterable[str], total: int = 0, progress: Progress = no_progress) -> Tokens:
    """Cleans and numbers `total` texts. An empty one keeps its place, as a lone break."""
    numbers: defaultdict[str, int] = defaultdict(count(BREAK + 1).__next__, {"": BREAK})
    stream = array("i")
    reported = 0
    for done, text in enumerate(texts):
        stream.extend(map(numbers.__getitem__, split_words(scrubbed(text))))
        stream.append(BREAK)
        check_words(len(stream))
        if len(stream) - reported > 100_000:
            reported = len(stream)
            progress(done / total if total else 0, "Reading the texts")
    return Tokens(list(numbers), np.frombuffer(stream, np.int32))


def join_phrases(tokens: Tokens, progress: Progress = no_progress) -> Tokens:
    """Joins pairs of words exactly as gensim's `Phrases` does, but on arrays."""
    size, blocks = len(tokens.terms), tokens.blocks()
    phrases = _find_phrases(tokens, progress)
    if not len(phrases):
        return tokens
    may_start, may_end = np.zeros((2, size), bool)
    may_start[phrases // size] = may_end[phrases % size] = True
    joined = []
    for done, block in enumerate(blocks):
        progress(0.7 + 0.3 * done / len(blocks), "Joining phrases")
        at = np.flatnonzero(may_start[block[:-1]] & may_end[block[1:]])
        pairs = block[at].astype(np.int64) * size + block[at + 1]
        found = np.searchsorted(phrases, pairs).clip(max=len(phrases) - 1)
        is_phrase = phrases[found] == pairs
        at, found = at[is_phrase], found[is_phrase]
        # Of overlapping pairs the leftmost wins, so every other one in a run is taken.
        run_start = np.maximum.accumulate(np.where(np.diff(at, prepend=-2) > 1, at, 0))
        taken = (at - run_start) % 2 == 0
        copy = block.copy()
        copy[at[taken]] = size + found[taken]
        joined.append(np.delete(copy, at[taken] + 1))
    terms = tokens.terms
    names = [f"{terms[pair // size]}_{terms[pair % size]}" for pair in phrases.tolist()]
    return Tokens(terms + names, np.concatenate(joined))


def keep_common(tokens: Tokens, min_count: int, most: int) -> Tokens:
    """At most `most` terms that occur `min_count` times, renumbered with the commonest first."""
    counts = tokens.counts()
    order = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts >= min_count))]
    numbers = np.full(len(counts), -1, np.int32)
    numbers[BREAK] = BREAK
    numbers[order] = np.arange(1, len(order) + 1)
    kept = [new[new >= 0] for new in map(numbers.take, tokens.blocks())]
    stream = np.concatenate(kept) if kept else tokens.stream
    return Tokens(["", *(tokens.terms[number] for number in order)], stream)


def _find_phrases(tokens: Tokens, progress: Progress) -> NDArray[np.int64]:
    """The pairs that score above the threshold, sorted, each as `first * terms + second`."""
    from scipy.sparse import coo_array, csr_array

    size, blocks = len(tokens.terms), tokens.blocks()
    table = csr_array((size, size), dtype=np.int32)
    for done, block in enumerate(blocks):
        progress(0.7 * done / len(blocks), "Finding phrases")
        inside = (block[:-1] != BREAK) & (block[1:] != BREAK)
        keys = block[:-1][inside].astype(np.int64) * size + block[1:][inside]
        keys, times = np.unique(keys, return_counts=True)
        table += coo_array((times.astype(np.int32), np.divmod(keys, size)), table.shape).tocsr()
    pairs = table.tocoo()
    often = pairs.data > PHRASE_MIN_COUNT
    first, second = pairs.row[often].astype(np.int64), pairs.col[often]
    counts = tokens.counts()
    entries = size - 1 + pairs.nnz  # gensim scales by its vocabulary: words and pairs alike
    scores = (pairs.data[often] - PHRASE_MIN_COUNT) / (counts[first] * counts[second]) * entries
    phrases: NDArray[np.int64] = np.sort((first * size + second)[scores > PHRASE_THRESHOLD])
    return phrases
