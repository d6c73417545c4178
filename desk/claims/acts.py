"""What a lede says was done, and with what result."""

from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Evidence, Record
from desk.english.claim import (
    DENIED,
    DONE,
    IMPLIED,
    THREATENED,
    TRIED,
    UNLISTED,
    VICTIM,
    Claim,
    ParsedText,
)
from desk.lapd.codebook import NO_LEDE, UNKNOWN, shipped_codebook
from desk.policy.approval import IDENTITY

SILENT = "the report does not say this."
# The codes for the same language, when it was the victim's.
_VICTIMS_OWN = {"act.curse": "2029", "act.racial_slur": "2030", "act.hate_words": "2031"}
_WITHIN_A_CRIME = (
    "act.force",
    "act.threat",
    "act.language",
    "act.damage",
    "act.ransack",
    "act.throw",
)
_ANY_CRIME = {"act.crime", "act.on_person", "act.on_thing", "act.on_body", "act.harm"}
_MO_CODES = {
    "act.follow": "0340",
    "act.curse": "0319",
    "act.racial_slur": "2035",
    "act.hate_words": "2036",
}
_OPEN_ENDED = (UNKNOWN, "miscellaneous")


def judge_denial(claim: Claim, record: Record) -> Verdict:
    """A denial can be false too. The report's silence does not bear one out."""
    if evidence := record.has(claim.concept):
        return contradicted(evidence.why, evidence.source)
    if claim.mode == UNLISTED:
        return supported("the report does not list this.")
    broader = record.lexicon.broader(claim.concept)
    if evidence := next(
        (record.denied[each] for each in sorted(broader) if each in record.denied), None
    ):
        return supported(evidence.why, evidence.source)
    if claim.concept in record.evidence:
        return supported(f"the report says only {record.crime_names}.", "crime")
    if "act.shoot" in record.denied and claim.concept == "act.strike":
        return supported(record.denied["act.shoot"].why, record.denied["act.shoot"].source)
    if claim.concept == "act.shoot" and record.facts.no_one_shot:
        return supported("the report says that no victim was shot.", "shot")
    if claim.concept in ("harm.death", "act.kill") and not _is_open_ended(record):
        return supported(f"the report says {record.crime_names}, and no homicide.", "crime")
    return unsupported("the report is silent on this, which does not rule it out.")


