"""A corpus of the paper's size: time and memory of a run, and how soon Cancel answers.

No real corpus that large is at hand, so the forum posts and the news are repeated. In each copy
some words get a new ending and some change places, so that words and pairs keep growing in number.
"""

import json
import random
import tempfile
import time
from functools import partial
from pathlib import Path

from desk.topics.corpus import Document
from desk.topics.informal import jobs
from desk.topics.informal.saved import load_results
from desk.topics.informal.settings import EXTRAS, Settings
from desk.topics.runner import Job
from desk.topics.store import TopicStore
from tests.benchmarks.informal_scoring import CORPORA, desk, texts

POSTS, WORDS = 131_728, 27_978_246


def posts(count):
    chance = random.Random(1)
    words = " ".join(texts() + texts(CORPORA / "news-crime-us.jsonl.gz")).split()
    length = -(-WORDS // POSTS)
    for number in range(count):
        copy, start = divmod(number * length, len(words) - length)
        post = words[start : start + length]
        for _ in range(10 * bool(copy)):
            a, b = chance.randrange(length), chance.randrange(length)
            post[a], post[b] = post[b], post[a]
        if copy:
            post[0] += "qxz"[copy % 3]
        yield Document(str(number), " ".join(post))


def cancel_at(work, step):
    """Seconds from Cancel until the child process is gone."""
    job = Job(work)
    while not any(update.step.startswith(step) for update in job.poll(0.05)):
        assert not job.finished, f"never reached {step}"
    started = time.perf_counter()
    job.cancel()
    return time.perf_counter() - started


def build(path, report):
    with TopicStore(path, create=True) as store:
        return store.add_corpus("small", posts(POSTS // 100)), store.add_corpus(
            "large", posts(POSTS)
        )


def main(path):
    # In a child, because a command's peak memory starts from that of the process that runs it.
    small, large = Job(partial(build, path)).result()
    output, cost = desk("topics", "informal", "--store", path, "--format", "json")
    result = json.loads(output)
    print(large, result["figures"], cost, sep="\n", flush=True)
    started = time.perf_counter()
    with TopicStore(path) as store:
        load_results(store, result["run"])
    print(f"Opening the run: {time.perf_counter() - started:.2f} s")
    _, cost = desk("topics", "informal", "--store", path, "--run", result["run"], "--clusters", 150)
    print("Another k:", cost)
    _, cost = desk(
        "topics", "informal", "--store", path, "--run", result["run"] + 1, "--curve", "--map"
    )
    print("Error curve and map:", cost)

    def train(corpus):
        return partial(jobs.train, path, corpus.id, Settings(), EXTRAS)

    def extra(name):
        return partial(jobs.add_extras, path, result["run"], [name])

    for step, work in {
        "Reading": train(large),
        "Finding phrases": train(large),
        "Learning": train(large),
        "Refining": train(small),
        "Clustering the": partial(jobs.recluster, path, result["run"], 400),
        "Measuring": extra("stability"),
        "Trying": extra("curve"),
        "Drawing": extra("map"),
    }.items():
        print(f"Cancel at {step}…: {cancel_at(work, step) * 1000:.0f} ms", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "large.sqlite"))
