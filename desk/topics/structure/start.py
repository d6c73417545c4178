"""Where the sampler starts: types from cues alone, by annealed EM, the best of several tries.

A sampler that starts at random keeps whichever split of the types it happens on first.
"""

import numpy as np
from threadpoolctl import threadpool_limits

from desk.topics.structure.cues import ROWS, Array
from desk.topics.structure.state import CUE_PRIOR

_TRIES = 8
_STEPS = 60
_FIRST_HEAT = 0.5
_SAMPLE = 8000  # paragraphs


def first_types(cues: Array, types: int, random: np.random.Generator) -> Array:
    """`cues` holds, for each paragraph, the rows of the cues that are emitted."""
    if not cues.shape[1]:
        return random.integers(types, size=len(cues))
    sample = cues[random.permutation(len(cues))[:_SAMPLE]]
    patterns, times = np.unique(sample, axis=0, return_counts=True)
    seen = np.zeros((ROWS, len(patterns)), np.float32)
    for column in patterns.T:
        seen[column, np.arange(len(patterns))] += 1
    with threadpool_limits(1):  # more threads would be slower here, and sum in another order
        tries = [_fit(seen, times.astype(np.float32), types, random) for _ in range(_TRIES)]
    _, prior, emits = max(tries, key=lambda each: each[0])
    scores = prior + random.gumbel(size=(len(cues), types)).astype(np.float32)
    for column in cues.T:
        scores += emits[column]
    return np.asarray(scores.argmax(axis=1))


def _fit(
    seen: Array, times: Array, types: int, random: np.random.Generator
) -> tuple[float, Array, Array]:
    """The log likelihood, the log share of each type, and the log chance of each value in each."""
    repeats = np.maximum(seen.max(axis=1), 1)
    belief = random.dirichlet(np.ones(types), len(times)).T.astype(np.float32)
    for step in range(_STEPS):
        weighted = belief * times
        sizes = weighted.sum(axis=1, keepdims=True) + 1
        prior, emits = np.log(sizes), np.log((weighted @ seen.T / repeats + CUE_PRIOR) / sizes)
        heat = min(1, _FIRST_HEAT + step / _STEPS)
        scores = prior + heat * (emits @ seen)
        top = scores.max(axis=0)
        belief = np.exp(np.maximum(scores - top, -40))  # smaller floats are slow
        totals = belief.sum(axis=0)
        belief /= totals
    return float((top + np.log(totals)) @ times), prior[:, 0], emits.T
