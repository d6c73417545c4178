"""A store from someone else is data. This checks its shape before any of it is believed."""

from datetime import datetime
from typing import Any

from desk.lapd.codebook import shipped_codebook
from desk.lapd.records import FIELDS, to_report, unpack, version_of
from desk.ledes.card import Card
from desk.ledes.dossier import ReportedFact
from desk.ledes.style import SHIPPED_STYLES
from desk.newsroom.history import Event, events_of
from desk.newsroom.store import Store
from desk.newsroom.styles import SUBJECT_PREFIX
from desk.newsroom.triage import is_valid_fact

_MAX_EVENT = 2_000_000
_PLAIN_TABLES = {"reports", "old_versions", "events", "working_copies", "statuses", "settings"}
_NOTHING = type(None)
# Each kind of event: its register, and the fields that its body must have.
_KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    "revision": ("text", {"text": str, "origin": str}),
    "submit": ("decision", {}),
    "withdraw": ("decision", {}),
    "send_back": ("decision", {"reason": str}),
    "approve": (
        "decision",
        {"text": str, "card": dict, "versions": dict, "protected": bool, "reason": str}
        | {"draft": str | _NOTHING, "overruled": list},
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


def vet(store: Store) -> None:
    """Raises ValueError unless all of it is of the shape that this release writes."""
    objects = store.rows("SELECT type, name, sql FROM sqlite_master")
    plain = {
        name for kind, name, sql in objects if kind == "table" and sql.startswith("CREATE TABLE")
    }
    _require(plain >= _PLAIN_TABLES and {kind for kind, *_ in objects} <= {"table", "index"})
    _require(store.rows("PRAGMA quick_check") == [("ok",)])
    try:
        _vet_reports(store)
        for row in store.rows("SELECT * FROM working_copies"):
            _require(_all_text(row))
        for row in store.rows("SELECT * FROM events"):
            _require(_all_text(row) and sum(map(len, row)) < _MAX_EVENT)
            _vet_event(Event.from_row(row))
        for (subject,) in store.rows("SELECT DISTINCT subject FROM events"):
            events_of(store, subject)  # refuses a history that loops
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
    worked_on = "SELECT incident FROM reports WHERE id IN (SELECT subject FROM events)"
    for table in (f"reports WHERE incident IN ({worked_on})", "old_versions"):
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
    _require(isinstance(body.get("card"), dict | int | _NOTHING))
    if event.kind == "approve":
        Card(**body["card"])
    if event.kind == "fact":
        fact = ReportedFact(**body["fact"])
        # The code may be one that the newsroom added to its own codebook.
        _require(
            is_valid_fact(fact, shipped_codebook())
            or (fact.kind in ("code", "weapon") and fact.value.isprintable())
        )
