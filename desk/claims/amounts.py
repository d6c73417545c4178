"""Checks on dollar amounts. A crime code proves a bound, never a sum."""

import re

from desk.claims.finding import CONTRADICTION, STYLE, UNSUPPORTED
from desk.claims.numbers import SPELLED, number_of
from desk.claims.reading import Reading
from desk.claims.vocabulary import words
from desk.policy.facts import proven_amount
from desk.records.amount import Amount

_MONEY = words(
    r"(?P<before>(?:no |not )?(?:more|less) than |over |under |at (?:least|most) |up to |"
    r"(?:in excess|upwards?) of |exceed\w+ |below |above )?"
    rf"(?:\$ ?(?P<sum>\d[\d,]{{0,14}}(?<!,)(?:\.\d\d?)?)(?: dollars)?"
    rf"|(?P<words>\d[\d,]{{0,14}}|{SPELLED}(?: (?:hundred"
    rf"|thousand)(?: (?:and )?{SPELLED})?)?) dollars)"
    r"(?P<after>(?P<between>(?: [a-z']+){0,5}?),? (?:or|and) (?:more|less|over|under|above"
    r"|below|higher|lower|up)|\+)?"
)
_BOUNDS = {
    ">=": r"at least|no\w? less|or (more|over|above|higher)|and (over|up|above)|\+",
    "<=": r"at most|up to|no\w? more|or (less|under|below|lower)|and (under|below)",
    ">": "more than|over|excess|upward|exceed|above",
    "<": "less than|under|below",
}


def check_amounts(reading: Reading) -> None:
    crime = next((c for c in (reading.facts.crime, *reading.crimes) if c.amount), reading.crimes[0])
    proven = proven_amount(reading.report, crime)
    for found in reading.take("thousands of dollars"):
        _judge_amount(reading, found, ("", 2000), proven, crime.amount)
    for found in reading.take(_MONEY):
        text = (found["sum"] or found["words"]).replace(",", "")
        dollars = float(text) if text[0].isdigit() else number_of(text)
        after = (found["after"] or "")[len(found["between"] or "") :]
        said = f"{found['before'] or ''} {after}".lower()
        sign = next((sign for sign, pattern in _BOUNDS.items() if re.search(pattern, said)), "")
        _judge_amount(reading, found, (sign, dollars), proven, crime.amount)


def _judge_amount(
    reading: Reading,
    found: re.Match[str],
    claim: tuple[str, float],
    proven: Amount | None,
    coded: Amount | None,
) -> None:
    sign, dollars = claim
    fact = ("detail", found[0])
    bound = proven or coded
    if bound is None:
        reading.add(UNSUPPORTED, "amount", found, "the report gives no amount.", "crime", fact=fact)
        return
    in_words = str(bound)
    says, fix = f"the report says {in_words}.", in_words + (found.groupdict().get("between") or "")
    edge, their_edge = _edge(sign, dollars), bound.edge
    within = bound.allows(dollars)
    same_side = sign[:1] == (">" if bound.is_floor else "<")
    agrees = same_side and (abs(edge - their_edge) < 1 or dollars == bound.dollars)
    if not proven and (agrees or not sign):
        says = (
            "this crime code proves no amount here: at a place of worship, any damage is a felony."
        )
        reading.add(UNSUPPORTED, "amount", found, says, "crime", fact=fact)
    elif not sign and within:
        reading.add(
            UNSUPPORTED, "amount", found, f"the report says only {in_words}.", "crime", fix, fact
        )
    elif not agrees:
        reading.add(CONTRADICTION, "amount", found, says, "crime", fix if proven else None)
    elif abs(edge - their_edge) >= 1:
        reading.add(STYLE, "amount", found, f"to be exact, {says}", "crime", fix)


def _edge(sign: str, dollars: float) -> float:
    """The nearest whole sum that a bound allows."""
    return dollars + {">": 1, "<": -1}.get(sign, 0)
