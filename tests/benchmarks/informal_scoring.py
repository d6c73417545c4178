"""What the benchmarks of informal topics share: the data, the scores, and a measured command."""

import gzip
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from gensim.test.utils import datapath
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_mutual_info_score

from desk.topics.informal.cleaning import as_term

CORPORA = Path(__file__).resolve().parents[3] / "shared" / "data" / "corpora"
FORUM = CORPORA / "forum-posts.jsonl.gz"


def texts(path=FORUM):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [f"{post['title']}\n{post['text']}" for post in map(json.loads, lines)]


def lexicon_ami(topic_of, known):
    """Clusters against the lexicon's constructs, on its terms in `known`; first construct wins."""
    constructs = {}
    for name, entry in json.loads((CORPORA / "risk-lexicon.json").read_text("utf-8")).items():
        for term in map(as_term, entry["tokens"]):
            if term in known:
                constructs.setdefault(term, name)
    return adjusted_mutual_info_score(list(constructs.values()), [topic_of[t] for t in constructs])


def word_similarity(space, known, name="wordsim353.tsv"):
    """Spearman's correlation of cosines with people's ratings, on the pairs in `known`."""
    lines = Path(datapath(name)).read_text("utf-8").lower().splitlines()
    pairs = [line.split("\t") for line in lines if not line.startswith("#")]
    pairs = [(a, b, float(rating)) for a, b, rating in pairs if a in known and b in known]
    cosines = [
        space.directions[space.rows[a]] @ space.directions[space.rows[b]] for a, b, _ in pairs
    ]
    return spearmanr(cosines, [rating for *_, rating in pairs]).statistic


def desk(*arguments):
    """Runs the command. Returns its output, and its seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "desk", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    return output, {
        "seconds": time.perf_counter() - started,
        "cpu": usage.ru_utime + usage.ru_stime,
        "megabytes": usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    }
