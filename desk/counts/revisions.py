"""Figures as an approval records them, and what a later load has done to them."""

from collections.abc import Mapping

from desk.counts.figures import Question
from desk.counts.known import Figures, What, asked_by, described
from desk.counts.phrases import ordinal
from desk.counts.small import Cell
from desk.counts.snapshot import Known
from desk.counts.words import word


def resting_on(figures: Mapping[str, Known]) -> dict[str, str]:
    """In words that may be published. A figure that no load speaks for is left out."""
    return {
        key: _recorded(*asked, known)
        for key, known in figures.items()
        if (asked := asked_by(key)) and (not known.refused or (known.as_of and known.value))
    }


def revisions(then: Mapping[str, str], figures: Figures) -> list[str]:
    """Each figure that has moved since, with both values."""
    changes = []
    for key, was in then.items():
        if not (asked := asked_by(key)):
            continue
        question, what = asked
        now = figures.get(question, what)
        has = _recorded(question, what, now)
        # The same number, which has since become complete, is no revision.
        if was not in (has, word("figure.at_least", count=has)):
            figure = word(f"revised.{what}", counted=described(question))
            lost = now.refused and not was.startswith(word("figure.at_least", count=""))
            name = "revised.lost" if lost else "revised.moved"
            changes.append(word(name, figure=figure, was=was, now=has))
    return changes


def _recorded(question: Question, what: What, known: Known) -> str:
    if what == "protected":
        return word("revised.some" if known.value else "revised.none")
    if what != "count":
        text = ordinal(known.value) if what == "rank" else str(known.value)
        return word("figure.withheld") if known.refused else text
    if Cell(known.value, question.crime.protected).is_small:
        return word("figure.small")
    text = f"{known.value:,}"
    return word("figure.at_least", count=text) if known.refused else text


def exact_counts(recorded: Mapping[str, str]) -> dict[Question, int]:
    """Those of an approval's figures that a reader could calculate with."""
    return {
        asked[0]: int(digits)
        for key, text in recorded.items()
        if (asked := asked_by(key))
        and asked[1] == "count"
        and (digits := text.replace(",", "")).isdecimal()
        and len(digits) < 13
    }
