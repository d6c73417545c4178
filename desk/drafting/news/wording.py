"""A plan in words: with the victim first, with the suspect first, or as a headline."""

import re
from collections.abc import Mapping

from desk.drafting import acts as verbs
from desk.drafting.acts import CRIME, Act
from desk.drafting.news.plan import (
    CARRIED,
    GOODS,
    POINTED,
    SHOT_AT,
    STEALING,
    SWUNG,
    Plan,
    is_a,
    is_reworded,
    noun_of,
    one_case_of,
    weapon_of,
)
from desk.drafting.people import Words, at_work, fill, in_a_headline, pronouns
from desk.drafting.rules import news_rules
from desk.english.grammar import number_word
from desk.english.marks import mark, plain
from desk.english.voice import Passive, is_plural, passive
from desk.formats.text import join
from desk.lapd.codebook import VICTIM
from desk.policy.facts import Facts

_WAS = "{was} "
_AT_THE_WHEEL = re.compile("drove|fled|left the scene|injured|failed to (yield|give|report)")
_ROOM_FOR_NEWS = 55  # of a headline's characters, so that a place can follow
_ONE_VICTIM = re.compile("the (victim|target) of")
_LODGING = re.compile("hotel|motel")
_PARTNERS = "partner_violence"
_AT_THE_VICTIM = re.compile(r"^(brandished .*) (?:at|in front of) \{victim\}$")
_BY_GUNFIRE = re.compile(r"(?<=^shot \{victim\}) with .*|^fired .*(?= at \{victim\})")
_SAYS_ONLY_ITS_NAME = re.compile(r"(?:committed|attempted|engaged in|carried out) (?!.*\{)")
# A thing that was taken at one of these was taken from it.
_HOLDS_THINGS = ("home", "outbuilding", "grounds", "vehicle")
_HOLDS_ITS_OWN = ("business", "building", "school", "worship")


