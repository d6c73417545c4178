"""How much of a student's wording a draft shares. It measures templates, never students."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

Bigrams = Counter[tuple[str, str]]


class Overlap(NamedTuple):
    precision: float = 0.0
    recall: float = 0.0
    f1: float = 0.0


def tokens(text: str) -> list[str]:
    return re.findall(r"[a-z0-9$]+", re.sub(r"['’]s\b", "", text.lower()))


def bigrams(text: str) -> Bigrams:
    return Counter(pairwise(tokens(text)))


def overlap(draft: str, lede: str) -> Overlap:
    return overlap_of(bigrams(draft), bigrams(lede))


def overlap_of(ours: Bigrams, theirs: Bigrams) -> Overlap:
    shared = (ours & theirs).total()
    if not shared:
        return Overlap()
    precision, recall = shared / ours.total(), shared / theirs.total()
    return Overlap(precision, recall, 2 * precision * recall / (precision + recall))


def mean_overlap(scores: Sequence[Overlap]) -> Overlap:
    return Overlap(*map(fmean, zip(*scores, strict=True)))
