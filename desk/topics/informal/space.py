"""The vocabulary with its vectors: nearest words, analogies and word2vec's file format."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from desk.errors import DeskError
from desk.formats.files import replacing
from desk.topics.informal.cleaning import as_term, spoken

Vectors = NDArray[np.float32]
# A minus needs a space before it, which tells it from the hyphen in "self-harm".
_OPERATOR = re.compile(r"(\+|−|(?<!\S)[-–—])")


def unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = vectors / lengths.clip(min=1e-12)
    return scaled


def centered(vectors: Vectors) -> Vectors:
    """Unit vectors without the direction that all words share."""
    scaled = unit(vectors)
    return unit(scaled - scaled.mean(axis=0))


class UnknownWord(DeskError):
    """Says why a word has no vector, and which known words look like it."""

    def __init__(self, typed: str, min_count: int, alike: list[str]) -> None:
        times = "never uses it" if min_count <= 1 else f"uses it fewer than {min_count} times"
        phrase = ", or its words were not joined as a phrase" if "_" in as_term(typed) else ""
        advice = f"Try {', '.join(map(spoken, alike))}." if alike else "Try a commoner word."
        super().__init__(f"“{typed[:60]}” is not known: the corpus {times}{phrase}. {advice}")
        self.alike = alike


@dataclass(frozen=True, eq=False)
class Space:
    """Terms, commonest first. A term's row is its place in each of these."""

    terms: list[str]
    counts: NDArray[np.int64]
    vectors: Vectors
    min_count: int
    stop_words: Collection[str] = ()

    @cached_property
    def stop_terms(self) -> set[str]:
        """The stop words, spelled as terms."""
        return set(map(as_term, self.stop_words))

    @cached_property
    def content_counts(self) -> NDArray[np.int64]:
        """The counts, with 0 for stop words: one "my" would outweigh all of "mom, dad, family"."""
        stops = self.stop_terms
        return self.counts * [not stops.issuperset(term.split("_")) for term in self.terms]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    @cached_property
    def directions(self) -> Vectors:
        return unit(self.vectors)

    @cached_property
    def contrasts(self) -> Vectors:
        return centered(self.vectors)

    def row(self, typed: str) -> int:
        """The row of a word or phrase, however it was typed."""
        term = as_term(typed)
        if not term:
            raise DeskError("Type a word or a phrase to look up.")
        if term not in self.rows:
            raise UnknownWord(typed.strip(), self.min_count, self._alike(term))
        return self.rows[term]

    def nearest(self, query: str, count: int = 10) -> list[tuple[int, float]]:
        """Rows and cosines of the terms nearest a word, or a sum such as "father - man + woman"."""
        pieces = ["+", *_OPERATOR.split(query)]
        parts = [
            (1 if operator == "+" else -1, self.row(typed))
            for operator, typed in zip(pieces[::2], pieces[1::2], strict=True)
            if as_term(typed)
        ] or [(1, self.row(""))]
        target = unit(np.sum([sign * self.directions[row] for sign, row in parts], axis=0))
        if not target.any():
            raise DeskError("Those words cancel out. Try a sum such as “father - man + woman”.")
        cosines, asked = self.directions @ target, {row for _, row in parts}
        best = np.argsort(-cosines, kind="stable")[: count + len(asked)].tolist()
        return [(row, float(cosines[row])) for row in best if row not in asked][:count]

    def write_word2vec(self, path: Path) -> None:
        """word2vec's text format, which gensim and most other tools read."""
        line = "%s" + " %.6g" * self.vectors.shape[1] + "\n"
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            file.write(f"{len(self.terms)} {self.vectors.shape[1]}\n")
            for term, vector in zip(self.terms, self.vectors, strict=True):
                file.write(line % (term, *vector.tolist()))

    def _alike(self, term: str) -> list[str]:
        from rapidfuzz import fuzz, process

        close = process.extract(term[:60], self.terms, scorer=fuzz.ratio, score_cutoff=70, limit=4)
        words = [word for word in term.split("_") if word in self.rows]
        return list(dict.fromkeys([*(each[0] for each in close), *words]))[:6]


def is_sum(query: str) -> bool:
    return sum(bool(as_term(piece)) for piece in _OPERATOR.split(query)) > 1
