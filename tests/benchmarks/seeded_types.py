"""The shipped crime types against labelled paragraphs, beside the cues alone and plain keywords.

python -m tests.benchmarks.seeded_types LABELS.jsonl...

A line of LABELS has an article's corpus `file` and `id`, and a label for each paragraph. The score
is the mean F1 of the eight parts of a crime story; "other" is none of them.
"""

import argparse
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from desk.topics.seeded.model import fit
from desk.topics.seeded.sets import crime_set
from desk.topics.seeded.terms import stem_of, tokens_of
from tests.benchmarks.structure_quality import documents_in
from tests.conftest import SHARED

# In the order of the shipped set, whose last type is "other".
PARTS = ["victim", "suspect", "charges", "witness", "police", "numbers", "background", "appeal"]
OTHER = len(PARTS)


@cache
def _corpus(name):
    return {each.id: each for each in documents_in(SHARED / "corpora" / name)}


def labelled(paths):
    rows = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    documents = [_corpus(row["file"])[row["id"]] for row in rows]
    for row, document in zip(rows, documents, strict=True):
        assert len(row["labels"]) == len(document.paragraphs), row["id"]
    return documents, [[*PARTS, "other"].index(label) for row in rows for label in row["labels"]]


def by_keywords(paragraphs):
    """The type with the most of its seed words in the paragraph, in any of their forms."""
    seeds = [_stems(each.words) for each in crime_set().types]
    hits = np.array([[len(_stems(text) & each) for each in seeds] for text in paragraphs])
    return np.where(hits.any(axis=1), hits.argmax(axis=1), OTHER).tolist()


def _stems(text):
    return {stem_of(token)[0] for token in tokens_of(text)}


def taggers(documents):
    seeds = fit(crime_set())
    # With no words to share the say, the cues get their full weight and more.
    cues = replace(seeds, for_term=0 * seeds.for_term, for_cue=5 * seeds.for_cue)
    return {
        "Seeded types, fitted to these articles": fit(crime_set(), documents).tag,
        "Seeded types, from the seeds alone": seeds.tag,
        "Keyword matching": by_keywords,
        "The cues alone": cues.tag,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="+", type=Path)
    documents, truth = labelled(parser.parse_args().labels)
    print(f"| Method | Macro F1 | Right | {' | '.join(PARTS)} |\n|---{'|--:' * (OTHER + 2)}|")
    sizes = " | ".join(str(truth.count(t)) for t in range(OTHER))
    print(f"| Paragraphs | {len(truth)} | | {sizes} |")
    for name, tag in taggers(documents).items():
        found = [OTHER if t is None else t for each in documents for t in tag(each.paragraphs)]
        scores = f1_score(truth, found, labels=range(OTHER), average=None, zero_division=0)
        each = " | ".join(f"{score:.2f}" for score in scores)
        print(f"| {name} | {scores.mean():.3f} | {np.mean(np.equal(truth, found)):.0%} | {each} |")


if __name__ == "__main__":
    main()
