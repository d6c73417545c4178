"""The Gibbs step for each article's kind."""

import numpy as np

from desk.topics.structure.compiled import advance, compiled, pick, uniform
from desk.topics.structure.cues import Array
from desk.topics.structure.state import KIND_PRIOR, CorpusArrays, Priors, Shared, State


@compiled
def _add_article(follows: Array, types: Array, priors: Priors, change: int) -> float:
    """Counts an article's types in or out. Counting in gives the log probability of them."""
    before, likelihood = priors.types, 0.0
    for t in types:
        if change > 0:
            row = follows[before].sum() + priors.types * priors.type
            likelihood += np.log((follows[before, t] + priors.type) / row)
        follows[before, t] += change
        if priors.transitions:
            before = t
    return likelihood


@compiled
def kind_step(
    layout: CorpusArrays, state: State, shared: Shared, priors: Priors, block: int
) -> None:
    """Draws anew the kind of each article in one block."""
    kinds, stream = len(shared.kind), state.streams[block]
    logs = np.zeros(kinds)
    for document in range(layout.block_starts[block], layout.block_starts[block + 1]):
        types = state.type_of[
            layout.document_starts[document] : layout.document_starts[document + 1]
        ]
        _add_article(shared.follows[state.kind_of[document]], types, priors, -1)
        shared.kind[state.kind_of[document]] -= 1
        for kind in range(kinds):
            logs[kind] = np.log(shared.kind[kind] + KIND_PRIOR)
            logs[kind] += _add_article(shared.follows[kind], types, priors, 1)
            _add_article(shared.follows[kind], types, priors, -1)
        stream, bits = advance(stream)
        kind, _ = pick(np.exp(logs - logs.max()), kinds, uniform(bits, 0))
        state.kind_of[document] = kind
        _add_article(shared.follows[kind], types, priors, 1)
        shared.kind[kind] += 1
    state.streams[block] = stream
