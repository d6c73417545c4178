"""A cluster for a new code, guessed from the keywords of its description."""

import re
from collections import Counter

from desk.lapd.codebook import CRIME_TABLES, NO_LEDE, Codebook


def suggest_cluster(table: str, description: str, book: Codebook) -> str:
    """The cluster whose labels best share its words; empty if none does. Rare words count most."""
    tables = CRIME_TABLES if table in CRIME_TABLES else (table,)
    entries = [e for name in tables for e in book.tables[name].values() if e.cluster != NO_LEDE]
    votes: dict[str, float] = {}
    for stem in _stems(description):
        having = Counter(entry.cluster for entry in entries if stem in _stems(entry.label))
        for cluster, count in having.items():
            votes[cluster] = votes.get(cluster, 0) + count / having.total()
    return max(sorted(votes), key=votes.__getitem__, default="")


def _stems(text: str) -> set[str]:
    common = {"other", "with", "from", "attem", "offen", "suspe", "victi"}
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())} - common
