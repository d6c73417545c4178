"""The fact check: a person's text against the report, the rules of identity and the house style."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from desk.claims import hints, homes, house_style, people, privacy
from desk.claims.compare import compare, is_advice
from desk.claims.finding import SUPPORTED, Finding, Verdict, contradicted, finding_at, supported
from desk.claims.record import Record, record_of, stems
from desk.claims.spelling import misspellings
from desk.claims.swaps import swapped_roles
from desk.claims.vouched import Drafted, confirming, drafted
from desk.drafting.style import Style, shipped_style
from desk.english.claim import SOURCE, Claim, ParsedText, Unread
from desk.english.grammar import article_for
from desk.english.lexicon import taught_lexicon
from desk.english.read import MAX_LENGTH, TOO_LONG, read
from desk.policy.approval import (
    CONTRADICTION,
    DISPUTED,
    IDENTITY,
    LEVELS,
    PRIVACY,
    STYLE,
    UNCHECKED,
    UNSUPPORTED,
)
from desk.policy.protection import grounds_in_force
from desk.records.dossier import Dossier

_NOT_UNDERSTOOD = Verdict(UNCHECKED, "the check does not understand this, so it was not checked.")
_DOUBTS = (DISPUTED, UNSUPPORTED, UNCHECKED)
# A finding's kind, where it is not the claim's.
_KINDS = {
    "day": "date",
    "holiday": "date",
    "calendar": "date",
    "week": "date",
    "delay": "date",
    "street": "address",
    "block": "address",
    "area": "neighborhood",
    "tie": "relationship",
    "status": "arrest",
    "grade": "amount",
}


@dataclass(frozen=True, slots=True)
class Checked:
    findings: tuple[Finding, ...]  # the gravest first
    supported: tuple[Finding, ...]  # each phrase that the report bears out, and why


@dataclass(frozen=True, slots=True)
class _Case:
    parsed: ParsedText
    record: Record
    grounds: frozenset[str]
    shipped: Drafted  # the product's own wording, which is true and safe
    saved: Drafted  # the newsroom's, which an editor answers for
    racial_only: bool = False  # the style gives descent only where the bias is racial


def check_lede(
    text: str, dossier: Dossier, style: Style, *, headline: bool = False
) -> list[Finding]:
    """Findings, the gravest first."""
    return list(examine(text, dossier, style, headline=headline).findings)


def check_wording(text: str, dossier: Dossier, style: Style) -> list[Finding]:
    """The check of a draft in wording that no editor has saved yet, so that none vouches for it."""
    return list(examine(text, dossier, style, saved=False).findings)


@lru_cache(maxsize=32)
def examine(
    text: str, dossier: Dossier, style: Style, *, headline: bool = False, saved: bool = True
) -> Checked:
    if len(text) > MAX_LENGTH:
        return Checked((Finding(PRIVACY, "length", f"{TOO_LONG} This was not read.", 0, 0),), ())
    if not text.strip():
        return Checked((), ())
    record, plain, taught = record_of(dossier), read(text), read(text, taught_lexicon(style.taught))
    in_force = grounds_in_force(dossier)
    grounds = in_force | privacy.grounds_shown(text, dossier)
    if taught is not plain:
        grounds |= privacy.grounds_in([taught], record)
    # The draft of an unprotected report is no guide to what a protected lede may say.
    own = (
        drafted(dossier, shipped_style(style.base))
        if grounds == in_force or in_force
        else Drafted([])
    )
    # A taught word can add to what a protected lede gives away, and can never clear it.
    case = _Case(
        plain if grounds else taught,
        record,
        grounds,
        own,
        drafted(dossier, style) if saved else own,
        style.words.get("descent") == "racial",
    )
    found = list(_findings(case))
    if grounds and taught is not plain:
        found += [
            f for f in _findings(_Case(taught, record, grounds, own, own)) if f.level == PRIVACY
        ]
    if text not in own.texts:
        found += house_style.style_findings(plain)
        found += misspellings(taught, _own_words(case))
    if style.base == "ap" and not headline:
        found += house_style.source_finding(text)
        found += house_style.unattributed(text, found, dossier)
    if reason := record.facts.no_lede:
        found.append(finding_at(text, 0, 0, "crime", contradicted(reason, "status")))
    findings = _one_for_each_phrase([_with_article(text, f) for f in found if f.level != SUPPORTED])
    doubted = {place for f in findings if f.level != STYLE for place in range(f.start, f.end)}
    borne_out = {
        (f.start, f.end): f
        for f in found
        if f.level == SUPPORTED and doubted.isdisjoint(range(f.start, f.end))
    }
    return Checked(tuple(findings), tuple(borne_out.values()))


def check_text(text: str, style: Style) -> list[Finding]:
    """The check of a text that has no report, so that none of its facts can be borne out."""
    if len(text) > MAX_LENGTH:
        return [Finding(PRIVACY, "length", f"{TOO_LONG} This was not read.", 0, 0)]
    parsed = read(text, taught_lexicon(style.taught))
    found = [finding_at(text, u.start, u.end, "words", _NOT_UNDERSTOOD) for u in parsed.unread]
    for claim in parsed.claims:
        verdict = Verdict(UNCHECKED, "there is no report to check this against.")
        if claim.concept == "name.person" and claim.role != SOURCE:
            verdict = Verdict(
                IDENTITY, "naming a victim or an accused person needs an editor's reason."
            )
        elif claim.kind == "identity" or (
            privacy.is_of_a_minor(claim) and claim.concept != "age.0-17"
        ):
            verdict = Verdict(
                IDENTITY, "this could identify someone, so it needs an editor's reason."
            )
        if not is_advice(claim, parsed):
            found.append(
                finding_at(
                    text, claim.start, claim.end, _KINDS.get(claim.kind, claim.kind), verdict
                )
            )
    return _one_for_each_phrase(
        [*found, *house_style.style_findings(parsed), *misspellings(parsed)]
    )


def _own_words(case: _Case) -> str:
    """What the report, the reporter and the newsroom's template spell is spelled right."""
    report, reported = case.record.report, case.record.dossier.reported
    places = (report.address, report.cross_street, report.premise_text)
    return " ".join([*places, *(fact.value for fact in reported), *case.saved.texts])


