"""Changing a lede's text. Nothing that was typed is ever overwritten without a revision."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from desk.errors import DeskError
from desk.ledes.written.files import MAX_LEDE
from desk.newsroom.history import Person, append
from desk.newsroom.ledes import Lede, load_lede, refresh_statuses, working_copy_of
from desk.newsroom.store import Store


@contextmanager
def changing(store: Store, report_id: str) -> Iterator[Lede]:
    """One action on a lede: its typing is first kept as a revision, and its status set after."""
    with store.transaction():
        _commit_working_copy(store, report_id)
        yield load_lede(store, report_id)
        refresh_statuses(store, [report_id])


def autosave(store: Store, person: Person, report_id: str, text: str) -> None:
    with store.transaction():
        copy = working_copy_of(store, report_id)
        # Someone else's typing, or a text that is being wiped, is kept before it is replaced.
        if copy and (copy.person != person or len(text) * 2 < len(copy.text)):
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
        for (report_id,) in store.rows("SELECT id FROM working_copies"):
            _commit_working_copy(store, report_id)


def check_length(text: str) -> None:
    if len(text) > MAX_LEDE:
        raise DeskError(f"A lede can have at most {MAX_LEDE:,} characters. Shorten this one.")


def _commit_working_copy(store: Store, report_id: str) -> None:
    copy = working_copy_of(store, report_id)
    if copy is None:
        return
    before = [e.body["text"] for e in load_lede(store, report_id).events if e.id in copy.parents]
    if copy.text not in (before or [""]):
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
