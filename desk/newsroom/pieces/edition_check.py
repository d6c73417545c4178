"""The fact check of an edition's own words, which may speak of any report in it, or of none."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from desk.claims import Finding, check_text, examine
from desk.claims.homes import check_beside
from desk.claims.privacy import tells_of_a_ground
from desk.claims.streets import street_words
from desk.counts.in_ledes import small_counts
from desk.drafting.style import Style, shipped_style
from desk.english.read import MAX_LENGTH, read
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import in_print
from desk.policy.approval import CONTRADICTION, IDENTITY, LEVELS, PRIVACY, STYLE, UNCHECKED
from desk.policy.protection import describe, incident_grounds
from desk.records.dossier import Dossier

LeakFinder = Callable[[str, Style], list[Finding]]
# A stop after a short capitalized word or a lone letter, as in "Sept." or "p.m.", ends nothing.
_SENTENCE = re.compile(
    r"(?=\S)(?:\b(?:[A-Z][a-z]{0,3}|[a-z])\.|[^\n])+?(?:[.!?][”\"]?(?=\s)|$)", re.M
)
_OF_THE_CRIME = ("act", "crime")
_MISCOUNTED = (PRIVACY, CONTRADICTION)
_NOT_BORNE_OUT = "The check cannot match this to a single report, so confirm it yourself."
_SHOWS_A_GROUND = (
    "If this is about report {number}, that report has to be protected ({grounds}). Record it "
    "there as a reported fact."
)
_MAY_BE_PROTECTED = (
    "This tells of a child, a partner or a protected crime, and no report in the edition bears it "
    "out. It could give a victim away, so it needs an editor's reason."
)


def check_edition_words(
    words: str,
    stock: str,
    ledes: Sequence[Lede],
    former: Sequence[Lede],
    outside: LeakFinder,
    style: Style,
    recount: Callable[[str, Style], list[Finding] | None],
) -> list[Finding]:
    """Sentence by sentence, the gravest finding first. Those that `stock` has are clear.

    A `former` lede bears nothing out, and can still be given away. So can the protected reports
    `outside` the edition, which are read only for a sentence that no report bears out.
    `recount` gives the number check's findings, or None for a sentence with no count.
    """
    if len(words) > MAX_LENGTH:
        return check_text(words, style)
    trusted = {each.rstrip(".!") for each in _SENTENCE.findall(stock)}
    found = []
    for sentence in _SENTENCE.finditer(words):
        if sentence[0].strip().rstrip(".!") in trusted:
            continue
        own = recount(sentence[0], style)
        # A sentence that the counts bear out, word for word, tells of no single report.
        if own is None or any(each.level != STYLE for each in own):
            own = [each for each in own or small_counts(sentence[0]) if each.level in _MISCOUNTED]
            own += _check_sentence(sentence[0], ledes, former, outside, style)
        found += [each.moved(sentence.start()) for each in own]
    return sorted(found, key=lambda each: LEVELS.index(each.level))


def _check_sentence(
    sentence: str,
    ledes: Sequence[Lede],
    former: Sequence[Lede],
    outside: LeakFinder,
    style: Style,
) -> list[Finding]:
    for lede in ledes:
        can_vouch = not (lede.cautions or lede.held)
        if can_vouch and lede.grounds_shown_by(sentence, style) <= lede.grounds:
            checked = examine(sentence, lede.dossier, style, headline=True)
            # It says only what that report's own lede could.
            if _names_its_crime(checked.supported) and all(
                each.level == STYLE for each in checked.findings
            ):
                return [*_at_its_door(sentence, lede), *checked.findings]
    leaks = {
        (each.start, each.end): each
        # On the same words, a protected report's finding is the graver, and so comes last.
        for lede in sorted([*ledes, *former], key=lambda lede: bool(lede.grounds))
        for each in _leaks_about(sentence, lede, style)
    }
    leaks |= {(each.start, each.end): each for each in outside(sentence, shipped_style(style.base))}
    # Its report may not be on this laptop at all.
    if not leaks and tells_of_a_ground(sentence, style):
        leaks[0, len(sentence)] = Finding(IDENTITY, "words", _MAY_BE_PROTECTED, 0, len(sentence))
    found = [*leaks.values(), *check_text(sentence, style)]
    graver = [each for each in found if each.level != UNCHECKED]
    if leaks or len(graver) == len(found):
        return graver
    # With no report to compare, nearly every word is unchecked. Once for the sentence is enough.
    return [*graver, Finding(UNCHECKED, "words", _NOT_BORNE_OUT, 0, len(sentence))]


def _leaks_about(sentence: str, lede: Lede, style: Style) -> list[Finding]:
    """What a sentence that no report bears out may still tell of this one's victim."""
    if lede.grounds:
        return _given_away(sentence, lede.dossier, shipped_style(style.base))
    if shown := lede.grounds_shown_by(sentence, style):
        lifted = replace(lede.dossier, lifted=lede.dossier.lifted | shown)
        truth = examine(sentence, lifted, style, headline=True)
        is_wrong = any(each.level == CONTRADICTION for each in truth.findings)
        if _names_its_crime(truth.supported) and not is_wrong:
            message = _SHOWS_A_GROUND.format(number=lede.id, grounds=describe(shown))
            return [Finding(IDENTITY, "words", message, 0, len(sentence))]
    on_its_street = street_words(sentence) & street_words(lede.dossier.report.address)
    return _at_its_door(sentence, lede) if on_its_street else []


