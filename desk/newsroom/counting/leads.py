"""A newsroom's leads: dismissing them, and what they add to a report's newsworthiness."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from desk.counts.archive import Archive
from desk.counts.counting import reports_of
from desk.counts.figures import Question
from desk.counts.leads import Lead, Leads, leads_of, newest_complete_week
from desk.counts.periods import DAY, Period
from desk.counts.sentences import lead_place
from desk.counts.words import word
from desk.errors import DeskError, Progress, no_progress
from desk.newsroom.counting.archive import archive_of, state_of
from desk.newsroom.counting.tally import refresh_tally
from desk.newsroom.events import LEADS, LeadDismissed, LeadRestored
from desk.newsroom.history import Person, append, events_of, heads, histories
from desk.newsroom.store import Store

_IN_A_LEAD, _AFTER_A_LEAD = 20, 10  # points of newsworthiness
_FOLLOWED = 28 * DAY  # the queue's newest week is about three weeks after the newest complete one
_MOST_REPORTS = 100  # a larger lead says nothing about any one report


def week_of_leads(store: Store, day: date | None = None, *, with_dismissed: bool = False) -> Leads:
    """Of the week that holds the day, or of the newest complete week."""
    archive = archive_of(store)
    week = Period.week_of(day) if day else newest_complete_week(archive)
    if week is None:
        raise DeskError(word("refused.no_week"))
    found = leads_of(archive, week.first)
    gone = dismissed_among(store, [lead.id for lead in found.leads])
    kept = tuple(lead for lead in found.leads if lead.id not in gone)
    _note_reports(store, archive, week, kept)
    return found if with_dismissed else replace(found, leads=kept, dismissed=len(gone))


def dismissed_among(store: Store, lead_ids: list[str]) -> set[str]:
    """Where two people disagree, apart, the lead stays dismissed."""
    found = histories(store, [LEADS + each for each in lead_ids])
    return {
        subject.removeprefix(LEADS)
        for subject, events in found.items()
        if any(isinstance(e.body, LeadDismissed) for e in heads(events, LeadDismissed.register))
    }


def dismiss_lead(store: Store, person: Person, lead_id: str, dismissed: bool = True) -> None:
    """Or, with `dismissed` false, brings it back. Either travels in hand-offs."""
    with store.transaction():
        earlier = heads(events_of(store, LEADS + lead_id), LeadDismissed.register)
        append(
            store,
            person,
            LEADS + lead_id,
            LeadDismissed() if dismissed else LeadRestored(),
            earlier,
        )
        if dismissed:
            store.delete("lead_reports", "lead = ?", [lead_id])


def leads_are_stale(store: Store) -> bool:
    return bool(store.setting("leads_from") != _state(store))


def refresh_leads(store: Store, progress: Progress = no_progress) -> bool:
    """Brings the queue up to date with the newest complete week. Returns whether it changed."""
    state, before = _state(store), store.select("lead_reports")
    refresh_tally(store, progress)
    store.delete("lead_reports")
    if newest_complete_week(archive_of(store)):
        week_of_leads(store)
    store.set_setting("leads_from", state)
    return store.select("lead_reports") != before


def _state(store: Store) -> list[object]:
    """It changes with the reports, with their coverage, and with any dismissal."""
    [events] = store.rows(
        "SELECT count(*) FROM events WHERE subject BETWEEN ?1 AND ?1 || '~'", LEADS
    )
    return [*state_of(store), *events]


def _note_reports(store: Store, archive: Archive, week: Period, leads: tuple[Lead, ...]) -> None:
    rows = [
        {"id": report_id, "lead": lead.id, "week": str(week.first), "points": points, "reason": why}
        for lead in leads
        for report_id, points, why in _reasons(archive, lead)
    ]
    held = store.select("lead_reports", where="week = ?", values=[str(week.first)])
    if sorted(map(str, rows)) != sorted(map(str, held)):  # looking at leads seldom writes
        with store.transaction():
            store.delete("lead_reports", "week = ?", [str(week.first)])
            store.insert("lead_reports", rows, replace=True)


def _reasons(archive: Archive, lead: Lead) -> Iterator[tuple[str, int, str]]:
    """The points, and why, for its own reports and for later ones like them in a small place."""
    if lead.count > _MOST_REPORTS:
        return
    names = {"crimes": lead.crime.many, "place": lead_place(lead)}
    for report in lead.reports:
        yield report.id, _IN_A_LEAD, word("lead.reason", **names)
    if lead.blocks or lead.place.level == "neighborhood":
        after = Period(lead.period.last + DAY, lead.period.last + _FOLLOWED)
        blocks = {report.block for report in lead.reports}
        for report in reports_of(archive, Question(lead.crime, after, lead.place)):
            if not lead.blocks or report.block in blocks:
                yield report.id, _AFTER_A_LEAD, word("lead.after", **names)
