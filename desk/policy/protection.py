"""Which reports are protected, and why. The lists are in `resources/protection.toml`."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from desk.formats.text import capitalized, uncapitalized
from desk.lapd.codebook import DEATH, UNKNOWN, Codebook, Entry, as_attempt, shipped_codebook
from desk.lapd.labels import read_label, reworded
from desk.records.dossier import Dossier, Incident, Others
from desk.records.lists import protection_lists
from desk.records.report import GAPS, Offense, Report, Victim

GROUNDS = {
    "minor": "a victim is a minor, or has no age given and so may be one",
    "sexual": "it concerns a sexual offense, or an offense against a child",
    "domestic": "it concerns domestic or partner violence",
    "order": "it concerns a court order, stalking or trafficking",
    "outing": "saying where it happened could out someone",
    "unlisted": "its charge is in no list, and may be one that needs protection",
    "incomplete": "part of the report is missing, and could show a victim who needs protection",
}
_NONE: frozenset[str] = frozenset()
# With no sign of a person, these are crimes against the school and not against a pupil.
_IMPERSONAL = ("miscellaneous", "bomb_threat", "unknown")


@cache
def rule(path: str) -> Any:
    """One value of the protection file, by its dotted name; None if it is not there."""
    if not path:
        return protection_lists()
    parent, _, name = path.rpartition(".")
    return rule(parent).get(name)


@cache
def codes(path: str) -> frozenset[str]:
    """A list of codes from the protection file, with its ranges written out."""
    found = set[str]()
    for item in rule(path) or ():
        if span := re.fullmatch(r"([A-Z]?)(\d+)-[A-Z]?(\d+)", item):
            numbers = range(int(span[2]), int(span[3]) + 1)
            found.update(f"{span[1]}{number:0{len(span[2])}}" for number in numbers)
        else:
            found.add(item)
    return frozenset(found)


@lru_cache(maxsize=8192)
def is_listed(section: str, offense: Offense) -> bool:
    """Whether a section of the protection file names an offense, by its code, charge or words."""
    if offense.code in codes(f"{section}.{'offenses' if offense.nibrs else 'crimes'}"):
        return True
    crime = shipped_codebook().crime(offense)
    if crime.code in codes(f"{section}.{crime.table}"):
        return True
    if crime.cluster in codes(f"{section}.kinds"):
        return True
    return any(
        _says(f"{section}.words", each) for each in (offense.text, read_label(offense.text).words)
    )


def plainer(crime: Entry, codebook: Codebook) -> Entry:
    """A crime as a protected report tells it: under a name that gives away no kind of place."""
    if crime.unlisted:
        words = reworded(uncapitalized(crime.label), "while_protected")
        return replace(crime, label=capitalized(words) or "Offense")
    names = "plainer_charges" if crime.table == "charges" else "plainer"
    code = rule(f"while_protected.{names}").get(crime.code)
    if code is None:
        return crime
    plain = codebook.entry("crimes", code) if crime.table == "crimes" else codebook.charge(code)
    return as_attempt(plain) if crime.attempted and plain.attempt else plain


def at_a_home(report: Report) -> bool:
    return report.premise in codes("outing.homes") or _says(
        "outing.home_words", report.premise_text
    )


def is_homicide(offense: Offense) -> bool:
    """By its charge, since an attempt can be filed under the code for a killing."""
    crime = shipped_codebook().crime(offense)
    killing = crime.cluster in ("homicide", "manslaughter")
    return killing and crime.harm == DEATH and not crime.attempted


def accuses_police(report: Report) -> bool:
    return not codes("accuses_police.mo").isdisjoint(report.mo) or any(
        is_listed("accuses_police", offense) for offense in report.offenses
    )


def incident_grounds(dossier: Dossier) -> frozenset[str]:
    """Why this report is protected, before any lifting: one report protects its whole incident."""
    found = _grounds(dossier.report)
    if dossier.reported:  # a reported fact can add a ground, and can never remove one
        found |= _grounds(dossier.amended())
    if isinstance(dossier.incident, Others):
        found |= _shared_grounds(dossier.incident.incident)
    else:
        found = found.union(*map(_grounds, dossier.incident))
    return found.union(*map(_grounds, dossier.joined))


def lasting_grounds(report: Report) -> frozenset[str]:
    """Those that outlive this version of the report. Missing rows protect only until they come."""
    return _grounds(report) - {"incomplete"}


def grounds_in_force(dossier: Dossier) -> frozenset[str]:
    """Empty if the report is not protected. A lift covers one report, and the grounds it named."""
    found = incident_grounds(dossier)
    return _NONE if found <= dossier.lifted and not dossier.joined else found


def describe(grounds: frozenset[str]) -> str:
    return "; ".join(text for ground, text in GROUNDS.items() if ground in grounds)


@lru_cache(maxsize=2048)
def _says(path: str, text: str) -> bool:
    pattern = rule(path)
    return bool(pattern and text and re.search(pattern, text.lower()))


@lru_cache(maxsize=8192)
def _grounds_of_offenses(offenses: tuple[Offense, ...]) -> frozenset[str]:
    return frozenset(g for g in rule("grounds") for o in offenses if is_listed(f"grounds.{g}", o))


@cache
def _grounds_of_codes() -> dict[str, str]:
    found = dict.fromkeys(codes("minor.mo"), "minor")
    return found | {code: g for g in rule("grounds") for code in codes(f"grounds.{g}.mo")}


@lru_cache(maxsize=1024)
def _shared_grounds(incident: Incident) -> frozenset[str]:
    return _NONE.union(*map(_grounds, incident.reports))


def _grounds(report: Report) -> frozenset[str]:
    by_code = _grounds_of_codes()
    found = {by_code[code] for code in report.mo if code in by_code}
    found |= _grounds_of_offenses(report.offenses)
    if "domestic" in report.marks:
        found.add("domestic")
    if _may_have_a_minor(report):
        found.add("minor")
    if not codes("outing.mo").isdisjoint(report.mo) and (at_a_home(report) or not report.premise):
        found.add("outing")
    if report.nibrs and _has_an_unlisted_charge(report):
        found.add("unlisted")
    if (report.lacks and _too_little_to_tell(report)) or _names_no_victim(report):
        found.add("incomplete")
    if not found or _only_adults_killed(report, found):
        return report.kept_grounds
    return report.kept_grounds | found


def _has_an_unlisted_charge(report: Report) -> bool:
    """Against a person, or against someone not yet known."""
    unlisted = [o for o in report.offenses if shipped_codebook().crime(o).cluster == UNKNOWN]
    people = (victim for victim in report.victims if victim.kind != "organization")
    unseen = "victims" in report.lacks
    return bool(unlisted) and (unseen or any(any(map(v.suffered, unlisted)) for v in people))


def _may_have_a_minor(report: Report) -> bool:
    ageless = [v for v in report.victims if v.age is None and v.kind in ("", "person")]
    if any(victim.is_minor for victim in report.victims):
        return True
    if report.nibrs:
        # NIBRS publishes no age under 18, so a person without one may be a child.
        return bool(ageless)
    if not ageless:
        return False
    at_school = report.premise in codes("minor.schools")
    at_school = at_school or _says("minor.school_words", report.premise_text)
    return at_school and any(_attacks(offense, ageless[0]) for offense in report.offenses)


def _against_a_person(offense: Offense, *, loosely: bool) -> bool:
    # The shipped codebook, never the newsroom's: wording must not change who is protected.
    crime = shipped_codebook().crime(offense)
    if crime.cluster == "no_lede":
        return False
    # NIBRS counts robbery as a crime against property, but someone is robbed.
    maybe = offense.against_person or crime.cluster in ("robbery", "unknown")
    return crime.against == "person" or (loosely and maybe)


def _attacks(offense: Offense, victim: Victim) -> bool:
    crime = shipped_codebook().crime(offense)
    if crime.against == "either":
        return bool(victim.sex) or crime.cluster not in _IMPERSONAL
    return _against_a_person(offense, loosely=False)


def _names_no_victim(report: Report) -> bool:
    no_victims = report.nibrs and not report.victims
    return no_victims and any(_against_a_person(each, loosely=False) for each in report.offenses)


def _too_little_to_tell(report: Report) -> bool:
    if "sibling" in report.lacks or report.lacks >= {"offenses", "victims"}:
        return True
    unseen = "victims" in report.lacks
    if unseen and any(_against_a_person(offense, loosely=True) for offense in report.offenses):
        return True
    # The mark for domestic violence is only on offense rows, so victim rows alone cannot clear it.
    unmarked = "offenses" in report.lacks and any(v.kind in ("", "person") for v in report.victims)
    if not unmarked and report.lacks.isdisjoint(GAPS):
        return False
    against = {shipped_codebook().crime(offense).against for offense in report.offenses}
    return not against.isdisjoint(("person", "either"))


def _only_adults_killed(report: Report, found: set[str]) -> bool:
    killings = list(filter(is_homicide, report.offenses))
    return (
        bool(killings)
        and found.isdisjoint(("minor", "outing"))
        and "victims" not in report.lacks
        and all(v.is_adult and any(map(v.suffered, killings)) for v in report.victims)
    )
