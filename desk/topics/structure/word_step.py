"""The Gibbs step for each word's switch and topic, where nearly all the time goes."""

from typing import Any

import numpy as np

from desk.topics.structure import lanes
from desk.topics.structure.compiled import advance, aligned, compiled, index, uniform
from desk.topics.structure.cues import Array
from desk.topics.structure.lanes import LANES, load, splat, store
from desk.topics.structure.state import CorpusArrays, Priors, State

CELLS_AT_ONCE = 8  # fewer leave the processor waiting
_LOOK_AHEAD = 6  # tokens
_LINE = 16  # counts in a cache line
_FACTORS = 16  # of word probabilities, which a float64 holds without underflow
# Where a cell has got to. A name that ends in `_row` is where that row starts in its array.
_PLACES = [
    "token",
    "end",
    "document",
    "word_row",
    "sizes_row",
    "type_row",
    "document_row",
    "sums_row",
    "stream",
    "bits",
    "topic",
]
_CURSOR = np.dtype(
    [*((name, "u8") for name in _PLACES), ("by_type", "f4"), ("by_document", "f4"), ("odds", "f8")]
)


@compiled
def word_step(
    layout: CorpusArrays, state: State, copies: Array, priors: Priors, cells: Array, gamma: float
) -> Array:
    """Draws anew the tokens of some cells, each a block of documents and one of the vocabulary.

    Each draw has to wait for the one before it. Cells share no counts, so they take turns at each
    stage of a draw, and the processor overlaps their waits. The result is the same as taking one
    cell after another.

    `copies` has a row for each block of documents, which starts with `Shared.topic` and
    `Shared.type_topic`. Returns each cell's log probability of its words, each given the rest.
    """
    words, paragraphs, draws, type_of = layout.word, layout.paragraph, state.draw, state.type_of
    document_of, word_topic = layout.document_of, state.word_topic.ravel()
    document_topic, document_total = state.document_topic, state.document_total
    topics, types, chunks = priors.topics, priors.types, len(priors.chunks)
    width, stride, final = index(chunks * LANES), index((chunks + 1) * LANES), index(len(words) - 1)
    alpha, h, beta = np.float32(priors.document), np.float32(priors.type_topic), splat(priors.word)
    all_alpha, all_h = np.float32(topics * alpha), np.float32(topics * h)
    to_type, to_document = np.float32(gamma), np.float32(1 - gamma)
    all_beta = np.full(width, np.inf, np.float32)  # which gives the padding no weight
    all_beta[:topics] = len(state.word_topic) * priors.word

    # Each cell works on its own rows of counts by topic: the topics' sizes, each type's, and its
    # current document's. A row's total follows it, at `width`.
    table = aligned(len(cells) * (types + 2) * (chunks + 1) * LANES)
    tables = table.reshape(len(cells), types + 2, (chunks + 1) * LANES)
    sums = aligned(len(cells) * chunks * LANES).view(np.float32)
    cursors: Any = np.zeros(len(cells), _CURSOR)
    likelihoods = np.zeros(len(cells))

    def tally(at: Any, draw: int, change: int) -> None:
        topic, row = index(draw >> 1), at.type_row if draw & 1 else at.document_row
        word_topic[at.word_row + topic] += change
        table[at.sizes_row + topic] += change
        table[row + topic] += change
        table[row + width] += change

    def fetch_row(counts: Array, start: int) -> None:
        for line in range(0, chunks * LANES, _LINE):
            lanes.prefetch(counts, start + index(line))

    def fetch_tokens(at: Any) -> None:
        """A processor would do this itself for one cell, but loses track of several in turn."""
        token, paragraph = at.token + index(3 * _LINE), paragraphs[min(at.token, final)] + 2 * _LINE
        lanes.prefetch(words, token)
        lanes.prefetch(paragraphs, token)
        lanes.prefetch(draws, token)
        lanes.prefetch(document_of, paragraph)
        lanes.prefetch(type_of, paragraph)

    def open_document(at: Any, document: int) -> None:
        at.document = document
        fetch_row(document_topic, (at.document + index(1)) * width)
        lanes.copy(document_topic, at.document * width, table, at.document_row, priors.chunks)
        table[at.document_row + width] = document_total[at.document]

    def close_document(at: Any) -> None:
        lanes.copy(table, at.document_row, document_topic, at.document * width, priors.chunks)
        document_total[at.document] = table[at.document_row + width]

    def take_out(at: Any) -> None:
        paragraph = np.uint32(paragraphs[at.token])
        if index(document_of[paragraph]) != at.document:
            close_document(at)
            open_document(at, document_of[paragraph])
        at.type_row = at.sizes_row + index(1 + type_of[paragraph]) * stride
        at.word_row = index(words[at.token]) * width
        fetch_row(word_topic, index(words[min(at.token + index(_LOOK_AHEAD), final)]) * width)
        tally(at, draws[at.token], -1)
        at.by_type = to_type / (np.float32(table[at.type_row + width]) + all_h)
        at.by_document = to_document / (np.float32(table[at.document_row + width]) + all_alpha)

    def weigh(at: Any) -> None:
        """Each topic, with both switches together. A lane adds up the topics that fall in it."""
        word, sizes, of_type, own = at.word_row, at.sizes_row, at.type_row, at.document_row
        by_type, by_document = splat(at.by_type), splat(at.by_document)
        smoothing, weight, kept = (
            by_type * splat(h) + by_document * splat(alpha),
            splat(0),
            at.sums_row,
        )
        for chunk in range(chunks):
            k = index(chunk * LANES)
            fit = (load(word_topic, word + k) + beta) / (load(table, sizes + k) + load(all_beta, k))
            chance = load(table, own + k) * by_document + smoothing
            weight = weight + fit * (load(table, of_type + k) * by_type + chance)
            store(sums, kept + k, weight)

    def draw_lane(at: Any) -> None:
        at.stream, at.bits = advance(at.stream)
        running = lanes.running_sum(load(sums, at.sums_row + width - index(LANES)))
        total = lanes.last(running)
        at.topic = lanes.count_below(running, splat(uniform(at.bits, 0) * total))
        at.odds *= total

    def draw_topic(at: Any) -> None:
        """Among those of its lane."""
        topic = lane = at.topic
        limit = uniform(at.bits, 1) * sums[at.sums_row + width - index(LANES) + lane]
        for chunk in range(chunks - 1):
            topic += index(LANES * (sums[at.sums_row + index(chunk * LANES) + lane] < limit))
        at.topic = min(topic, index(topics - 1))  # against rounding

    def draw_switch(at: Any) -> None:
        of_type = (np.float32(table[at.type_row + at.topic]) + h) * at.by_type
        of_document = (np.float32(table[at.document_row + at.topic]) + alpha) * at.by_document
        switch = uniform(at.bits, 2) * (of_type + of_document) < of_type
        draws[at.token] = 2 * np.int64(at.topic) + switch

    def move_on(at: Any) -> None:
        tally(at, draws[at.token], 1)
        at.token += index(1)
        if at.token < at.end:
            take_out(at)
        else:
            close_document(at)

    longest: Any = 0
    for cell, (block, word_block) in enumerate(cells):
        at, runs = cursors[cell], layout.runs[word_block]
        at.token, at.end = runs[layout.block_starts[block]], runs[layout.block_starts[block + 1]]
        at.sizes_row, at.sums_row = cell * (types + 2) * np.int64(stride), cell * chunks * LANES
        at.document_row = at.sizes_row + index(types + 1) * stride
        at.stream, at.odds = state.streams[block], 1
        for row in range(types + 1):
            for topic in range(topics):
                tables[cell, row, topic] = copies[block, row * chunks * LANES + topic]
                tables[cell, row, width] += tables[cell, row, topic]
        longest = max(longest, np.int64(at.end - at.token))
        if at.token < at.end:
            open_document(at, document_of[paragraphs[at.token]])
            take_out(at)

    for step in range(longest):
        for at in cursors:
            if at.token < at.end:
                weigh(at)
        for at in cursors:
            if at.token < at.end:
                draw_lane(at)
        for at in cursors:
            if at.token < at.end:
                draw_topic(at)
        for at in cursors:
            if at.token < at.end:
                draw_switch(at)
        for at in cursors:
            if at.token < at.end:
                move_on(at)
        if step % _FACTORS == 0 or step == longest - 1:
            for cell, at in enumerate(cursors):
                likelihoods[cell] += np.log(at.odds)
                at.odds = 1
                fetch_tokens(at)

    for cell, (block, _) in enumerate(cells):
        state.streams[block] = cursors[cell].stream
        for row in range(types + 1):
            for topic in range(topics):
                copies[block, row * chunks * LANES + topic] = tables[cell, row, topic]
    return likelihoods
