"""The one way out. All that leaves the desk is approved, current and rechecked for privacy here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from desk.errors import Progress, no_progress
from desk.ledes.card import Card
from desk.ledes.check import check_lede
from desk.ledes.check.finding import PRIVACY
from desk.ledes.draft import draft_lede
from desk.ledes.protection import grounds_in_force
from desk.ledes.style import shipped_style
from desk.newsroom.ledes import Lede, Status, load_lede
from desk.newsroom.reports import day_of
from desk.newsroom.store import Store


@dataclass(frozen=True)
class Outgoing:
    """All that a writer sees of an approved lede."""

    text: str
    card: Card
    report_id: str | None  # None for a protected report
    number: int  # its running card number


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
    passed, stopped = [], {}
    for done, report_id in enumerate(report_ids):
        progress(done / len(report_ids), "Checking each lede")
        lede = load_lede(store, report_id)
        if reason := _reason_to_stop(lede):
            stopped[report_id] = reason
        else:
            passed.append(lede)
    number = first_number or next_card_number(store)
    ledes = []
    for lede in sorted(passed, key=_order):
        assert lede.approval
        own = _card_number(lede)
        draft = draft_lede(lede.dossier, shipped_style())
        # A protected card is built afresh, in case the rules withhold more than they once did.
        card = draft.card if draft.protected else Card(**lede.approval.body["card"])
        shown_id = None if draft.protected else lede.id
        ledes.append((Outgoing(lede.approval.body["text"], card, shown_id, own or number), lede))
        number += own is None
    return Cleared(ledes, stopped)


def _reason_to_stop(lede: Lede) -> str:
    if not lede.approval or lede.status not in (Status.APPROVED, Status.EXPORTED):
        return f"It is not approved: its status is {lede.status.lower()}."
    findings = check_lede(lede.approval.body["text"], lede.dossier, shipped_style())
    return " ".join(finding.message for finding in findings if finding.level == PRIVACY)


def _card_number(lede: Lede) -> int | None:
    """A card keeps the number that it first had."""
    numbered = [e.body.get("card") for e in lede.events if e.kind in ("revision", "export")]
    return next((number for number in numbered if isinstance(number, int)), None)


def _order(lede: Lede) -> tuple[object, ...]:
    """By date; a protected lede goes last in its week, or its neighbors would give its day away."""
    report = lede.dossier.report
    assert lede.approval
    if lede.approval.body["protected"] or grounds_in_force(lede.dossier):
        return report.week, 1, lede.approval.id
    return report.week, 0, report.occurred, report.time, report.id
