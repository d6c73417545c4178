"""Putting a shooting first, whatever crime it was filed under."""

from desk.drafting.acts import CRIME, Act, acts_of
from desk.drafting.news.plan import (
    BRANDISHED,
    HITS,
    POINTED,
    SHOT,
    SHOT_AT,
    Plan,
    is_a,
    noun_of,
)
from desk.drafting.rules import news_rules
from desk.english.marks import mark
from desk.lapd.codebook import DEATH, GUNFIRE, VICTIM
from desk.policy.facts import Facts

_DRIVE_BY = "mo:0309"
_GRAVE = 80  # a lighter act, such as a push, is not worth telling beside a shooting


def lead_with_gunfire(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
    phrases = news_rules()["phrases"]
    crimes = [each for each in (facts.crime, *facts.other_crimes) if each.harm == GUNFIRE]
    coded = {f"mo:{e.code}": e for e in facts.mo if e.cluster == "gunfire" or e.code in HITS}
    if not (crimes or coded or facts.shot or facts.others_shot):
        return
    fired = acts_of((*crimes, *coded.values()), known)
    plan.crimes_mentioned += crimes
    if unlisted := [each for each in crimes if each.unlisted and each is not facts.crime]:
        plan.setting = f"{phrases['also_involved']} {noun_of(unlisted[0])}"
    plan.spent.update(coded, (POINTED, BRANDISHED))
    plan.acts = [act for act in plan.acts if act.source not in plan.spent]
    plan.weapon_mentioned = any(each.phrase == "a gun" for each in facts.weapons)
    hit = next((act for act in fired if act.source == SHOT), None)
    if facts.shot and (facts.all_shot or facts.crime.harm != DEATH):
        hit = Act(phrases["shot"], "shot", 100, "force")
    if hit:
        _lead_with_the_victim(plan, facts, hit)
        plan.fired_at = next(filter(_aims_at_a_thing, fired), None)
    elif facts.crime.harm != GUNFIRE and fired:
        _add_the_shots(plan, facts, next((a for a in fired if a.source == SHOT_AT), fired[0]))
    if _DRIVE_BY in coded and not plan.source(_DRIVE_BY) and not plan.fired_at:
        plan.setting = mark(phrases["drive_by"], _DRIVE_BY)
    if facts.others_shot or (facts.shot and not hit):
        plan.acts.append(Act(phrases["others_shot"], "shot", 0, "gunfire"))


def _aims_at_a_thing(act: Act) -> bool:
    return act.source == CRIME and " at " in act.phrase and VICTIM not in act.phrase


def _lead_with_the_victim(plan: Plan, facts: Facts, hit: Act) -> None:
    """The crime stays beside the shooting only if it was done to the same person."""
    crime = facts.crime
    one = len(facts.people) == 1 and not facts.uncounted
    adds_to_it = crime.harm != GUNFIRE and (crime.attempted or not is_a("assault", crime))
    own = plan.source(CRIME)
    if own and crime.harm == DEATH and crime.thing:  # the child who was killed is the one shot
        plan.reword(own, own.phrase.replace(crime.thing, VICTIM))
    elif own and not (crime.harm == DEATH or (one and adds_to_it and VICTIM in own.phrase)):
        plan.acts.remove(own)
        implied = (is_a("assault", crime) and not crime.attempted) or crime.harm == GUNFIRE
        plan.listed_as = "" if implied else crime.noun
    plan.acts = [hit, *(a for a in plan.acts if a.source == CRIME or a.weight >= _GRAVE)]


def _add_the_shots(plan: Plan, facts: Facts, shots: Act) -> None:
    own = plan.source(CRIME)
    bare = own and is_a("assault", facts.crime) and not (facts.crime.harm or facts.crime.attempted)
    if own and bare:
        plan.acts.remove(own)
    if VICTIM in shots.phrase:
        plan.acts.insert(0, shots)
    elif bare and not plan.acts:
        phrase = f"{shots.phrase} {news_rules()['phrases']['in_an_assault']}"
        plan.acts.append(shots._replace(phrase=phrase, cluster="gunfire"))
    else:
        plan.acts.append(shots._replace(cluster="gunfire"))
