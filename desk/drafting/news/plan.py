"""What a lede's first sentence will tell, and what its planners share."""

import re
from dataclasses import dataclass, field

from desk.drafting.acts import CRIME, Act
from desk.drafting.rules import news_rules
from desk.english.marks import mark
from desk.lapd.codebook import Entry, shipped_codebook
from desk.policy.facts import Facts

GOODS = "{goods}"
STEALING = re.compile(r"(?:stole|shoplifted|took|snatched) ")
CARRIED = ("gun", "blade", "handheld")
SHOT, SHOT_AT = "mo:0430", "mo:0450"
POINTED, BRANDISHED, SWUNG = "mo:0302", "mo:0334", "mo:0445"
HITS = ("0430", "0450")


@dataclass(slots=True)
class Plan:
    acts: list[Act]  # none, if all that the report has is its crime's name
    spent: set[str] = field(default_factory=set)  # the codes that need no more telling
    crimes_mentioned: list[Entry] = field(default_factory=list)  # beside the leading one
    goods: list[tuple[str, str]] = field(default_factory=list)  # each thing taken, with its source
    setting: str = ""  # what the acts were part of: "in an attempted robbery"
    fired_at: Act | None = None  # the gunfire in which someone was hit
    goods_are_owned: bool = False  # they are told as belonging to the Facts' owner
    owner_mentioned: bool = False
    weapon_mentioned: bool = False
    armed: bool = False  # the weapon was carried, and no act says how it was used
    listed_as: str = ""  # the crime's name, if a later sentence must give it

    def source(self, *sources: str) -> Act | None:
        return next((act for act in self.acts if act.source in sources), None)

    def reword(self, act: Act, phrase: str) -> None:
        self.acts[self.acts.index(act)] = act._replace(phrase=phrase)


def is_a(family: str, crime: Entry) -> bool:
    return crime.cluster in news_rules()["types"][family]


def is_reworded(crime: Entry) -> bool:
    """A newsroom's own phrase for a crime is always used, and never replaced by a neater one."""
    known = shipped_codebook().tables[crime.table].get(crime.code)
    return known is None or crime.phrase not in (known.phrase, known.attempt)


def weapon_of(facts: Facts) -> Entry | None:
    """The weightiest that can be named, so a gun comes before a knife."""
    named = [entry for entry in facts.weapons if entry.phrase]
    return max(named, key=lambda entry: entry.weight) if named else None


def noun_of(crime: Entry) -> str:
    return mark(crime.noun, CRIME)


def one_case_of(crime: Entry) -> str:
    """The charge is attempted murder, but a victim is hurt in an attempted murder."""
    noun = crime.noun.removesuffix(" from a person")
    return f"an {noun}" if crime.attempted and not crime.article else noun


def setting_of(crime: Entry) -> str:
    if crime.cluster == "vehicle_burglary" and not crime.attempted:
        return mark(news_rules()["phrases"]["in_a_vehicle_burglary"], CRIME)
    return f"in {mark(one_case_of(crime), CRIME)}"
