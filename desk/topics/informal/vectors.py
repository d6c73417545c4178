"""Training word vectors with gensim's Word2Vec."""

from collections.abc import Iterator

import numpy as np

from desk.errors import Progress
from desk.topics.informal.settings import Settings
from desk.topics.informal.space import Vectors, centered, unit
from desk.topics.informal.tokens import BREAK, Tokens

# gensim silently drops what follows the 10,000th word of a text, so long ones go in pieces.
LONGEST_PIECE = 10_000
_NEIGHBORS = 10
_PULL = 0.7  # how far a term moves toward the middle of its neighbors
_LANDMARKS = 20_000  # only the commonest terms serve as neighbors, which keeps the search linear


def train_vectors(tokens: Tokens, settings: Settings, progress: Progress) -> Vectors:
    """A row for each of `tokens.terms[1:]`. The settings must have nothing left to choose."""
    from gensim.models import Word2Vec
    from threadpoolctl import threadpool_limits

    assert settings.sample is not None and settings.epochs is not None
    model = Word2Vec(
        sg=int(settings.skip_gram),
        hs=int(settings.hierarchical_softmax),
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negatives,
        ns_exponent=settings.noise_exponent,
        alpha=settings.alpha,
        seed=settings.seed,
        workers=settings.workers,
        min_count=1,  # rare words are gone already
        sample=0,  # `Passes` does it
        sorted_vocab=False,
    )
    terms = tokens.terms[1:]
    model.build_vocab_from_freq(dict(zip(terms, tokens.counts()[1:].tolist(), strict=True)))
    passes = Passes(tokens, settings.sample, settings.epochs, settings.seed, progress)
    # To gensim all passes are one epoch, over which the learning rate falls as it would anyway.
    model.train(passes, total_words=passes.words, epochs=1)
    if passes.error:
        raise passes.error
    vectors: Vectors = model.wv.vectors
    progress(1, "Refining the vectors")
    with threadpool_limits(1):  # on products this small, threads cost more than they save
        return refine(terms, vectors, model.syn1neg) if settings.refined else vectors


class Passes:
    """The corpus several times over, as lists of terms, with common words thinned at random.

    The thinning is gensim's own rule. On arrays, a word that is left out costs next to nothing.
    """

    def __init__(
        self, tokens: Tokens, sample: float, epochs: int, seed: int, progress: Progress
    ) -> None:
        self._blocks = tokens.blocks() * epochs
        self._terms = np.array(tokens.terms, dtype=object)
        self._seed, self._progress = seed, progress
        counts = tokens.counts()
        ratio = sample * counts.sum() / counts.clip(min=1)
        self._kept = np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)
        self._kept[BREAK] = 1
        self.words = max(1, int(self._kept @ counts) * epochs)
        self.error: BaseException | None = None

    def __iter__(self) -> Iterator[list[str]]:
        # gensim reads on a thread of its own, and would wait forever if that thread died.
        done = reported = 0
        try:
            for piece in self._pieces():
                done += len(piece)
                if done - reported >= LONGEST_PIECE:
                    reported = done
                    self._progress(min(done / self.words, 1), "Learning word vectors")
                yield piece
        except Exception as error:
            self.error = error

    def _pieces(self) -> Iterator[list[str]]:
        random = np.random.default_rng(self._seed)
        for block in self._blocks:
            kept = block[random.random(len(block), np.float32) < self._kept[block]]
            words, start = self._terms[kept].tolist(), 0
            for end in np.flatnonzero(kept == BREAK).tolist():
                for at in range(start, end, LONGEST_PIECE):
                    yield words[at : min(at + LONGEST_PIECE, end)]
                start = end + 1


def refine(terms: list[str], as_word: Vectors, as_context: Vectors) -> Vectors:
    """Gets more from the same training, above all for rare words. The result has unit length.

    Word2Vec learns two vectors for each term and usually throws one away; their sum is steadier
    than either. Each term is then drawn toward its relatives: "bullies" learns from "bullied",
    and "panic attack" from "panic" and "attacks". Last, it is drawn toward its neighbors, which
    widens the gaps between topics, so that k-means finds the same ones more often.
    """
    vectors = centered(centered(as_word) + centered(as_context))
    vectors = unit(vectors + _relatives(terms, vectors))
    return unit((1 - _PULL) * vectors + _PULL * _neighborhoods(vectors))


def _neighborhoods(vectors: Vectors) -> Vectors:
    """For each term, the mean of itself and its nearest neighbors."""
    landmarks = vectors[:_LANDMARKS]
    size = min(_NEIGHBORS + 1, len(landmarks) // 10)  # in a tiny vocabulary, ten is a whole topic
    means = np.empty_like(vectors)
    for start in range(0, len(vectors), 128):
        cosines = vectors[start : start + 128] @ landmarks.T
        means[start : start + 128] = landmarks[cosines.argpartition(-size)[:, -size:]].mean(axis=1)
    return means


def _relatives(terms: list[str], vectors: Vectors) -> Vectors:
    """For each term, the mean over its stems of the mean of all terms with that stem."""
    from gensim.parsing.porter import PorterStemmer
    from scipy.sparse import csr_array

    stem = PorterStemmer().stem
    rows, stems = zip(
        *((row, stem(word)) for row, term in enumerate(terms) for word in term.split("_")),
        strict=True,
    )
    numbers = {each: number for number, each in enumerate(dict.fromkeys(stems))}
    has = csr_array((np.ones(len(rows), np.float32), (rows, [numbers[each] for each in stems])))
    of_stem = has.T @ vectors / has.sum(axis=0)[:, None]
    means: Vectors = has @ of_stem / has.sum(axis=1)[:, None]
    return means
