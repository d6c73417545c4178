"""A history from someone else is data. This checks all of it before any is believed."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from desk.drafting.style import SHIPPED_STYLES
from desk.errors import DeskError
from desk.lapd.codebook import shipped_codebook
from desk.newsroom import events
from desk.newsroom.events import Body
from desk.newsroom.history import MAX_EVENT, Event, histories, of_kind
from desk.newsroom.pieces.editions import EDITION
from desk.newsroom.pieces.ledes import FOLLOW_UP, report_of
from desk.newsroom.pieces.loading import LEDE, is_news, kind_of, load_pieces
from desk.newsroom.store import Store
from desk.newsroom.work.reporting import is_valid_fact
from desk.newsroom.work.styles import SUBJECT_PREFIX, is_sound
from desk.newsroom.work.writing import MAX_TYPED
from desk.newsroom.working_copies import working_copies

_COLUMNS = {"id", "subject", "register", "kind", "parents", "author", "role", "at", "body"}


def vet_history(store: Store) -> None:
    """Raises ValueError unless every event and working copy is of a shape that is written here."""
    rows = store.select("events")
    for row in rows:
        require_shape(
            row.keys() == _COLUMNS and all(isinstance(each, str) for each in row.values())
        )
        require_shape(sum(map(len, row.values())) <= MAX_EVENT)
    for row in store.select("working_copies"):
        require_shape(all(isinstance(each, str) for each in row.values()))
    try:
        copies = working_copies(store)
        found = histories(store, {row["subject"] for row in rows} | {c.piece for c in copies})
        for copy in copies:
            ids = {event.id for event in found[copy.piece]}
            require_shape(len(copy.text) <= MAX_TYPED and ids.issuperset(copy.parents))
        for subject, history in found.items():
            _vet_events(subject, history)
        # Each piece has its report, or whatever else it rests on.
        others = (SUBJECT_PREFIX, events.LEADS, events.CHARTS)
        load_pieces(store, [each for each in found if not each.startswith(others)])
    except (DeskError, msgspec.DecodeError, OverflowError) as error:
        raise ValueError("not of the expected shape") from error


def require_shape(condition: bool) -> None:
    if not condition:
        raise ValueError("not of the expected shape")


def _vet_events(subject: str, history: Sequence[Event[Body]]) -> None:
    ids = {event.id for event in history}
    approvals = {event.id for event in of_kind(history, events.Approved)}
    for event in history:
        datetime.fromisoformat(event.at).astimezone()
        require_shape(ids.issuperset(event.parents))
        if subject.startswith(SUBJECT_PREFIX):
            require_shape(
                subject.removeprefix(SUBJECT_PREFIX) in SHIPPED_STYLES and is_sound(event)
            )
        else:
            require_shape(bool(event.register) and event.register == event.body.register)
            of_a_lead = event.register == events.LeadDismissed.register
            require_shape(of_a_lead == subject.startswith(events.LEADS))
            of_a_chart = isinstance(event.body, events.ChartSaved)
            require_shape(of_a_chart == subject.startswith(events.CHARTS))
            require_shape(_makes_sense(event, approvals))


def _makes_sense(event: Event[Body], approvals: set[str]) -> bool:
    match event.body:
        case events.Exported(approval=approval):
            return approval in approvals
        case events.Approved(card=None):
            return kind_of(event.subject) not in (LEDE, FOLLOW_UP)
        case events.Arranged(pieces=pieces):
            return kind_of(event.subject) == EDITION and all(map(is_news, pieces))
        case events.FollowUpStarted(piece=piece):
            return kind_of(piece) == FOLLOW_UP and report_of(piece) == event.subject
        case events.Call(facts=facts) | events.SingleFact(facts=facts):
            # A code may be one that the newsroom added to its own codebook.
            return all(
                is_valid_fact(fact, shipped_codebook())
                or (fact.kind in ("code", "weapon") and fact.value.isprintable())
                for fact in facts
            )
    return True
