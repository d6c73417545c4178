"""The things in a lede: what was taken or damaged, and the weapon."""

from desk.claims.acts import SILENT, judge_denial
from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record, meanings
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
    if held := record.held.get(concept):
        return supported(held.why, held.source)
    if concept == "thing.property" and (
        "act.theft" in record.held or "act.damage" in record.held or "act.throw" in record.held
    ):
        return supported(f"the report says {record.crime_names}.", "crime")
    named = [h for h in record.of("thing") if h.source == "crime" and h.concept != "thing.property"]
    taken = [
        h
        for h in named
        if record.lexicon.is_a(
            h.concept, "thing.parts", "thing.copper", "thing.bicycle", "thing.purse", "thing.mail"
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
    real = [held for held in record.of("weapon") if record.lexicon.is_a(held.concept, "weapon.any")]
    held = record.held.get(claim.concept)
    says = next((h.why for h in (*record.stated, *real) if h.source == "weapon"), "")
    says = says or (f"the report's weapon is “{listed[0].label}.”" if listed else "")
    if claim.mode in (DENIED, UNLISTED):
        if not held and listed and all(each.cluster == "no_weapon" for each in listed):
            return supported(says, "weapon")
        return judge_denial(claim, record)
    if held or claim.mode == FEIGNED:
        return supported(held.why, held.source) if held else unsupported(SILENT)
    if claim.concept == "weapon.explosive" and "act.bomb_threat" in record.held:
        return unsupported("the report lists a threat, and no bomb.", "weapon")
    if claim.concept == "weapon.body":
        return (
            contradicted(says, "weapon")
            if real and not record.has("act.force")
            else unsupported(SILENT)
        )
    unsure = any(
        h.concept == "weapon.unsure" and (h.source == "weapon" or not listed) for h in record.stated
    )
    if claim.concept == "weapon.any" and unsure and (listed or record.has("act.aggravated")):
        return (
            supported(says, "weapon")
            if listed
            else unsupported("the weapon field is blank.", "weapon")
        )
    blank = not listed and (record.report.nibrs or "act.weapons" in record.held)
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
    weapons = shipped_codebook().tables["weapons"].values()
    named = (e for e in weapons if {h.concept for h in meanings(e)} == {claim.concept})
    entry = min(named, key=lambda each: len(each.label), default=None)
    return ("weapon", entry.code) if entry else None
