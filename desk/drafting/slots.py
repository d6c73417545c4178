"""The slots that a template can use. Each docstring is what the template editor shows for it."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property

from desk.drafting import acts as verbs
from desk.drafting.acts import CRIME
from desk.drafting.news.plan import CARRIED, SHOT, SHOT_AT, noun_of, weapon_of
from desk.drafting.news.planning import plan_of
from desk.drafting.news.wording import News
from desk.drafting.people import Words, fill, pronouns, victims_text
from desk.english.grammar import day_text, number_word, time_text
from desk.english.marks import mark
from desk.formats.text import join, uncapitalized
from desk.lapd.codebook import DEATH, GUNFIRE, Entry
from desk.policy.facts import Facts
from desk.records.address import as_printed, is_a_whole_name
from desk.records.amount import Bound
from desk.records.places import in_a_sentence, region_of

ACT_CLUSTERS = (
    *("force", "swing", "any_force", "threat", "intimidation", "harassment", "pursuit"),
    *("gunfire", "demand", "taking", "loss", "entry", "damage", "graffiti", "vandalism"),
    *("fraud", "computer", "pretext"),
)
_A_WEEK = 7
_SEVERAL_SUSPECTS = "0342"
# Kinds of place that can themselves be vandalized or broken into.
_STRUCTURES = ("home", "outbuilding", "business", "building", "school", "worship", "vehicle")
_OUT_OF_DOORS = ("street", "outdoors", "parking", "grounds", "vehicle", "aboard")
_OR_MORE = {Bound.AT_LEAST: "or more", Bound.AT_MOST: "or less"}
_PARTS_OF_DAY = (
    (5, "overnight"),
    (12, "morning"),
    (17, "afternoon"),
    (21, "evening"),
    (24, "night"),
)


class Slots:
    """One report's Facts in one style's words. A slot with nothing to say is empty."""

    _opens_with_the_suspect = False

    def __init__(self, facts: Facts, words: Words) -> None:
        self._facts, self._words = facts, words
        self._victim = victims_text(facts, words)
        self._weapon = weapon_of(facts)
        self._values = self._placeholders()
        known = {name for name, value in self._values.items() if value}
        if not facts.people:
            known.discard("victim")
        self._known = frozenset(known)
        self._crime = verbs.act_of(facts.crime, self._known)

    # The news

    def news(self) -> str:
        """The worst harm and the most particular facts, with the victim or the thing first."""
        return self._news.victim_first()

    def deed(self) -> str:
        """The same news as a verb phrase, to follow `suspect`. Empty if no act is known."""
        return self._news.suspect_first()

    def brief(self) -> str:
        """The same news in a headline's words. Empty if it has no victim or thing to open with."""
        return self._news.headline()

    def listed_as(self) -> str:
        """The crime's name, if a reader could not tell it from the news."""
        return mark(self._news.plan.listed_as, CRIME)

    # Who

    def suspect(self) -> str:
        """Who did it, at first mention."""
        if self.several_suspects():
            return mark(self._words["suspects"], f"mo:{_SEVERAL_SUSPECTS}")
        return self._words["suspect"]

    def suspect_again(self) -> str:
        """Who did it, at a later mention."""
        return self._words["suspects_again" if self.several_suspects() else "suspect_again"]

    def one_suspect(self) -> str:
        """The subject for `relationship`, which may be true of only one of several suspects."""
        return self._words["one_of_suspects" if self.several_suspects() else "suspect_again"]

    def several_suspects(self) -> bool:
        """Yes if there was more than one suspect."""
        return self._facts.several_suspects

    def victim(self) -> str:
        """The victim or victims, described as far as the report and protection allow."""
        return self._victim

    def person(self) -> str:
        """The victim as a man, woman or person. Empty unless an age may be given."""
        people = self._facts.people
        described = people and all(each.age for each in people) and not self._facts.uncounted
        return victims_text(self._facts, self._words, "person") if described else ""

    def several_victims(self) -> bool:
        """Yes if the lede speaks of more than one victim."""
        return len(self._facts.people) > 1

    def him(self) -> str:
        """The victim at a later mention: him, her, them or the victim."""
        return pronouns(self._facts, self._words)[0]

    def his(self) -> str:
        """His, her, their or the victim's."""
        return pronouns(self._facts, self._words)[1]

    def owner(self) -> str:
        """The business or agency among the victims."""
        return mark(self._facts.owner.phrase, "age") if self._facts.owner else ""

    def victim_count(self) -> str:
        """How many people were victims, if that is more than the lede describes."""
        facts = self._facts
        count = 0 if facts.uncounted or facts.crime.against == "society" else facts.victim_count
        return mark(number_word(count), "age") if count > 1 and count > self._described() else ""

    def other_victims(self) -> str:
        """Those whom the lede does not describe: "two other victims"."""
        rest = self._facts.victim_count - self._described()
        if not (self.victim_count() and self._described()):
            return ""
        words = self._words["more_victims" if rest > 1 else "one_more_victim"]
        return mark(fill(words, count=number_word(rest)), "age")

    def spared(self) -> str:
        """How the other victims differ from the lede's: "who were not reported shot"."""
        facts = self._facts
        name = "shot" if facts.shot or facts.others_shot else "hurt" * facts.only_the_wounded
        was = "were" if facts.victim_count - self._described() > 1 else "was"
        return fill(self._words[f"spared_{name}"], was=was) if name and self.other_victims() else ""

    def occupation(self) -> str:
        """What the victim does, where a code says."""
        return "" if self.several_victims() else self._phrases("occupation", most=1)

    def relationship(self) -> str:
        """How the suspect stood to the victim, with its verb."""
        return self._phrases("relationship", most=1) if len(self._facts.people) == 1 else ""

    # What

    def crime(self) -> str:
        """The crime as a verb phrase, from the codebook."""
        return self.acts(CRIME)

    def acts(self, *clusters: str) -> str:
        """The coded acts of the named clusters, as one verb phrase. "a or b" uses b if no a."""
        return self._clause(verbs.acts_in(self._facts, clusters, self._known))

    def has(self, *codes: str) -> bool:
        """Yes if the report has any of these MO codes and a draft may use it."""
        return any(entry.code in codes for entry in self._facts.mo)

    def offense(self) -> str:
        """The name of the crime."""
        return mark(uncapitalized(self._facts.crime.label), "crime")

    def an_offense(self) -> str:
        """The name of the crime, with "a" if it takes one."""
        return noun_of(self._facts.crime)

    def other_offenses(self) -> str:
        """The report's other crimes."""
        return names_of(self._facts.other_crimes)

    def attempted(self) -> bool:
        """Yes if the crime was only attempted."""
        return self._facts.crime.attempted

    def language(self) -> str:
        """The suspect's slurs or swearing."""
        return self._phrases("language")

    def weapon(self) -> str:
        """The weapon, if it is a thing that can follow "with"."""
        return mark(self._weapon.phrase, "weapon") if self._weapon else ""

    def armed(self) -> str:
        """The weapon, if it can follow "armed with" and no act names it already."""
        carried = self._weapon and self._weapon.cluster in CARRIED
        return self.weapon() if carried and not self._weapon_is_in_an_act() else ""

    def other_weapon(self) -> str:
        """The weapon, if neither an act nor `armed` names it: a vehicle, say."""
        in_hand = self._weapon and self._weapon.cluster in CARRIED
        replica = self._weapon and self._weapon.cluster == "replica"
        return "" if in_hand or (replica and self._weapon_is_in_an_act()) else self.weapon()

    def shot(self) -> str:
        """Who was shot, where NIBRS says that someone was."""
        alone = len(self._facts.people) <= 1 and not self._facts.uncounted
        who = self._words["victim_again" if alone else "one_of_victims"]
        return mark(who, "shot") if self._facts.shot else ""

    def no_one_shot(self) -> bool:
        """Yes if a gun was fired or used in an assault, and NIBRS says that no one was shot."""
        crime, weapon = self._facts.crime, self._weapon
        with_a_gun = crime.cluster == "aggravated_assault" and weapon and weapon.cluster == "gun"
        return self._facts.no_one_shot and bool(with_a_gun or crime.harm == GUNFIRE)

    def missed(self) -> bool:
        """Yes if shots were fired at the only victim, and the report says that none hit."""
        facts, coded = self._facts, {f"mo:{each.code}" for each in self._facts.mo}
        hit = SHOT in coded or facts.shot or facts.others_shot or facts.crime.harm == DEATH
        return SHOT_AT in coded and len(facts.people) == 1 and not hit

    def death_unknown(self) -> bool:
        """Yes if the charge covers both an injury and a death."""
        return self._facts.crime.harm == "injury_or_death"

    def marked(self) -> str:
        """Gang-related or transit-related, as NIBRS marks it. The first is only a suspicion."""
        marks = self._facts.marks
        if marks and self._premise_kind() in ("transit", "aboard"):
            marks -= {"transit"}
        return join([mark(self._words[f"{each}_mark"], each) for each in sorted(marks)])

    def damage(self) -> str:
        """After `news`: the least that vandalism cost, if the crime code proves that."""
        return ""

    def amount(self) -> str:
        """The dollar amount of the damage or loss, as far as the crime code proves one."""
        if amount := self._facts.amount:
            return mark(fill(self._words[amount.bound], dollars=f"${amount.dollars:,}"), "crime")
        return ""

    def dollars(self) -> str:
        """The bare sum in `amount`. Print it only beside `or_more`, or it would read as exact."""
        amount = self._facts.amount
        return mark(f"${amount.dollars:,}", "crime") if amount and self.or_more() else ""

    def or_more(self) -> str:
        """Either "or more" or "or less". Empty where the bound is "more than" or "less than"."""
        amount = self._facts.amount
        return mark(_OR_MORE.get(amount.bound, ""), "crime") if amount else ""

    def arrest(self) -> str:
        """The words for an arrest, if the case's status is one."""
        return mark(self._words["arrest"], "status") if self._facts.arrest else ""

    # Why

    def hate(self) -> str:
        """Hate crime, hate incident or both, as LAPD coded it."""
        facts = self._facts
        crime = mark(self._words["hate_crime"], "hate") if facts.hate_crime else ""
        incident = mark(self._words["hate_incident"], "hate") if facts.hate_incident else ""
        return f"{crime} and a {incident}" if crime and incident else crime or incident

    def bias(self) -> str:
        """The bias as an adjective."""
        return self._phrases("bias")

    def bias_label(self) -> str:
        """The bias by its name, in quotation marks."""
        return join([f"“{mark(e.label, verbs.source_of(e))}”" for e in self._facts.of("bias")])

    def several_biases(self) -> bool:
        """Yes if the report has more than one bias."""
        return len(self._facts.of("bias")) > 1

    def motive(self) -> str:
        """What the victim was targeted over. Empty unless it agrees with the bias."""
        return self._phrases("motive") if len(self._facts.people) == 1 else ""

    # Where and when

    def place(self) -> str:
        """The kind of place, with its preposition. Empty if `crime` names it already."""
        facts, crime = self._facts, self._crime.phrase if self._crime else ""
        if facts.crime.cluster == "miscellaneous":  # its acts stand in for a crime's verb
            crime = "".join(act.phrase for act in verbs.acts_in(facts, ["graffiti"], self._known))
        owns_a_vehicle = "{belongings}" in crime and self._premise_kind() == "vehicle"
        if "{target}" in crime or (owns_a_vehicle and not facts.place_name):
            return ""
        return self._place()

    def place_kind(self) -> str:
        """The place's cluster, such as street or home, or "named". For tests, not for printing."""
        return "named" if self._facts.place_name else self._premise_kind()

    def street(self) -> str:
        """The block or the corner, with its preposition."""
        address = self._facts.address
        form = "at_block" if address.block else "at_corner" if address.cross_street else "at_street"
        # Without its "Street", "near Alameda and Los Angeles" reads as two cities.
        if form == "at_corner" and not all(map(is_a_whole_name, address[1:])):
            form = "at_bare_corner"
        printed = mark(as_printed(str(address)), "address")
        return fill(self._words[form], address=printed) if address.street else ""

    def at_a_corner(self) -> bool:
        """Yes if `street` is a corner."""
        return bool(self._facts.address.cross_street)

    def area(self) -> str:
        """The neighborhood, or failing that the police division, with its preposition."""
        facts = self._facts
        if facts.place_withheld and not facts.protected:
            return ""
        if facts.neighborhood:
            return f"in {mark(in_a_sentence(facts.neighborhood), 'neighborhood')}"
        name = mark(facts.division, "division")
        where = fill(self._words["in_division"], division=name) if name else ""
        return f"{where} {region_of(facts.division)}".strip()

    def day(self) -> str:
        """The date, with "on"; the year too, unless it is this year."""
        return f"on {_date(self._facts.day, 'date')}" if self._facts.day else ""

    def when(self) -> str:
        """The date with the part of the day, where the time can be trusted."""
        day, time = self._facts.day, self._facts.time
        if not (day and time):
            return self.day()
        part = next(name for hour, name in _PARTS_OF_DAY if int(time[:2]) < hour)
        return mark(fill(self._words[part], date=_date(day, "date")), "time")

    def time(self) -> str:
        """The time of day, where it can be trusted."""
        return mark(time_text(self._facts.time), "time") if self._facts.time else ""

    def week(self) -> str:
        """The week, for a report whose date is withheld or cannot be right."""
        facts = self._facts
        form = self._words["reported_week" if facts.week_is_of_report else "occurred_week"]
        return "" if facts.day else fill(form, date=_date(facts.week, "reported_date"))

    def reported_late(self) -> str:
        """The week of the report, if it began more than a week after the crime."""
        facts = self._facts
        late = facts.day and (facts.week - facts.day).days > _A_WEEK
        return f"the week of {_date(facts.week, 'reported_date')}" if late else ""

    def protected(self) -> bool:
        """Yes if the report is protected, so that most slots are empty."""
        return self._facts.protected

    def _phrases(self, cluster: str, most: int | None = None) -> str:
        sources = {e.phrase: verbs.source_of(e) for e in self._facts.of(cluster) if e.phrase}
        return join([mark(phrase, source) for phrase, source in sources.items()][:most])

    @cached_property
    def _news(self) -> News:
        plan = plan_of(self._facts, self._known, stepwise=self._opens_with_the_suspect)
        return News(plan, self._facts, self._words, self._values)

    def _clause(self, acts: list[verbs.Act], *, again: bool = False) -> str:
        if not acts:
            return ""
        him, his = pronouns(self._facts, self._words)
        values = {**self._values, "their": his, "victim": him if again else self._victim}
        return verbs.clause(verbs.choose(acts), values, him)

    def _described(self) -> int:
        return len(self._facts.people)

    def _premise_kind(self) -> str:
        return self._facts.premise.cluster if self._facts.premise else ""

    def _place(self) -> str:
        premise, name = self._facts.premise, self._facts.place_name
        coded = mark(premise.phrase, "premise") if premise else ""
        if name and self._is_outside():
            near = mark(f"near {name}", "reported")
            return near if self._premise_kind() in ("street", "vehicle") else f"{coded} {near}"
        return mark(f"at {name}", "reported") if name else coded

    def _weapon_is_in_an_act(self) -> bool:
        phrases = "".join(entry.phrase for entry in (self._facts.crime, *self._facts.mo))
        gun = self._weapon and self._weapon.cluster in ("gun", "replica")
        return "{weapon}" in phrases or bool(gun and "{gun}" in phrases)

    def _is_outside(self) -> bool:
        """A crime "in an alley" was near a named place, and one "at a park" was at it."""
        premise = self._facts.premise
        return bool(premise and premise.cluster in _OUT_OF_DOORS and premise.phrase[:3] != "at ")

    def _placeholders(self) -> dict[str, str]:
        facts, words = self._facts, self._words
        kind = self._weapon.cluster if self._weapon else ""
        target = ""
        if facts.place_name and not self._is_outside():
            target = mark(facts.place_name, "reported")
        elif facts.premise and _is_a_structure(facts.premise):
            target = mark(facts.premise.phrase.partition(" ")[2], "premise")
        belongings, amount = "", Slots.amount(self)
        if words["belongings"] and any(map(any, facts.people)) and not facts.uncounted:
            owned = mark("vehicle", "premise") if self._premise_kind() == "vehicle" else "property"
            belongings = fill(words["belongings"], thing=owned, victim=self._victim)
        thing = mark(facts.crime.thing, CRIME) if "{goods}" in facts.crime.phrase else ""
        return {
            "victim": self._victim,
            "weapon": self.weapon() if kind in (*CARRIED, "replica") else words["any_weapon"],
            "gun": self.weapon() if kind in ("gun", "replica") else words["any_gun"],
            "goods": thing
            or (fill(words["goods"], amount=amount) if amount else words["any_goods"]),
            "amount": amount,
            "target": target,
            "belongings": belongings,
        }


PLACEHOLDERS = ("victim", "weapon", "gun", "goods", "target", "belongings")
FUNCTIONS = ("acts", "has")
NEWS_SLOTS = frozenset(("news", "deed", "brief"))
SLOTS = {name: slot for name, slot in vars(Slots).items() if not name.startswith("_")}


def _is_a_structure(premise: Entry) -> bool:
    return premise.cluster in _STRUCTURES and not premise.phrase.endswith(" area")


def names_of(crimes: Iterable[Entry]) -> str:
    return join([noun_of(each) for each in crimes])


def _date(day: date, source: str) -> str:
    """AP sets a year off with commas; `polish` drops the second one before a period."""
    if day.year == date.today().year:
        return mark(day_text(day, with_year=False), source)
    return mark(day_text(day), source) + ","
