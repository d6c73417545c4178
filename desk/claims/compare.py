"""The comparison: what the report makes of each claim."""

from collections.abc import Callable

from desk.claims import acts, amounts, hate, people, status, things, when, where
from desk.claims.finding import Verdict, supported, unsupported
from desk.claims.record import Record
from desk.english.claim import OPEN, Claim, ParsedText
from desk.policy.approval import CONTRADICTION, UNCHECKED

Judge = Callable[[Claim, Record, ParsedText], Verdict]

# A kind of claim with no judge here is unchecked.
JUDGES: dict[str, Judge] = {
    "act": acts.judge_act,
    "detail": acts.judge_detail,
    "harm": acts.judge_harm,
    "thing": things.judge_thing,
    "weapon": things.judge_weapon,
    "status": status.judge_status,
    "age": people.judge_age,
    "sex": people.judge_sex,
    "descent": people.judge_descent,
    "job": people.judge_job,
    "tie": people.judge_tie,
    "count": people.judge_count,
    "identity": people.judge_identity,
    "field": people.judge_field,
    "hate": hate.judge_hate,
    "bias": hate.judge_bias,
    "amount": amounts.judge_amount,
    "grade": amounts.judge_grade,
    "day": when.judge_day,
    "holiday": when.judge_day,
    "calendar": when.judge_day,
    "week": when.judge_week,
    "delay": when.judge_delay,
    "time": when.judge_time,
    "place": where.judge_place,
    "street": where.judge_street,
    "block": where.judge_block,
    "area": where.judge_area,
    "division": where.judge_division,
    "name": where.judge_proper_name,
}
_TOLL_FREE = ("800", "888", "877", "866", "855", "844", "833")
_HELP_IS_FOR = ("act.domestic", "act.abuse", "act.sexual", "act.traffic", "act.stalk")


def is_advice(claim: Claim, parsed: ParsedText, record: Record | None = None) -> bool:
    """Whether a claim is part of telling readers where to turn, which says nothing of the case."""
    if claim.kind == "hotline":
        return True
    if not parsed.of("hotline", sentence=claim.sentence):
        return False
    if claim.kind == "phone":
        return claim.words.removeprefix("1").lstrip("-. (").startswith(_TOLL_FREE)
    return bool(
        record
        and not claim.by
        and not claim.to
        and record.lexicon.is_a(claim.concept, *_HELP_IS_FOR)
        and claim.lead in ("of", "for", "with", "", "about")
    )


def compare(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if is_advice(claim, parsed, record):
        return supported("a hotline or tip line says nothing of the case.")
    if claim.mode == OPEN:
        return supported("the lede leaves this open.")
    if claim.kind == "number":
        is_id = claim.words.lstrip("0") == record.report.id.lstrip("0")
        return (
            supported("this is the report's number.", "id")
            if is_id
            else unsupported("the report does not give this.")
        )
    if own := acts.victims_own_words(claim, record, parsed):
        return own
    judge = JUDGES.get(claim.kind)
    if not judge:
        return Verdict(UNCHECKED, "the check cannot compare this with the report.")
    verdict = judge(claim, record, parsed)
    if claim.unsure and verdict.level == CONTRADICTION:
        says = f"the words around this were not understood, so compare it yourself: {verdict.says}"
        return Verdict(UNCHECKED, says, verdict.source)
    return verdict
