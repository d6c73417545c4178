"""What a student should know about a report before trusting its draft."""

from collections.abc import Iterator
from typing import NamedTuple

from desk.english.grammar import number_word
from desk.formats.text import join
from desk.lapd.codebook import UNKNOWN, Codebook, Entry
from desk.policy.facts import (
    Facts,
    agreeing_motives,
    date_is_credible,
    fits,
    relationship_is_disputed,
)
from desk.policy.homes import place_is_doubtful
from desk.policy.protection import codes, describe, grounds_in_force, incident_grounds, rule
from desk.records.dossier import Dossier
from desk.records.report import DIFFERENCES, DOUBTS, GAPS, Report

LATE_DAYS = 7
WITHDRAWN = (
    "The LAPD seems to have withdrawn this report: a later, complete file for its dates does not "
    "have it. Ask the LAPD before you publish it."
)
# Acts that matter too much to be left out of a draft without a word.
_NOTABLE = (
    *("force", "threat", "harassment", "gunfire", "demand"),
    *("taking", "loss", "graffiti", "vandalism"),
)


_SHOWING_A_WEAPON, _TAKING_MERCHANDISE = ("0302", "0334"), "0325"
_DAMAGING = ("vandalism", "arson", "shots_fired", "thrown_object", "burglary", "vehicle_burglary")


class Flag(NamedTuple):
    kind: str
    message: str
    source: str = ""  # the field or code that it is about


def flags_of(
    dossier: Dossier, facts: Facts, book: Codebook, clusters: frozenset[str]
) -> list[Flag]:
    """`clusters` are the kinds of act that the report's template may use."""
    report = dossier.report
    flags = [Flag("withdrawn", WITHDRAWN)] if report.withdrawn else []
    if facts.no_lede:
        flags.append(Flag("no_lede", facts.no_lede, "crime"))
    if facts.held:
        message = "The report accuses a police officer or jailer, so it is held for an editor."
        flags.append(Flag("held", message, "mo:2010"))
    if facts.protected:
        flags.append(Flag("protected", f"Protected: {_why_protected(dossier)}."))
    if dossier.reported and _withholds_a_fact(dossier, facts):
        message = "The draft leaves out a recorded fact, which could point to the victim."
        flags.append(Flag("fact_withheld", message))
    flags += _about_dates(report)
    flags += _about_unknown_codes(report, book, facts.protected)
    flags += _about_the_case(dossier, facts)
    # Flags travel with drafts, so a protected report's flags name no time, place or code.
    if not facts.protected and not facts.no_lede:
        flags += _about_codes(report, facts, book, clusters)
    return flags


def _why_protected(dossier: Dossier) -> str:
    why = describe(grounds_in_force(dossier))
    alone = Dossier(dossier.report, reported=dossier.reported)
    return why if incident_grounds(alone) else f"in another report of this incident, {why}"


def _withholds_a_fact(dossier: Dossier, facts: Facts) -> bool:
    unplaced = dossier.confirmed("place") and not facts.place_name
    return bool(unplaced) or len(facts.reported) < len(dossier.reported)


def _about_dates(report: Report) -> Iterator[Flag]:
    late = (report.filed - report.occurred).days
    if not date_is_credible(report):
        message = "The date of the crime cannot be right, so the draft gives the week instead."
        yield Flag("doubtful_date", message, "date")
    elif late > LATE_DAYS:
        delay = "a year" if late > 365 else "a month" if late > 31 else "a week"
        yield Flag("old_event", f"It happened more than {delay} before it was reported.", "date")


def _about_unknown_codes(report: Report, book: Codebook, protected: bool) -> Iterator[Flag]:
    entries = [
        *(("crime", "Crime", book.crime(offense)) for offense in report.offenses),
        *(
            (f"mo:{code}", "MO", book.entry("mo", code))
            for code in report.mo
            if code not in book.mo
        ),
        *(("weapon", "Weapon", book.entry("weapons", code)) for code in report.weapons),
    ]
    if report.premise and not protected:
        entries.append(("premise", "Place", book.entry("premises", report.premise)))
    for source, name, entry in entries:
        if source == "crime" and entry.cluster == UNKNOWN:
            outcome = "gives the LAPD's own words" if entry.unlisted else "does not name it"
            message = f"A charge is in no list, so the draft {outcome}. Check what it means."
            yield Flag("unknown_code", message, source)
        elif entry.cluster == UNKNOWN:
            message = f"{name} code “{entry.code}” is not in the codebook, so it is not used."
            yield Flag("unknown_code", message, source)


def _about_the_case(dossier: Dossier, facts: Facts) -> Iterator[Flag]:
    report = dossier.report
    if unjoined := len(dossier.incident) - len(dossier.joined):
        others = (
            f"{number_word(unjoined).capitalize()} other "
            f"report{'s share' if unjoined > 1 else ' shares'}"
        )
        yield Flag("incident", f"{others} its date, time and address. It may be one incident.")
    if report.nibrs:
        yield from _about_missing_rows(report, facts)
    for doubt in sorted(report.doubts & DOUBTS.keys()):
        what = [words for name, words in DIFFERENCES.items() if name in report.doubts]
        yield Flag(doubt, DOUBTS[doubt].format(what=join(what)))
    for gap in sorted(report.lacks & GAPS.keys()):
        yield Flag("incomplete", GAPS[gap])
    if report.nibrs and facts.hate_crime and not facts.of("bias"):
        message = (
            "NIBRS marks this as a hate crime but gives no bias and no acts. Ask the LAPD which "
            "bias it recorded, and what the suspect said or did."
        )
        yield Flag("ask_lapd", message, "hate")


