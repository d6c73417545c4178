"""The things in a lede: what was taken or damaged, and the weapon."""

from desk.claims.acts import SILENT, judge_denial
from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record, codes_meaning
from desk.english.claim import (
    DENIED,
    FEIGNED,
    UNLISTED,
    Claim,
    ParsedText,
)
from desk.lapd.codebook import shipped_codebook


def judge_thing(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    concept = claim.concept
    if evidence := record.evidence.get(concept):
        return supported(evidence.why, evidence.source)
    if concept == "thing.property" and (
        "act.theft" in record.evidence
        or "act.damage" in record.evidence
        or "act.throw" in record.evidence
    ):
        return supported(f"the report says {record.crime_names}.", "crime")
    named = [
        each
        for each in record.of("thing")
        if each.source == "crime" and each.concept != "thing.property"
    ]
    taken = [
        each
        for each in named
        if record.lexicon.is_a(
            each.concept,
            "thing.parts",
            "thing.copper",
            "thing.bicycle",
            "thing.purse",
            "thing.mail",
        )
    ]
    if (
        claim.role == "loot"
        and taken
        and not record.could_be(concept, record.of("thing") if concept == "thing.money" else taken)
    ):
        return contradicted(taken[0].why, "crime")
    return unsupported("the report does not name this.")


def judge_weapon(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    book = shipped_codebook()
    listed = [book.entry("weapons", code) for code in record.report.weapons]
    real = [
        evidence
        for evidence in record.of("weapon")
        if record.lexicon.is_a(evidence.concept, "weapon.any")
    ]
    evidence = record.evidence.get(claim.concept)
    says = next((each.why for each in (*record.stated, *real) if each.source == "weapon"), "")
    says = says or (f"the report's weapon is “{listed[0].label}.”" if listed else "")
    if claim.mode in (DENIED, UNLISTED):
        if not evidence and listed and all(each.cluster == "no_weapon" for each in listed):
            return supported(says, "weapon")
        return judge_denial(claim, record)
    if evidence or claim.mode == FEIGNED:
        return supported(evidence.why, evidence.source) if evidence else unsupported(SILENT)
    if claim.concept == "weapon.explosive" and "act.bomb_threat" in record.evidence:
        return unsupported("the report lists a threat, and no bomb.", "weapon")
    if claim.concept == "weapon.body":
        return (
            contradicted(says, "weapon")
            if real and not record.has("act.force")
            else unsupported(SILENT)
        )
    unsure = any(
        each.concept == "weapon.unsure" and (each.source == "weapon" or not listed)
        for each in record.stated
    )
    if claim.concept == "weapon.any" and unsure and (listed or record.has("act.aggravated")):
        return (
            supported(says, "weapon")
            if listed
            else unsupported("the weapon field is blank.", "weapon")
        )
    blank = not listed and (record.report.nibrs or "act.weapons" in record.evidence)
    if (
        (unsure and not real)
        or (blank and not real)
        or record.could_be(claim.concept, real)
        or record.hints_at(claim.concept)
    ):
        return unsupported(
            says or "the report does not name a weapon.", "weapon", _weapon_fact(claim)
        )
    return contradicted(says or (real[0].why if real else "the report lists no weapon."), "weapon")


def _weapon_fact(claim: Claim) -> tuple[str, str] | None:
    named = codes_meaning(claim.concept, "weapons")
    entry = min(named, key=lambda each: len(each.label), default=None)
    return ("weapon", entry.code) if entry else None
