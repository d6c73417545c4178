"""Words sampled a second, beside tomotopy's LDA on the same tokens. Needs the `bench` extra.

python -m tests.benchmarks.structure_speed

For AVX2 on a processor that has more, set NUMBA_CPU_NAME=haswell, an empty NUMBA_CPU_FEATURES and
TOMOTOPY_ISA=avx2. With `--one-core`, it is brief and counts CPU time, for a busy machine.
"""

import sys
import time
import warnings
from dataclasses import replace
from itertools import pairwise
from statistics import median

import tomotopy

from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.encoding import encode
from desk.topics.structure.model import StructureModel
from desk.topics.structure.settings import preset
from tests.benchmarks.structure_quality import documents_in
from tests.conftest import SHARED

BRIEF = "--one-core" in sys.argv
SETTINGS = preset("paper", iterations=20 if BRIEF else 100)
clock = time.process_time if BRIEF else time.perf_counter
ROUNDS = 5


def ours(text, threads):
    ends = []  # of the preparation, and then of each sweep
    model = StructureModel(replace(SETTINGS, iterations=SETTINGS.iterations + 1), threads=threads)
    model.fit_encoded(text, lambda *_: ends.append(clock()))
    return ends[-1] - ends[1]


def theirs(text, threads):
    model = tomotopy.LDAModel(k=SETTINGS.topics, alpha=1, eta=1, seed=1)
    model.optim_interval = 0  # it would otherwise spend time on learning alpha
    for start, end in pairwise(text.paragraph_starts[text.document_starts]):
        model.add_doc([text.vocabulary[word] for word in text.words[start:end]])
    model.train(1, workers=threads)
    started = clock()
    model.train(SETTINGS.iterations, workers=threads)
    return clock() - started


def main():
    warnings.filterwarnings("ignore", "The training result may differ")
    documents = documents_in(SHARED / "corpora" / "news-crime-us.jsonl.gz")
    text = encode(documents, standard_stop_words(), SETTINGS)
    millions = len(text.words) * SETTINGS.iterations / 1e6
    print(f"{len(text.words):,} tokens; tomotopy {tomotopy.__version__} ({tomotopy.isa})")
    for name, threads in (("All cores", 0), ("One core", 1))[BRIEF:]:
        times = [(ours(text, threads), theirs(text, threads)) for _ in range(ROUNDS)]
        mine, other = (millions / median(each) for each in zip(*times, strict=True))
        print(f"{name}: {mine:.1f}M words a second, tomotopy {other:.1f}M: {mine / other:.2f}x")


if __name__ == "__main__":
    main()