@lru_cache(maxsize=64)
def leak_finder(protected: tuple[Dossier, ...]) -> LeakFinder:
    """What a sentence gives away of these reports, which the edition has never told.

    It is kept, so that a keystroke has only its own sentence read against them all.
    """

    @lru_cache(maxsize=256)
    def leaks(sentence: str, style: Style) -> list[Finding]:
        streets, has_a_crime = street_words(sentence), read(sentence).of(*_OF_THE_CRIME)
        near = (d for d in protected if has_a_crime or streets & street_words(d.report.address))
        meant = (dossier for dossier in near if _could_be_about(sentence, dossier, style))
        return [each for dossier in meant for each in _given_away(sentence, dossier, style)]

    return leaks


def _could_be_about(sentence: str, dossier: Dossier, style: Style) -> bool:
    """A week has hundreds of protected reports, so a day or an hour alone points to none."""
    unprotected = replace(dossier, lifted=incident_grounds(dossier))
    truth = examine(sentence, unprotected, style, headline=True)
    if street_words(sentence) & street_words(dossier.report.address):
        # One wrong detail does not hide a report whose crime and street are both given.
        if _names_its_crime(truth.supported):
            return True
    elif not _names_its_crime(truth.supported):
        return False
    return all(each.level != CONTRADICTION for each in truth.findings)


def _at_its_door(sentence: str, lede: Lede) -> list[Finding]:
    beside = lede.beside([*in_print(lede.events), *lede.companions])
    return [each for _, each in check_beside([sentence], beside, lede.dossier)]


def _given_away(sentence: str, dossier: Dossier, style: Style) -> list[Finding]:
    """What protection withholds, if it is true of this report or is said of its crime."""
    findings = examine(sentence, dossier, style, headline=True).findings
    withheld = [each for each in findings if each.level == PRIVACY]
    if not withheld:
        return []
    unprotected = replace(dossier, lifted=incident_grounds(dossier))
    truth = examine(sentence, unprotected, style, headline=True)
    if _names_its_crime(truth.supported):
        wrong = [each for each in truth.findings if each.level == CONTRADICTION]
        return [each for each in withheld if not _touches(each, wrong)]
    # A true detail can still be a finding, as a street at a home is.
    doubted = [each for each in truth.findings if each.level not in (PRIVACY, IDENTITY, STYLE)]
    # A name alone may be a reporter's, and `check_text` asks for a reason.
    return [each for each in withheld if each.kind != "name" and not _touches(each, doubted)]


def _names_its_crime(supported: Sequence[Finding]) -> bool:
    return any(each.kind in _OF_THE_CRIME for each in supported)


def _touches(one: Finding, others: Sequence[Finding]) -> bool:
    return any(one.start < other.end and other.start < one.end for other in others)
