"""What a lede's first sentence will tell: the worst harm, and the most particular facts.

A plan is made once, from the Facts, and is then worded for a lede or a headline in any style.
"""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from desk.drafting.acts import CRIME, MOST_ACTS, Act, acts_in, acts_of, alternatives, choose
from desk.english.marks import mark
from desk.english.voice import passive
from desk.lapd.codebook import DEATH, GUNFIRE, VICTIM, Entry, shipped_codebook
from desk.paths import shipped
from desk.policy.facts import Facts

GOODS = "{goods}"
CARRIED = ("gun", "blade", "handheld")
_GUNS = ("gun", "replica")
_SHOT, _SHOT_AT, _DRIVE_BY = "mo:0430", "mo:0450", "mo:0309"
_POINTED, _BRANDISHED, _CUT, _SPRAYED = "mo:0302", "mo:0334", "mo:0411", "mo:0431"
_KIDNAPPED = "mo:0418"
_PEPPER_SPRAY = "512"
_HITS = ("0430", "0450")
_MOST_GOODS = 2
_WAY_IN = ("entry", "damage")
_GRAVE = 80  # a lighter act, such as a push, is not worth telling beside a shooting
_WHERE_NO_CRIME_IS_NAMED = ("graffiti or damage or vandalism", "taking or loss", "computer")
_ONE_OBJECT = ({"victim"}, {"target"})
_NAMES_ITS_VICTIM = re.compile(" (on|against|injured) an? ")
_STEALING = re.compile(r"(?:stole|shoplifted|took|snatched) ")


@dataclass(slots=True)
class Plan:
    acts: list[Act]  # none, if all that the report has is its crime's name
    spent: set[str] = field(default_factory=set)  # the codes that need no more telling
    crimes_told: list[Entry] = field(default_factory=list)  # beside the leading one
    goods: list[tuple[str, str]] = field(default_factory=list)  # each thing taken, with its source
    setting: str = ""  # what the acts were part of: "in an attempted robbery"
    fired_at: Act | None = None  # the gunfire in which someone was hit
    goods_are_owned: bool = False  # they are told as belonging to the Facts' owner
    owner_told: bool = False
    weapon_told: bool = False
    armed: bool = False  # the weapon was carried, and no act says how it was used
    listed_as: str = ""  # the crime's name, if a later sentence must give it

    def source(self, *sources: str) -> Act | None:
        return next((act for act in self.acts if act.source in sources), None)

    def reword(self, act: Act, phrase: str) -> None:
        self.acts[self.acts.index(act)] = act._replace(phrase=phrase)


@cache
def rules() -> dict[str, Any]:
    return tomllib.loads(shipped("resources", "news.toml").read_text("utf-8"))


@cache
def clusters_planned(kind: str) -> frozenset[str]:
    """The clusters of acts, and the codes, that a crime type's news can tell."""
    named = " or ".join(rules()["acts"].get(kind, ())).split(" or ")
    if kind in (*rules()["types"]["theft"], *rules()["types"]["burglary"]):
        named.append("taking")
    if kind == "miscellaneous":
        named += " or ".join(_WHERE_NO_CRIME_IS_NAMED).split(" or ")
    return frozenset((*named, "gunfire", *_HITS))


def is_a(family: str, crime: Entry) -> bool:
    return crime.cluster in rules()["types"][family]


def is_reworded(crime: Entry) -> bool:
    """A newsroom's own phrase for a crime is always used, and never replaced by a neater one."""
    known = shipped_codebook().tables[crime.table].get(crime.code)
    return known is None or crime.phrase not in (known.phrase, known.attempt)


def weapon_of(facts: Facts) -> Entry | None:
    return next((entry for entry in facts.weapons if entry.phrase), None)


def noun_of(crime: Entry) -> str:
    return mark(crime.noun, CRIME)


def one_case_of(crime: Entry) -> str:
    """The charge is attempted murder, but a victim is hurt in an attempted murder."""
    noun = crime.noun.removesuffix(" from a person")
    return f"an {noun}" if crime.attempted and not crime.article else noun


