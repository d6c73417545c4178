"""What a draft may say about a report. This is the one place where privacy is applied.

Templates and cards see Facts and never the Report, so they cannot leak what is left out here.
"""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from desk.lapd.codebook import NO_LEDE, UNKNOWN, VICTIM, Codebook, Entry, shipped_codebook
from desk.policy.protection import accuses_police, codes, grounds_in_force, listed, rule
from desk.records.address import Address, read_address
from desk.records.amount import Amount, Bound
from desk.records.dossier import Dossier
from desk.records.places import neighborhood_of
from desk.records.report import Offense, Report, Victim

_SUICIDE = ("970", "972", "suicide")
_WORSHIP_CODES = ("2201", "2202")
_MAJOR_DAMAGE = "2046"
_STRANGER = "1822"
_COMPLETED = ("taking", "loss", "graffiti")
_EARLIEST_CREDIBLE_YEAR = 1930
_YEAR_OF_950_LINE = 2011  # grand theft began at $400 before this
# On a NIBRS case the weapon repeats on every offense, so it is tied only to these.
_ARMED_KINDS = ("robbery", "shots_fired", "weapons")


class DescribedVictim(NamedTuple):
    """A victim, as far as a draft may describe one."""

    age: int | None = None
    sex: str = ""
    descent: Entry | None = None
    stage: str = ""  # "adult" or "minor", where that is known


@dataclass(slots=True)
class Facts:
    crime: Entry
    week: date
    week_is_of_report: bool
    neighborhood: str
    division: str
    protected: bool = False
    no_lede: str = ""  # why nothing may be drafted
    held: bool = False
    other_crimes: tuple[Entry, ...] = ()
    people: tuple[DescribedVictim, ...] = ()
    uncounted: bool = False  # there may be more victims than `people`
    shot: bool = False
    mo: tuple[Entry, ...] = ()  # the weightiest first
    hate_crime: bool = False
    hate_incident: bool = False
    weapons: tuple[Entry, ...] = ()
    amount: str = ""
    arrest: bool = False
    place_withheld: bool = False
    premise: Entry | None = None
    place_name: str = ""
    address: Address = Address()  # noqa: RUF009 (a tuple)
    day: date | None = None
    time: str = ""

    def of(self, cluster: str) -> list[Entry]:
        return [entry for entry in self.mo if entry.cluster == cluster]


def facts_of(dossier: Dossier, codebook: Codebook) -> Facts:
    report = dossier.combined()
    grounds = grounds_in_force(dossier)
    lead, crimes = _crimes(report.offenses, codebook, bool(grounds), bool(dossier.joined))
    facts = Facts(
        crimes[0],
        report.week,
        report.reported is not None,
        neighborhood_of(report.own_neighborhood, report.district),
        report.division,
        protected=bool(grounds),
        no_lede=_why_no_lede(report, crimes[0]),
        held=accuses_police(report) and not dossier.released,
        other_crimes=crimes[1:] if report.nibrs or dossier.joined else (),
        hate_crime=report.is_hate_crime,
        hate_incident=report.is_hate_incident,
        arrest=is_arrest(report),
    )
    facts.mo = _speakable_codes(report, codebook, grounds)
    if amount := proven_amount(report, facts.crime):
        sign = (">" if amount.is_floor else "<") + "=" * (amount.edge == amount.dollars)
        facts.amount = f"{sign}{amount.dollars}"
    _add_people(facts, report, lead, codebook)
    if not report.nibrs or facts.crime.against == "person" or facts.crime.cluster in _ARMED_KINDS:
        weapons = [codebook.entry("weapons", code) for code in report.weapons]
        no_gun = all(re.search(r"\b(NOT|NON).(FIREARM|F/ARM)|REPLICA", each.text) for each in lead)
        facts.weapons = tuple(each for each in weapons if not (no_gun and each.cluster == "gun"))
    # A suicide or a missing child gets no lede, and its card must not point at a door either.
    if grounds or (facts.no_lede and facts.crime.against == "person"):
        facts.place_withheld = True
        return facts
    if date_is_credible(report):
        facts.day, facts.time = report.occurred, report.sure_time
    premise = codebook.entry("premises", report.premise)
    facts.place_withheld = any(listed("no_place", offense) for offense in report.offenses)
    if facts.place_withheld:
        return facts
    if premise.phrase and premise.code not in codes("never_drafted.premises"):
        facts.premise = premise
    if premise.cluster == "online":  # the address is then the victim's own
        facts.place_withheld = True
    else:
        facts.address = read_address(report.address, report.cross_street)
        facts.place_name = next(iter(dossier.confirmed("place")), "")
    return facts


