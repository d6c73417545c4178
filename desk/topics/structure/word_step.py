"""The Gibbs step for each word's switch and topic, where nearly all the time goes."""

from typing import Any

import numpy as np

from desk.topics.structure import lanes
from desk.topics.structure.compiled import advance, aligned, compiled, uniform
from desk.topics.structure.cues import Array
from desk.topics.structure.lanes import LANES, bump, load, splat, store
from desk.topics.structure.state import Layout, Priors, State

CELLS_AT_ONCE = 4  # fewer leave the processor waiting, and more overflow its cache
_LOOK_AHEAD = 6  # tokens
_FACTORS = 16  # of word probabilities, which a float64 holds without underflow


@compiled
def word_step(
    layout: Layout, state: State, copies: Array, priors: Priors, cells: Array, gamma: float
) -> Array:
    """Draws anew the tokens of some cells, each a block of documents and one of the vocabulary.

    Each draw has to wait for the one before it. Cells share no counts, so they take turns at each
    stage of a draw, and the processor overlaps their waits. The result is the same as taking one
    cell after another.

    `copies` has a row for each block of documents, which starts with `Shared.topic` and
    `Shared.type_topic`. Returns each cell's log probability of its words, each given the rest.
    """
    words, paragraphs, draws, type_of = layout.word, layout.paragraph, state.draw, state.type_of
    word_topic, document_topic = state.word_topic, state.document_topic
    document_of, document_total = layout.document_of, state.document_total
    topics, types, width = priors.topics, priors.types, len(priors.chunks) * LANES
    alpha, h = np.float32(priors.document), np.float32(priors.type_topic)
    all_alpha, all_h = np.float32(topics * alpha), np.float32(topics * h)
    to_type, to_document = np.float32(gamma), np.float32(1 - gamma)
    all_beta, zeros = splat(len(word_topic) * priors.word), splat(priors.word * 0)
    beta, choices = lanes.scratch(priors.chunks), lanes.scratch(priors.chunks)
    for topic in range(topics):
        beta[topic] = priors.word  # it stays zero in the padding, which so gets no weight

    # Indices are unsigned where they can be, which spares numba its check for negative ones.
    count, final = np.uint64(len(cells)), np.uint64(len(words) - 1)
    firsts, ends = np.zeros(count, np.uint64), np.zeros(count, np.uint64)
    rows, streams = np.zeros(count, np.int64), np.zeros(count, np.uint64)
    type_total = np.zeros((len(cells), types), np.int32)
    sums = aligned(len(cells) * 2 * width).view(np.float32)
    likelihoods, products = np.zeros(count), np.ones(count)
    longest = np.uint64(0)
    for cell in range(count):
        block, word_block = cells[cell, 0], cells[cell, 1]
        firsts[cell] = layout.runs[word_block, layout.block_starts[block]]
        ends[cell] = layout.runs[word_block, layout.block_starts[block + 1]]
        longest = max(longest, ends[cell] - firsts[cell])
        rows[cell], streams[cell] = block * copies.shape[1], state.streams[block]
        for t in range(types):
            for topic in range(topics):
                type_total[cell, t] += copies[block, (1 + t) * width + topic]

    def locate(cell: int, token: int, change: int) -> Any:
        """Changes a token's two totals, and gives them, its draw and its rows of counts."""
        paragraph = np.uint32(paragraphs[token])
        own_type, document = np.uint32(type_of[paragraph]), np.uint32(document_of[paragraph])
        topic, switch = draws[token] >> 1, draws[token] & 1
        in_type = type_total[cell, own_type] + change * switch
        in_document = document_total[document] + change * (1 - switch)
        type_total[cell, own_type], document_total[document] = in_type, in_document
        w, k, d = words[token] * width, rows[cell], document * width
        return in_type, in_document, topic, switch, w, k, k + (1 + own_type) * width, d

    for step in range(longest):
        # Take the token out of the counts, and weigh every (switch, topic) pair.
        for cell in range(count):
            token = firsts[cell] + step
            if token >= ends[cell]:
                continue
            in_type, in_document, topic, switch, w, k, t, d = locate(cell, token, -1)
            by_type = splat(to_type / (np.float32(in_type) + all_h))
            by_document = splat(to_document / (np.float32(in_document) + all_alpha))
            coming = words[min(token + np.uint64(_LOOK_AHEAD), final)] * width
            weight, s = zeros, np.int64(cell) * 2 * width
            for at in range(0, width, LANES):
                lanes.prefetch(word_topic, coming + at)
                of_word = bump(word_topic, w + at, topic - at, -1) + load(beta, at)
                fit = of_word / (bump(copies, k + at, topic - at, -1) + all_beta)
                of_document = bump(document_topic, d + at, topic - at, switch - 1) + splat(alpha)
                weight = weight + of_document * by_document * fit
                store(sums, s + 2 * at, weight)
                of_type = bump(copies, t + at, topic - at, -switch) + splat(h)
                weight = weight + of_type * by_type * fit
                store(sums, s + 2 * at + LANES, weight)

        # Each lane now holds running sums over a few pairs. Draw a lane, and a pair within it.
        for cell in range(count):
            token = firsts[cell] + step
            if token >= ends[cell]:
                continue
            s = np.int64(cell) * 2 * width
            weight = load(sums, s + 2 * width - LANES)
            streams[cell], bits = advance(streams[cell])
            running = lanes.running_sum(weight, zeros)
            total = lanes.last(running)
            lane = min(lanes.count_below(running, splat(uniform(bits, 0) * total)), topics - 1)
            limit, within = weight * splat(uniform(bits, 32)), zeros
            for at in range(0, 2 * width - LANES, LANES):
                within = within + lanes.below(load(sums, s + at), limit)
            store(choices, 0, within)
            choice = np.int32(choices[np.uint64(lane)])
            draws[token] = ((choice >> 1) * LANES + lane) * 2 + (choice & 1)
            products[cell] *= total

        # Put the token back.
        for cell in range(count):
            token = firsts[cell] + step
            if token >= ends[cell]:
                continue
            _, _, topic, switch, w, k, t, d = locate(cell, token, 1)
            for at in range(0, width, LANES):
                bump(word_topic, w + at, topic - at, 1)
                bump(copies, k + at, topic - at, 1)
                bump(copies, t + at, topic - at, switch)
                bump(document_topic, d + at, topic - at, 1 - switch)

        if step % np.uint64(_FACTORS) == 0 or step + np.uint64(1) == longest:
            for cell in range(count):
                likelihoods[cell] += np.log(products[cell])
                products[cell] = 1
    for cell in range(count):
        state.streams[cells[cell, 0]] = streams[cell]
    return likelihoods