def _findings(case: _Case) -> Iterator[Finding]:
    parsed, record, text = case.parsed, case.record, case.parsed.text
    swaps = [] if text in case.shipped.texts else swapped_roles(record, parsed)
    for person, verdict, end in swaps:
        yield finding_at(text, person.start, end, "roles", verdict)
    swapped = {place for person, *_ in swaps for place in range(person.start, person.end)}
    for claim in parsed.claims:
        for verdict in _verdicts(claim, case):
            # With the roles swapped, no smaller fix can make the lede true.
            if swaps or case.grounds:
                verdict = verdict._replace(fix=None)
            if not (verdict.level == UNSUPPORTED and claim.start in swapped):
                yield finding_at(
                    text, claim.start, claim.end, _KINDS.get(claim.kind, claim.kind), verdict
                )
    for unread in parsed.unread:
        yield finding_at(text, unread.start, unread.end, "words", _unread_verdict(unread, case))
    if case.grounds and text not in case.shipped.texts:
        yield from hints.hints_in(parsed, record, (case.shipped, case.saved))
    if not case.grounds and text not in case.shipped.texts:
        for claim, verdict in homes.pointing_at_a_home(record, parsed):
            yield finding_at(text, claim.start, claim.end, "home", verdict)


def _verdicts(claim: Claim, case: _Case) -> Iterator[Verdict]:
    record = case.record
    verdict = compare(claim, record, case.parsed)
    if verdict.level == SUPPORTED and not case.grounds:
        if claim.kind == "descent":
            yield from filter(None, [people.descent_style(claim, record, case.racial_only)])
        yield verdict
        return
    # The reader may misread a draft. Its words moved into another phrase get no such benefit.
    if case.shipped.says(claim) and (
        verdict.level == SUPPORTED or case.shipped.has(claim, case.parsed)
    ):
        yield verdict if verdict.level == SUPPORTED else supported("the draft says the same.")
        return
    secret = privacy.withheld(claim, record, case.parsed, case.grounds) if case.grounds else None
    if secret and (secret.level == PRIVACY or not case.saved.says(claim)):
        yield secret
    if verdict.level in _DOUBTS and case.saved.says(claim):
        verdict = supported("these are the words of the newsroom's template.")
    elif verdict.level in (UNSUPPORTED, UNCHECKED) or (
        verdict.level == CONTRADICTION and verdict.fact
    ):
        verdict = _settled(verdict, claim.words, claim, record.dossier)
    yield verdict


def _settled(verdict: Verdict, words: str, claim: Claim | None, dossier: Dossier) -> Verdict:
    if fact := confirming(words, claim, dossier):
        return supported(f"{fact.confirmed_by} confirmed this on {fact.confirmed_on}.")
    return verdict._replace(fact=verdict.fact or ("detail", words))


def _unread_verdict(unread: Unread, case: _Case) -> Verdict:
    record = case.record
    if case.shipped.has(unread, case.parsed):
        return supported("the draft says the same.")
    if case.grounds and (secret := privacy.withheld_unread(unread, record)):
        return secret
    if case.saved.has(unread, case.parsed):
        return supported("these are the words of the newsroom's template.")
    words = stems(unread.words)
    own = [record.own_words.get(word) for word in words]
    may_say = not case.grounds or all(f"word.{word}" in privacy.sayable(record) for word in words)
    if own and own[0] and all(own) and may_say:
        return supported(own[0].why, own[0].source)
    return (
        _NOT_UNDERSTOOD
        if case.grounds
        else _settled(_NOT_UNDERSTOOD, unread.words, None, record.dossier)
    )


def _with_article(text: str, finding: Finding) -> Finding:
    """A fix takes in the "a" or "an" before it, where that must change too."""
    if finding.fix is None:
        return finding
    before = re.search(
        r"\b(an?)( [\"“]?)$", text[max(finding.start - 5, 0) : finding.start], re.IGNORECASE
    )
    if not before:
        return finding
    following = finding.fix or text[finding.end :]
    article = article_for(following) if following.strip() else before[1].lower()
    if article == before[1].lower():
        return finding
    article = article.capitalize() if before[1][0].isupper() else article
    return finding._replace(
        start=finding.start - len(before[0]), fix=f"{article}{before[2]}{finding.fix}"
    )


def _one_for_each_phrase(findings: list[Finding]) -> list[Finding]:
    """Of several findings on the same words, only the gravest doubt is shown."""
    kept: dict[tuple[int, int, str], Finding] = {}
    for finding in sorted(findings, key=lambda each: (LEVELS.index(each.level), each.start)):
        span = finding.start, finding.end
        graver = any((*span, level) in kept for level in LEVELS)
        if not (graver and finding.level in (UNSUPPORTED, UNCHECKED)) or (
            finding.level == UNCHECKED and (*span, UNSUPPORTED) in kept
        ):
            kept.setdefault((*span, finding.level), finding)
    return list(kept.values())
