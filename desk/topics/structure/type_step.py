"""The Gibbs step for each paragraph's type."""

import numpy as np

from desk.topics.structure.compiled import advance, aligned, compiled, index, pick, uniform
from desk.topics.structure.cues import Array
from desk.topics.structure.lanes import TYPE_LANES, load_types, splat_types, store, widen
from desk.topics.structure.state import CUE_PRIOR, CorpusArrays, Priors, Shared, State


@compiled
def type_step(
    layout: CorpusArrays, state: State, shared: Shared, priors: Priors, block: int, vote: bool
) -> None:
    """Draws anew the type of each paragraph in one block of documents."""
    topics, types, eta, h = priors.topics, priors.types, priors.type, priors.type_topic
    starts, paragraphs, runs = layout.paragraph_starts, layout.paragraph, layout.runs
    cues, cue_rows, cue_sizes = layout.cues, layout.cue_rows, layout.cue_sizes
    type_of, draws, votes = state.type_of, state.draw, state.votes
    cue_type, follows = shared.cue_type, shared.follows
    first_document, end_document = layout.block_starts[block], layout.block_starts[block + 1]
    # So many of the smallest factor fit in a float64. Longer products go through logs.
    factors = int(-280 / np.log10(min(h, CUE_PRIOR) / (len(draws) + len(type_of) + topics * h + 9)))

    # Types run along the lanes here. The last two rows count each type's words and paragraphs.
    width, words_row, paragraphs_row = cue_type.shape[1], topics, topics + 1
    counts = aligned((topics + 2) * width).reshape(topics + 2, width)
    leaving = np.zeros(follows.shape[:2], np.int64)
    _count_types(shared, topics, types, counts, leaving)
    most_tokens, most_paragraphs = _largest_document(layout, first_document, end_document)
    held, ends = np.zeros(most_tokens, np.uint32), np.zeros(most_paragraphs, np.uint32)
    seen = np.zeros(topics, np.int32)
    weights, logs = np.zeros(width), np.zeros(width)
    stream = state.streams[block]

    def tally(p: int, t: int, kind: int, before: int, after: int, words: int, change: int) -> None:
        """Counts a paragraph in or out of a type, all but its words' topics."""
        counts[words_row, t] += change * words
        counts[paragraphs_row, t] += change
        for cue in range(cues.shape[1]):
            cue_type[index(cue_rows[cue] + cues[p, cue]), t] += change
        follows[kind, before, t] += change
        leaving[kind, before] += change
        if after >= 0:
            follows[kind, t, after] += change
            leaving[kind, t] += change

    for document in range(first_document, end_document):
        first, end = layout.document_starts[document], layout.document_starts[document + 1]
        kind = state.kind_of[document]
        # Gather the topics of each paragraph's paragraph-words.
        for p in range(first, end):
            ends[p - first] = starts[p] - starts[first]
        for part in range(len(runs)):
            for token in range(index(runs[part, document]), index(runs[part, document + 1])):
                place = index(paragraphs[token] - first)
                slot, draw = ends[place], draws[token]
                held[slot], ends[place] = draw >> 1, slot + (draw & 1)

        for p in range(first, end):
            low, old = starts[p] - starts[first], index(type_of[p])
            words = ends[p - first] - low
            before = type_of[p - 1] if priors.transitions and p > first else types
            after = type_of[p + 1] if priors.transitions and p + 1 < end else -1
            tally(p, old, kind, before, after, words, -1)
            for j in range(words):
                counts[held[index(low + j)], old] -= 1

            in_logs = words + cues.shape[1] > factors
            for at in range(0, width, TYPE_LANES):
                product = widen(splat_types(1))
                of_type = load_types(counts, paragraphs_row * width + at)
                for cue in range(cues.shape[1]):
                    alike = load_types(cue_type, (cue_rows[cue] + cues[p, cue]) * width + at)
                    every = of_type + splat_types(cue_sizes[cue] * CUE_PRIOR)
                    product = product * widen((alike + splat_types(CUE_PRIOR)) / every)
                every = load_types(counts, words_row * width + at) + splat_types(topics * h)
                room = factors - cues.shape[1]
                for j in range(words):
                    if room <= 0:
                        store(weights, at, product)
                        for t in range(at, min(at + TYPE_LANES, types)):
                            logs[t] += np.log(weights[t])
                        product, room = widen(splat_types(1)), factors
                    topic = held[index(low + j)]
                    alike = load_types(counts, topic * width + at) + splat_types(
                        np.float32(seen[topic] + h)
                    )
                    product = product * widen(alike / (every + splat_types(j)))
                    seen[topic] += 1
                    room -= 1
                store(weights, at, product)
                for topic in range(topics):
                    seen[topic] = 0
            if in_logs:
                _fold_in_logs(weights, logs, types)
            for t in range(types):
                weights[t] *= follows[kind, index(before), t] + eta
            if after >= 0:
                for t in range(types):
                    # The step in is counted before the step out is weighed.
                    out = follows[kind, t, after] + eta + (before == t == after)
                    weights[t] *= out / (leaving[kind, t] + types * eta + (before == t))
            stream, bits = advance(stream)
            new, total = pick(weights, types, uniform(bits, 0))
            if vote:
                for t in range(types):
                    votes[p, t] += weights[t] / total

            type_of[p] = new
            tally(p, index(new), kind, before, after, words, 1)
            for j in range(words):
                counts[held[index(low + j)], index(new)] += 1
    _keep_counts(shared, topics, types, counts)
    state.streams[block] = stream


@compiled
def _fold_in_logs(weights: Array, logs: Array, types: int) -> None:
    """Multiplies each weight by what was put aside as a log, scaled so that the largest is 1."""
    top = -np.inf
    for t in range(types):
        logs[t] += np.log(weights[t])
        top = max(top, logs[t])
    for t in range(types):
        weights[t], logs[t] = np.exp(logs[t] - top), 0


@compiled
def _count_types(shared: Shared, topics: int, types: int, counts: Array, leaving: Array) -> None:
    """Fills `counts` and `leaving`, which start as zeros, from the shared counts."""
    words_row, paragraphs_row, follows = topics, topics + 1, shared.follows
    for t in range(types):
        for topic in range(topics):
            counts[topic, t] = shared.type_topic[t, topic]
            counts[words_row, t] += shared.type_topic[t, topic]
        for kind in range(len(follows)):
            for before in range(types + 1):
                counts[paragraphs_row, t] += follows[kind, before, t]
                leaving[kind, before] += follows[kind, before, t]


@compiled
def _keep_counts(shared: Shared, topics: int, types: int, counts: Array) -> None:
    for t in range(types):
        for topic in range(topics):
            shared.type_topic[t, topic] = counts[topic, t]


@compiled
def _largest_document(
    layout: CorpusArrays, first_document: int, end_document: int
) -> tuple[int, int]:
    """The most tokens, and the most paragraphs, in any one of these documents."""
    starts = layout.paragraph_starts
    most_tokens = most_paragraphs = 0
    for document in range(first_document, end_document):
        first, end = layout.document_starts[document], layout.document_starts[document + 1]
        most_tokens = max(most_tokens, starts[end] - starts[first])
        most_paragraphs = max(most_paragraphs, end - first)
    return most_tokens, most_paragraphs