def fits(entry: Entry, facts: Facts) -> bool:
    """Whether an act can be true beside the rest of the report."""
    # "Kidnapped" cannot stand beside "tried to kidnap".
    tried = entry.cluster in _COMPLETED or f"to {entry.phrase[:5]}" in facts.crime.phrase
    if tried and facts.crime.attempted:
        return False
    if VICTIM in entry.phrase and facts.crime.against == "society":
        return False
    unarmed = facts.weapons and all(each.cluster == "no_weapon" for each in facts.weapons)
    return not (unarmed and ("{weapon}" in entry.phrase or "{gun}" in entry.phrase))


def date_is_credible(report: Report) -> bool:
    return report.occurred.year >= _EARLIEST_CREDIBLE_YEAR and report.occurred <= report.filed


def is_arrest(report: Report) -> bool:
    if report.status_text:
        return report.status_text.startswith("CLEARED BY ARREST")
    return shipped_codebook().entry("statuses", report.status).cluster == "arrest"


def agreeing_motives(report: Report) -> set[str]:
    """The "targeted because of" codes whose category matches one of the report's biases."""
    return {
        code
        for code in rule("motives").keys() & report.mo
        if not codes(f"motives.{code}").isdisjoint(report.mo)
    }


def proven_amount(report: Report, crime: Entry) -> Amount | None:
    """The dollar bound that the codes prove, if they prove one."""
    if crime.cluster == "vandalism" and _MAJOR_DAMAGE in report.mo:
        return Amount(Bound.AT_LEAST, 25_000)
    if not crime.amount or (
        crime.amount.dollars == 950 and report.occurred.year < _YEAR_OF_950_LINE
    ):
        return None
    # Vandalism of a place of worship is a felony whatever it cost.
    if crime.cluster == "vandalism" and crime.amount.is_floor and _at_worship(report):
        return None
    return crime.amount


def _at_worship(report: Report) -> bool:
    return (
        shipped_codebook().entry("premises", report.premise).cluster == "worship"
        or any(code in report.mo for code in _WORSHIP_CODES)
        or bool(re.search("CHURCH|SYNAGOGUE|MOSQUE|TEMPLE|WORSHIP", report.premise_text))
    )


@lru_cache(maxsize=8192)
def _crimes(
    offenses: tuple[Offense, ...], codebook: Codebook, protected: bool, joined: bool
) -> tuple[tuple[Offense, ...], tuple[Entry, ...]]:
    """The offenses that the lede leads with, and each distinct crime, the leading one first."""
    pairs = [(offense, codebook.crime(offense)) for offense in offenses]
    if joined or any(offense.nibrs for offense in offenses):
        pairs.sort(key=lambda pair: (-pair[1].weight, pair[0]))  # old reports list the worst first
    real = [pair for pair in pairs if pair[1].cluster != NO_LEDE]
    suicides = [pair for pair in pairs if pair[1].code in _SUICIDE]
    pairs = suicides or real or pairs
    first = pairs[0][1]
    if not protected and listed("homicide", pairs[0][0]):
        # This lede gives the block and the day, so it does not also tell of a sexual offense.
        pairs = [pair for pair in pairs if not listed("grounds.sexual", pair[0])] or pairs
    leading = [(offense, crime) for offense, crime in pairs if crime.label == first.label]
    # Two counts of one crime with different amounts prove no one amount for the lede.
    if len({crime.amount for _, crime in leading}) > 1:
        first = replace(first, amount=None)
    crimes = [first, *(c for _, c in pairs if c.cluster not in (UNKNOWN, "miscellaneous"))]
    if protected:
        crimes = [_without_a_place(crime, codebook) for crime in crimes]
    distinct = {crime.label: crime for crime in reversed(crimes)}
    labels = dict.fromkeys(crime.label for crime in crimes)
    return tuple(offense for offense, _ in leading), tuple(distinct[label] for label in labels)


