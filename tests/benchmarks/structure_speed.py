"""`desk topics structure`, start to finish, beside tomotopy's LDA. Needs the `bench` extra.

python -m tests.benchmarks.structure_speed [--one-core] [--preset paper] [--rounds 3] [CORPUS]

Each runs as a new process on the same stored corpus, with the same words, topics and sweeps, and
saves its model. Ours also types the paragraphs and runs k-means. Both are held to AVX2, unless
`--widest` is given. Not on Windows.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.encoding import TOKEN
from desk.topics.structure.settings import PRESETS
from tests.conftest import SHARED

AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "", "TOMOTOPY_ISA": "avx2"}
TOMOTOPY = """
import json, re, sqlite3, sys, time
import tomotopy

store, pattern, stop, topics, alpha, eta, sweeps, workers = json.loads(sys.argv[1])
token, stop = re.compile(pattern), set(stop)


class Words(dict):
    def __missing__(self, form):
        word = form.lower().replace("’", "'")
        word = word if word in stop else word.removesuffix("'s")
        self[form] = word if form[0].isalnum() and len(word) > 1 and word not in stop else None
        return self[form]


model, words = tomotopy.LDAModel(k=topics, alpha=alpha, eta=eta, seed=1), Words()
model.optim_interval = 0  # it would otherwise spend time on learning alpha
for (text,) in sqlite3.connect(store).execute("SELECT text FROM documents"):
    model.add_doc(list(filter(None, map(words.__getitem__, token.findall(text)))))
model.train(0, workers=workers)
started = time.perf_counter()
model.train(sweeps, workers=workers)
seconds = time.perf_counter() - started
model.save(store + ".tomotopy")
print(json.dumps({
    "tokens": model.num_words,
    "sampling_seconds": seconds,
    "topics": [model.get_topic_words(k, 15) for k in range(topics)],
}))
"""


def run(command):
    """Seconds in all, of CPU and of sampling; and the words in a sweep."""
    before, started = os.times(), time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    wall, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
    result = json.loads(output)
    return wall, cpu, result["sampling_seconds"], result["tokens"]


def compare(store, options):
    desk = [sys.executable, "-m", "desk", "topics"]
    subprocess.run([*desk, "import", options.corpus, "--store", store], check=True)
    ours = [*desk, "structure", "--store", store, "--preset", options.preset, "--format", "json"]
    run([*ours, "--iterations", "1"])  # the first run ever compiles the sampler
    settings = PRESETS[options.preset]
    job = [store, TOKEN.pattern, sorted(standard_stop_words())]
    job += [settings.topics, settings.document_prior, settings.word_prior, settings.iterations]
    theirs = [sys.executable, "-c", TOMOTOPY, json.dumps([*job, int(options.one_core)])]
    print("\n| Seconds | In all | Of CPU | Sampling | Words |\n|---|--:|--:|--:|--:|")
    rounds = {"Ours": [], "tomotopy": []}
    for _ in range(options.rounds):
        for (name, each), command in zip(rounds.items(), (ours, theirs), strict=True):
            each.append(run(command))
            print("| {} | {:.2f} | {:.2f} | {:.2f} | {:,} |".format(name, *each[-1]), flush=True)
    mine, other = (map(median, zip(*each, strict=True)) for each in rounds.values())
    ratios = [b / a for a, b in zip(mine, other, strict=True)]
    print("| Ours is faster by | {:.2f}x | {:.2f}x | {:.2f}x | |".format(*ratios))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default=SHARED / "corpora" / "news-crime-us.jsonl.gz")
    parser.add_argument("--preset", choices=PRESETS, default="default")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--one-core", action="store_true", help="on Linux")
    parser.add_argument("--widest", action="store_true", help="use AVX-512 where there is one")
    options = parser.parse_args()
    if not options.widest:
        os.environ.update(AVX2)
    if options.one_core:
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        compare(str(Path(folder, "topics.sqlite")), options)


if __name__ == "__main__":
    main()
