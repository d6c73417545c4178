"""What a draft may say about a report. This is the one place where privacy is applied.

Templates and cards see Facts and never the Report, so they cannot leak what is left out here.
"""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from desk.lapd.codebook import DEATH, NO_LEDE, UNKNOWN, VICTIM, Codebook, Entry, shipped_codebook
from desk.policy.homes import guards_a_home, place_is_doubtful
from desk.policy.protection import accuses_police, codes, grounds_in_force, is_listed, plainer, rule
from desk.records.address import Address, read_address
from desk.records.amount import YEAR_OF_950_LINE, Amount, Bound
from desk.records.dossier import Dossier, ReportedFact
from desk.records.places import neighborhood_of
from desk.records.report import Offense, Report, Victim

_SUICIDE = ("970", "972", "suicide")
_WORSHIP_CODES = ("2201", "2202")
_MAJOR_DAMAGE = "2046"
# Shot, tortured, stabbed, burned, disfigured, pistol-whipped, smothered, choked.
_WOUNDS = ("0430", "0425", "0411", "0407", "0412", "1281", "0451", "0408")
_STRANGER = "1822"
_SEVERAL_SUSPECTS = "0342"
_COMPLETED = ("taking", "loss", "graffiti")
_EARLIEST_CREDIBLE_YEAR = 1930
# On a NIBRS case the weapon repeats on every offense, so it is tied only to these.
_ARMED_KINDS = ("robbery", "shots_fired", "weapons")
_UNNAMED = (UNKNOWN, "miscellaneous")
_NOT_A_GUN = re.compile(r"\b(NOT|NON).(FIREARM|F/ARM)|OTHER THAN FIREARM|REPLICA")
_ABOUT_THE_VICTIM = ("occupation", "relationship", "motive")
# NIBRS's other marks have slots of their own, or tell of homelessness or a relationship.
_PRINTED_MARKS = frozenset(("gang", "transit"))


class DescribedVictim(NamedTuple):
    """A victim, as far as a draft may describe one."""

    age: int | None = None
    sex: str = ""
    descent: Entry | None = None
    stage: str = ""  # "adult" or "minor", where that is known
    officer: bool = False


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
    victim_count: int = 0  # the people on the report, as far as their rows are loaded
    only_the_wounded: bool = False  # a joined incident's other victims lack the wounds of `people`
    owner: Entry | None = None  # the business or agency among the crime's victims
    shot: bool = False  # NIBRS says that at least one of the crime's victims was shot
    all_shot: bool = False
    others_shot: int = 0  # beside those who were killed
    no_one_shot: bool = False  # NIBRS says so
    marks: frozenset[str] = frozenset()
    mo: tuple[Entry, ...] = ()  # the weightiest first
    hate_crime: bool = False
    hate_incident: bool = False
    weapons: tuple[Entry, ...] = ()
    amount: Amount | None = None
    arrest: bool = False
    place_withheld: bool = False
    at_home: bool = False  # so either the street or the victim is left out
    street_withheld: bool = False
    premise: Entry | None = None
    place_name: str = ""
    address: Address = Address()  # noqa: RUF009 (a tuple)
    day: date | None = None
    time: str = ""
    reported: tuple[ReportedFact, ...] = ()

    @property
    def several_suspects(self) -> bool:
        return any(entry.code == _SEVERAL_SUSPECTS for entry in self.mo)

    def of(self, cluster: str) -> list[Entry]:
        return [entry for entry in self.mo if entry.cluster == cluster]


def facts_of(dossier: Dossier, codebook: Codebook) -> Facts:
    report = dossier.combined()
    grounds = grounds_in_force(dossier)
    shot = tuple(victim for victim in report.victims if victim.shot)
    lead, crimes = _crimes(report.offenses, shot, codebook, bool(grounds), bool(dossier.joined))
    everyone = report.victims
    if dossier.joined and not shot:
        report = _of_the_worst_hurt(dossier, report, lead)
    facts = Facts(
        crimes[0],
        report.week,
        report.reported is not None,
        neighborhood_of(report.own_neighborhood, report.district),
        report.division,
        protected=bool(grounds),
        no_lede=_why_no_lede(report, crimes[0]),
        held=accuses_police(report) and not dossier.released,
        other_crimes=crimes[1:],
        hate_crime=report.is_hate_crime,
        hate_incident=report.is_hate_incident,
        arrest=is_arrest(report),
        mo=_speakable_codes(report, codebook, grounds),
        amount=proven_amount(report, crimes[0]),
    )
    _add_people(facts, report, lead, codebook)
    facts.victim_count = sum(victim.kind != "organization" for victim in everyone)
    if len(report.victims) < len(everyone):
        facts.only_the_wounded = _tells_every_wound(dossier, report)
    facts.weapons = _weapons(facts, report, lead, codebook, dossier.confirmed("weapon"))
    # A suicide or a missing child gets no lede, and its card must not point at a door either.
    if grounds or (facts.no_lede and facts.crime.against == "person"):
        facts.place_withheld = True
    else:
        facts.marks = report.marks & _PRINTED_MARKS
        if date_is_credible(report):
            facts.day, facts.time = report.occurred, report.sure_time
        _add_place(facts, report, dossier, codebook)
    if dossier.reported:
        facts.reported = _speakable_reporting(facts, dossier)
    return facts


