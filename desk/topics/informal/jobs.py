"""The long work. Each function takes a store's path, suits the runner, and returns a run's id."""

import time
from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from desk.errors import DeskError
from desk.topics.corpus import Corpus
from desk.topics.explore.quality import COHERENCE_WORDS
from desk.topics.informal.clusters import Membership, cluster, error_curve, random_curve, stability
from desk.topics.informal.mapping import map_topics
from desk.topics.informal.model import InformalTopics
from desk.topics.informal.peers import coherence, compare_methods
from desk.topics.informal.saved import carry_over, informal_run, load_space, texts_of
from desk.topics.informal.settings import MODEL, Settings, changed
from desk.topics.informal.space import Space
from desk.topics.informal.tokens import check_words
from desk.topics.runner import TrainingProgress, no_report, stage
from desk.topics.runs import Run
from desk.topics.store import TopicStore

# Rough times, against 1 for a run, so that the bar moves evenly.
_COSTS = {"documents": 0.05, "stability": 3.0, "curve": 1.0, "map": 0.05, "peers": 2.5}
_PART = {"documents": "document_sizes", "curve": "random_curve"}  # that shows an extra to be there


def train(
    path: Path,
    corpus_id: int,
    settings: Settings,
    extras: Collection[str] = (),
    report: TrainingProgress = no_report,
) -> int:
    """Runs the model on a corpus, and saves it with any of the `EXTRAS`."""
    extras = ["documents", *extras]
    started, split = time.monotonic(), 1 / (1 + sum(_COSTS[each] for each in extras))
    with TopicStore(path) as store:
        corpus = store.corpus(corpus_id)
        check_words(corpus.words)
        model = InformalTopics(settings, store.stop_words(corpus_id))
        model.fit(texts_of(store, corpus_id), corpus.documents, stage(report, 0, split))
        space, membership = model.space_, model.membership_
        figures = {
            "Texts": model.texts_,
            "Words": model.words_,
            "Different words": model.distinct_words_,
            "Words and phrases kept": len(space.terms),
            "Share of the text kept": round(model.share_kept_, 4),
            "Seconds to train": round(time.monotonic() - started, 1),
        }
        parts = {"examples": model.examples_}
        parts |= _extras(model, space, membership, extras, stage(report, split, 1))
        return _save(store, corpus, model.settings_, space, membership, figures, parts)


def recluster(path: Path, run_id: int, k: int, report: TrainingProgress = no_report) -> int:
    """A new run with `k` clusters of the same vectors, and the old one's extras but the peers."""
    with TopicStore(path) as store:
        run = informal_run(store, run_id)
        settings, space = changed(Settings(**run.settings), clusters=k), load_space(store, run)
        report(0, "Clustering the words")
        membership = cluster(space, k, run.seed)
        names = ("examples", "curve", "random_curve", "replicas")
        parts = {name: part for name in names if (part := store.part(run_id, name)) is not None}
        _read_again(store, run, model := InformalTopics(settings), space, stage(report, 0.1, 0.4))
        parts |= _document_parts(model, space, membership)
        if "replicas" in parts:
            parts["stability"] = stability(
                space, membership, parts["replicas"], run.seed, stage(report, 0.4, 0.9)
            )
        if store.part(run_id, "map"):
            report(0.9, "Drawing the map")
            parts["map"] = map_topics(space, membership, run.seed)
        corpus = store.corpus(run.corpus_id)
        return _save(store, corpus, settings, space, membership, run.figures, parts)


def add_extras(
    path: Path, run_id: int, extras: Collection[str], report: TrainingProgress = no_report
) -> int:
    """Computes those of `extras` that a saved run lacks. An older run may lack "documents"."""
    with TopicStore(path) as store:
        run = informal_run(store, run_id)
        if extras := [each for each in extras if store.part(run_id, _PART.get(each, each)) is None]:
            model, space = InformalTopics(Settings(**run.settings)), load_space(store, run)
            if not {"curve", "map"}.issuperset(extras):
                _read_again(store, run, model, space, stage(report, 0, 0.04))
            membership = store.part(run_id, "membership")
            store.put_parts(
                run_id, _extras(model, space, membership, extras, stage(report, 0.04, 1))
            )
    return run_id


def _read_again(
    store: TopicStore, run: Run, model: InformalTopics, space: Space, report: TrainingProgress
) -> None:
    corpus = store.corpus(run.corpus_id)
    model.prepare(texts_of(store, corpus.id), corpus.documents, report)
    if model.terms_ != space.terms:
        raise DeskError(
            "This run was made by a release that reads words differently. Start a new run."
        )


def _extras(
    model: InformalTopics,
    space: Space,
    membership: Membership,
    extras: Collection[str],
    report: TrainingProgress,
) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    seed, total, done = model.settings.seed, sum(_COSTS[each] for each in extras), 0.0
    for name in extras:
        step = stage(report, done / total, (done + _COSTS[name]) / total)
        done += _COSTS[name]
        if name == "documents":
            step(0, "Finding each cluster's documents")
            parts |= _document_parts(model, space, membership)
        elif name == "stability":
            # Kept, at half precision, so that another k needs no training either.
            replicas = parts["replicas"] = np.array(model.replicas(stage(step, 0, 0.93)), "float16")
            parts[name] = stability(space, membership, list(replicas), seed, stage(step, 0.93, 1))
        elif name == "curve":
            parts[name] = error_curve(space.vectors, seed, stage(step, 0, 0.5))
            parts["random_curve"] = random_curve(space.vectors, seed, stage(step, 0.5, 1))
        elif name == "peers":
            counts = model.tokens_.by_text(space.content_counts > 0)
            methods = compare_methods(space, counts, int(membership.max()), seed, step)
            parts[name] = list(map(asdict, methods))
        else:
            step(0, "Drawing the map")
            parts[name] = map_topics(space, membership, seed)
    return parts


def _document_parts(model: InformalTopics, space: Space, membership: Membership) -> dict[str, Any]:
    """Each cluster's share of each text's words, stop words aside, and its coherence."""
    from scipy.sparse import csr_array

    content = space.content_counts > 0
    counts, rows = model.tokens_.by_text(content), np.arange(len(membership))
    held = counts @ csr_array((np.ones(len(rows), np.int32), (rows, membership - 1)))
    sizes, entries = held.sum(axis=1), held.tocoo()
    shares = np.zeros(held.shape, np.float16)
    shares[entries.row, entries.col] = entries.data / sizes[entries.row]
    ids = range(1, membership.max() + 1)
    tops = [rows[content & (membership == number)][:COHERENCE_WORDS].tolist() for number in ids]
    return {
        "document_topics": shares,
        "document_sizes": sizes.astype(np.int32),
        "coherence": coherence(tops, counts),
    }


def _save(
    store: TopicStore,
    corpus: Corpus,
    settings: Settings,
    space: Space,
    membership: Membership,
    figures: Mapping[str, Any],
    parts: Mapping[str, Any],
) -> int:
    words = {"terms": space.terms, "counts": space.counts, "vectors": space.vectors}
    run = store.add_run(
        corpus,
        MODEL,
        f"{settings.preset.capitalize()}, {settings.clusters} clusters",
        settings=asdict(settings),
        seed=settings.seed,
        stop_words=space.stop_words,
        figures=figures,
        parts={**words, "membership": membership, **parts},
    )
    carry_over(store, run, space, membership)
    return run.id
