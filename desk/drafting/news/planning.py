"""Choosing the news: the worst harm, and the most particular facts."""

import re
from functools import cache

from desk.drafting.acts import CRIME, Act, acts_in, choose
from desk.drafting.news.goods import (
    lead_with_the_damage,
    lead_with_the_goods,
    lead_with_the_loot,
    name_the_owner,
    tell_the_steps,
)
from desk.drafting.news.gunfire import lead_with_gunfire
from desk.drafting.news.plan import (
    HITS,
    SHOT,
    SHOT_AT,
    Plan,
    is_a,
    is_reworded,
    setting_of,
)
from desk.drafting.news.weapon import place_the_weapon
from desk.drafting.rules import news_rules
from desk.lapd.codebook import VICTIM, Entry
from desk.policy.facts import Facts

_WHERE_NO_CRIME_IS_NAMED = ("graffiti or damage or vandalism", "taking or loss", "computer")
_SHOWED_A_WEAPON = ("mo:0302", "mo:0334")
_HELD_TO_THE_VICTIM = "mo:0449"
_CARJACKING, _VEHICLE_TAKEN = "0916", "mo:0330"
_NAMES_ITS_VICTIM = re.compile(" (on|against|injured) an? ")


def plan_of(facts: Facts, known: frozenset[str], *, stepwise: bool = False) -> Plan:
    """`known` are the placeholders that this report can fill.

    A `stepwise` plan is for a sentence that opens with the suspect.
    """
    plan = Plan(_coded_acts(facts, known))
    lead_with_gunfire(plan, facts, known)
    if facts.crime.unlisted and plan.acts:
        plan.setting = setting_of(facts.crime)
    elif facts.crime.attempted:
        _set_in_the_attempt(plan, facts.crime)
    elif facts.crime.cluster == "robbery" and not is_reworded(facts.crime):
        _tell_the_robbery(plan, facts)
    elif is_a("theft", facts.crime):
        lead_with_the_goods(plan, facts, known)
    elif is_a("burglary", facts.crime):
        lead_with_the_loot(plan, facts, known, stepwise)
        if not (stepwise or is_reworded(facts.crime)):
            _call_it_burglarized(plan)
    elif facts.crime.cluster == "aggravated_assault" and not (stepwise or facts.crime.harm):
        _let_a_menace_stand_alone(plan, facts.crime)
    elif facts.crime.cluster == "vandalism":
        lead_with_the_damage(plan, facts, known)
    elif facts.crime.cluster == "trespass" and facts.premise:
        _leave_the_place_to_the_premise(plan, facts.premise)
    if stepwise and not facts.owner:
        tell_the_steps(plan, facts, known)
    if facts.owner and plan.acts:
        name_the_owner(plan, facts, facts.owner)
    place_the_weapon(plan, facts)
    plan.spent.update([act.source for act in plan.acts], [source for _, source in plan.goods])
    plan.crimes_mentioned += [
        each
        for each in facts.other_crimes
        if _adds_nothing(each, plan, facts) or (facts.people and is_a("victimless", each))
    ]
    plan.listed_as = plan.listed_as or _name_unless_clear(plan, facts)
    return plan


@cache
def clusters_planned(kind: str) -> frozenset[str]:
    """The clusters of acts, and the codes, that a crime type's news can tell."""
    named = " or ".join(news_rules()["acts"].get(kind, ())).split(" or ")
    if kind in (*news_rules()["types"]["theft"], *news_rules()["types"]["burglary"]):
        named.append("taking")
    if kind == "miscellaneous":
        named += " or ".join(_WHERE_NO_CRIME_IS_NAMED).split(" or ")
    return frozenset((*named, "gunfire", *HITS))


def _coded_acts(facts: Facts, known: frozenset[str]) -> list[Act]:
    crime = facts.crime
    clusters = news_rules()["acts"].get(crime.cluster, (CRIME,)) if facts.mo else (CRIME,)
    if crime.harm or crime.attempted:  # no coded act stands in for an injury or an attempt
        clusters = (*clusters, CRIME)
    found = acts_in(facts, clusters, known)
    if not found and crime.cluster == "miscellaneous":
        found = acts_in(facts, _WHERE_NO_CRIME_IS_NAMED, known)
    return choose(found) if len(found) > 1 else found


