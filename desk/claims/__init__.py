"""The fact check: a person's lede against the report, the rules of identity and the house style."""

import re
from functools import lru_cache

from desk.claims import amounts, bias, deeds, victims, when, where
from desk.claims.finding import (
    CONTRADICTION,
    LEVELS,
    NEEDS_REASON,
    STYLE,
    UNSUPPORTED,
    Finding,
)
from desk.claims.mentions import find_mentions
from desk.claims.reading import Reading
from desk.claims.vocabulary import terms
from desk.drafting.acts import alternatives
from desk.drafting.style import Style
from desk.policy.protection import codes
from desk.records.dossier import Dossier

__all__ = ["LEVELS", "NEEDS_REASON", "Finding", "check_lede"]


def check_lede(lede: str, dossier: Dossier, style: Style) -> list[Finding]:
    """Findings, the gravest first."""
    if not lede.strip():
        return []
    reading = Reading(lede, dossier, style)
    _check_style(reading)
    _check_that_there_is_a_crime(reading)
    # The order matters: each step hides the words that it explains, so that "Anti-Black" is
    # not read as a descent, nor "Rock Street" as a weapon.
    _hide_the_reports_own_words(reading)
    bias.check_bias(reading)
    where.check_address(reading)
    amounts.check_amounts(reading)
    when.check_dates(reading)
    when.check_times(reading)
    mentions = find_mentions(reading.text)
    victims.check_people(reading, mentions)
    victims.check_identity(reading, mentions)
    _hide_the_codebooks_phrases(reading)
    where.check_places(reading)
    deeds.check_language(reading, mentions)
    deeds.check_acts(reading)
    deeds.check_weapons(reading)
    deeds.check_unlisted_weapons(reading)
    deeds.check_arrest(reading)
    victims.check_relationships(reading)
    confirmed = [value.lower() for kind in ("place", "detail") for value in dossier.confirmed(kind)]
    findings = [
        finding
        for finding in dict.fromkeys(reading.findings)
        if finding.level != UNSUPPORTED
        or not _is_confirmed(lede[finding.start : finding.end], confirmed)
    ]
    return sorted(findings, key=lambda finding: (LEVELS.index(finding.level), finding.start))


def _is_confirmed(words: str, confirmed: list[str]) -> bool:
    pattern = rf"(?<!\w){re.escape(words.strip().lower())}(?!\w)"
    return any(re.search(pattern, value) for value in confirmed)


def _check_style(reading: Reading) -> None:
    for term in terms("style"):
        for found in reading.take(term.pattern, hide=False):
            if re.search(f"{term.settings.get('after', '')}$", reading.before(found.start())):
                fix = term.settings["fix"]
                says = term.settings.get("why", f"house style is “{fix}.”")
                reading.add(STYLE, "wording", found, says, fix=fix)
    if reading.style.base == "ap" and not re.search("(?i)LAPD|police|according to", reading.lede):
        reading.add(STYLE, "source", (0, 0), "an AP lede names its source, such as LAPD data.")


def _check_that_there_is_a_crime(reading: Reading) -> None:
    if reason := reading.facts.no_lede:
        reading.add(CONTRADICTION, "crime", (0, 0), reason, "status")


def _hide_the_reports_own_words(reading: Reading) -> None:
    """Names that come straight from the report make no claim of their own."""
    for crime in (reading.facts.crime, *reading.facts.other_crimes):
        reading.hide_phrase(crime.label)
    if reading.grounds:
        return
    report = reading.report
    if report.premise not in codes("never_drafted.premises"):
        reading.hide_phrase(reading.book.entry("premises", report.premise).phrase.partition(" ")[2])
    for name in reading.dossier.confirmed("place"):
        reading.hide_phrase(name)


def _hide_the_codebooks_phrases(reading: Reading) -> None:
    """What the shipped codebook itself says of the report's codes needs no second opinion."""
    facts = reading.facts
    for entry in (facts.crime, *facts.mo, *facts.weapons):
        if entry.cluster != "language":  # who said it still matters
            for piece in _pieces(entry.phrase):
                reading.hide_phrase(piece)


@lru_cache(maxsize=2048)
def _pieces(phrase: str) -> list[str]:
    """The runs of several words between a phrase's placeholders."""
    runs = [
        run.strip() for option, _ in alternatives(phrase) for run in re.split(r"\{\w+\}", option)
    ]
    return [run for run in runs if run.count(" ") >= 1 and len(run) > 8]
