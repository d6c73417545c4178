"""The rule for homes: a street and a description of the victim must not appear together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from desk.claims.finding import Finding, Verdict, finding_at
from desk.claims.record import Record, record_of
from desk.claims.streets import street_words
from desk.english.claim import VICTIM, Claim, ParsedText
from desk.english.read import MAX_LENGTH, paragraphs_in, read
from desk.policy.approval import IDENTITY
from desk.policy.homes import guards_a_home
from desk.policy.protection import is_listed
from desk.records.dossier import Dossier
from desk.records.report import Report

BESIDE = "home_beside"  # the kind of finding where another piece or a card gives the other half
_AT_A_DOOR = "At a home, the two together point at a door."
_DESCRIBED = f"another piece describes the victim. {_AT_A_DOOR} Leave out the street."
_PLACED = f"the card or another piece gives the street. {_AT_A_DOOR} Leave out the description."
_LOOKED_UP = "at a home, anyone could look up the street and the victim by it. Leave it out."
_LOCATES = ("block", "street", "name")


class Beside(NamedTuple):
    """What readers get along with a piece."""

    texts: tuple[str, ...] = ()
    street_on_a_card: bool = False


def streets_in(parsed: ParsedText, report: Report) -> list[Claim]:
    return [
        c
        for c in parsed.of(*_LOCATES)
        if c.kind != "name" or street_words(c.words) & street_words(report.address)
    ]


def descriptions_in(parsed: ParsedText) -> list[Claim]:
    return [c for c in parsed.of("age", "sex", "descent", "job") if c.role == VICTIM]


def pointing_at_a_home(record: Record, parsed: ParsedText) -> Iterator[tuple[Claim, Verdict]]:
    """Neighbors need no name to know who is meant by an age, a block and a home."""
    for claim in parsed.of("number"):
        is_its_own = claim.words.replace("-", "").lstrip("0") == record.report.id.lstrip("0")
        if is_its_own and guards_a_home(record.dossier):
            yield claim, Verdict(IDENTITY, _LOOKED_UP, "id")
    streets = streets_in(parsed, record.report)
    if not streets:
        return
    if any(is_listed("no_place", offense) for offense in record.report.offenses):
        yield (
            streets[0],
            Verdict(
                IDENTITY, "in identity theft, the address is the victim's own home.", "address"
            ),
        )
    elif guards_a_home(record.dossier) and descriptions_in(parsed):
        says = (
            "at a home, the street and the victim's description together point at a "
            "door. Leave one out."
        )
        yield streets[0], Verdict(IDENTITY, says, "address")


def check_together(texts: Sequence[str], dossier: Dossier) -> Iterator[tuple[int, Finding]]:
    """A home's street in one paragraph, with the victim described in another.

    Each finding comes with the number of its text.
    """
    if not guards_a_home(dossier):
        return
    paragraphs = _parsed_paragraphs(texts)
    record = record_of(dossier)
    described = [c for *_, each in paragraphs for c in descriptions_in(each)]
    for which, start, parsed in paragraphs:
        # Where a paragraph points at the home by itself, its own check says so.
        if parsed.of(*_LOCATES) and not any(pointing_at_a_home(record, parsed)):
            whole = replace(parsed, claims=(*parsed.claims, *described))
            for claim, verdict in pointing_at_a_home(record, whole):
                found = finding_at(parsed.text, claim.start, claim.end, "home", verdict)
                yield which, found.moved(start)


def describes_the_victim(texts: Sequence[str]) -> bool:
    return any(descriptions_in(parsed) for *_, parsed in _parsed_paragraphs(texts))


def check_beside(
    texts: Sequence[str], beside: Beside, dossier: Dossier
) -> Iterator[tuple[int, Finding]]:
    """Where these texts give one half, and what is beside them gives the other.

    Each finding comes with the number of its text.
    """
    if not guards_a_home(dossier) or beside == Beside():
        return
    report, own = dossier.report, _parsed_paragraphs(texts)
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
        yield which, finding_at(texts[which], at + claim.start, at + claim.end, BESIDE, verdict)


def _gives_the_street(beside: Beside, report: Report) -> bool:
    paragraphs = (parsed for *_, parsed in _parsed_paragraphs(beside.texts))
    return beside.street_on_a_card or any(streets_in(each, report) for each in paragraphs)


def _parsed_paragraphs(texts: Sequence[str]) -> list[tuple[int, int, ParsedText]]:
    """Each with the number of its text, and where it starts in that text."""
    return [
        (which, paragraph.start(), read(paragraph[0]))
        for which, text in enumerate(texts)
        for paragraph in paragraphs_in(text[:MAX_LENGTH])
    ]
