"""How often the safeguards for distressing text come on, for forums and for news."""

import gzip
import json
import random
from collections import defaultdict
from statistics import mean

from desk.topics.care import assess, is_distressing
from desk.topics.corpus import Assessment, Document
from tests.benchmarks.informal_scoring import CORPORA, FORUM

SIZES, SAMPLES = (10, 30, 100), 40


def bodies_of_text():
    """Each forum apart, and each collection of news whole."""
    bodies = defaultdict(list)
    for path in (FORUM, *sorted(CORPORA.glob("news-*.jsonl.gz"))):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for each in map(json.loads, lines):
                name = each["category"] if path == FORUM else path.name.partition(".")[0]
                bodies[name].append(Document(each["id"], each["text"], each["title"]))
    return bodies


def main():
    chance = random.Random(1)
    print(f"{'':16}{'As a whole':>12}  Documents  Guarded samples of {SIZES}")
    for name, documents in bodies_of_text().items():
        guarded = [
            mean(
                assess(chance.sample(documents, size)) is not Assessment.ORDINARY
                for _ in range(SAMPLES)
            )
            for size in SIZES
        ]
        alone = mean(map(is_distressing, documents))
        print(f"{name:16}{assess(documents):>12} {alone:10.1%}", *(f"{g:6.0%}" for g in guarded))


if __name__ == "__main__":
    main()