def _without_a_place(crime: Entry, codebook: Codebook) -> Entry:
    plainer = rule("while_protected.plainer").get(crime.code)
    if plainer is None:
        return crime
    return (
        codebook.tables[crime.table][plainer]
        if crime.table != "offenses"
        else codebook.crime(Offense(plainer, "ATTEMPT" if crime.attempted else "", nibrs=True))
    )


def _why_no_lede(report: Report, crime: Entry) -> str:
    status = shipped_codebook().entry("statuses", report.status)
    if status.cluster == "no_crime" or re.search("UNFOUNDED|NON.?CRIM", report.status_text):
        unfounded = status.code == "30" or "UNFOUNDED" in report.status_text
        return f"The LAPD lists this report as {'unfounded' if unfounded else 'not a crime'}."
    if crime.cluster == NO_LEDE:
        return f"This is not a crime that the desk writes about: {crime.label.lower()}."
    return ""


def _speakable_codes(
    report: Report, codebook: Codebook, grounds: frozenset[str]
) -> tuple[Entry, ...]:
    if not report.mo:
        return ()
    allowed = set(report.mo) - codes("never_drafted.mo")
    if not allowed.isdisjoint(codes("while_protected.bias_mo")):
        allowed -= rule("motives").keys() - agreeing_motives(report)
        if not (report.is_hate_crime or report.is_hate_incident):
            allowed -= codes("while_protected.bias_mo")
    if grounds:
        acts = frozenset() if "sexual" in grounds else codes("while_protected.mo")
        allowed &= acts | codes("while_protected.always") | codes("while_protected.bias_mo")
        if "minor" in grounds or "incomplete" in grounds:
            allowed -= codes("outing.mo")
    entries = [codebook.mo[code] for code in allowed if code in codebook.mo]
    if _STRANGER in allowed and relationship_is_disputed(report, codebook):
        entries = [entry for entry in entries if entry.cluster != "relationship"]
    return tuple(sorted(entries, key=lambda entry: (-entry.weight, entry.code)))


def relationship_is_disputed(report: Report, codebook: Codebook) -> bool:
    ties = [code for code in report.mo if codebook.entry("mo", code).cluster == "relationship"]
    return _STRANGER in ties and len(ties) > 1


def _add_people(
    facts: Facts, report: Report, lead: tuple[Offense, ...], codebook: Codebook
) -> None:
    if facts.crime.against == "society":
        return
    victims = [
        victim
        for victim in report.victims
        if victim.kind != "organization" and any(map(victim.suffered, lead))
        # In the old layouts, no age on any other crime means that there may be no person.
        if victim.age or victim.kind or facts.crime.against == "person"
    ]
    about_gender = codes("never_drafted.gender_identity") | codes(
        "never_drafted.perhaps_gender_identity"
    )
    sexless = not about_gender.isdisjoint(report.mo)
    hate = facts.hate_crime or facts.hate_incident
    facts.people = tuple(_person(v, facts.protected, sexless, hate, codebook) for v in victims)
    unseen = "victims" in report.lacks and report.victim_count != 1
    facts.uncounted = unseen or any(victim.charges_cut_off for victim in report.victims)
    if facts.crime.against == "person" or facts.crime.cluster in _ARMED_KINDS:
        known = report.victims and "victims" not in report.lacks
        facts.shot = any(v.shot for v in victims) if known else "shot" in report.marks


def _person(
    victim: Victim, protected: bool, sexless: bool, hate: bool, book: Codebook
) -> DescribedVictim:
    stage = "adult" if victim.is_adult else "minor" if victim.is_minor else ""
    sex = "" if sexless else victim.sex
    if protected:
        return DescribedVictim(sex=sex if stage == "adult" else "", stage=stage)
    descent = book.entry("descents", victim.descent)
    return DescribedVictim(victim.age, sex, descent if hate and descent.phrase else None, stage)
