"""Time and memory, through the command line, for a corpus the size of the paper's. Not on Windows.

python -m tests.benchmarks.structure_scale [--preset default]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.structure_quality import documents_in
from tests.conftest import SHARED

ARTICLES = 48_000


def write_corpus(path):
    """The shared articles over and over. Each round renames some names, as new stories would."""
    documents = documents_in(SHARED / "corpora" / "news-crime-us.jsonl.gz")
    chance = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        for number in range(ARTICLES):
            lap, place = divmod(number, len(documents))
            words = documents[place].text.split(" ")
            for at in chance.sample(range(len(words)), len(words) // 8):
                if words[at].istitle() and words[at].isalpha() and len(words[at]) > 4:
                    words[at] += chr(ord("a") + lap) * 2
            print(json.dumps({"id": number, "text": " ".join(words)}), file=file)


def measure(*arguments):
    started = time.perf_counter()
    command = [sys.executable, "-m", "desk", "topics", *arguments, "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        output = child.stdout.read()
        peak = os.wait4(child.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{arguments[0]}: {time.perf_counter() - started:.0f} s, {peak / 1e9:.2f} GB at most")
    return json.loads(output)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", default="paper")
    with tempfile.TemporaryDirectory() as folder:
        source, store = Path(folder, "articles.jsonl"), Path(folder, "topics.sqlite")
        write_corpus(source)
        corpus = measure("import", source, "--store", store)
        print(f"{corpus['documents']:,} articles, {corpus['words']:,} words")
        run = measure("structure", "--store", store, "--preset", parser.parse_args().preset)
        print(f"{run['iterations']} sweeps of {run['tokens']:,}: {run['sampling_seconds']:.0f} s")


if __name__ == "__main__":
    main()
