"""A report as a person reads it: every field and code, with its meaning. Nothing is withheld."""

from collections.abc import Iterator
from typing import NamedTuple

from desk.drafting.slots import ACT_CLUSTERS
from desk.english.grammar import day_text, time_text
from desk.lapd.codebook import UNKNOWN, Codebook
from desk.policy.protection import codes
from desk.records.address import read_address
from desk.records.places import neighborhood_of
from desk.records.report import Report, Victim

_MARKS = {
    "hate": "Hate crime",
    "domestic": "Domestic violence",
    "shot": "A victim was shot",
    "gang": "Gang-related",
    "transit": "Transit-related",
    "homeless_victim": "A victim was homeless",
    "homeless_suspect": "A suspect was homeless",
    "homeless_arrestee": "Someone arrested was homeless",
}
_SEXES = {"F": "Female", "M": "Male"}
_UNKNOWN = "Not given"


class Line(NamedTuple):
    source: str  # what a draft's spans, flags and findings call it
    name: str
    code: str
    meaning: str


def decode(report: Report, book: Codebook) -> list[Line]:
    lines = []
    for offense in report.offenses:
        crime = book.crime(offense)
        says = f" (LAPD: {offense.text})" if offense.text else ""
        lines.append(Line("crime", "Crime", offense.code, crime.label + says))
    lines += sorted(_mo_lines(report, book), key=lambda line: line.source != "hate")
    lines += [
        Line(mark, "Marked", "Yes", text) for mark, text in _MARKS.items() if mark in report.marks
    ]
    for number, victim in enumerate(report.victims, 1):
        lines += _victim_lines(
            victim, "Victim" if len(report.victims) == 1 else f"Victim {number}", book
        )
    lines += [
        Line("weapon", "Weapon", _code(w), _meaning(book, "weapons", w)) for w in report.weapons
    ]
    place = _meaning(book, "premises", report.premise) if report.premise else ""
    status = report.status_text.capitalize() or _meaning(book, "statuses", report.status)
    time = time_text(report.time) if report.time else ""
    fields = [
        ("premise", "Place", _code(report.premise), place or report.premise_text.capitalize()),
        ("address", "Address", "", str(read_address(report.address, report.cross_street))),
        (
            "neighborhood",
            "Neighborhood",
            report.district,
            neighborhood_of(report.own_neighborhood, report.district),
        ),
        ("division", "Division", "", report.division),
        ("date", "Date", "", day_text(report.occurred)),
        (
            "time",
            "Time",
            report.time,
            time + (" (often means unknown)" if time and not report.sure_time else ""),
        ),
        ("reported_date", "Reported", "", day_text(report.reported) if report.reported else ""),
        ("status", "Status", report.status, status if report.status or report.status_text else ""),
    ]
    return lines + [
        Line(source, name, code, text or _UNKNOWN) for source, name, code, text in fields
    ]


def changes(before: Report, after: Report, book: Codebook) -> list[str]:
    """What LAPD changed between two versions, a line a field."""
    old, new = decode(before, book), decode(after, book)
    changes = []
    for name in dict.fromkeys(line.name for line in (*old, *new)):
        gone, came = (
            "; ".join(line.meaning for line in a if line.name == name and line not in b)
            for a, b in ((old, new), (new, old))
        )
        if gone and came:
            changes.append(f"{name}: {gone} → {came}")
        elif gone or came:
            changes.append(f"{name} {'removed' if gone else 'added'}: {gone or came}")
    return changes


def _code(value: str) -> str:
    """Only LAPD's own codes are shown; ours for NIBRS names would mean nothing to it."""
    return value if value.isdigit() else ""


def _meaning(book: Codebook, table: str, code: str) -> str:
    entry = book.entry(table, code)
    return f"{entry.label}: {code}" if entry.cluster == UNKNOWN else entry.label


def _mo_lines(report: Report, book: Codebook) -> Iterator[Line]:
    for code in report.mo:
        entry = book.entry("mo", code)
        name = "Act" if entry.cluster in ACT_CLUSTERS else entry.cluster.capitalize()
        private = " (never in a draft)" if code in codes("never_drafted.mo") else ""
        yield Line(
            "hate" if entry.cluster == "hate" else f"mo:{code}", name, code, entry.label + private
        )


def _victim_lines(victim: Victim, name: str, book: Codebook) -> Iterator[Line]:
    if victim.kind == "organization":
        yield Line("age", name, "", "A business, agency or the public")
        return
    officer = " (a law enforcement officer)" if victim.kind == "officer" else ""
    yield Line("age", f"{name} age", "", f"{victim.age or _UNKNOWN}{officer}")
    yield Line("sex", f"{name} sex", victim.sex, _SEXES.get(victim.sex, _UNKNOWN))
    descent = _meaning(book, "descents", victim.descent) if victim.descent else _UNKNOWN
    yield Line("descent", f"{name} descent", victim.descent[:1], descent)
    if victim.shot:
        yield Line("shot", name, "Yes", "Was shot")
