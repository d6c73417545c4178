"""The Markov chain: its state, and one sweep of it on every core.

Documents are cut into blocks, and so is the vocabulary. In each round of a sweep, every block of
documents is paired with a different block of the vocabulary, so no two threads ever touch the
same word's or document's counts. Each block of documents has its own random numbers and its own
copy of the small shared counts. How many blocks there are depends on the corpus alone, so the
number of cores never changes what a seed gives. With a single block, sampling is exact.
"""

import heapq
import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import numpy as np

from desk.topics.structure.compiled import aligned
from desk.topics.structure.cues import FIRST_ROW, Array, emitted
from desk.topics.structure.encoding import Encoded, starts_of
from desk.topics.structure.kind_step import kind_step
from desk.topics.structure.lanes import LANES, TYPE_LANES
from desk.topics.structure.settings import Settings
from desk.topics.structure.start import first_types
from desk.topics.structure.state import CorpusArrays, Priors, Shared, State
from desk.topics.structure.tokens import lay_out, scatter
from desk.topics.structure.type_step import type_step
from desk.topics.structure.word_step import CELLS_AT_ONCE, word_step

_APART = 64  # counts between two threads' rows, so that they share no cache line


def blocks_for(tokens: int) -> int:
    return 1 if tokens < 100_000 else 4 if tokens < 500_000 else 8 if tokens < 10_000_000 else 16