def plan_of(facts: Facts, known: frozenset[str], *, stepwise: bool = False) -> Plan:
    """`known` are the placeholders that this report can fill.

    A `stepwise` plan is for a sentence that opens with the suspect.
    """
    plan = Plan(_coded_acts(facts, known))
    _lead_with_gunfire(plan, facts, known)
    if facts.crime.attempted:
        _set_in_the_attempt(plan, facts.crime)
    elif is_a("theft", facts.crime):
        _lead_with_the_goods(plan, facts, known)
    elif is_a("burglary", facts.crime):
        _lead_with_the_loot(plan, facts, known, stepwise)
    elif facts.crime.cluster == "vandalism":
        _lead_with_the_damage(plan, facts, known)
    if stepwise and not facts.owner:
        _tell_the_steps(plan, facts, known)
    if facts.owner and plan.acts and not facts.people:
        _name_the_owner(plan, facts, facts.owner)
    if weapon := weapon_of(facts):
        _place_the_weapon(plan, facts, weapon)
    elif (own := plan.source(CRIME)) and facts.crime.label.endswith("with a deadly weapon"):
        plan.reword(own, own.phrase.replace("{weapon}", rules()["phrases"]["deadly_weapon"]))
    plan.spent.update([act.source for act in plan.acts], [source for _, source in plan.goods])
    plan.crimes_told += [each for each in facts.other_crimes if _adds_nothing(each, plan, facts)]
    plan.listed_as = plan.listed_as or _name_untold(plan, facts)
    return plan


def _coded_acts(facts: Facts, known: frozenset[str]) -> list[Act]:
    crime = facts.crime
    clusters = rules()["acts"].get(crime.cluster, (CRIME,)) if facts.mo else (CRIME,)
    if crime.harm or crime.attempted:  # no coded act stands in for an injury or an attempt
        clusters = (*clusters, CRIME)
    found = acts_in(facts, clusters, known)
    if not found and crime.cluster == "miscellaneous":
        found = acts_in(facts, _WHERE_NO_CRIME_IS_NAMED, known)
    return choose(found) if len(found) > 1 else found


