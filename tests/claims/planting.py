"""Plants one error at a time in real ledes, and says whether the check catches it."""

import random
import re
from datetime import timedelta

from desk.claims import check_lede
from desk.drafting.style import shipped_style

_ACTS = {
    "stabbed": "0411",
    "shot": "0430",
    "choked": "0408",
    "kicked": "0417",
    "bit": "0401",
    "spat on": "0356",
}
_WEAPONS = {"a knife": "2", "a handgun": "1", "a baseball bat": "3", "a machete": "2"}
_BIASES = {
    "Anti-Asian": "1513",
    "anti-Muslim": "1526",
    "Anti-Catholic": "1523",
    "anti-white": "1520",
}
_DESCENTS = {"Black": "B", "white": "W", "Latino": "H", "Korean": "K"}
_GENDER_IDENTITY = {"1239", "1509", "1510", "2058"}


def _errors(lede, report, choose):
    victim = report.victims[0]

    def other(options, have):
        return choose([words for words, code in options.items() if code not in have])

    if victim.age:
        yield (
            "age",
            lede.replace(f"{victim.age}-year", f"{victim.age + choose([1, 7, 20])}-year", 1),
        )
    if victim.sex and not _GENDER_IDENTITY.intersection(report.mo):
        yield (
            "sex",
            re.sub(r"\b(fe)?male\b", "male" if victim.sex == "F" else "female", lede, count=1),
        )
    if victim.descent in "BHW":
        yield (
            "descent",
            re.sub(
                r"(?i)(?<=old )(black|white|hispanic)",
                other(_DESCENTS, victim.descent),
                lede,
                count=1,
            ),
        )
    yield (
        "act",
        re.sub(
            r"(?<=suspect )(hit|pushed|attacked|grabbed|threatened to kill)",
            other(_ACTS, report.mo),
            lede,
            count=1,
        ),
    )
    weapon = other(_WEAPONS, [code[0] for code in report.weapons] + ["1"] * ("0302" in report.mo))
    yield "weapon", re.sub(r"(?<=male victim)", f" with {weapon}", lede, count=1)
    yield (
        "amount",
        re.sub(r"or (more|less)", lambda m: "or less" if m[1] == "more" else "or more", lede)
        if "$" in lede
        else lede,
    )
    yield (
        "bias",
        re.sub(
            r"(?i)anti-(black or african american|hispanic or latino|\w+( \(\w+\))?)",
            other(_BIASES, report.mo),
            lede,
            count=1,
        ),
    )
    wrong = report.occurred - timedelta(choose([1, 3, 30]))
    yield "date", f"{lede} It happened on {wrong:%B} {wrong.day}."


def plantings(crosstown, pairs):
    """(kind, whether it was caught, the lede) for each error planted."""
    choose, style = random.Random(1).choice, shipped_style()
    for pair in pairs:
        if not pair["id"] or pair["known_error"]:
            continue
        dossier = crosstown[pair["id"]]

        def contradictions(lede, dossier=dossier):
            return {
                f.message for f in check_lede(lede, dossier, style) if f.level == "contradiction"
            }

        already = contradictions(pair["lede"])
        for kind, lede in _errors(pair["lede"], dossier.report, choose):
            if lede != pair["lede"]:
                yield kind, bool(contradictions(lede) - already), lede
