"""A structure run, told in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from desk.charts.plain import Grid
from desk.topics.explore.edits import Edits
from desk.topics.explore.quality import UNSTABLE, grade
from desk.topics.explore.report import write_page
from desk.topics.structure.cues import Array
from desk.topics.structure.results import Results
from desk.topics.structure.settings import POSITIONS
from desk.topics.structure.topics import fit_of

_LIFT = 1.5  # times as often as anywhere else, before a place or an order is worth telling
_OFTEN = 0.2


@dataclass(frozen=True)
class Portrait:
    """What can be said of a paragraph type. Nothing is said of an unstable one's place or order."""

    name: str
    share: float  # of paragraphs
    in_articles: float
    opens: float  # the share of articles that begin with it
    words: list[str]
    traits: dict[str, float]
    stability: float | None
    place: tuple[str, float] | None  # where it is commoner than others, and how much of it is there
    followed_by: tuple[str, float] | None

    @property
    def is_sound(self) -> bool:
        return grade(self.stability) != UNSTABLE


def portraits(results: Results) -> list[Portrait]:
    types, order, names = results.summary["types"], results.summary["model"], results.names()
    stability = results.part("type_stability") or [None] * len(types)
    sizes = np.array([each["share"] for each in types])
    sound = np.array([grade(each) != UNSTABLE for each in stability])
    usual_places = sizes @ np.array([each["positions"] for each in types])
    owners = np.repeat(np.arange(len(results.starts) - 1), np.diff(results.starts))
    return [
        Portrait(
            names[t],
            each["share"],
            len(np.unique(owners[results.types == t])) / (len(results.starts) - 1),
            order["first"][t],
            each["words"][:8],
            each["traits"],
            stability[t],
            _standing_out(POSITIONS, np.array(each["positions"]) * sound[t], usual_places),
            _standing_out(names, np.array(order["transitions"][t]) * sound * sound[t], sizes),
        )
        for t, each in enumerate(types)
        if each["share"]
    ]


def _standing_out(names: Sequence[str], shares: Array, usual: Array) -> tuple[str, float] | None:
    marked = np.where(shares > _LIFT * usual, shares, 0)
    return (names[int(marked.argmax())], float(marked.max())) if marked.max() >= _OFTEN else None


def write_report(results: Results, edits: Edits, path: Path) -> None:
    fit, labels, types = fit_of(results), results.labels(), portraits(results)
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    write_page(
        "structure-report.html",
        path,
        fit,
        types=types,
        opener=max(types, key=lambda each: each.opens),
        paragraphs=int(np.median(np.diff(results.starts))),
        order=Grid("What follows what", labels, numbers, results.summary["model"]["transitions"]),
        topics=fit.profiles(edits),
        edits=edits,
    )