def _tells_every_wound(dossier: Dossier, told: Report) -> bool:
    """Someone may have the same wound under another charge, and so not be among those told of."""
    wounds = set(_WOUNDS).intersection(told.mo)
    group = (dossier.amended(), *dossier.joined)
    return sum(not wounds.isdisjoint(each.mo) for each in group) == len(told.victims)


def _of_the_worst_hurt(dossier: Dossier, whole: Report, lead: tuple[Offense, ...]) -> Report:
    """Where only some of a joined incident's victims were wounded, the lede is about them."""
    group = [each for each in (dossier.amended(), *dossier.joined) if {*lead} & {*each.offenses}]
    for code in _WOUNDS:
        if code in whole.mo:
            break
        if hurt := [each for each in group if code in each.mo]:
            part = Dossier(hurt[0], joined=tuple(hurt[1:])).combined()
            mo = tuple(sorted({*whole.mo, *part.mo}))
            return whole._replace(mo=mo, weapons=part.weapons, victims=part.victims)
    return whole


def _add_place(facts: Facts, report: Report, dossier: Dossier, codebook: Codebook) -> None:
    facts.place_withheld = any(is_listed("no_place", offense) for offense in report.offenses)
    if facts.place_withheld:
        return
    premise = codebook.entry("premises", report.premise)
    speakable = premise.code not in codes("never_drafted.premises")
    if premise.phrase and speakable and not place_is_doubtful(report):
        facts.premise = premise
    if premise.cluster == "online":  # the address is then the victim's own
        facts.place_withheld = True
        return
    facts.at_home = guards_a_home(dossier)
    kind = facts.crime.against
    against_a_person = kind == "person" or facts.shot or (kind == "either" and bool(facts.people))
    named = next(iter(dossier.confirmed("place")), "")
    # Cards of one incident share a day and a time, so one's street would lead to another's victim.
    if facts.at_home and (against_a_person or any(map(_hurt_a_person, dossier.incident))):
        facts.street_withheld = bool(report.address or named)
        return
    if facts.at_home and (report.address or named):
        facts.people = (DescribedVictim(),) * len(facts.people)
        facts.mo = tuple(each for each in facts.mo if each.cluster not in _ABOUT_THE_VICTIM)
    facts.address = read_address(report.address, report.cross_street)
    facts.place_name = named


def _hurt_a_person(report: Report) -> bool:
    """Whether its own draft, at a home, keeps the victim and gives up the street."""
    crimes = [shipped_codebook().crime(offense) for offense in report.offenses]
    return any(
        victim.shot or (crime.against in ("person", "either") and _is_a_person(victim, crime))
        for crime in crimes
        for victim in report.victims
    )


def _weapons(
    facts: Facts, report: Report, lead: tuple[Offense, ...], book: Codebook, confirmed: list[str]
) -> tuple[Entry, ...]:
    crime = facts.crime
    armed = crime.against == "person" or crime.cluster in _ARMED_KINDS or facts.shot
    listed = report.weapons if armed or not report.nibrs else confirmed
    weapons = [book.entry("weapons", code) for code in listed]
    if weapons and all(_NOT_A_GUN.search(offense.text) for offense in lead):
        return tuple(each for each in weapons if each.cluster != "gun")
    return tuple(weapons)


