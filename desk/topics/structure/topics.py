"""A structure run's topics, as `desk.topics.explore` reads them, and how far to trust them."""

from collections.abc import Collection, Sequence
from itertools import chain, pairwise, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from desk.errors import DeskError
from desk.topics.explore.fit import WEIGHED_WORDS, Fit, Makeup
from desk.topics.explore.quality import COHERENCE_WORDS, REPLICAS, closest, npmi
from desk.topics.runner import TrainingProgress, no_report, stage
from desk.topics.store import TopicStore
from desk.topics.structure.cues import Array
from desk.topics.structure.encoding import Encoded, encode
from desk.topics.structure.fitted import Fitted
from desk.topics.structure.results import Results

_MANNER = 0.8  # a topic with more of its words drawn by paragraphs' types is hardly a subject


def fit_of(results: Results) -> Fit:
    """Topic 1 is the model's first. A share is the mean of the articles' own mixes."""
    fitted, summaries = results.fitted, results.summary["topics"]
    counts = _content_counts(fitted, results.part("stop_words"))
    mixes = results.part("document_topics")
    shares = mixes.mean(axis=0, dtype=np.float64)

    def makeup(parts: Sequence[int]) -> Makeup:
        columns = [part - 1 for part in parts]
        held = counts[:, columns].sum(axis=1)
        weights = {
            fitted.vocabulary[n]: float(held[n] / held.sum())
            for n in _heaviest(held, WEIGHED_WORDS)
        }
        in_turn = chain.from_iterable(zip_longest(*(summaries[k]["words"] for k in columns)))
        is_manner = all(summaries[k]["paragraph_share"] > _MANNER for k in columns)
        return Makeup(
            weights,
            list(dict.fromkeys(filter(None, in_turn))),
            float(shares[columns].sum()),
            "A manner of writing more than a subject" if is_manner else "",
        )

    coherence, stability = results.part("coherence"), results.part("stability")
    return Fit(results.run, results.corpus(), "topic", len(shares), makeup, coherence, stability)


def document_parts(text: Encoded, fitted: Fitted, stop_words: Collection[str]) -> dict[str, Any]:
    """The parts that lead from topics to documents, beside the articles' mixes."""
    tops = [_heaviest(held, COHERENCE_WORDS) for held in _content_counts(fitted, stop_words).T]
    wanted = np.zeros(len(text.vocabulary), bool)
    wanted[list(chain.from_iterable(tops))] = True
    starts = text.paragraph_starts[text.document_starts]
    documents = (text.words[start:end] for start, end in pairwise(starts.tolist()))
    return {
        "coherence": npmi(tops, (words[wanted[words]].tolist() for words in documents)),
        "document_sizes": np.diff(starts).astype(np.int32),
    }


def measure(path: Path, run_id: int, seeds: bool, report: TrainingProgress = no_report) -> int:
    """Adds what a saved run lacks: its documents' parts and, with `seeds`, its stability."""
    with TopicStore(path) as store:
        results = Results(path, store.run(run_id))
        seeds = seeds and results.part("stability") is None
        if seeds or results.part("document_sizes") is None:
            report(0, "Reading the corpus")
            fitted, stop_words = results.fitted, results.part("stop_words")
            text = encode(store.documents(results.run.corpus_id), stop_words, fitted.settings)
            if text.vocabulary != fitted.vocabulary:
                raise DeskError(
                    "This run was made by a release that reads words differently. Start a new run."
                )
            parts = document_parts(text, fitted, stop_words)
            store.put_parts(run_id, parts | (_stability(results, text, report) if seeds else {}))
    return run_id


def _stability(results: Results, text: Encoded, report: TrainingProgress) -> dict[str, Any]:
    """Each topic's and each type's mean overlap with its closest match from other seeds."""
    from desk.topics.structure.model import StructureModel  # deferred: it loads numba

    settings, stop_words = results.fitted.settings, results.part("stop_words")
    ours, our_types = _content_counts(results.fitted, stop_words), results.types[text.typed]
    topics, types = [], []
    for done in range(REPLICAS):
        model = StructureModel(settings, (results.run.seed + done + 1) % 2**32)
        model.fit_encoded(text, stage(report, done / REPLICAS, (done + 1) / REPLICAS))
        theirs = _content_counts(model.fitted_, stop_words)
        shared = np.array([np.minimum(each[:, None], theirs).sum(axis=0) for each in ours.T])
        topics.append(closest(shared, ours.sum(axis=0), theirs.sum(axis=0))[1])
        shared = np.zeros((len(results.summary["types"]), int(model.types_.max()) + 1))
        np.add.at(shared, (our_types, model.types_), 1)
        types.append(closest(shared, shared.sum(axis=1), shared.sum(axis=0))[1])
    return {
        "stability": np.mean(topics, axis=0).tolist(),
        "type_stability": np.mean(types, axis=0).tolist(),
    }


def _content_counts(fitted: Fitted, stop_words: Collection[str]) -> Array:
    """By word and topic, with 0 for stop words."""
    dull = set(stop_words)
    is_content = np.array([word not in dull for word in fitted.vocabulary])
    return np.asarray(fitted.word_topic * is_content[:, None])


def _heaviest(counts: Array, most: int) -> list[int]:
    held = np.flatnonzero(counts)
    rows: list[int] = held[np.argsort(-counts[held], kind="stable")[:most]].tolist()
    return rows
