"""What a lede says of hate: crime or incident, and the bias."""

from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record, meanings
from desk.english.claim import DENIED, UNLISTED, Claim, ParsedText
from desk.formats.text import capitalized
from desk.lapd.codebook import shipped_codebook
from desk.policy.approval import DISPUTED

# The "targeted because of" code for each broad kind of bias.
_MOTIVES = {
    "bias.religion": "2053",
    "bias.orientation": "2054",
    "bias.race": "2055",
    "bias.gender": "2056",
    "bias.disability": "2057",
    "bias.gender_identity": "2058",
}
_NOT_CODED = "the report is not coded as a hate crime or a hate incident."


def judge_hate(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    crime, incident = record.report.is_hate_crime, record.report.is_hate_incident
    if claim.concept == "hate.material":
        has = "1907" in record.report.mo
        return (
            supported("the report has code 1907.", "mo:1907")
            if has
            else unsupported("the report does not say this.")
        )
    coded = " and ".join(
        name for name, has in (("a hate crime", crime), ("a hate incident", incident)) if has
    )
    says = f"the report is coded as {coded}." if coded else _NOT_CODED
    is_so = {"hate.crime": crime, "hate.incident": incident}.get(claim.concept, crime or incident)
    if claim.mode in (DENIED, UNLISTED):
        if claim.words.lower().endswith(("bias", "biases", "motive")):
            biases = record.of("bias")
            return (
                contradicted(biases[0].why, biases[0].source)
                if biases
                else supported("the report names no bias.", "hate")
            )
        return contradicted(says, "hate") if is_so else supported(says, "hate")
    if is_so:
        return supported(says, "hate")
    hinted = record.has("act.hate_words") or record.has("hate.any")
    if claim.concept == "hate.any" and (hinted or claim.words.lower() == "motive"):
        return unsupported(says, "hate")
    plain = claim.words.lower() in ("hate crime", "hate incident") and coded
    return contradicted(says, "hate", coded.removeprefix("a ") if plain else None)


def judge_bias(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    report, biases = record.report, record.of("bias")
    evidence = record.has(claim.concept)
    if claim.mode in (DENIED, UNLISTED):
        return (
            contradicted(evidence.why, evidence.source)
            if evidence
            else supported("the report has no such bias.", "hate")
        )
    if not (report.is_hate_crime or report.is_hate_incident):
        if (
            claim.concept == "bias.race"
            and record.has("act.racial_slur")
            and "rac" in claim.words
            and " " not in claim.words
        ):
            return unsupported(_NOT_CODED, "hate")
        return contradicted(_NOT_CODED, "hate")
    if evidence:
        return supported(evidence.why, evidence.source)
    code = _MOTIVES.get(claim.concept, "")
    if code in report.mo:
        other = (
            biases[0].why.replace("the report", "it also")
            if biases
            else "no bias code bears that out."
        )
        label = shipped_codebook().mo[code].label
        return Verdict(DISPUTED, f"the report has code {code} ({label}), but {other}", f"mo:{code}")
    if not biases:
        return unsupported("the report names no bias.", "hate", _bias_fact(claim))
    mixed = record.has("bias.races") or record.has("bias.religions")
    if (
        record.could_be(claim.concept, biases)
        or record.hints_at(claim.concept)
        or (mixed and record.lexicon.parents[claim.concept] & record.lexicon.broader(mixed.concept))
    ):
        return unsupported(biases[0].why, biases[0].source)
    entry = shipped_codebook().mo[biases[0].source.removeprefix("mo:")]
    is_label = parsed.text[claim.start - 1 : claim.start] in ('"', "“") and claim.start > 0
    phrase = capitalized(entry.phrase) if claim.words[0] == "A" else entry.phrase
    fix = entry.label if is_label else phrase
    fits = (
        claim.words.lower().startswith("anti")
        and not claim.words.endswith("ism")
        and "(" not in claim.words
    )
    return contradicted(biases[0].why, biases[0].source, fix if fits else None)


def _bias_fact(claim: Claim) -> tuple[str, str] | None:
    for entry in shipped_codebook().mo.values():
        if entry.cluster == "bias" and {evidence.concept for evidence in meanings(entry)} == {
            claim.concept
        }:
            return "code", entry.code
    return None