class News:
    """One report's plan in one style's words."""

    def __init__(self, plan: Plan, facts: Facts, words: Words, values: Mapping[str, str]) -> None:
        self.plan, self._facts, self._words = plan, facts, words
        self._them, their = pronouns(facts, words)
        self._values = {**values, "them": self._them, "their": their}
        self._several = facts.several_suspects
        self.tells_amount = False
        self.tells_victim = any(
            VICTIM in act.phrase or "{belongings}" in act.phrase for act in plan.acts
        )
        self._acts = plan.acts
        if facts.others_shot or facts.shot:
            self._values["others"] = self._others()
        if facts.owner:
            self._values["owner"] = mark(facts.owner.phrase, "age")
        if any(GOODS in act.phrase for act in self._acts):
            self._values["goods"] = self._goods()

    def suspect_first(self) -> str:
        """A verb phrase for the suspect: "hit and threatened the victim"."""
        if not self._acts:
            return ""
        words = verbs.clause(self._acts, self._values, self._them)
        if self.plan.armed and not self.weapon_left_out():
            words += f" with {self._weapon()}"
        return f"{words} {self._setting()}"

    def weapon_left_out(self) -> bool:
        """Whether `suspect_first` has no place for a weapon that was carried."""
        return self.plan.armed and self._acts[-1].source != CRIME

    def victim_first(self) -> str:
        """A whole clause, which opens with the suspect only if nothing else can open it."""
        acts, facts = self._acts, self._facts
        if suspected := self._only_suspected():
            return mark(suspected[0], CRIME)
        values = {**self._values, "victim": at_work(facts, self._words) or self._values["victim"]}
        bare = len(acts) == 1 and _SAYS_ONLY_ITS_NAME.match(acts[0].phrase)
        if not acts or (bare and not is_reworded(facts.crime)):
            return self._by_its_name(values)
        # "Was the target of an attempt" is worth its length only to put a described victim first.
        wordy = facts.crime.attempted and (self.plan.armed or not any(p.age for p in facts.people))
        words = "" if wordy and len(acts) == 1 and acts[0].source == CRIME else self._turned(values)
        words = (
            words or f"{self._doer(armed=self.plan.armed)} {verbs.clause(acts, values, self._them)}"
        )
        return f"{words} {self._setting()}"

    def headline(self) -> str:
        """The heart of the news with no "was"; empty if only the suspect could open it."""
        if suspected := self._only_suspected():
            return suspected[1]
        facts, acts = self._facts, [_without_its_gun(act) for act in self._acts]
        acts = [act for act in acts if act.source not in news_rules()["told_first"]] or acts
        values = {**self._values, "victim": in_a_headline(facts, self._words), "was": ""}
        values |= self._own_pronouns()
        values["goods"] = self._things() or self._words["any_goods"]
        values["belongings"] = self._values["target"] if _in_a_vehicle(facts) else values["goods"]
        suffered = {act: predicate for act in acts if (predicate := self._suffered(act))}
        victim_of = news_rules()["phrases"]["victim_of"]
        if facts.protected and any(each.startswith(victim_of) for each in suffered.values()):
            return ""  # "Sexual battery reported" says it better
        aimed = [act for act in acts if act.source in (SHOT_AT, POINTED) and act not in suffered]
        aimed = aimed or [act for act in acts[:1] if act.source == SWUNG]
        if aimed and not any(act.source == CRIME for act in suffered):
            acts, suffered = aimed, {}
        gunfire = [
            act._replace(phrase=act.phrase.removesuffix(f" at {VICTIM}" * bool(suffered)))
            for act in acts
            if (act.cluster == "gunfire" or act.source == SHOT_AT) and act not in suffered
        ]
        clauses = [self._harm_in_brief(suffered, values)] if suffered else []
        own = [act for act in acts if act.source == CRIME]
        for act in gunfire if suffered else gunfire or own or acts:
            if turned := passive(act.phrase, facts.crime.thing):
                clauses.append(verbs.with_values(f"{turned.subject} {turned.predicate}", values))
        if not clauses:
            # "Carrying gun reported" cannot be read.
            is_a_verb = re.match(r"(\w+ly )?\w+ing (?!at |of |on |in )", facts.crime.label)
            form = news_rules()["phrases"]["case_reported"] if is_a_verb else ""
            if " that " in facts.crime.label:  # nor can "Crash that damaged property reported"
                form = news_rules()["phrases"]["police_report"]
            return fill(form, offense=facts.crime.noun)
        return f"{', '.join(clauses if suffered else clauses[:1])} {self.plan.setting}"

    def place(self, coded: str) -> str:
        """The kind of place as it reads after the news, which may have named it already."""
        facts, said = self._facts, " ".join(act.phrase for act in self._acts)
        if self.plan.fired_at:
            said += self.plan.fired_at.phrase
        kind = facts.premise.cluster if facts.premise else ""
        named_a_vehicle = "vehicle" in said + self.plan.setting or "{belongings}" in said
        if "{target}" in said and self._values["target"]:
            return "" if facts.place_name in plain(self._values["target"]) else coded
        if facts.place_name:
            return coded
        if (kind == "vehicle" and named_a_vehicle) or (kind == "home" and "a home" in said):
            return ""
        last = self._acts[-1].phrase if self._acts else ""
        ends_with_goods = STEALING.match(last) and last.endswith(GOODS) and not self.plan.setting
        personal = facts.people and facts.crime.cluster != "shoplifting"
        holders: tuple[str, ...] = _HOLDS_THINGS if personal else _HOLDS_THINGS + _HOLDS_ITS_OWN
        if facts.crime.cluster == "vehicle_theft":
            holders = ("parking", "outbuilding", "grounds")
        elif facts.crime.cluster == "theft_from_vehicle":
            holders = ("vehicle",)
        elif facts.crime.cluster == "bicycle_theft":
            holders = (*_HOLDS_THINGS, "parking")
        # "Stolen from a hotel" would make the hotel the victim.
        if facts.premise and ends_with_goods and kind in holders and not _LODGING.search(coded):
            return mark(f"from {facts.premise.phrase.partition(' ')[2]}", "premise")
        return coded

    def _harm_in_brief(self, suffered: dict[Act, str], values: dict[str, str]) -> str:
        """The gravest act and the crime. A bare "hit" says too little, so a second act joins it."""
        first, *others = suffered
        told = [suffered[first], *(suffered[act] for act in others if act.source == CRIME)]
        is_bare = told == [f"{_WAS}hit"]
        if is_bare and others and suffered[others[0]].startswith(_WAS):
            told.append(suffered[others[0]])
        elif is_bare and self._facts.crime.cluster != _PARTNERS:
            told = [_WAS + news_rules()["phrases"]["attacked"]]
        present = "have " if len(self._facts.people) > 1 else "has "
        said = join([re.sub("^had ", present, each) for each in told])
        clause = verbs.with_values(f"{VICTIM} {said}", values)
        wordings = [f"{clause} by {doer}" for doer in self._doers_in_brief(told)]
        return next((each for each in wordings if len(plain(each)) <= _ROOM_FOR_NEWS), clause)

    def _doers_in_brief(self, told: list[str]) -> list[str]:
        """Who did it, where that adds to a headline: the fullest wording first."""
        if self._facts.hate_crime or self._facts.hate_incident:
            return []  # the bias needs the room
        weapon = weapon_of(self._facts)
        bare = [self._doer(armed=False)] if self._needs_a_doer(told) else []
        shown = self.plan.armed or any(map(_is_wielded, self._acts))
        if shown and weapon and weapon.cluster in CARRIED and not self.plan.setting:
            return [self._doer(armed=True, after=" ".join(told)), *bare]
        return bare

    def _turned(self, values: dict[str, str]) -> str:
        if len(self._acts) > 1 and self._acts[0].source in (SHOT_AT, POINTED, SWUNG):
            return ""  # with the victim first, the weapon would come last
        values = values | self._own_pronouns()
        return self._of_the_victim(self._acts, values) or self._of_things(self._acts, values)

    def _own_pronouns(self) -> dict[str, str]:
        """A person of unknown sex has "their" identity stolen, and not "the victim's"."""
        people = self._facts.people
        return {} if len(people) == 1 and people[0].sex else {"them": "them", "their": "their"}

    def _only_suspected(self) -> list[str]:
        """The news and its headline, for a lone act that must not be told as a fact."""
        alone = self._acts[0].phrase if len(self._acts) == 1 else ""
        return list(news_rules()["suspected"].get(alone, ()))

    def _by_its_name(self, values: dict[str, str]) -> str:
        """For a crime whose phrase says no more than its name does."""
        facts, phrases = self._facts, news_rules()["phrases"]
        offense = noun_of(facts.crime)
        if self.plan.armed:
            offense += f" involving {self._weapon()}"
        if facts.crime.cluster == "sex_offense" and len(facts.people) == 1:
            self.tells_victim = True
            return fill(f"{VICTIM} {phrases['victim_of']} {offense}", **values, was="was")
        return fill(phrases["took_place" if facts.crime.article else "a_case_of"], offense=offense)

    def _needs_a_doer(self, predicates: list[str]) -> bool:
        unclear = predicates[-1].removeprefix(_WAS) in news_rules()["needs_a_doer"]
        return (unclear and not self.plan.setting) or self._facts.crime.cluster == _PARTNERS

    def _suffered(self, act: Act) -> str:
        """What the act did to the victim, as "{was} pushed"; empty if it cannot be put so."""
        if VICTIM not in act.phrase:
            return ""
        if special := news_rules()["victim_first"].get(act.phrase):
            return str(special)
        crime = self._facts.crime
        if act.source == CRIME and crime.attempted and not is_reworded(crime):
            return f"{news_rules()['phrases']['target_of']} {one_case_of(crime)}"
        turned = passive(act.phrase)
        return _WAS + turned.predicate if turned and turned.subject == VICTIM else ""

    def _of_the_victim(self, acts: list[Act], values: dict[str, str]) -> str:
        suffered = {act: predicate for act in acts if (predicate := self._suffered(act))}
        if not suffered:
            return self._of_a_loss(acts, values)
        facts = self._facts
        many = len(facts.people) > 1 or (facts.uncounted and is_plural(values["victim"]))
        was, had = list[str](), list[str]()
        for act, predicate in suffered.items():
            phrase = _ONE_VICTIM.sub(r"\1s of", predicate) if many else predicate
            said = mark(verbs.with_values(phrase.removeprefix(_WAS), values), act.source)
            (was if predicate.startswith(_WAS) else had).append(said)
        predicates = [f"{'were' if many else 'was'} {join(was)}"] * bool(was) + had
        others = [act for act in acts if "{others}" in act.phrase]
        rest = [act for act in acts if act not in suffered and act not in others]
        words = f"{values['victim']} {join(predicates)}"
        if rest or self.plan.armed or self._several or self._needs_a_doer([*suffered.values()]):
            doer = self._doer(armed=self.plan.armed, after=words)
            words += f" by {doer} {self._who_also(rest, values)}"
        return f"{words} and {self._of_things(others, values)}" if others else words

    def _of_a_loss(self, acts: list[Act], values: dict[str, str]) -> str:
        """Where no code names what was stolen, whose it was is the most particular fact."""
        facts = self._facts
        plain_theft = len(acts) == 1 and acts[0].phrase == news_rules()["phrases"]["stole"]
        if (
            not plain_theft
            or self._things()
            or self.plan.setting
            or not facts.people
            or facts.uncounted
        ):
            return ""
        if not all(each.age for each in facts.people):
            return ""
        self.tells_victim = True
        return f"{values['victim']} had {mark(values['goods'] + ' stolen', CRIME)}"

    def _of_things(self, acts: list[Act], values: dict[str, str]) -> str:
        clauses = []
        for act in acts:
            turned = passive(act.phrase, self._facts.crime.thing)
            if turned is None or self.plan.armed or _is_wielded(act):
                return ""
            clauses.append(mark(_passive_clause(turned, values), act.source))
        return join(clauses)

    def _who_also(self, acts: list[Act], values: dict[str, str]) -> str:
        if not acts:
            return ""
        acts = [act._replace(phrase=_AT_THE_VICTIM.sub(r"\1", act.phrase)) for act in acts]
        return "who " + verbs.clause(acts, {**values, "victim": self._them}, self._them)

    def _doer(self, *, armed: bool, after: str = "") -> str:
        facts, words = self._facts, self._words
        violent = self.plan.armed or (is_a("violent", facts.crime) and self.tells_victim)
        violent |= any(act.cluster in ("force", "threat", "gunfire") for act in self._acts)
        violent &= "assaulted" not in after  # and not "assaulted by an assailant"
        if facts.crime.cluster == _PARTNERS:
            doer = mark(words["partner"], CRIME)
        elif self._several:
            doer = mark(words["assailants" if violent else "suspects"], "mo:0342")
        elif facts.crime.cluster == "driving" and _AT_THE_WHEEL.match(self._acts[0].phrase):
            doer = words["driver"]
        else:
            doer = words["assailant" if violent else "suspect"]
        if not armed:
            return doer
        return f"{doer} armed with {self._weapon()}"

    def _weapon(self) -> str:
        weapon = weapon_of(self._facts)
        return mark(weapon.phrase, "weapon") if weapon else ""

    def _setting(self) -> str:
        if fired := self.plan.fired_at:
            # "Was shot when someone fired shots" would say it twice.
            phrase = verbs.with_values(fired.phrase.replace("fired shots", "fired"), self._values)
            return f"when {self._words['shooter']} {mark(phrase, CRIME)}"
        return self.plan.setting

    def _others(self) -> str:
        count = self._facts.others_shot
        if count > 1:
            return fill(self._words["other_victims"], count=number_word(count))
        return self._words["other_victim" if count else "one_of_victims"]

    def _things(self) -> str:
        things = join([mark(thing, source) for thing, source in self.plan.goods])
        if things and any("from a vehicle" in act.phrase for act in self._acts):
            return things.replace("vehicle parts", "parts")
        crime = self._facts.crime
        return things or (mark(crime.thing, CRIME) if GOODS in crime.phrase else "")

    def _goods(self) -> str:
        facts, plan, things = self._facts, self.plan, self._things()
        if plan.goods_are_owned:
            return f"{things or self._words['any_goods']} belonging to {self._values['owner']}"
        # A ceiling is a line in the law, and tells a reader little. A thing that an MO code names
        # may be only part of the loss.
        is_whole = all(source == CRIME for _, source in plan.goods)
        if not (facts.amount and facts.amount.is_floor and is_whole):
            self.tells_amount = is_whole or bool(facts.amount and not facts.amount.is_floor)
            return things or self._words["any_goods"]
        self.tells_amount = True
        amount = self._values["amount"]
        return f"{things} worth {amount}" if things else fill(self._words["goods"], amount=amount)


def _in_a_vehicle(facts: Facts) -> bool:
    return bool(facts.premise and facts.premise.cluster == "vehicle")


def _is_wielded(act: Act) -> bool:
    """A knife that was swung reads best with the assailant who swung it first."""
    aimed = act.phrase.startswith("fired ") and not act.phrase.startswith("fired shots")
    return aimed or act.phrase.startswith(("brandished ", "swung ", "pointed ", "held "))


def _without_its_gun(act: Act) -> Act:
    """A headline that tells of a shooting has no need of the kind of gun."""
    shots = news_rules()["phrases"]["shots_fired"] if act.phrase.startswith("fired ") else ""
    return act._replace(phrase=_BY_GUNFIRE.sub(shots, act.phrase))


def _passive_clause(turned: Passive, values: Mapping[str, str]) -> str:
    subject = verbs.with_values(turned.subject, values)
    was = "were" if is_plural(plain(subject)) else "was"
    return f"{subject} {was} {verbs.with_values(turned.predicate, values)}"
