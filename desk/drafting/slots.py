"""The slots that a template can use. Each docstring is what the template editor shows for it."""

from datetime import date

from desk.drafting import acts as verbs
from desk.drafting.people import Words, fill, pronouns, victims_text
from desk.english.grammar import day_text, join, time_text
from desk.english.marks import mark
from desk.policy.facts import Facts, fits
from desk.records.amount import Bound
from desk.records.places import in_a_sentence

CRIME = "crime"
ACT_CLUSTERS = (
    *(
        "force",
        "swing",
        "any_force",
        "threat",
        "intimidation",
        "harassment",
        "pursuit",
        "gunfire",
        "demand",
    ),
    *("taking", "loss", "entry", "damage", "graffiti", "vandalism", "fraud", "computer", "pretext"),
)
_SEVERAL_SUSPECTS = "0342"
_CARRIED = ("gun", "blade", "handheld")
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

    def __init__(self, facts: Facts, words: Words) -> None:
        self._facts, self._words = facts, words
        self._victim = victims_text(facts, words)
        self._weapon = next((entry for entry in facts.weapons if entry.phrase), None)
        self._values = self._placeholders()
        known = {name for name, value in self._values.items() if value}
        if not facts.people:
            known.discard("victim")
        self._known = frozenset(known)
        self._crime = verbs.act_of(facts.crime, self._known)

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
        return self.has(_SEVERAL_SUSPECTS)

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
        found: list[verbs.Act] = []
        for choice in clusters:
            found += next(filter(None, map(self._acts_in, choice.split(" or "))), [])
        if not found:
            return ""
        if clusters[-1] == CRIME:  # named last, it is told last: "pushed and robbed"
            found = [act._replace(weight=0) if act.source == CRIME else act for act in found]
        him, his = pronouns(self._facts, self._words)
        return verbs.clause(verbs.choose(found), {**self._values, "their": his}, him)

    def has(self, *codes: str) -> bool:
        """Yes if the report has any of these MO codes and a draft may use it."""
        return any(entry.code in codes for entry in self._facts.mo)

    def offense(self) -> str:
        """The name of the crime."""
        return mark(_lowered(self._facts.crime.label), "crime")

    def other_offenses(self) -> str:
        """The other crimes of a NIBRS case or of a confirmed incident."""
        return join([mark(_lowered(each.label), "crime") for each in self._facts.other_crimes])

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
        carried = self._weapon and self._weapon.cluster in _CARRIED
        return self.weapon() if carried and not self._weapon_is_in_an_act() else ""

    def other_weapon(self) -> str:
        """The weapon, if neither an act nor `armed` names it: a vehicle, say."""
        in_hand = self._weapon and self._weapon.cluster in _CARRIED
        replica = self._weapon and self._weapon.cluster == "replica"
        return "" if in_hand or (replica and self._weapon_is_in_an_act()) else self.weapon()

    def shot(self) -> str:
        """Who was shot, where NIBRS says that someone was."""
        alone = len(self._facts.people) <= 1 and not self._facts.uncounted
        who = self._words["victim_again" if alone else "one_of_victims"]
        return mark(who, "shot") if self._facts.shot else ""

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
            crime = "".join(act.phrase for act in self._acts_in("graffiti"))
        if "{target}" in crime or ("{belongings}" in crime and self.place_kind() == "vehicle"):
            return ""
        coded = mark(facts.premise.phrase, "premise") if facts.premise else ""
        if facts.place_name and self._is_outside():
            return f"{coded} {mark(f'near {facts.place_name}', 'reported')}"
        return mark(f"at {facts.place_name}", "reported") if facts.place_name else coded

    def place_kind(self) -> str:
        """The place's cluster, such as street, home or vehicle. For tests, not for printing."""
        return self._facts.premise.cluster if self._facts.premise else ""

    def street(self) -> str:
        """The block or the corner, with its preposition."""
        address = self._facts.address
        form = "at_block" if address.block else "at_corner" if address.cross_street else "at_street"
        return (
            fill(self._words[form], address=mark(str(address), "address")) if address.street else ""
        )

    def area(self) -> str:
        """The neighborhood, or failing that the police division, with its preposition."""
        facts = self._facts
        if facts.place_withheld and not facts.protected:
            return ""
        if facts.neighborhood:
            return f"in {mark(in_a_sentence(facts.neighborhood), 'neighborhood')}"
        name = mark(facts.division, "division")
        return fill(self._words["in_division"], division=name) if name else ""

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

    def protected(self) -> bool:
        """Yes if the report is protected, so that most slots are empty."""
        return self._facts.protected

    def _phrases(self, cluster: str, most: int | None = None) -> str:
        sources = {e.phrase: verbs.source_of(e) for e in self._facts.of(cluster) if e.phrase}
        return join([mark(phrase, source) for phrase, source in sources.items()][:most])

    def _acts_in(self, cluster: str) -> list[verbs.Act]:
        if cluster == CRIME:
            return [self._crime] if self._crime else []
        entries = [entry for entry in self._facts.of(cluster) if fits(entry, self._facts)]
        return list(filter(None, (verbs.act_of(entry, self._known) for entry in entries)))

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
        elif facts.premise and facts.premise.cluster in _STRUCTURES:
            target = mark(facts.premise.phrase.partition(" ")[2], "premise")
        belongings = ""
        if words["belongings"] and facts.people and not facts.uncounted:
            thing = mark("vehicle", "premise") if self.place_kind() == "vehicle" else "property"
            belongings = fill(words["belongings"], thing=thing, victim=self._victim)
        return {
            "victim": self._victim,
            "weapon": self.weapon() if kind in (*_CARRIED, "replica") else words["any_weapon"],
            "gun": self.weapon() if kind in ("gun", "replica") else words["any_gun"],
            "goods": fill(words["goods"], amount=self.amount())
            if facts.amount
            else words["any_goods"],
            "target": target,
            "belongings": belongings,
        }


PLACEHOLDERS = ("victim", "weapon", "gun", "goods", "target", "belongings")
FUNCTIONS = ("acts", "has")
SLOTS = {name: slot for name, slot in vars(Slots).items() if not name.startswith("_")}


def _lowered(label: str) -> str:
    return label[0].lower() + label[1:]


def _date(day: date, source: str) -> str:
    """AP sets a year off with commas; `polish` drops the second one before a period."""
    if day.year == date.today().year:
        return mark(day_text(day, with_year=False), source)
    return mark(day_text(day), source) + ","
