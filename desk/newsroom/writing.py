"""Changing a lede's text. Nothing that was typed is ever overwritten without a revision."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from operator import eq

from desk.cards.files import MAX_LEDE
from desk.errors import DeskError
from desk.newsroom.history import Person, append, events_of
from desk.newsroom.ledes import Lede, WorkingCopy, load_lede, refresh_statuses, working_copy_of
from desk.newsroom.store import Store

# Far past a lede's limit, so that too long a paste is still kept while it is cut down.
MAX_TYPED = 10 * MAX_LEDE
_A_FEW_WORDS = 15  # characters


@contextmanager
def changing(store: Store, report_id: str) -> Iterator[Lede]:
    """One action on a lede: its typing is first kept as a revision, and its status set after."""
    with store.transaction():
        _commit_working_copy(store, report_id)
        yield load_lede(store, report_id)
        refresh_statuses(store, [report_id])


def autosave(store: Store, person: Person, report_id: str, text: str) -> None:
    if len(text) > MAX_TYPED:
        check_length(text)
    with store.transaction():
        copy = working_copy_of(store, report_id)
        # Someone else's typing, or words that are being wiped, are kept before they are replaced.
        if copy and (copy.person != person or _would_be_lost(store, report_id, copy, text)):
            _commit_working_copy(store, report_id)
        lede = load_lede(store, report_id)
        if lede.working_copy:
            parents = lede.working_copy.parents
        else:
            shown = lede.text(person)
            parents = [event.id for event in lede.heads("text") if event.body["text"] == shown]
        store.write(
            "REPLACE INTO working_copies VALUES (?, ?, ?, ?, ?)",
            [(report_id, text, json.dumps(parents), person.name, person.role)],
        )
        refresh_statuses(store, [report_id])


def set_text(
    store: Store, person: Person, report_id: str, text: str, origin: str, **details: object
) -> None:
    """A new revision in place of all current ones, which also settles a conflict.

    `origin` is "draft", "restored", "resolved" or "imported".
    """
    check_length(text)
    with changing(store, report_id) as lede:
        if [event.body["text"] for event in lede.rivals] != [text]:
            parents = [event.id for event in lede.heads("text")]
            append(
                store,
                person,
                report_id,
                "text",
                "revision",
                parents,
                text=text,
                origin=origin,
                **details,
            )


def commit_all_typing(store: Store) -> None:
    with store.transaction():
        ids = [report_id for (report_id,) in store.rows("SELECT id FROM working_copies")]
        for report_id in ids:
            _commit_working_copy(store, report_id)
        refresh_statuses(store, ids)


def check_length(text: str) -> None:
    if len(text) > MAX_LEDE:
        raise DeskError(f"This text can have at most {MAX_LEDE:,} characters. Shorten it.")


def _gone(before: str, after: str) -> int:
    """How many characters an edit in one place took out."""
    kept = sum(sum(takewhile(bool, map(eq, before[::way], after[::way]))) for way in (1, -1))
    return len(before) - min(kept, len(before), len(after))


def _would_be_lost(store: Store, report_id: str, copy: WorkingCopy, text: str) -> bool:
    if _gone(copy.text, text) < min(_A_FEW_WORDS, len(copy.text) / 2):
        return False
    # Holding Backspace makes one revision, not one at each save.
    return all(_gone(copy.text, kept) for kept in _parent_texts(store, report_id, copy))


def _parent_texts(store: Store, report_id: str, copy: WorkingCopy) -> list[str]:
    return [e.body["text"] for e in events_of(store, report_id) if e.id in copy.parents] or [""]


def _commit_working_copy(store: Store, report_id: str) -> None:
    copy = working_copy_of(store, report_id)
    if copy is None:
        return
    if copy.text not in _parent_texts(store, report_id, copy):
        append(
            store,
            copy.person,
            report_id,
            "text",
            "revision",
            copy.parents,
            text=copy.text,
            origin="typed",
        )
    store.write("DELETE FROM working_copies WHERE id = ?", [(report_id,)])
