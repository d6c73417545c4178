"""The store's reports and ledes, as the wording editors and learning need them."""

from collections import Counter
from typing import NamedTuple

from desk.lapd.codebook import UNKNOWN, Codebook, Entry
from desk.newsroom.pieces.lede_loading import load_ledes
from desk.newsroom.pieces.piece import DONE, Status
from desk.newsroom.records.reports import reports_where
from desk.newsroom.store import Store
from desk.records.dossier import Dossier, dossiers
from desk.records.report import Report

# Wording is tried on the newest reports and ledes, so that an archive is as quick as a week.
MOST_REPORTS = 5000
MOST_LEDES = 1000
MOST_EXAMPLES = 40


class Usage(NamedTuple):
    """How the codes are used in some reports, by table and code."""

    counts: Counter[tuple[str, str]]
    examples: dict[tuple[str, str], list[Dossier]]
    unlisted: dict[tuple[str, str], str]  # LAPD's description, where the export has one


def newest_dossiers(store: Store) -> list[Dossier]:
    """Each with its whole incident, so that a preview is protected as its draft would be."""
    newest = (
        "incident IN (SELECT incident FROM reports ORDER BY key DESC LIMIT ?) ORDER BY key DESC"
    )
    return list(dossiers(reports_where(store, newest, MOST_REPORTS)))


def people_ledes(store: Store, *, approved: bool = False) -> list[tuple[Dossier, str]]:
    """Ledes that people wrote or changed. An untouched draft would only teach us our own words."""
    rows = store.rows(
        "SELECT s.id FROM statuses s CROSS JOIN reports r ON r.id = s.id WHERE s.status != ? "
        "ORDER BY r.key DESC LIMIT ?",
        Status.NEW.value,
        MOST_LEDES,
    )
    pairs = []
    for lede in load_ledes(store, [report_id for (report_id,) in rows]):
        revision = lede.revision_for()
        untouched = revision and revision.body.origin == "draft" and not lede.working_copy()
        if lede.text().strip() and (not approved or lede.status in DONE) and not untouched:
            pairs.append((lede.dossier, lede.text()))
    return pairs


def code_usage(some: list[Dossier], book: Codebook) -> Usage:
    usage = Usage(Counter(), {}, {})
    for dossier in some:
        for entry, description in _codes(dossier.report, book):
            key = (entry.table, entry.code)
            usage.counts[key] += 1
            if usage.counts[key] <= MOST_EXAMPLES:
                usage.examples.setdefault(key, []).append(dossier)
            if entry.cluster == UNKNOWN and entry.code:
                usage.unlisted[key] = description or usage.unlisted.get(key, "")
    return usage


def _codes(report: Report, book: Codebook) -> list[tuple[Entry, str]]:
    return [
        *((book.crime(offense), offense.text) for offense in report.offenses),
        *((book.entry("mo", code), "") for code in report.mo),
        *((book.entry("weapons", code), "" if code.isdigit() else code) for code in report.weapons),
        *((book.entry("descents", v.descent), "") for v in report.victims if len(v.descent) == 1),
        *([(book.entry("premises", report.premise), report.premise_text)] * bool(report.premise)),
    ]