def _speakable_reporting(facts: Facts, dossier: Dossier) -> tuple[ReportedFact, ...]:
    """A detail is any words, and they could tell what protection or the rule for homes hides."""
    guarded = facts.place_withheld or facts.at_home
    return tuple(each for each in dossier.reported if not (guarded and each.kind == "detail"))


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
        crime.amount.dollars == 950 and report.occurred.year < YEAR_OF_950_LINE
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
    offenses: tuple[Offense, ...],
    shot: tuple[Victim, ...],
    codebook: Codebook,
    protected: bool,
    joined: bool,
) -> tuple[tuple[Offense, ...], tuple[Entry, ...]]:
    """The offenses that the lede leads with, and each distinct crime, the leading one first."""
    pairs = [(offense, codebook.crime(offense)) for offense in offenses]
    if joined or any(offense.nibrs for offense in offenses):
        pairs.sort(key=lambda pair: (-pair[1].weight, pair[0]))  # old reports list the worst first
    # Whatever the weights say, a death leads, and then the crime in which someone was shot.
    pairs.sort(key=lambda p: (p[1].harm != DEATH, not any(each.suffered(p[0]) for each in shot)))
    real = [pair for pair in pairs if pair[1].cluster != NO_LEDE]
    suicides = [pair for pair in pairs if pair[1].code in _SUICIDE]
    pairs = suicides or real or pairs
    first = pairs[0][1]
    if not protected and first.harm == DEATH:
        # This lede gives the block and the day, so it does not also tell of a sexual offense.
        pairs = [pair for pair in pairs if not is_listed("grounds.sexual", pair[0])] or pairs
    leading = [(offense, crime) for offense, crime in pairs if crime.label == first.label]
    # Two counts of one crime with different amounts prove no one amount for the lede.
    if len({crime.amount for _, crime in leading}) > 1:
        first = replace(first, amount=None)
    crimes = [first, *(c for _, c in pairs if c.unlisted or c.cluster not in _UNNAMED)]
    if protected:
        crimes = [plainer(crime, codebook) for crime in crimes]
    distinct = {crime.label: crime for crime in reversed(crimes)}
    labels = dict.fromkeys(crime.label for crime in crimes)
    return tuple(offense for offense, _ in leading), tuple(distinct[label] for label in labels)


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
    """The victims that the lede tells of: its crime's, and of those the ones who were shot."""
    unseen = "victims" in report.lacks
    shot = [victim for victim in report.victims if victim.shot]
    suffered = [victim for victim in report.victims if any(map(victim.suffered, lead))]
    victims = [victim for victim in suffered if _is_a_person(victim, facts.crime)]
    if shot and facts.crime.harm != DEATH:
        victims = shot
    facts.shot = any(victim.shot for victim in victims)
    facts.all_shot = facts.shot and all(victim.shot for victim in victims)
    facts.others_shot = sum(victim not in victims for victim in shot)
    facts.uncounted = any(victim.charges_cut_off for victim in report.victims)
    if unseen and not shot and "shot" in report.marks:
        facts.shot, facts.all_shot = True, report.victim_count == 1
        victims = victims if facts.all_shot else []
    elif unseen and _all_suffered_one_crime(report, facts.crime):
        victims += [Victim()] * (report.victim_count - len(victims))
    facts.uncounted |= unseen and report.victim_count not in (1, len(victims) or 1)
    facts.no_one_shot = report.nibrs and not (unseen or shot or "shot" in report.marks)

    sexless = not _about_gender_identity().isdisjoint(report.mo)
    hate = facts.hate_crime or facts.hate_incident
    facts.people = tuple(_person(v, facts.protected, sexless, hate, codebook) for v in victims)
    owners = [victim.organization for victim in suffered if victim.organization]
    if len(owners) == 1 and not (facts.protected or unseen):
        owner = codebook.entry("victims", owners[0])
        facts.owner = owner if owner.phrase else None


def _is_a_person(victim: Victim, crime: Entry) -> bool:
    if victim.kind == "organization" or crime.against == "society":
        return False
    # In the old layouts, no age on any other crime means that there may be no person.
    return bool(victim.age or victim.kind) or crime.against == "person"


def _all_suffered_one_crime(report: Report, crime: Entry) -> bool:
    """Then the case's count of victims is that crime's, though their rows are not loaded."""
    whole = len(report.offenses) == 1 and "offenses" not in report.lacks
    return whole and crime.against == "person" and not any(v.kind for v in report.victims)


@cache
def _about_gender_identity() -> frozenset[str]:
    return codes("never_drafted.gender_identity") | codes("never_drafted.perhaps_gender_identity")


def _person(
    victim: Victim, protected: bool, sexless: bool, hate: bool, book: Codebook
) -> DescribedVictim:
    stage = "adult" if victim.is_adult else "minor" if victim.is_minor else ""
    sex = "" if sexless else victim.sex
    if protected:
        return DescribedVictim(sex=sex if stage == "adult" else "", stage=stage)
    descent = book.entry("descents", victim.descent)
    shown = descent if hate and descent.phrase else None
    return DescribedVictim(victim.age, sex, shown, stage, victim.kind == "officer")
