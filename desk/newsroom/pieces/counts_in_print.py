"""Every count that readers may have: those of approved pieces, and those of saved charts."""

from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from desk.charts.plain import Chart
from desk.claims import Finding
from desk.counts.figures import Question
from desk.counts.known import key_of
from desk.counts.revisions import exact_counts
from desk.counts.subtraction import CountsByQuestion, given_away
from desk.counts.words import word
from desk.errors import DeskError
from desk.newsroom.events import CHARTS, Approved, ChartSaved
from desk.newsroom.history import Person, append, event_from, events_of_kinds, of_kind
from desk.newsroom.pieces.piece import Status
from desk.newsroom.store import Store, refuse_to_replace_work
from desk.policy.approval import IDENTITY, PRIVACY


def subtractions(
    store: Store | None, piece_id: str, figures: Mapping[str, str], drafted: Mapping[str, str]
) -> list[Finding]:
    """What a piece's figures would give away, with each other and with those in print."""
    own = exact_counts(figures)
    approved, charted = (_approved(store, piece_id), _charted(store)) if store else ({}, {})
    # The draft's own tables withhold enough cells to leave each small one in doubt.
    weighed = given_away(exact_counts(drafted))
    certain = _newly_given_away(approved, own) - weighed
    # A saved chart may never have been published, and only an editor can know.
    possible = _newly_given_away(charted | approved, own) - weighed - certain if charted else set()
    return [
        Finding(level, "count", word(message, counted=each), 0, 0, each)
        for level, message, found in (
            (PRIVACY, "story.given_away", certain),
            (IDENTITY, "story.given_away_by_chart", possible),
        )
        for each in sorted(found)
    ]


def save_chart(
    store: Store, person: Person, chart: Chart, counts: CountsByQuestion, path: Path
) -> None:
    """Saves a chart of these counts, unless a reader could subtract it from what is in print."""
    from desk.charts.render import save  # deferred: it loads Matplotlib

    refuse_to_replace_work(store, path)
    with store.transaction():
        known = _charted(store) | _approved(store)
        if leaks := _newly_given_away(known, counts) - given_away(counts):
            raise DeskError(word("story.chart_gives_away", counted=min(leaks)))
        if not counts.items() <= known.items():
            figures = {key_of(question): str(count) for question, count in counts.items()}
            append(store, person, CHARTS + uuid4().hex, ChartSaved(figures=figures))
        save(chart, path)


def _newly_given_away(known: CountsByQuestion, new: CountsByQuestion) -> set[str]:
    return given_away({**known, **new}) - given_away(known)


def _approved(store: Store, but: str = "") -> dict[Question, int]:
    """Of the pieces that are approved, or that have ever left the desk."""
    rows = store.select(
        "events",
        where="kind = 'approve' AND subject != ? AND json_extract(body, '$.figures') != '{}' AND ("
        "subject IN (SELECT id FROM statuses WHERE status = ?) OR subject IN "
        "(SELECT subject FROM events WHERE kind IN ('export', 'send_edition'))) ORDER BY at",
        values=[but, Status.APPROVED.value],
    )
    approvals = of_kind(map(event_from, rows), Approved)
    return {q: n for each in approvals for q, n in exact_counts(each.body.figures).items()}


def _charted(store: Store) -> dict[Question, int]:
    saved = of_kind(events_of_kinds(store, ChartSaved), ChartSaved)
    return {q: n for each in saved for q, n in exact_counts(each.body.figures).items()}
