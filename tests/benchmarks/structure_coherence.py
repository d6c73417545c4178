"""Topics' coherence beside tomotopy's and gensim's LDA, at the same K. Needs the `bench` extra.

python -m tests.benchmarks.structure_coherence [--seeds N]

Coherence is the mean NPMI of each topic's ten heaviest words, by the articles that they share. No
model's list holds a stop word. All get the same tokens.
"""

import argparse
from collections import Counter
from itertools import pairwise

import numpy as np
import tomotopy
from gensim.models import LdaModel

from desk.topics.explore.quality import COHERENCE_WORDS, npmi
from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.encoding import encode
from desk.topics.structure.model import StructureModel
from desk.topics.structure.settings import preset
from tests.benchmarks.structure_quality import documents_in
from tests.conftest import SHARED

DEFAULT = preset("default")


def ours(text, seed):
    fitted = StructureModel(DEFAULT, seed).fit_encoded(text).fitted_
    counts = fitted.word_topic * ~np.isin(text.vocabulary, [*standard_stop_words()])[:, None]
    tops = np.argsort(-counts, axis=0)[:COHERENCE_WORDS].T
    return [[text.vocabulary[n] for n in top] for top in tops]


def by_tomotopy(articles, seed):
    model = tomotopy.LDAModel(k=DEFAULT.topics, seed=seed)
    for words in filter(None, articles):
        model.add_doc(words)
    model.train(DEFAULT.iterations, workers=1)
    return [[w for w, _ in model.get_topic_words(k, COHERENCE_WORDS)] for k in range(model.k)]


def by_gensim(articles, seed):
    numbers = {}
    bags = [[*Counter(numbers.setdefault(w, len(numbers)) for w in a).items()] for a in articles]
    names = dict(enumerate(numbers))
    model = LdaModel(bags, DEFAULT.topics, names, passes=10, eval_every=None, random_state=seed)
    return [[w for w, _ in model.show_topic(k, COHERENCE_WORDS)] for k in range(DEFAULT.topics)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = range(1, parser.parse_args().seeds + 1)
    stop_words = standard_stop_words()
    text = encode(documents_in(SHARED / "corpora" / "news-crime-us.jsonl.gz"), stop_words, DEFAULT)
    articles = [
        [word for n in text.words[a:b].tolist() if (word := text.vocabulary[n]) not in stop_words]
        for a, b in pairwise(text.paragraph_starts[text.document_starts])
    ]
    print("| Model | Mean NPMI | By seed |\n|---|--:|---|")
    for name, topics_from, given in (
        ("Story structure, default", ours, text),
        ("tomotopy's LDA", by_tomotopy, articles),
        ("gensim's LDA, 10 passes", by_gensim, articles),
    ):
        runs = [npmi(topics_from(given, seed), articles) for seed in seeds]
        scores = [np.mean([each or 0 for each in run]) for run in runs]
        by_seed = ", ".join(f"{score:.3f}" for score in scores)
        print(f"| {name} | {np.mean(scores):.3f} | {by_seed} |", flush=True)


if __name__ == "__main__":
    main()
