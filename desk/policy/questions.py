"""The questions worth asking the LAPD about a report, from what it lacks.

A fact that a student has recorded answers its question. Of a protected report, nothing is asked
that its lede could not say.
"""

import re
from typing import NamedTuple

from desk.lapd.codebook import DEATH, GUNFIRE, INJURY, INJURY_OR_DEATH, UNKNOWN, Codebook
from desk.policy.facts import Facts, agreeing_motives, date_is_credible, facts_of
from desk.policy.protection import codes, rule
from desk.records.dossier import Dossier
from desk.records.report import Report
from desk.resources import shipped_toml

_VERY_LATE_DAYS = 31
_SHOT = "0430"
_ARMED = ("aggravated_assault", "brandishing", "homicide", "robbery")
_VIOLENT = (
    *("aggravated_assault", "assault_on_responder", "battery", "partner_violence"),
    *("arson", "child_abuse", "kidnapping", "robbery", "thrown_object"),
)
_BREAK_INS = ("burglary", "vehicle_burglary")
_TAKING = (
    *_BREAK_INS,
    "robbery",
    "shoplifting",
    "theft",
    "theft_from_person",
    "theft_from_vehicle",
)
_DAMAGING = ("arson", "vandalism")
_COSTLY = (*_TAKING, *_DAMAGING, "card_fraud", "embezzlement", "employee_theft", "forgery", "fraud")
_A_TIE = re.compile(r"(?i)\b(?:kn[eo]wn? (?:each other|to|him|her|the)|strangers?|acquaint)")
_ANSWERED_BY = {
    **dict.fromkeys(("bias", "hate_acts", "relationship", "entry"), "code"),
    **dict.fromkeys(("age", "minor"), "age"),
    "weapon": "weapon",
    "place": "place",
}


class PoliceQuestion(NamedTuple):
    text: str
    fact_kind: str  # the kind of reported fact that its answer is


def questions_of(dossier: Dossier, codebook: Codebook) -> list[PoliceQuestion]:
    """The most pressing first. A report that gets no lede has none."""
    facts, report = facts_of(dossier, codebook), dossier.combined()
    if facts.no_lede:
        return []
    lacks = {
        "offense": facts.crime.cluster in (UNKNOWN, "miscellaneous"),
        "incident": len(dossier.incident) > len(dossier.joined),
        "arrest": not facts.arrest,
        "charges": facts.arrest,
        **_about_hate(facts, report),
        **_about_harm(facts, report),
        **_about_property(facts),
        **({} if facts.protected else _about_the_scene(facts, report, dossier)),
    }
    return [
        PoliceQuestion(text, _ANSWERED_BY.get(name, "detail"))
        for name, text in shipped_toml("questions.toml").items()
        if lacks.get(name)
    ]


def _about_hate(facts: Facts, report: Report) -> dict[str, bool]:
    if not (facts.hate_crime or facts.hate_incident):
        return {}
    motives = rule("motives").keys() & report.mo
    return {
        # A protected report's Facts may leave out a bias that it has.
        "bias": all(codes(f"motives.{each}").isdisjoint(report.mo) for each in rule("motives")),
        "hate_acts": facts.hate_crime and report.nibrs and not facts.of("language"),
        "motive": bool(motives - agreeing_motives(report)),
    }


def _about_harm(facts: Facts, report: Report) -> dict[str, bool]:
    crime = facts.crime
    shot = facts.shot or _SHOT in report.mo
    wounded = bool(facts.others_shot) or (shot and crime.harm != DEATH)
    gunfire = crime.harm == GUNFIRE or bool(facts.of("gunfire"))
    armed = any(each.phrase or each.cluster == "no_weapon" for each in facts.weapons)
    ageless = any(each.stage == "" for each in facts.people) or facts.uncounted
    return {
        "death_or_injury": crime.harm == INJURY_OR_DEATH,
        "identified": crime.harm == DEATH and not facts.protected,
        "condition": wounded or crime.harm == INJURY,
        "anyone_hit": gunfire and not (shot or facts.no_one_shot or crime.harm == DEATH),
        "injuries": crime.cluster in _VIOLENT and not (shot or crime.harm),
        "victims": facts.uncounted and not report.victim_count,
        "minor": facts.protected and ageless,
        "weapon": crime.cluster in _ARMED and not armed,
    }


def _about_property(facts: Facts) -> dict[str, bool]:
    crime = facts.crime
    if crime.attempted:
        return {}
    named = facts.of("taking") or (
        crime.thing and crime.cluster not in (*_BREAK_INS, "shoplifting")
    )
    return {
        "taken": crime.cluster in _TAKING and not named,
        "damaged": crime.cluster in _DAMAGING and not (facts.of("damage") or facts.of("graffiti")),
        "value": crime.cluster in _COSTLY,  # a code proves a bound at most, never the sum
        "entry": crime.cluster in _BREAK_INS and not (facts.of("entry") or facts.of("damage")),
    }


def _call_told_a_tie(dossier: Dossier) -> bool:
    return any(_A_TIE.search(fact.value) for fact in dossier.reported if fact.kind == "detail")


def _about_the_scene(facts: Facts, report: Report, dossier: Dossier) -> dict[str, bool]:
    personal = facts.crime.against == "person" or facts.crime.cluster == "robbery"
    placed = facts.place_withheld or bool(dossier.confirmed("place"))
    credible = date_is_credible(report)
    return {
        "age": personal and not any(victim.age for victim in report.victims),
        "relationship": personal and not (facts.of("relationship") or _call_told_a_tie(dossier)),
        "place": not (placed or report.premise or report.premise_text),
        "street": not (placed or facts.at_home or report.address),
        "date": not credible,
        "time": not (report.sure_time or facts.place_withheld),
        "late": credible and (report.filed - report.occurred).days > _VERY_LATE_DAYS,
    }
