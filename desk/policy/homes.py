"""At a home, a text may describe the victim or name the street, but never do both."""

from itertools import chain

from desk.lapd.codebook import UNKNOWN, shipped_codebook
from desk.policy.protection import at_a_home, is_homicide
from desk.records.dossier import Dossier
from desk.records.report import Report


def place_is_doubtful(report: Report) -> bool:
    """A place of transit on a case marked as not transit-related, as online reports often have."""
    kind = shipped_codebook().entry("premises", report.premise).cluster
    return "not_transit" in report.doubts and kind in ("transit", "aboard")


def guards_a_home(dossier: Dossier) -> bool:
    """Whether a text on this report must leave out the victim's description or the street.

    A place that is not given, in doubt or in no list may be a home. Those who were killed may be
    described, so the rule is lifted only where every person in the incident was.
    """
    report = dossier.report
    return may_be_a_home(report) and not all(
        map(_all_were_killed, chain([report], dossier.incident))
    )


def may_be_a_home(report: Report) -> bool:
    # The shipped codebook, never the newsroom's: wording must not change what is withheld.
    kind = shipped_codebook().entry("premises", report.premise).cluster
    return kind in ("home", UNKNOWN) or at_a_home(report) or place_is_doubtful(report)


def _all_were_killed(report: Report) -> bool:
    killings = list(filter(is_homicide, report.offenses))
    people = (victim for victim in report.victims if victim.kind != "organization")
    return bool(killings) and all(any(map(each.suffered, killings)) for each in people)