def _set_in_the_attempt(plan: Plan, crime: Entry) -> None:
    """What was done is the news, and what was only tried is its setting."""
    tried = plan.source(CRIME)
    done = any(VICTIM in act.phrase for act in plan.acts if act is not tried)
    if tried and done and not (plan.setting or is_reworded(crime)):
        plan.acts.remove(tried)
        plan.setting = setting_of(crime)


def _let_a_menace_stand_alone(plan: Plan, crime: Entry) -> None:
    """In law a threat with a weapon is an assault, but a reader takes "assaulted" for a blow."""
    own = plan.source(CRIME)
    shown = plan.source(*_SHOWED_A_WEAPON, _HELD_TO_THE_VICTIM)
    if not (own and shown) or is_reworded(crime) or plan.setting:
        return
    plan.acts.remove(own)
    plan.listed_as = crime.noun
    if VICTIM in own.phrase and not any(VICTIM in act.phrase for act in plan.acts):
        plan.reword(shown, f"{shown.phrase} {news_rules()['phrases']['in_front_of']}")


def _tell_the_robbery(plan: Plan, facts: Facts) -> None:
    """A carjacking is called one. Where no one is known to be robbed, the robbery is a setting."""
    own = plan.source(CRIME)
    if own is None or facts.owner:
        return
    if VICTIM not in own.phrase and len(plan.acts) > 1 and not plan.setting:
        plan.acts.remove(own)
        plan.setting = setting_of(facts.crime)
    elif own.phrase.endswith(VICTIM) and any(each.code == _CARJACKING for each in facts.mo):
        plan.reword(own, news_rules()["phrases"]["carjacked"])
        plan.spent.update((f"mo:{_CARJACKING}", _VEHICLE_TAKEN))


def _call_it_burglarized(plan: Plan) -> None:
    """With the thing first, "broken into in" and "broken into on" would stumble."""
    if (own := plan.source(CRIME)) and own.phrase.startswith("broke into "):
        plan.reword(own, own.phrase.replace("broke into", news_rules()["phrases"]["burglarized"]))


def _leave_the_place_to_the_premise(plan: Plan, premise: Entry) -> None:
    """No one trespasses "on rail property at a Metro station"."""
    own = plan.source(CRIME)
    if own and premise.cluster in ("transit", "aboard") and own.phrase.startswith("trespassed on "):
        plan.reword(own, "trespassed")


def _name_unless_clear(plan: Plan, facts: Facts) -> str:
    """The crime's name, where the first sentence leaves out how grave or particular it was."""
    crime = facts.crime
    if arson := re.match("(?i)(attempted |aggravated )?arson", crime.label):
        return arson[0].lower()
    how = plan.weapon_mentioned or bool(plan.source(SHOT, SHOT_AT, "shot"))
    if is_a("unclear", crime) or (crime.cluster == "homicide" and not how):
        return crime.noun
    if is_a("theft", crime) and not plan.goods and not crime.attempted:
        degree = re.match("(Petty|Grand) theft", crime.label)
        return degree[0].lower() if degree and not (facts.amount and facts.amount.is_floor) else ""
    if crime.cluster == "fraud" and crime.label.startswith(("Petty", "Grand")):
        return crime.noun if any(VICTIM in act.phrase for act in plan.acts) else ""
    if crime.cluster == "partner_violence" or not any(VICTIM in a.phrase for a in plan.acts):
        return ""
    if _NAMES_ITS_VICTIM.search(crime.label) and crime.cluster != "shots_fired":
        mentioned = crime.code in news_rules()["roles"] or any(
            each.officer for each in facts.people
        )
        return "" if mentioned else crime.noun
    if crime.cluster == "aggravated_assault" and not (crime.harm or crime.attempted):
        gunfire = any(act.cluster == "gunfire" for act in plan.acts)
        return "" if how or gunfire or " with " in crime.phrase else crime.noun
    return ""


def _adds_nothing(other: Entry, plan: Plan, facts: Facts) -> bool:
    """Whether the first sentence already says all that a second crime's name would."""
    if other.cluster == facts.crime.cluster and other.against == "property" and not other.harm:
        return other.thing == facts.crime.thing
    if other.cluster == "child_sex_offense" and other.phrase.startswith("committed "):
        return facts.crime.cluster != "miscellaneous" and any(
            each.stage == "minor" for each in facts.people
        )
    if (other.cluster, facts.crime.cluster) == ("trespass", "burglary"):
        return True
    if other.cluster == "brandishing":
        return bool(plan.source(*_SHOWED_A_WEAPON))
    return any(act.cluster == news_rules()["told_by"].get(other.cluster) for act in plan.acts)
