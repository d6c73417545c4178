"""One set of reports, counted by crime type, by neighborhood and by bias."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from desk.counts.crimes import crimes
from desk.counts.tags import BIAS, HATE
from desk.counts.tally import Tally

NO_BIAS_GIVEN = ""


class Group(NamedTuple):
    """Reports that no breakdown tells apart."""

    tags: str
    neighborhood: str


class Breakdown(NamedTuple):
    total: int
    kind: Counter[str]  # a NIBRS case is under each type that it holds
    neighborhood: Counter[str]
    bias: Counter[str]  # of hate crimes, by MO code


def groups_in(tally: Tally) -> Counter[Group]:
    """Every report in the store."""
    tags, names = tally.names["tags"], tally.names["neighborhood"]
    sizes = np.bincount(tally.field("tags") * np.int64(len(names)) + tally.field("neighborhood"))
    found = np.flatnonzero(sizes).tolist()
    return Counter(
        {Group(tags[n // len(names)], names[n % len(names)]): int(sizes[n]) for n in found}
    )


def breakdown_of(groups: Mapping[Group, int]) -> Breakdown:
    found = Breakdown(sum(groups.values()), Counter(), Counter(), Counter())
    by_tags = Counter[str]()
    for group, size in groups.items():
        by_tags[group.tags] += size
        if group.neighborhood:
            found.neighborhood[group.neighborhood] += size
    kinds = {key for key, crime in crimes().items() if crime.is_kind}
    for text, size in by_tags.items():
        tags = text.split()
        found.kind.update(dict.fromkeys(kinds.intersection(tags), size))
        if HATE in tags:
            biases = [tag.removeprefix(BIAS) for tag in tags if tag.startswith(BIAS)]
            found.bias.update(dict.fromkeys(biases or [NO_BIAS_GIVEN], size))
    return found
