"""The rule for homes, between a piece and whatever else is published about the same door."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desk.claims.finding import Finding, Verdict, finding_at
from desk.claims.privacy import descriptions_in, streets_in
from desk.english.read import MAX_LENGTH, read
from desk.policy.approval import IDENTITY
from desk.policy.homes import guards_a_home
from desk.records.report import Report

AT_A_DOOR = "At a home, the two together point at a door."
_DESCRIBED = f"another piece describes the victim. {AT_A_DOOR} Leave out the street."
_PLACED = f"the card or another piece gives the street. {AT_A_DOOR} Leave out the description."


class Beside(NamedTuple):
    """What readers get along with a piece."""

    texts: tuple[str, ...] = ()
    street_on_a_card: bool = False


def describes_the_victim(texts: Sequence[str]) -> bool:
    return any(descriptions_in(read(each)) for text in texts for _, each in _paragraphs(text))


def check_beside(
    texts: Sequence[str], beside: Beside, report: Report
) -> Iterator[tuple[int, Finding]]:
    """Where these texts give one half, and what is beside them gives the other.

    Each finding comes with the number of its text.
    """
    if not guards_a_home(report) or beside == Beside():
        return
    own = [(n, at, read(each)) for n, text in enumerate(texts) for at, each in _paragraphs(text)]
    streets = [(n, at, claim) for n, at, each in own for claim in streets_in(each, report)[:1]]
    people = [(n, at, claim) for n, at, each in own for claim in descriptions_in(each)[:1]]
    if streets and not people and describes_the_victim(beside.texts):
        claims, message = streets, _DESCRIBED
    elif people and not streets and _gives_the_street(beside, report):
        claims, message = people, _PLACED
    else:
        return  # where they give both halves, their own check says so
    for which, at, claim in claims:
        verdict = Verdict(IDENTITY, message, "address")
        yield which, finding_at(texts[which], at + claim.start, at + claim.end, "home", verdict)


def _gives_the_street(beside: Beside, report: Report) -> bool:
    paragraphs = (each for text in beside.texts for _, each in _paragraphs(text))
    return beside.street_on_a_card or any(streets_in(read(each), report) for each in paragraphs)


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each with its start."""
    start = 0
    for line in text[:MAX_LENGTH].split("\n"):
        if line.strip():
            yield start, line
        start += len(line) + 1
