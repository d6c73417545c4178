"""Bringing students' ledes into the store."""

from collections.abc import Sequence
from datetime import date

from desk.cards.clues import clues_of
from desk.cards.matching import Match, match_ledes
from desk.cards.written import WrittenLede
from desk.errors import Progress, no_progress
from desk.lapd.cells import trimmed
from desk.newsroom.events import HeadlineRevision, Revision
from desk.newsroom.finding import search
from desk.newsroom.finding.queue import Filters, dates_loaded
from desk.newsroom.history import Event, Person, add_events, new_event
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.records.reports import DAY_SHIFT, day_key, reports_where
from desk.newsroom.store import Store
from desk.newsroom.work.writing import changing
from desk.records.report import Report

_MOST_HATE_CRIMES = 5000


def match_in_store(
    store: Store, ledes: Sequence[WrittenLede], progress: Progress = no_progress
) -> list[Match]:
    """Matches against the reports of each card's day, and all recent hate crimes."""
    pool: dict[str, Report] = {}
    span = dates_loaded(store, Filters(by_event=True))
    years = range(max(span[0].year, span[1].year - 30), span[1].year + 1) if span else range(0)
    days = set()
    for written in ledes:
        number = written.report_id
        pool |= {r.id: r for r in reports_where(store, "id IN (?, ?)", number, number.zfill(9))}
        if said := clues_of(written).day:
            days |= {(year, said.month, said.day) for year in ([said.year] if said.year else years)}
    for done, day in enumerate(sorted(days)):
        progress(done / len(days), "Finding each card's report")
        try:
            start = day_key(date(*day))
        except ValueError:
            continue  # such as Feb. 29 in most years
        found = reports_where(
            store, "incident >= ? AND incident < ?", start, start + (1 << DAY_SHIFT)
        )
        pool |= {report.id: report for report in found}
    newest = "key IN (SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?)"
    pool |= {
        report.id: report for report in reports_where(store, newest, search.HATE, _MOST_HATE_CRIMES)
    }
    return match_ledes(ledes, [pool[number] for number in sorted(pool)])


def add_ledes(
    store: Store,
    person: Person,
    ledes: Sequence[tuple[str, WrittenLede]],
    progress: Progress = no_progress,
) -> int:
    """Adds each lede to its report, and returns how many were new.

    A lede never replaces one that is there: the two show as a conflict to settle.
    """
    added = 0
    with store.transaction():
        for done, (report_id, written) in enumerate(ledes):
            progress(done / len(ledes), "Adding ledes")
            with changing(store, report_id) as lede:
                if all(event.body.text != written.lede for event in lede.revisions()):
                    add_events(store, _revisions_from(written, lede, person))
                    added += 1
    return added


def _revisions_from(card: WrittenLede, lede: Piece, person: Person) -> list[Event[Revision]]:
    byline = trimmed(card.fields.get("byline", "").replace(",", " "))
    bodies = [Revision(text=card.lede, origin="imported", card=card.card, byline=byline)]
    if (headline := card.fields.get("headline", "").strip()) and not lede.headline():
        bodies.append(HeadlineRevision(text=headline, origin="imported"))
    return [
        new_event(
            person,
            lede.id,
            body,
            [each for each in lede.standing(type(body)) if not each.body.text.strip()],
        )
        for body in bodies
    ]
