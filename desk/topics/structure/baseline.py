"""The paper's baseline: k-means on each paragraph's tf-idf vector."""

import warnings

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from threadpoolctl import threadpool_limits

from desk.topics.structure.cues import Array
from desk.topics.structure.encoding import Encoded

_FITTED_ON = 20_000  # paragraphs, at most, picked at random; every paragraph is then assigned
_BATCH = 50_000


def kmeans_types(text: Encoded, types: int, seed: int) -> Array:
    """A cluster for each typed paragraph, from the same tokens that the model reads."""
    count = len(text.cues)
    picked = np.zeros(count, bool)
    picked[np.random.default_rng(seed).permutation(count)[:_FITTED_ON]] = True
    batches = range(0, count, _BATCH)
    sample = vstack([_words(text, at)[picked[at : at + _BATCH]] for at in batches], "csr")
    sample.sum_duplicates()
    weights = TfidfTransformer().fit(sample)
    # One thread, because sums taken in another order could give other clusters for the same seed.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # fewer distinct paragraphs than types
        clusters = KMeans(types, random_state=seed).fit(weights.transform(sample))
    assigned = []
    for at in batches:
        words = _words(text, at)
        words.sum_duplicates()
        assigned.append(clusters.predict(weights.transform(words)))
    return np.concatenate(assigned)


def _words(text: Encoded, first: int) -> csr_array:
    """A row for each paragraph of a batch, with an entry for each token."""
    starts = text.paragraph_starts[first : first + _BATCH + 1]
    words = text.words[starts[0] : starts[-1]].copy()  # SciPy sorts it in place
    entries = (np.ones(len(words), np.float32), words, (starts - starts[0]).astype(np.int32))
    return csr_array(entries, shape=(len(starts) - 1, len(text.vocabulary)))
