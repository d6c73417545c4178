"""Dollars, and the lines that the law draws with them. A code proves a bound, never a sum."""

from math import inf

from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record
from desk.english.claim import DENIED, Claim, ParsedText, Range
from desk.policy.approval import STYLE
from desk.policy.facts import proven_amount
from desk.records.amount import YEAR_OF_950_LINE, Amount, Bound

_ALWAYS_FELONIES = ("homicide", "robbery", "kidnapping", "arson")


def _bounds(record: Record) -> list[Amount]:
    bounds = [each for crime in record.crimes if (each := proven_amount(record.report, crime))]
    if bounds or record.report.occurred.year < YEAR_OF_950_LINE:
        return bounds
    if record.has("act.petty_theft"):
        return [Amount(Bound.AT_MOST, 950)]
    over = any("$950.01" in offense.text for offense in record.report.offenses)
    return [Amount(Bound.MORE_THAN, 950)] if over else []


def judge_amount(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    said, bounds = claim.value, _bounds(record)
    assert isinstance(said, Range)
    if not bounds:
        coded = any(crime.amount for crime in record.crimes)
        return unsupported(
            "the crime's code proves no amount here." if coded else "the report gives no amount.",
            "crime",
        )
    verdicts = [_against(claim, said, bound) for bound in bounds]
    return min(
        verdicts,
        key=lambda each: ("supported", STYLE, "unsupported", "contradiction").index(each.level),
    )


def _against(claim: Claim, said: Range, bound: Amount) -> Verdict:
    says = f"the report says {bound}."
    known = Range(bound.edge, inf) if bound.is_floor else Range(0, bound.edge)
    is_bound = said.high == inf or said.low == 0
    # Only the figure and its bound can be replaced without breaking the sentence.
    fix = (
        str(bound)
        if is_bound
        and not any(w in claim.words for w in (" in ", " of ", "worth", "exceed", "top"))
        and claim.words[0] in "$abcdefghijklmnopqrstuvwxyz"
        else None
    )
    if said == known:
        return supported(says, "crime")
    same_side = (said.high == inf) if bound.is_floor else (said.low == 0)
    edge = said.low if bound.is_floor else said.high
    if same_side and abs(edge - bound.edge) == 1 and f"{bound.dollars:,}" in claim.words:
        return Verdict(STYLE, f"to be exact, {says}", "crime", fix)
    if same_side and abs(edge - bound.edge) == 1:
        return contradicted(says, "crime", fix)
    if said.low <= known.low and known.high <= said.high:
        return supported(says, "crime")
    if (
        said.high < known.low
        or said.low > known.high
        or (
            is_bound
            and not same_side
            and abs((said.high if bound.is_floor else said.low) - bound.edge) <= 1
        )
    ):
        return contradicted(says, "crime", fix)
    return unsupported(f"the report says only {bound}.", "crime")


def judge_grade(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    """Felony or misdemeanor."""
    grades = {evidence.concept: evidence.why for evidence in record.of("grade")}
    for crime in record.crimes:
        why = f"the report's crime is “{crime.label}”{f', {crime.amount}' if crime.amount else ''}."
        if crime.cluster in _ALWAYS_FELONIES and not grades:
            grades["grade.felony"] = why
        elif crime.amount and not record.report.nibrs:
            grades.setdefault("grade.felony" if crime.amount.is_floor else "grade.misdemeanor", why)
    if not grades:
        return unsupported("the report does not say whether it is a felony.", "crime")
    says = grades.get(claim.concept) or next(iter(grades.values()))
    agrees = (claim.concept in grades) != (claim.mode == DENIED)
    return supported(says, "crime") if agrees else contradicted(says, "crime")
