"""The default beside gensim's LDA and LSI, on the same terms, and against its own parts.

Each peer gets two ways to group words: by the topic that a word belongs to most, and by k-means
on the words' topic weights, which is how our own vectors are grouped.
"""

import time
from dataclasses import replace
from statistics import mean

import numpy as np
from threadpoolctl import threadpool_limits

from desk.errors import no_progress
from desk.topics.informal.cleaning import as_term
from desk.topics.informal.clusters import cluster
from desk.topics.informal.model import InformalTopics
from desk.topics.informal.peers import lda, lsi
from desk.topics.informal.settings import Settings
from desk.topics.informal.space import Space, unit
from desk.topics.informal.tokens import join_phrases, keep_common, read_tokens
from desk.topics.informal.vectors import train_vectors
from desk.topics.stop_words import standard_stop_words
from tests.benchmarks.informal_scoring import lexicon_ami, texts, word_similarity

TOPICS = 100


def main():
    posts = texts()
    settings = InformalTopics(Settings()).prepare(posts).settings_
    tokens = keep_common(join_phrases(read_tokens(posts)), settings.min_count, 10**6)
    terms, counts = tokens.terms[1:], tokens.counts()[1:]
    known = set(terms) - set(map(as_term, standard_stop_words()))
    bags = tokens.by_text(np.array([term in known for term in terms]))

    def ours(**changes):
        return lambda seed: train_vectors(
            tokens, replace(settings, seed=seed, **changes), no_progress
        )

    methods = {
        "Default": ours(),
        "Default, unrefined": ours(refined=False),
        "LDA": lambda seed: np.sqrt(lda(bags, TOPICS, seed)),
        "LSI": lambda seed: lsi(bags, TOPICS, seed),
    }
    print(f"{'':20} CPU s  WordSim  AMI by k-means  AMI by top topic")
    for name, method in methods.items():
        rows = []
        for seed in (1, 2, 3):
            started = time.process_time()
            vectors = unit(method(seed).astype(np.float32))
            seconds, space = time.process_time() - started, Space(terms, counts, vectors, 10)
            groupings = cluster(space, TOPICS, seed), np.abs(vectors).argmax(axis=1)
            amis = [lexicon_ami(dict(zip(terms, each, strict=True)), known) for each in groupings]
            rows.append((seconds, word_similarity(space, known), *amis))
        seconds, similarity, by_means, by_top = map(mean, zip(*rows, strict=True))
        top = f"{by_top:17.3f}" if name in ("LDA", "LSI") else ""
        print(f"{name:20}{seconds:6.1f} {similarity:8.3f} {by_means:15.3f} {top}", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