def judge_act(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if claim.concept == "act.any":
        tried = any(each.mode == TRIED for each in record.stated)
        if tried:
            return supported("the report says it was an attempt.", "crime")
        says = f"the report says {record.crime_names}, and not an attempt."
        # "Only an attempt" plainly says that the crime failed. "Nearly" may be of anything.
        is_plain = " " in claim.words and record.has("act.steal")
        return contradicted(says, "crime") if is_plain else unsupported(says, "crime")
    if claim.mode in (DENIED, UNLISTED):
        return judge_denial(claim, record)
    if claim.mode == THREATENED:
        return unsupported("the report does not say that this was threatened.")
    evidence = record.evidence.get(claim.concept)
    if claim.mode == TRIED:
        return _attempt(claim, record, evidence)
    if evidence and (evidence.mode == DONE or claim.mode == IMPLIED or _refers_back(claim, parsed)):
        return supported(evidence.why, evidence.source)
    if evidence:
        return contradicted(f"it was only an attempt: {evidence.why}", evidence.source)
    return _missing_act(claim, record)


def _refers_back(claim: Claim, parsed: ParsedText) -> bool:
    """After "an attempted robbery", "the robbery" completes nothing."""
    said_so = any(each.mode == TRIED for each in parsed.around(claim, "act"))
    return said_so and parsed.text.endswith(("the ", "The "), 0, claim.start)


def _attempt(claim: Claim, record: Record, evidence: Evidence | None) -> Verdict:
    lexicon = record.lexicon
    if evidence and evidence.mode == TRIED:
        return supported(evidence.why, evidence.source)
    if evidence and lexicon.is_a(
        claim.concept, "act.steal", "act.break_in", "act.kill", "act.kidnap", "act.rape"
    ):
        return contradicted(f"it was not only an attempt: {evidence.why}", evidence.source)
    if lexicon.is_a(claim.concept, "act.strike", "act.stab") and (swing := record.has("act.swing")):
        return supported(swing.why, swing.source)
    nearly = any(each in record.evidence for each in lexicon.near.get(claim.concept, ()))
    if (
        evidence
        or nearly
        or (claim.concept == "act.steal" and "act.theft" in record.evidence)
        or not lexicon.is_a(claim.concept, "act.crime")
        or lexicon.is_a(claim.concept, "act.force")
    ):
        return unsupported("the report does not say that this was tried.")
    return _missing_act(claim, record)


def _missing_act(claim: Claim, record: Record) -> Verdict:
    concept = claim.concept
    if concept == "act.target":
        return supported(f"the report says {record.crime_names}.", "crime")
    if concept in record.denied and not record.hints_at(concept):
        return contradicted(record.denied[concept].why, record.denied[concept].source)
    if _VICTIMS_OWN.get(concept) in record.report.mo:
        code = _VICTIMS_OWN[concept]
        return contradicted(
            f"code {code} is about the victim's words, not the suspect's.", f"mo:{code}"
        )
    if concept == "act.shoot" and record.facts.no_one_shot:
        return contradicted("the report says that no victim was shot.", "shot")
    if concept == "act.stab" and record.has("weapon.body") and not record.has("weapon.any"):
        return contradicted(record.evidence["weapon.body"].why, "weapon")
    unlocked = record.has("detail.unlocked")
    if concept == "act.damage" and unlocked and not record.has("detail.forced"):
        return contradicted(f"{unlocked.why[:-1]}, and no damage.", unlocked.source)
    if _may_be_unrecorded(claim, record):
        return unsupported(SILENT, fact=_code_for(concept) if not record.report.nibrs else None)
    acts = dict.fromkeys(
        each.source.removeprefix("mo:")
        for each in record.of("act")
        if each.source.startswith("mo:")
    )
    labels = [f"{code} ({shipped_codebook().mo[code].label})" for code in list(acts)[:3]]
    codes = f", and its codes include {', '.join(labels)}" if labels else ""
    return contradicted(
        f"the report has no such act. It lists {record.crime_names}{codes}.", "crime"
    )


def _may_be_unrecorded(claim: Claim, record: Record) -> bool:
    """Whether an act could have happened without the report saying so."""
    concept, lexicon, report = claim.concept, record.lexicon, record.report
    if record.hints_at(concept) or _is_open_ended(record):
        return True
    if lexicon.is_a(concept, "act.soft") and not lexicon.is_a(concept, "act.coded", "act.crime"):
        return True
    if claim.mode == IMPLIED and concept in ("act.harm", "act.theft"):  # "the assailant"
        return True
    if lexicon.is_a(concept, "act.force") and _only_force(record):
        return True
    # Without MO codes, a report names the crime but not each act within it.
    if (
        (report.mo and not report.nibrs)
        or concept == "act.arson"
        or not lexicon.is_a(concept, *_WITHIN_A_CRIME)
    ):
        return False
    is_part = any(map(record.has, lexicon.broader(concept) - _ANY_CRIME))
    return is_part or not lexicon.is_a(concept, "act.crime")


def _only_force(record: Record) -> bool:
    """Whether a code says that force was used, and none says what kind."""
    coded = {each.concept for each in record.of("act") if each.source.startswith("mo:")}
    return {each for each in coded if record.lexicon.is_a(each, "act.force")} == {"act.force"}


def _code_for(concept: str) -> tuple[str, str] | None:
    code = _MO_CODES.get(concept)
    return ("code", code) if code else None


def _is_open_ended(record: Record) -> bool:
    """Whether the report's crime could be anything, and no code says what was done."""
    has_coded_acts = any(evidence.source.startswith("mo:") for evidence in record.of("act"))
    return not has_coded_acts and all(
        crime.cluster in (*_OPEN_ENDED, NO_LEDE) for crime in record.crimes
    )


def victims_own_words(claim: Claim, record: Record, parsed: ParsedText) -> Verdict | None:
    """ "The victim used slurs" breaks a rule of identity, whether or not it is true."""
    if claim.concept not in _VICTIMS_OWN:
        return None
    speaker = parsed.person_before(claim.start - 1)
    between = parsed.text[speaker.end : claim.start].strip(" ,").split() if speaker else []
    speaks = {"used", "yelled", "shouted", "also", "who", "had", "then"}.issuperset(between)
    if speaker and speaker.called == VICTIM and speaks and (between or claim.by):
        says = "a lede does not give a victim's own words without a good reason."
        return Verdict(IDENTITY, says, f"mo:{_VICTIMS_OWN[claim.concept]}")
    return None


def judge_detail(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if claim.mode in (DENIED, UNLISTED):
        return judge_denial(claim, record)
    evidence = record.evidence.get(claim.concept)
    of_the_victim = claim.concept in ("detail.owner", "detail.resident")
    if not evidence or (of_the_victim and claim.role != VICTIM):
        return unsupported(SILENT)
    return supported(evidence.why, evidence.source)


def judge_harm(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if claim.mode not in (DONE, DENIED, UNLISTED):
        return unsupported(SILENT)
    if claim.mode != DONE:
        if (
            claim.concept == "harm.injury"
            and not record.has("harm.injury")
            and claim.mode == DENIED
        ):
            return unsupported("the report does not say whether anyone was hurt.")
        return judge_denial(claim, record)
    if evidence := record.has(claim.concept):
        return supported(evidence.why, evidence.source)
    may_have_died = any("death" in crime.harm for crime in record.crimes) or _is_open_ended(record)
    if claim.concept == "harm.death" and not may_have_died:
        return contradicted(f"the report lists no death. It says {record.crime_names}.", "crime")
    return unsupported("the report does not say how anyone was hurt.")
