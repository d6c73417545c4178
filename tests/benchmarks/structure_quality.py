"""How well learned paragraph types agree with people's labels, and what each extension adds.

python -m tests.benchmarks.structure_quality [--seeds N]
"""

import argparse
import gzip
import json
import zlib
from dataclasses import replace

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score as ami

from desk.topics.filters import DocumentFilters
from desk.topics.importing import Account, read_sources, sift
from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.baseline import kmeans_types
from desk.topics.structure.encoding import encode
from desk.topics.structure.model import StructureModel
from desk.topics.structure.settings import PRESETS
from tests.conftest import SHARED

DEFAULT = PRESETS["default"]
_PRIORS = ("document_prior", "word_prior", "type_topic_prior", "gamma")
# Each step keeps the ones before it, and together they make the default.
STEPS = {
    "The `paper` preset": (),
    "+ sparse priors, likeliest type": (*_PRIORS, "average"),
    "+ learned γ": ("learn_gamma",),
    "+ position": ("position",),
    "+ previous type": ("transitions",),
    "+ cues: **the default**": ("cues",),
}
VARIATIONS = {
    # Under this prior every type has the same mix of topics, so words have no say in a type.
    "The cues and position alone": {"type_topic_prior": 1e6},
    "The default with function words": {"function_words": True},
    "The default without position": {"position": False},
    "The default without previous type": {"transitions": False},
    "The default with γ fixed at 0.7": {"learn_gamma": False, "gamma": 0.7},
    "The default with 3 article kinds": {"kinds": 3},
}


def documents_in(path):
    return list(sift(read_sources([path]), DocumentFilters(), Account()))


def labeled_articles(folder):
    """The articles, each paragraph's label, and whether its article was held out from tuning."""
    path = folder / "corpora" / "news-labelled.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        pairs = [(row["id"], label) for row in map(json.loads, file) for label in row["labels"]]
    held_out = [zlib.crc32(name.encode()) % 5 >= 3 for name, _ in pairs]
    return documents_in(path), np.array([label for _, label in pairs]), np.array(held_out)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = range(1, parser.parse_args().seeds + 1)
    documents, labels, held_out = labeled_articles(SHARED)
    stop_words = standard_stop_words()

    def show(name, runs):
        parts = (np.ones_like(held_out), held_out, labels != "NA")
        scores = np.array([[ami(labels[part], types[part]) for part in parts] for types in runs])
        means = " | ".join(f"{each:.3f}" for each in scores.mean(axis=0))
        typed = np.mean(np.array(runs) >= 0)
        print(f"| {name} | {means} | {np.ptp(scores[:, 0]):.3f} | {typed:.1%} |", flush=True)

    def fit(settings):
        text = encode(documents, stop_words, settings)
        return [StructureModel(settings, s).fit_encoded(text).paragraph_types() for s in seeds]

    print("| Model | All | Held out | Article text only | Range over seeds | Typed |")
    print("|---|--:|--:|--:|--:|--:|")
    text = encode(documents, stop_words, DEFAULT)
    clusters = np.full((len(seeds), len(labels)), -1)
    clusters[:, text.typed] = [kmeans_types(text, DEFAULT.types, seed) for seed in seeds]
    show("k-means, on the default's tokens", clusters)
    settings = PRESETS["paper"]
    for name, keys in STEPS.items():
        settings = replace(settings, **{key: getattr(DEFAULT, key) for key in keys})
        show(name, fit(settings))
    assert settings == DEFAULT
    for name, changes in VARIATIONS.items():
        show(name, fit(replace(DEFAULT, **changes)))

    # Articles that the model never saw: fit on the others, and tag these.
    firsts = np.cumsum([0, *(len(each.paragraphs) for each in documents)])[:-1]
    seen = [each for each, first in zip(documents, firsts, strict=True) if not held_out[first]]
    unseen = [each for each, first in zip(documents, firsts, strict=True) if held_out[first]]
    fits = [StructureModel(DEFAULT, seed).fit(seen, stop_words).fitted_ for seed in seeds]
    tagged = [[str(t) for each in unseen for t in fitted.tag(each).types] for fitted in fits]
    alone = [StructureModel(DEFAULT, s).fit(unseen, stop_words).paragraph_types() for s in seeds]
    for name, runs in (("tagged by a model of the others", tagged), ("fitted alone", alone)):
        score = np.mean([ami(labels[held_out], types) for types in runs])
        print(f"\nThe {len(unseen)} held-out articles, {name}: {score:.3f}")


if __name__ == "__main__":
    main()