def _lead_with_gunfire(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
    """No shooting is left for a later sentence, whatever crime it was filed under."""
    phrases = rules()["phrases"]
    crimes = [each for each in (facts.crime, *facts.other_crimes) if each.harm == GUNFIRE]
    coded = {f"mo:{e.code}": e for e in facts.mo if e.cluster == "gunfire" or e.code in _HITS}
    if not (crimes or coded or facts.shot or facts.others_shot):
        return
    fired = acts_of((*crimes, *coded.values()), known)
    plan.crimes_told += crimes
    plan.spent.update(coded, (_POINTED, _BRANDISHED))
    plan.acts = [act for act in plan.acts if act.source not in plan.spent]
    plan.weapon_told = any(each.phrase == "a gun" for each in facts.weapons)
    hit = next((act for act in fired if act.source == _SHOT), None)
    if facts.shot and (facts.all_shot or facts.crime.harm != DEATH):
        hit = Act(phrases["shot"], "shot", 100, "force")
    if hit:
        _lead_with_the_victim(plan, facts, hit)
        plan.fired_at = next((a for a in fired[: len(crimes)] if _aims_at_a_thing(a)), None)
    elif facts.crime.harm != GUNFIRE and fired:
        _add_the_shots(plan, facts, next((a for a in fired if a.source == _SHOT_AT), fired[0]))
    if _DRIVE_BY in coded and not plan.source(_DRIVE_BY) and not plan.fired_at:
        plan.setting = mark(phrases["drive_by"], _DRIVE_BY)
    if facts.others_shot or (facts.shot and not hit):
        plan.acts.append(Act(phrases["others_shot"], "shot", 0, "gunfire"))


def _aims_at_a_thing(act: Act) -> bool:
    return " at " in act.phrase and VICTIM not in act.phrase


def _lead_with_the_victim(plan: Plan, facts: Facts, hit: Act) -> None:
    """The crime stays beside the shooting only if it was done to the same person."""
    crime = facts.crime
    one = len(facts.people) == 1 and not facts.uncounted
    adds_to_it = crime.harm != GUNFIRE and (crime.attempted or not is_a("assault", crime))
    own = plan.source(CRIME)
    if own and not (crime.harm == DEATH or (one and adds_to_it and VICTIM in own.phrase)):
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
        phrase = f"{shots.phrase} {rules()['phrases']['in_an_assault']}"
        plan.acts.append(shots._replace(phrase=phrase, cluster="gunfire"))
    else:
        plan.acts.append(shots._replace(cluster="gunfire"))


def _in(crime: Entry) -> str:
    if crime.cluster == "vehicle_burglary" and not crime.attempted:
        return mark(rules()["phrases"]["in_a_vehicle_burglary"], CRIME)
    return f"in {mark(one_case_of(crime), CRIME)}"


def _set_in_the_attempt(plan: Plan, crime: Entry) -> None:
    """What was done is the news, and what was only tried is its setting."""
    tried = plan.source(CRIME)
    done = any(VICTIM in act.phrase for act in plan.acts if act is not tried)
    if tried and done and not (plan.setting or is_reworded(crime)):
        plan.acts.remove(tried)
        plan.setting = _in(crime)


def _lead_with_the_goods(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
    """A thing that a code names replaces the crime's "property"."""
    crime, own = facts.crime, plan.source(CRIME)
    if own is None or not _STEALING.match(own.phrase):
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
        plan.goods = [each for each in taken if each[0] not in phrase][:_MOST_GOODS]
    plan.reword(own, phrase)


def _lead_with_the_loot(plan: Plan, facts: Facts, known: frozenset[str], stepwise: bool) -> None:
    """What a burglar took is the news, if a code names it or there is nothing else to tell."""
    own = plan.source(CRIME)
    if own is None or not facts.mo or is_reworded(facts.crime):
        return
    taken = _things_taken(facts, known)
    plan.goods = [each for each in taken if each[0] != "a vehicle"][:_MOST_GOODS]
    loss = acts_in(facts, ("loss",), known)
    only_loss = loss and (stepwise or not acts_in(facts, (*_WAY_IN, "taking"), known))
    if plan.goods or only_loss:
        plan.reword(own, rules()["phrases"]["stole"])
        plan.setting = _in(facts.crime)
        plan.spent.update(act.source for act in loss)


def _things_taken(facts: Facts, known: frozenset[str]) -> list[tuple[str, str]]:
    turned = ((passive(act.phrase), act.source) for act in acts_in(facts, ("taking",), known))
    return [
        (each.subject, source)
        for each, source in turned
        if each and " " not in each.predicate and each.subject != "property"
    ]


def _tell_the_steps(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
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


def _lead_with_the_damage(plan: Plan, facts: Facts, known: frozenset[str]) -> None:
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


def _name_the_owner(plan: Plan, facts: Facts, owner: Entry) -> None:
    """A business or agency is named as the victim, unless the place already stands for it."""
    act = plan.acts[0]
    place = facts.premise.cluster if facts.premise else ""
    is_the_place = (owner.code, place) in (("business", "business"), ("religious", "worship"))
    turned = passive(act.phrase, facts.crime.thing)
    direct = [each for each, needs in alternatives(facts.crime.phrase) if needs in _ONE_OBJECT]
    plan.owner_told = True
    if act.source == CRIME and direct and not turned and "{" not in act.phrase:
        named = "{target}" if is_the_place else "{owner}"
        plan.reword(act, re.sub(r"\{(victim|target)\}", named, direct[0]))
    elif VICTIM in act.phrase:
        plan.reword(act, act.phrase.replace(VICTIM, "{target}" if is_the_place else "{owner}"))
    elif is_the_place or not turned:
        plan.owner_told = is_the_place
    elif act.phrase.endswith(GOODS) and facts.crime.cluster != "vehicle_theft":
        plan.reword(act, f"{act.phrase} from {{owner}}")
    elif turned.subject in (GOODS, "a vehicle", "property") and "owner" not in act.phrase:
        if turned.subject != GOODS:
            plan.goods = [(turned.subject, CRIME)]
            plan.reword(act, act.phrase.replace(turned.subject, GOODS, 1))
        plan.goods_are_owned = True
    else:
        plan.owner_told = False


def _place_the_weapon(plan: Plan, facts: Facts, weapon: Entry) -> None:
    """The weapon follows "with" only where the act could be done with no other."""
    named = mark(weapon.phrase, "weapon")
    own, pointed = plan.source(CRIME, _KIDNAPPED), plan.source(_POINTED)
    if own and pointed and weapon.cluster == "gun" and own.phrase.endswith(f"ed {VICTIM}"):
        plan.acts.remove(pointed)
        plan.spent.update((_POINTED, _BRANDISHED))
        plan.reword(own, f"{own.phrase} {mark(rules()['phrases']['at_gunpoint'], _POINTED)}")
    elif naming := [(act, said) for act in plan.acts if (said := _naming(act, weapon, named))]:
        plan.reword(*naming[0])
    elif facts.crime.harm == DEATH and weapon.cluster == "gun" and plan.source(_SHOT, "shot"):
        pass  # "shot and killed" says enough
    elif plan.weapon_told:
        pass
    elif done := _act_done_with(plan, facts, weapon):
        plan.reword(done, f"{done.phrase} with {named}")
    else:
        violent = any(VICTIM in act.phrase for act in plan.acts) or facts.crime.cluster == "robbery"
        fired = any(act.cluster == "gunfire" for act in plan.acts)
        plan.armed = weapon.cluster in CARRIED and violent and not fired
        if not plan.armed:
            return
    plan.weapon_told = True


def _naming(act: Act, weapon: Entry, named: str) -> str:
    """The act with the weapon in place of a general word for it; empty if it has no such word."""
    general = [re.escape(weapon.phrase) + r"(?: or similar weapon)?"]
    if weapon.cluster in _GUNS:
        general += [r"\{gun\}", r"\ba gun\b(?! [a-z]+ law| show|'s)"]
    if weapon.cluster in (*CARRIED, *_GUNS) or act.phrase.endswith("with {weapon}"):
        general.append(r"\{weapon\}")
    if weapon.code == _PEPPER_SPRAY:
        general[:0] = ["a chemical", "tear gas or pepper spray"]
    phrase, found = re.subn("|".join(general), lambda _: named, act.phrase, count=1)
    keeps_its_form = act.phrase in rules()["victim_first"]  # and its placeholder names the weapon
    return (act.phrase if keeps_its_form else phrase) if found else ""


def _act_done_with(plan: Plan, facts: Facts, weapon: Entry) -> Act | None:
    sources = {"gun": (_SHOT, _SHOT_AT, "shot"), "replica": (_SHOT, _SHOT_AT, "shot")}
    act = plan.source(*sources.get(weapon.cluster, (_CUT,) * (weapon.cluster == "blade")))
    if act is None and (is_a("assault", facts.crime) or facts.crime.cluster == "homicide"):
        act = None if facts.crime.attempted else plan.source(CRIME)
    return act if act and act.phrase.endswith(VICTIM) else None


def _name_untold(plan: Plan, facts: Facts) -> str:
    """The crime's name, where the first sentence leaves out how grave or particular it was."""
    crime = facts.crime
    if arson := re.match("(?i)(attempted |aggravated )?arson", crime.label):
        return arson[0].lower()
    how = plan.weapon_told or bool(plan.source(_SHOT, _SHOT_AT, "shot"))
    if is_a("unclear", crime) or (crime.cluster == "homicide" and not how):
        return crime.noun
    if is_a("theft", crime) and not plan.goods and not crime.attempted:
        degree = re.match("(Petty|Grand) theft", crime.label)
        return degree[0].lower() if degree and not (facts.amount and facts.amount.is_floor) else ""
    if crime.cluster == "partner_violence" or not any(VICTIM in a.phrase for a in plan.acts):
        return ""
    if _NAMES_ITS_VICTIM.search(crime.label) and crime.cluster != "shots_fired":
        told = crime.code in rules()["roles"] or any(each.officer for each in facts.people)
        return "" if told else crime.noun
    if crime.cluster == "aggravated_assault" and not (crime.harm or crime.attempted):
        gunfire = any(act.cluster == "gunfire" for act in plan.acts)
        return "" if how or gunfire or " with " in crime.phrase else crime.noun
    return ""


def _adds_nothing(other: Entry, plan: Plan, facts: Facts) -> bool:
    """Whether the first sentence already says all that a second crime's name would."""
    if other.cluster == "child_sex_offense" and other.phrase.startswith("committed "):
        return facts.crime.cluster != "miscellaneous" and any(
            each.stage == "minor" for each in facts.people
        )
    return any(act.cluster == rules()["told_by"].get(other.cluster) for act in plan.acts)
