"""From a corpus in the store to a saved run."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.runner import TrainingProgress, no_report, stage
from desk.topics.store import TopicStore
from desk.topics.structure.encoding import encode
from desk.topics.structure.results import FITTED_ARRAYS
from desk.topics.structure.settings import MODEL, Settings, name_for_run
from desk.topics.structure.summary import summarize
from desk.topics.structure.topics import document_parts

MAX_WORDS = 250_000_000  # four times the paper's corpus, which takes a gigabyte


def train(
    store_path: Path,
    corpus_id: int,
    settings: Settings,
    seed: int,
    report: TrainingProgress = no_report,
) -> int:
    """Fits the model and its baseline, saves the run, and returns the run's id."""
    report(0, "Loading the model")
    # Deferred, so that the window can name this function without loading numba or scikit-learn.
    from desk.topics.structure.baseline import kmeans_types
    from desk.topics.structure.model import StructureModel, reading_order

    with TopicStore(store_path) as store:
        corpus = store.corpus(corpus_id)
        if corpus.words > MAX_WORDS:
            raise DeskError(
                f"“{corpus.name}” has more than the limit of {MAX_WORDS:,} words. "
                "Import it again with a filter."
            )
        stop_words = store.stop_words(corpus.id)
        reading = 30 / (30 + settings.iterations) * 0.92  # it takes as long as some 30 sweeps

        def documents() -> Iterator[Document]:
            for done, document in enumerate(store.documents(corpus.id)):
                if done % 100 == 0:
                    report(reading * done / corpus.documents, "Reading the corpus")
                yield document

        text = encode(documents(), stop_words, settings)
        model = StructureModel(settings, seed).fit_encoded(text, stage(report, reading, 0.92))
        report(0.92, "Running k-means to compare with")
        clusters = kmeans_types(text, settings.types, seed)
        clusters = np.argsort(reading_order(clusters, text, settings.types))[clusters]
        report(0.98, "Saving the run")
        summary = summarize(model, clusters, stop_words)
        confidence = np.zeros(len(text.typed), np.float16)
        confidence[text.typed] = model.confidence_
        return store.add_run(
            corpus,
            MODEL,
            name_for_run(settings),
            settings=asdict(settings),
            seed=seed,
            stop_words=stop_words,
            figures={
                "Log likelihood of a word": model.likelihoods_[-1],
                "Share of paragraph-words (γ)": summary["gamma"],
                "First-paragraph entropy, bits": summary["model"]["entropy"],
                "The same for k-means": summary["kmeans"]["entropy"],
                "Share of steps that keep the type": summary["model"]["stays"],
                "Words in a sweep": summary["tokens"],
                "Seconds of sampling": summary["sampling_seconds"],
            },
            parts={
                "summary": summary,
                "types": model.paragraph_types(),
                "confidence": confidence,
                "paragraph_counts": text.paragraph_counts,
                "document_topics": model.document_topics_.astype(np.float16),
                "vocabulary": text.vocabulary,
                **document_parts(text, model.fitted_, stop_words),
                **{name: getattr(model.fitted_, name) for name in FITTED_ARRAYS},
            },
        ).id
