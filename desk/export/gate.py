"""The one way out. All that leaves the desk is approved, current and rechecked for privacy here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import count
from typing import NamedTuple

from desk.drafting.card import Card
from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.errors import Progress, no_progress
from desk.newsroom.ledes import DONE, Lede, Status, load_lede
from desk.newsroom.reports import day_of
from desk.newsroom.review import leaks_in
from desk.newsroom.store import Store


@dataclass(frozen=True)
class Outgoing:
    """All that a writer sees of an approved lede."""

    text: str
    card: Card
    report_id: str | None  # None for a protected report
    number: int  # its running card number
    approved: datetime


class Cleared(NamedTuple):
    ledes: list[tuple[Outgoing, Lede]]
    stopped: dict[str, str]  # why each of the others may not leave, by report number


def approved_ids(store: Store, week: date | None = None, *, only_new: bool = False) -> list[str]:
    statuses = (Status.APPROVED, Status.APPROVED if only_new else Status.EXPORTED)
    rows = store.rows(
        "SELECT s.id, r.key FROM statuses s CROSS JOIN reports r ON r.id = s.id "
        "WHERE s.status IN (?, ?)",
        *(status.value for status in statuses),
    )
    return [number for number, key in rows if week is None or 0 <= (day_of(key) - week).days < 7]


def approved_texts(store: Store) -> list[tuple[str, str]]:
    """Every approved lede with a name for it, which for a protected report is not its number."""
    ledes = [outgoing for outgoing, _ in clear(store, approved_ids(store)).ledes]
    return [(each.report_id or f"protected-{n}", each.text) for n, each in enumerate(ledes, 1)]


def next_card_number(store: Store) -> int:
    """One past the highest number on any card that was exported or imported."""
    highest = store.rows(
        "SELECT max(json_extract(body, '$.card')) FROM events WHERE kind IN ('export', 'revision')"
    )
    return int(highest[0][0] or 0) + 1


def clear(
    store: Store,
    report_ids: Sequence[str],
    first_number: int | None = None,
    progress: Progress = no_progress,
) -> Cleared:
    """Status is derived again here, never read from the cache."""
    passed, stopped, ids = [], {}, dict.fromkeys(report_ids)
    for done, report_id in enumerate(ids):
        progress(done / len(ids), "Checking each lede")
        lede = load_lede(store, report_id)
        if lede.status not in DONE:
            stopped[report_id] = f"It is not approved: its status is {lede.status.lower()}."
        elif leaks := leaks_in(lede):
            stopped[report_id] = leaks
        else:
            passed.append(lede)
    numbers = _card_numbers(store)
    fresh = count(max(first_number or 0, next_card_number(store)))
    return Cleared(
        [
            (_outgoing(lede, numbers.get(lede.id) or next(fresh)), lede)
            for lede in sorted(passed, key=_order)
        ],
        stopped,
    )


def _outgoing(lede: Lede, number: int) -> Outgoing:
    assert lede.approval
    card = Card(**lede.approval.body["card"])
    if lede.grounds:
        # Time and place are worked out afresh, in case the rules withhold more than they once did.
        today = draft_lede(lede.dossier, shipped_style()).card
        card = card._replace(location=today.location, datetime=today.datetime)
    shown_id = None if _withheld(lede) else lede.id
    return Outgoing(lede.approval.body["text"], card, shown_id, number, lede.approval.local_time)


def _withheld(lede: Lede) -> bool:
    """What was approved as protected leaves as protected, even after a lift."""
    assert lede.approval
    return bool(lede.approval.body["grounds"])


def _card_numbers(store: Store) -> dict[str, int]:
    """A card keeps the number that it first left with, or else came in with.

    A number names a photo, so where two sheets or laptops used the same one, only the first
    card keeps it.
    """
    owners: dict[int, str] = {}
    numbers: dict[str, int] = {}
    for report_id, number in store.rows(
        "SELECT subject, json_extract(body, '$.card') AS card FROM events "
        "WHERE kind IN ('export', 'revision') AND card ORDER BY kind, at, id"
    ):
        if owners.setdefault(number, report_id) == report_id:
            numbers.setdefault(report_id, number)
    return numbers


def _order(lede: Lede) -> tuple[object, ...]:
    """By date; a protected lede goes last in its week, or its neighbors would give its day away."""
    report = lede.dossier.report
    assert lede.approval
    if _withheld(lede):
        return report.week, 1, lede.approval.id
    return report.week, 0, report.occurred, report.time, report.id
