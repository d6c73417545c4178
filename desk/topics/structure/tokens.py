"""Compiled passes over every token, made once before the sweeps or once after."""

import numpy as np

from desk.topics.structure.compiled import advance, compiled, uniform
from desk.topics.structure.cues import Array
from desk.topics.structure.state import CorpusArrays, Shared, State


@compiled
def lay_out(words: Array, block_of: Array, layout: CorpusArrays) -> None:
    """Fills the layout's tokens and runs. `runs[:, 0]` holds where each block begins."""
    at = layout.runs[:, 0].copy()
    for document in range(len(layout.document_starts) - 1):
        for p in range(layout.document_starts[document], layout.document_starts[document + 1]):
            for token in range(layout.paragraph_starts[p], layout.paragraph_starts[p + 1]):
                block = block_of[words[token]]
                layout.word[at[block]], layout.paragraph[at[block]] = words[token], p
                at[block] += 1
        for block in range(len(at)):
            layout.runs[block, document + 1] = at[block]


@compiled
def scatter(layout: CorpusArrays, state: State, shared: Shared, topics: int, gamma: float) -> None:
    """Gives every token a switch and a topic at random, and counts them."""
    stream = state.streams[0]
    for runs in layout.runs:
        for document in range(len(runs) - 1):
            for token in range(runs[document], runs[document + 1]):
                stream, bits = advance(stream)
                topic = int(np.float64(uniform(bits, 0)) * topics)
                switch = int(uniform(bits, 1) < gamma)
                state.draw[token] = topic * 2 + switch
                state.word_topic[layout.word[token], topic] += 1
                state.document_topic[document, topic] += 1 - switch
                state.document_total[document] += 1 - switch
                shared.type_topic[state.type_of[layout.paragraph[token]], topic] += switch
                shared.topic[topic] += 1
    state.streams[0] = stream


@compiled
def count_words(layout: CorpusArrays, state: State, types: Array, by_type: Array) -> None:
    """Adds up paragraph-words by word and type."""
    for token in range(len(layout.word)):
        by_type[layout.word[token], types[layout.paragraph[token]]] += state.draw[token] & 1
