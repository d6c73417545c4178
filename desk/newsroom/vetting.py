"""A store from someone else is data. This checks its shape before any of it is believed."""

import hashlib
import json
from datetime import date, datetime
from io import BufferedRandom
from pathlib import Path
from typing import Any

from desk.drafting.card import Card
from desk.drafting.style import SHIPPED_STYLES
from desk.lapd.codebook import shipped_codebook
from desk.lapd.records import FIELDS, to_report, unpack, version_of
from desk.newsroom.history import MAX_EVENT, Event, events_of
from desk.newsroom.ledes import WORKED_ON
from desk.newsroom.store import Store
from desk.newsroom.styles import SUBJECT_PREFIX
from desk.newsroom.triage import is_valid_fact
from desk.newsroom.writing import MAX_TYPED
from desk.records.dossier import ReportedFact

_SMALLEST_PAGE = 512
_MAX_CARD = 10**12
_PLAIN_TABLES = {"reports", "old_versions", "events", "working_copies", "unread", "statuses"}
_NOTHING = type(None)
_WITHOUT_A_REPORT = (
    "SELECT subject FROM events WHERE subject NOT GLOB ? EXCEPT SELECT id FROM reports"
)
# Each kind of event: its register, and the fields that its body must have.
_KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    "revision": ("text", {"text": str, "origin": str}),
    "submit": ("decision", {}),
    "withdraw": ("decision", {}),
    "send_back": ("decision", {"reason": str}),
    "approve": (
        "decision",
        {"text": str, "card": dict, "versions": dict, "facts": list, "grounds": list}
        | {"reason": str, "draft": str | _NOTHING, "overruled": list},
    ),
    "comment": ("comments", {"text": str}),
    "export": ("exports", {"approval": str, "format": str, "to": str, "card": int | _NOTHING}),
    "assign": ("assignee", {"name": str}),
    "shortlist": ("shortlist", {}),
    "unlist": ("shortlist", {}),
    "lift": ("protection", {"grounds": list, "reason": str}),
    "protect": ("protection", {"grounds": list}),
    "release": ("hold", {"reason": str}),
    "join": ("incident", {"reports": list}),
    "fact": ("facts", {"fact": dict}),
    "retract": ("facts", {}),
}


def seal(path: Path) -> None:
    """SQLite has no checksums, so a changed letter would pass for someone's edit.

    One goes after the last page, where SQLite ignores it.
    """
    with path.open("rb+") as file:
        file.write(_seal_of(file))


def unseal(path: Path) -> None:
    """Takes the seal off, and raises ValueError if it does not fit. A whole store has none."""
    size = path.stat().st_size
    if extra := size % _SMALLEST_PAGE:
        with path.open("rb+") as file:
            file.seek(size - extra)
            found = file.read()
            file.truncate(size - extra)
            due = _seal_of(file)
        # A hand-off that has since been used as a store has outgrown its seal.
        _require(found == due or (len(found) == len(due) and found[:4] < due[:4]))


def _seal_of(file: BufferedRandom) -> bytes:
    """SQLite's count of changes to the file, then the file's hash."""
    file.seek(24)
    changes = file.read(4)
    file.seek(0)
    return changes + hashlib.file_digest(file, "sha256").digest()


def vet(store: Store) -> None:
    """Raises ValueError unless all of it is of the shape that this release writes."""
    objects = store.rows("SELECT type, name, sql FROM sqlite_master")
    plain = {
        name for kind, name, sql in objects if kind == "table" and sql.startswith("CREATE TABLE")
    }
    _require(plain >= _PLAIN_TABLES and {kind for kind, *_ in objects} <= {"table", "index"})
    _require(store.rows("PRAGMA integrity_check(1)") == [("ok",)])
    try:
        _vet_reports(store)
        for row in store.rows("SELECT * FROM unread"):
            _require(_all_text(row) and bool(date.fromisoformat(row[1])))
        for row in store.rows("SELECT * FROM working_copies"):
            _require(_all_text(row) and len(row[1]) <= MAX_TYPED)
            _require({e.id for e in events_of(store, row[0])}.issuperset(json.loads(row[2])))
        for row in store.rows("SELECT * FROM events"):
            _require(_all_text(row) and sum(map(len, row)) <= MAX_EVENT)
            _vet_event(Event.from_row(row))
        for (subject,) in store.rows("SELECT DISTINCT subject FROM events"):
            _vet_history(events_of(store, subject))  # which refuses one that loops
        _require(not store.rows(_WITHOUT_A_REPORT, f"{SUBJECT_PREFIX}*"))
    except (
        TypeError,
        KeyError,
        IndexError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise ValueError("not of the expected shape") from error


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("not of the expected shape")


def _all_text(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


def _vet_reports(store: Store) -> None:
    for table in (f"reports WHERE {WORKED_ON}", "old_versions"):
        for number, version, loaded, superseded, data in store.rows(
            f"SELECT id, version, loaded, superseded, data FROM {table}"
        ):
            record = unpack(data)
            _require(all(len(row) == len(FIELDS[row[0]]) and row[1] == number for row in record))
            _require(
                version == version_of(record) and isinstance(loaded, int) and superseded in (0, 1)
            )
            _require(all(value.isprintable() for row in record for value in row))
            _require(bool(to_report(record).offenses))


def _vet_history(events: list[Event]) -> None:
    """No event is missing, and every export is of an approval."""
    kinds = {event.id: event.kind for event in events}
    for event in events:
        _require(all(parent in kinds for parent in event.parents))
        _require(event.kind != "export" or kinds[event.body["approval"]] == "approve")


def _vet_event(event: Event) -> None:
    datetime.fromisoformat(event.at).astimezone()
    _require(_all_text(event.parents))
    body = event.body
    if event.subject.startswith(SUBJECT_PREFIX):
        _require(event.subject.removeprefix(SUBJECT_PREFIX) in SHIPPED_STYLES)
        shape = (
            [type(each) for each in body["value"]]
            if event.register.startswith("code:") and body["value"] is not None
            else type(body["value"])
        )
        expected = [str, str, int, str] if event.register.startswith("code:") else str
        _require(
            event.kind == "wording"
            and isinstance(body["note"], str)
            and shape in (expected, _NOTHING)
        )
        return
    register, fields = _KINDS[event.kind]
    _require(event.register == register)
    _require(all(isinstance(body[name], kind) for name, kind in fields.items()))
    for name in fields:
        if isinstance(body[name], list | dict):
            _require(_all_text(body[name].values() if isinstance(body[name], dict) else body[name]))
    if event.kind == "approve":
        Card(**body["card"])
    else:
        _require(body.get("card") is None or 0 <= body["card"] < _MAX_CARD)
        _require(isinstance(body.get("card"), int | _NOTHING))
    if event.kind == "fact":
        fact = ReportedFact(**body["fact"])
        # The code may be one that the newsroom added to its own codebook.
        _require(
            is_valid_fact(fact, shipped_codebook())
            or (fact.kind in ("code", "weapon") and fact.value.isprintable())
        )
