"""The arrays that the compiled steps work on."""

from typing import NamedTuple

from desk.topics.structure.cues import Array

CUE_PRIOR = 0.5
KIND_PRIOR = 1.0


class CorpusArrays(NamedTuple):
    """The corpus, with its tokens sorted by block of the vocabulary, then by document."""

    word: Array  # by token
    paragraph: Array  # by token
    runs: Array  # by vocabulary block and document: its first token; one more for the end
    paragraph_starts: Array
    document_starts: Array
    document_of: Array  # by paragraph
    block_starts: Array  # by block of documents: its first one; one more for the end
    cues: Array  # by paragraph and emitted cue: its value
    cue_rows: Array  # by emitted cue: its first row in `Shared.cue_type`
    cue_sizes: Array  # by emitted cue: how many values it has


class State(NamedTuple):
    """What has been drawn, and the counts that only one thread touches at a time."""

    draw: Array  # by token: its topic times two, plus one for a paragraph-word
    type_of: Array  # by paragraph
    kind_of: Array  # by document
    word_topic: Array
    document_topic: Array  # document-words only
    document_total: Array
    votes: Array  # by paragraph and type: probabilities, summed over sweeps
    streams: Array  # by block of documents: the state of its random numbers


class Shared(NamedTuple):
    """Counts that all threads need. Each block works on a copy, and the changes are added up."""

    topic: Array
    type_topic: Array  # paragraph-words only
    cue_type: Array
    follows: Array  # by kind, previous type and type; the last previous type is "none"
    kind: Array


class Priors(NamedTuple):
    topics: int
    types: int
    transitions: bool
    document: float
    word: float
    type_topic: float
    type: float
    # As many as a row of topics takes vectors. A tuple's length is known to the compiler.
    chunks: tuple[int, ...]
