"""Putting first what was taken or damaged, and whose it was."""

import re

from desk.drafting.acts import CRIME, MOST_ACTS, acts_in, alternatives, choose
from desk.drafting.news.plan import (
    GOODS,
    STEALING,
    Plan,
    is_a,
    is_reworded,
    setting_of,
)
from desk.drafting.rules import news_rules
from desk.english.voice import passive
from desk.lapd.codebook import VICTIM, Entry
from desk.policy.facts import Facts

_MOST_GOODS = 2
_WAY_IN = ("entry", "damage")
_ONE_OBJECT = ({"victim"}, {"target"})
_A_VEHICLE_WAS_INVOLVED = "1300"


def lead_with_the_goods(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
    """A thing that a code names replaces the crime's "property"."""
    crime, own = facts.crime, plan.source(CRIME)
    if own is None or not STEALING.match(own.phrase):
        return
    taken = _things_taken(facts, known)
    phrase = own.phrase.replace("stole from ", f"stole {GOODS} from ")
    turned = passive(phrase, crime.thing)
    named = crime.thing or (turned.subject if turned and "{" not in turned.subject else "")
    if named and named != "property":
        plan.goods = [(named, CRIME)]
        plan.spent.update(source for thing, source in taken if thing in named)
        phrase = phrase if GOODS in phrase else phrase.replace(named, GOODS, 1)
    elif GOODS in phrase:
        plan.goods = _the_first_of([each for each in taken if each[0] not in phrase])
    plan.reword(own, phrase)


def lead_with_the_loot(plan: Plan, facts: Facts, known: frozenset[str], stepwise: bool) -> None:
    """What a burglar took is the news, if a code names it or there is nothing else to tell."""
    own = plan.source(CRIME)
    if own is None or not facts.mo or is_reworded(facts.crime):
        return
    taken = _things_taken(facts, known)
    plan.goods = _the_first_of([each for each in taken if each[0] != "a vehicle"])
    loss = acts_in(facts, ("loss",), known)
    others = acts_in(facts, (*_WAY_IN, "taking"), known)
    if plan.goods or (loss and (stepwise or not others)):
        plan.reword(own, news_rules()["phrases"]["stole"])
        plan.setting = setting_of(facts.crime)
        plan.spent.update(act.source for act in loss)


def _the_first_of(things: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """As many as read well together, which "clothing or jewelry and an ID" do not."""
    either = any(" or " in thing for thing, _ in things[:_MOST_GOODS])
    return things[: 1 if either else _MOST_GOODS]


def _things_taken(facts: Facts, known: frozenset[str]) -> list[tuple[str, str]]:
    turned = ((passive(act.phrase), act.source) for act in acts_in(facts, ("taking",), known))
    return [
        (each.subject, source)
        for each, source in turned
        if each and " " not in each.predicate and each.subject != "property"
    ]


def tell_the_steps(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
    """With the suspect as its subject, one sentence can hold the way in and whose loss it was."""
    own = plan.source(CRIME)
    if own is None or len(plan.acts) > 1:
        return
    if GOODS not in own.phrase:
        if facts.crime.cluster == "burglary":
            plan.acts[:0] = choose(acts_in(facts, ("entry",), known))
            plan.spent.update(act.source for act in acts_in(facts, ("entry",), known))
        return
    described = facts.people and all(each.age for each in facts.people) and not facts.uncounted
    if described and own.phrase.endswith(GOODS) and facts.crime.cluster == "theft":
        plan.reword(own, f"{own.phrase} from {VICTIM}")
    steps = acts_in(facts, _WAY_IN, known)
    plan.acts[:0] = choose(steps)[: MOST_ACTS - 1]
    plan.spent.update(act.source for act in steps)


def lead_with_the_damage(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
    """A broken window replaces "vandalized", unless the report says whose it was."""
    own = plan.source(CRIME)
    in_a_vehicle = facts.premise and facts.premise.cluster == "vehicle"
    if own is None or in_a_vehicle or "{belongings}" in own.phrase or is_reworded(facts.crime):
        return
    for act in acts_in(facts, ("damage",), known):
        if (turned := passive(act.phrase)) and turned.subject.startswith("a "):
            plan.acts[plan.acts.index(own)] = act
            plan.listed_as = facts.crime.noun
            return
    # The premise is then only where it happened: the vehicle may be what was damaged.
    if any(entry.code == _A_VEHICLE_WAS_INVOLVED for entry in facts.mo):
        plan.reword(own, own.phrase.replace("{target}", "property"))


def name_the_owner(plan: Plan, facts: Facts, owner: Entry) -> None:
    """A business or agency is named as the victim, unless the place already stands for it."""
    act = plan.source(CRIME) or plan.acts[0]
    place = facts.premise.cluster if facts.premise else ""
    is_the_place = (owner.code, place) in (("business", "business"), ("religious", "worship"))
    # The LAPD names the city as a victim of many offenses that harm no one in particular.
    nominal = facts.crime.against == "society" or is_a("nominal", facts.crime)
    if nominal or facts.people or (VICTIM in act.phrase and not is_a("impersonal", facts.crime)):
        plan.owner_mentioned = is_the_place or nominal
        return
    if facts.crime.cluster == "vandalism" and place == "home":  # it was not the owner's home
        act = act._replace(phrase=act.phrase.replace("{target}", "property"))
        plan.acts = [act if each.source == act.source else each for each in plan.acts]
    turned = passive(act.phrase, facts.crime.thing)
    direct = [each for each, needs in alternatives(facts.crime.phrase) if needs in _ONE_OBJECT]
    plan.owner_mentioned = True
    if act.source == CRIME and direct and not turned and "{" not in act.phrase:
        named = "{target}" if is_the_place else "{owner}"
        plan.reword(act, re.sub(r"\{(victim|target)\}", named, direct[0]))
    elif VICTIM in act.phrase:
        plan.reword(act, act.phrase.replace(VICTIM, "{target}" if is_the_place else "{owner}"))
    elif is_the_place or not turned:
        plan.owner_mentioned = is_the_place
    elif act.phrase.endswith(GOODS) and facts.crime.cluster != "vehicle_theft":
        plan.reword(act, f"{act.phrase} from {{owner}}")
    elif turned.subject in (GOODS, "a vehicle", "property") and "owner" not in act.phrase:
        if turned.subject != GOODS:
            plan.goods = [(turned.subject, CRIME)]
            plan.reword(act, act.phrase.replace(turned.subject, GOODS, 1))
        plan.goods_are_owned = True
    else:
        plan.owner_mentioned = False
