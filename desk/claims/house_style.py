"""Wording that is true but against the house style."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from desk.claims.finding import SUPPORTED, Finding, Verdict, finding_at
from desk.claims.vouched import confirming
from desk.drafting.sources import credits_someone
from desk.english.claim import Day, ParsedText, Range
from desk.english.grammar import SHORT_MONTHS, article_for
from desk.policy.approval import STYLE
from desk.records.dossier import Dossier
from desk.resources import shipped_toml

_BEFORE_A_NUMBER = re.compile(r"\b([Aa]n?) (\d+)-")


@cache
def _avoided() -> list[tuple[re.Pattern[str], dict[str, str]]]:
    return [
        (re.compile(rf"(?:\b|(?= ))(?:{rule['words']})(?:(?<!\w)|\b)", re.IGNORECASE), rule)
        for rule in shipped_toml("lexicon/house-style.toml")["avoid"]
    ]


def style_findings(parsed: ParsedText) -> Iterator[Finding]:
    text, seen = parsed.text, set[int]()
    for pattern, rule in _avoided():
        for found in pattern.finditer(text):
            if found.start() not in seen and re.search(
                f"{rule.get('after', '')}$", text[: found.start()][-20:]
            ):
                seen.add(found.start())
                fix = rule.get("fix")
                fix = fix.capitalize() if fix and found[0][0].isupper() else fix
                says = rule.get("why") or f"house style is “{fix}.”"
                yield finding_at(text, *found.span(), "wording", Verdict(STYLE, says, fix=fix))
    for found in _BEFORE_A_NUMBER.finditer(text):
        if (fix := found[1][0] + article_for(found[2])[1:]) != found[1]:
            verdict = Verdict(STYLE, f"write “{fix}” before this number.", fix=fix)
            yield finding_at(text, *found.span(1), "wording", verdict)
    for claim in parsed.of("age", "day"):
        value, fix = claim.value, claim.words
        if (
            isinstance(value, Range)
            and re.fullmatch(r"[a-z -]+-year-old", claim.words)
            and value.low == value.high
        ):
            fix = f"{value.low:.0f}-year-old"
        elif isinstance(value, Day) and value.month in SHORT_MONTHS:
            fix = re.sub(
                r"^[A-Z][a-z]+\.?(?= \d\d?\b)", SHORT_MONTHS[value.month or 0], claim.words
            )
        if fix != claim.words:
            verdict = Verdict(STYLE, f"house style is “{fix}.”", fix=fix)
            yield finding_at(
                text, claim.start, claim.end, "date" if claim.kind == "day" else "age", verdict
            )


def unattributed(text: str, found: Sequence[Finding], dossier: Dossier) -> list[Finding]:
    """The first words that only a call bears out, in a text that credits nobody but the data."""
    if not dossier.reported or credits_someone(text):
        return []
    coded = {name: fact for fact in dossier.reported for name in (fact.kind, f"mo:{fact.value}")}
    for each in (each for each in found if each.level == SUPPORTED):
        words = text[each.start : each.end]
        if fact := coded.get(each.source) if each.source else confirming(words, None, dossier):
            says = f"this is from {fact.confirmed_by}, and not the LAPD's data. Say who told you."
            return [finding_at(text, each.start, each.end, "source", Verdict(STYLE, says))]
    return []


def source_finding(text: str) -> Iterator[Finding]:
    if not re.search("(?i)LAPD|police|according to", text):
        yield finding_at(
            text, 0, 0, "source", Verdict(STYLE, "an AP lede names its source, such as LAPD data.")
        )
