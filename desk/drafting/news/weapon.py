"""Finding the weapon a place in the first sentence."""

import re

from desk.drafting.acts import CRIME, Act
from desk.drafting.news.plan import (
    BRANDISHED,
    CARRIED,
    POINTED,
    SHOT,
    SHOT_AT,
    Plan,
    is_a,
    weapon_of,
)
from desk.drafting.rules import news_rules
from desk.english.marks import mark
from desk.lapd.codebook import DEATH, VICTIM, Entry
from desk.policy.facts import Facts

_GUNS = ("gun", "replica")
_CUT = "mo:0411"
_KIDNAPPED = "mo:0418"
_PISTOL_WHIPPED = "mo:1281"
_HANDGUNS = ("101", "102", "106", "109")
_PEPPER_SPRAY = "512"


def place_the_weapon(plan: Plan, facts: Facts) -> None:
    if weapon := weapon_of(facts):
        _tell_how_it_was_used(plan, facts, weapon)
    elif (own := plan.source(CRIME)) and facts.crime.label.endswith("with a deadly weapon"):
        plan.reword(own, own.phrase.replace("{weapon}", news_rules()["phrases"]["deadly_weapon"]))


def _tell_how_it_was_used(plan: Plan, facts: Facts, weapon: Entry) -> None:
    """The weapon follows "with" only where the act could be done with no other."""
    named = mark(weapon.phrase, "weapon")
    own, pointed = plan.source(CRIME, _KIDNAPPED), plan.source(POINTED)
    if own and pointed and weapon.cluster == "gun" and own.phrase.endswith(f"ed {VICTIM}"):
        plan.acts.remove(pointed)
        plan.spent.update((POINTED, BRANDISHED))
        plan.reword(own, f"{own.phrase} {mark(news_rules()['phrases']['at_gunpoint'], POINTED)}")
    elif naming := [(act, said) for act in plan.acts if (said := _naming(act, weapon, named))]:
        plan.reword(*naming[0])
    elif facts.crime.harm == DEATH and weapon.cluster == "gun" and plan.source(SHOT, "shot"):
        pass  # "shot and killed" says enough
    elif weapon.code in _HANDGUNS and plan.source(_PISTOL_WHIPPED):
        pass  # and so does "pistol-whipped"
    elif plan.weapon_mentioned:
        return
    elif done := _act_done_with(plan, facts, weapon):
        phrase = news_rules()["with_its_weapon"].get(done.phrase, done.phrase + " with {weapon}")
        plan.reword(done, phrase.replace("{weapon}", named))
    else:
        violent = any(VICTIM in act.phrase for act in plan.acts) or facts.crime.cluster == "robbery"
        fired = any(act.cluster == "gunfire" or act.source in (SHOT, "shot") for act in plan.acts)
        violent &= facts.crime.against != "property"
        plan.armed = weapon.cluster in CARRIED and violent and not fired
        if not plan.armed:
            return
    plan.weapon_mentioned = True


def _naming(act: Act, weapon: Entry, named: str) -> str:
    """The act with the weapon in place of a general word for it; empty if it has no such word."""
    general = [re.escape(weapon.phrase) + r"(?: or similar weapon)?"]
    if weapon.cluster in _GUNS:
        general += [r"\{gun\}", r"\ba gun\b(?! [a-z]+ law| show|'s)"]
        if carried := re.search(r"a (?:concealed|loaded) (gun)\b", act.phrase):
            kind = mark(weapon.phrase.partition(" ")[2], "weapon")
            return act.phrase[: carried.start(1)] + kind + act.phrase[carried.end(1) :]
    if weapon.cluster in (*CARRIED, *_GUNS) or act.phrase.endswith("with {weapon}"):
        general.append(r"\{weapon\}")
    if weapon.code == _PEPPER_SPRAY:
        general[:0] = ["a chemical", "tear gas or pepper spray", r"(?<=brandished )\{weapon\}"]
    phrase, found = re.subn("|".join(general), lambda _: named, act.phrase, count=1)
    keeps_its_form = (
        act.phrase in news_rules()["victim_first"]
    )  # and its placeholder names the weapon
    return (act.phrase if keeps_its_form else phrase) if found else ""


def _act_done_with(plan: Plan, facts: Facts, weapon: Entry) -> Act | None:
    sources = {"gun": (SHOT, SHOT_AT, "shot"), "replica": (SHOT, SHOT_AT, "shot")}
    act = plan.source(*sources.get(weapon.cluster, (_CUT,) * (weapon.cluster == "blade")))
    if act is None and (is_a("assault", facts.crime) or facts.crime.cluster == "homicide"):
        act = None if facts.crime.attempted else plan.source(CRIME)
    return act if act and act.phrase.endswith(VICTIM) else None