def _about_missing_rows(report: Report, facts: Facts) -> Iterator[Flag]:
    no_count = "The LAPD file had no {} column to show that the case is whole. Load a complete one."
    if "offense_count" in report.lacks:
        yield Flag("incomplete", no_count.format("TotalOffenseCount"), "crime")
    elif "offenses" in report.lacks:
        message = "No offenses file that is loaded has this case in full. Load the newest one."
        yield Flag("incomplete", message, "crime")
    if "victim_count" in report.lacks:
        yield Flag("incomplete", no_count.format("TotalVictimCount"), "age")
    elif "victims" in report.lacks and facts.crime.against != "society":
        message = "No victims file that is loaded has this case in full. Load the newest one."
        yield Flag("incomplete", message, "age")


def _about_codes(
    report: Report, facts: Facts, book: Codebook, clusters: frozenset[str]
) -> Iterator[Flag]:
    if facts.street_withheld:
        message = "The victim may live or stay here, so the draft gives no street."
        yield Flag("home", message, "address")
    if place_is_doubtful(report):
        message = (
            "The report gives a place of transit, but is marked as not transit-related. The draft "
            "leaves the place out. Ask the LAPD where it happened."
        )
        yield Flag("doubtful_place", message, "premise")
    if report.time and not report.sure_time:
        message = f"The time is {report.time}, which often means unknown. The draft gives none."
        yield Flag("unsure_time", message, "time")
    if facts.crime.amount and not facts.amount:
        message = "The crime code proves no dollar amount here, so the draft gives none."
        yield Flag("no_amount", message, "crime")
    if _leaves_out_a_gun(report, facts, book):
        message = "The report lists a gun, but its charge says that the weapon was not one."
        yield Flag("disputed", f"{message} The draft leaves it out. Ask the LAPD.", "weapon")
    if not report.mo:
        return
    for entry in facts.mo:
        notable = entry.cluster in _NOTABLE and entry.phrase and not _implied(entry, facts)
        if notable and (clusters.isdisjoint((entry.cluster, entry.code)) or not fits(entry, facts)):
            message = (
                f"The report also has code {entry.code} ({entry.label}). The draft leaves it out, "
                "because it is not part of the crime that police listed."
            )
            yield Flag("stray_code", message, f"mo:{entry.code}")
    if relationship_is_disputed(report, book):
        message = (
            "The report says both that the suspect was a stranger and that the victim knew the "
            "suspect, so the draft says neither."
        )
        yield Flag("disputed", message, "mo:1822")
    yield from _about_bias(report, book)


def _leaves_out_a_gun(report: Report, facts: Facts, book: Codebook) -> bool:
    listed = any(book.entry("weapons", code).cluster == "gun" for code in report.weapons)
    told = any(each.cluster == "gun" for each in facts.weapons)
    return listed and not told and report.nibrs and facts.crime.against == "person"


def _implied(act: Entry, facts: Facts) -> bool:
    """Whether the crime's own name already says it: a theft takes property."""
    cluster = act.cluster
    if cluster == "demand":
        return facts.crime.cluster == "robbery"
    if act.code in _SHOWING_A_WEAPON:
        return facts.shot or facts.crime.cluster in ("shots_fired", "brandishing")
    if act.code == _TAKING_MERCHANDISE:
        return facts.crime.cluster == "shoplifting" and not facts.crime.attempted
    if cluster == "gunfire":
        return facts.crime.cluster in ("shots_fired", "homicide")
    if cluster == "vandalism":
        return facts.crime.cluster in _DAMAGING
    theft = facts.crime.against == "property" or facts.crime.cluster in (
        "robbery",
        "theft_from_person",
    )
    return (
        cluster == "loss"
        and theft
        and facts.crime.cluster != "vandalism"
        and not facts.crime.attempted
    )


def _about_bias(report: Report, book: Codebook) -> Iterator[Flag]:
    present = codes("while_protected.bias_mo").intersection(report.mo)
    if not present:
        return
    if not (report.is_hate_crime or report.is_hate_incident):
        message = (
            "It has a bias code but is not coded as a hate crime or incident, so no bias is given."
        )
        yield Flag("bias_without_hate", message, f"mo:{min(present)}")
        return
    if not any(book.entry("mo", code).cluster == "bias" for code in present):
        yield Flag("ask_lapd", "The report names no bias. Ask the LAPD which it recorded.", "hate")
    for code in sorted((rule("motives").keys() & present) - agreeing_motives(report)):
        message = (
            f"Code {code} ({book.mo[code].label}) agrees with no bias code, so it is left out."
        )
        yield Flag("disputed", message, f"mo:{code}")