def _padded(count: int, lanes: int = LANES) -> int:
    return -(-count // lanes) * lanes


def _counts(*shape: int) -> Array:
    # Uncompiled, because NumPy asks for large memory pages and numba does not.
    zeros: Array = aligned.py_func(math.prod(shape))  # type: ignore[attr-defined]
    return zeros.reshape(shape)


def _split_vocabulary(text: Encoded, blocks: int) -> tuple[Array, Array]:
    """Each word's block, and each block's tokens: commonest word first, into the lightest."""
    counts = np.zeros(len(text.vocabulary), np.int64)
    np.add.at(counts, text.words, 1)  # bincount would first copy the tokens at twice the size
    block_of = np.zeros(len(counts), np.int32)
    loads = [(0, block) for block in range(blocks)]
    order = np.argsort(-counts, kind="stable")
    for word, count in zip(order.tolist(), counts[order].tolist(), strict=True):
        load, block = loads[0]
        block_of[word] = block
        heapq.heapreplace(loads, (load + count, block))
    return block_of, np.bincount(block_of, counts, blocks).astype(np.int64)


def _lay_out(text: Encoded, blocks: int, cues: list[int]) -> CorpusArrays:
    tokens, documents = len(text.words), len(text.document_starts) - 1
    block_of, loads = _split_vocabulary(text, blocks)
    runs = np.zeros((blocks, documents + 1), np.int64)
    runs[:, 0] = starts_of(loads)[:-1]
    shares = np.arange(blocks) * tokens // blocks
    firsts = np.searchsorted(text.paragraph_starts[text.document_starts], shares)
    sizes = np.diff(FIRST_ROW)[cues]
    layout = CorpusArrays(
        np.zeros(tokens, np.int32),
        np.zeros(tokens, np.int32),
        runs,
        text.paragraph_starts,
        text.document_starts,
        np.repeat(np.arange(documents, dtype=np.int32), np.diff(text.document_starts)),
        np.append(firsts, documents),
        np.ascontiguousarray(text.cues[:, cues] - FIRST_ROW[cues].astype(np.uint8)),
        starts_of(sizes)[:-1],
        sizes,
    )
    lay_out(text.words, block_of, layout)
    return layout


class Sampler:
    """Use it in a `with` block, which ends its threads."""

    def __init__(
        self, text: Encoded, settings: Settings, seed: int, blocks: int = 0, threads: int = 0
    ) -> None:
        self.settings, self.gamma = settings, settings.gamma
        self.blocks = blocks or blocks_for(len(text.words))
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        order = np.arange(self.blocks)
        self._shares = np.array_split(order, min(threads or cores or 1, self.blocks))
        self._pool = ThreadPoolExecutor(len(self._shares))
        self._cells = np.array([np.column_stack([np.roll(order, -n), order]) for n in order])
        self._random = random = np.random.default_rng(seed)
        cues = emitted(settings.position, settings.cues)
        self.layout = _lay_out(text, self.blocks, cues)
        self.priors = Priors(
            settings.topics,
            settings.types,
            settings.transitions,
            float(settings.document_prior),
            float(settings.word_prior),
            float(settings.type_topic_prior),
            float(settings.type_prior),
            (0,) * (_padded(settings.topics) // LANES),
        )
        documents, width = len(text.document_starts) - 1, _padded(settings.topics)
        self.state = State(
            np.zeros(len(text.words), np.int16),
            first_types(text.cues[:, cues], settings.types, random).astype(np.int32),
            random.integers(settings.kinds, size=documents, dtype=np.int32),
            _counts(len(text.vocabulary), width),
            _counts(documents, width),
            _counts(documents),
            np.zeros((len(text.cues), settings.types), np.float32),
            random.integers(2**64, size=self.blocks, dtype=np.uint64),
        )
        # All shared counts lie in one row, so that copying and merging them is one operation.
        self._shapes = (
            (width,),
            (settings.types, width),
            (int(self.layout.cue_sizes.sum()), _padded(settings.types, TYPE_LANES)),
            (settings.kinds, settings.types + 1, settings.types),
            (settings.kinds,),
        )
        self._edges = starts_of(np.array([np.prod(shape) for shape in self._shapes]))
        self._rows = _counts(self.blocks + 1, _padded(int(self._edges[-1]), _APART) + _APART)
        self.shared, *self._copies = map(self._view, self._rows)
        self._count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()

    def compile(self) -> None:
        """Compiles the steps or loads them from the cache, by running them on no documents."""
        nothing = self.layout._replace(block_starts=np.zeros(2, np.int64))
        common = (nothing, self.state, self.shared, self.priors, 0)
        word_step(nothing, self.state, self._rows, self.priors, self._cells[0, :0], self.gamma)
        type_step(*common, False)
        if self.settings.kinds > 1:
            kind_step(*common)

    def sweep(self, vote: bool = False) -> float:
        """Draws everything once. Returns the mean log probability of a word given the rest."""
        layout, state, priors, copies = self.layout, self.state, self.priors, self._copies
        likelihoods, rows = np.zeros(self.blocks), self._rows[1:]
        for turn in range(self.blocks):

            def words(mine: Array, turn: int = turn) -> None:
                # A thread keeps to the same words, whose counts so stay in its core's cache.
                for at in range(0, len(mine), CELLS_AT_ONCE):
                    parts = mine[at : at + CELLS_AT_ONCE]
                    cells = self._cells[turn, parts]
                    likelihoods[parts] += word_step(layout, state, rows, priors, cells, self.gamma)

            self._each_block(words)

        def types(mine: Array) -> None:
            for block in mine.tolist():
                type_step(layout, state, copies[block], priors, block, vote)
                if self.settings.kinds > 1:
                    kind_step(layout, state, copies[block], priors, block)

        self._each_block(types)
        if self.settings.learn_gamma:
            paragraph_words = int(self.shared.type_topic.sum())
            self.gamma = self._random.beta(
                1 + paragraph_words, 1 + len(state.draw) - paragraph_words
            )
        return float(likelihoods.sum()) / len(state.draw)

    def _each_block(self, step: Callable[[Array], None]) -> None:
        mine, *theirs = self._shares
        self._rows[1:] = self._rows[0]
        others = [self._pool.submit(step, blocks) for blocks in theirs]
        step(mine)
        for other in others:
            other.result()
        self._rows[0] += (self._rows[1:] - self._rows[0]).sum(axis=0, dtype=np.int32)

    def _view(self, row: Array) -> Shared:
        parts = np.split(row, self._edges[1:])
        return Shared(*(part.reshape(s) for part, s in zip(parts, self._shapes, strict=False)))

    def _count(self) -> None:
        layout, state, shared, settings = self.layout, self.state, self.shared, self.settings
        scatter(layout, state, shared, settings.topics, self.gamma)
        for first_row, values in zip(layout.cue_rows, layout.cues.T, strict=True):
            np.add.at(shared.cue_type, (first_row + values, state.type_of), 1)
        sizes = np.diff(layout.document_starts)
        before = np.full(len(state.type_of), settings.types)
        if settings.transitions:
            before[1:] = state.type_of[:-1]
            before[layout.document_starts[:-1][sizes > 0]] = settings.types
        np.add.at(shared.follows, (np.repeat(state.kind_of, sizes), before, state.type_of), 1)
        np.add.at(shared.kind, state.kind_of, 1)
