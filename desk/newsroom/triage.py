"""What the desk decides about a report, apart from its lede's text and review."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from desk.errors import DeskError
from desk.lapd import cells
from desk.lapd.codebook import Codebook
from desk.newsroom.history import Person, append
from desk.newsroom.ledes import DONE, Lede, load_lede, refresh_statuses
from desk.newsroom.review import require_editor, require_reason
from desk.newsroom.store import Store
from desk.newsroom.writing import changing
from desk.policy.protection import incident_grounds
from desk.records.dossier import FACT_KINDS, ReportedFact

_CODE_TABLES = {"descent": "descents", "weapon": "weapons", "code": "mo"}


def assign(store: Store, person: Person, report_ids: Sequence[str], name: str) -> None:
    """An empty name takes the reports off whoever had them."""
    _set_on_each(
        store, person, report_ids, "assignee", "assign", name=cells.trimmed(name.replace(",", " "))
    )


def shortlist(store: Store, person: Person, report_ids: Sequence[str], keep: bool) -> None:
    _set_on_each(store, person, report_ids, "shortlist", "shortlist" if keep else "unlist")


def lift_protection(store: Store, person: Person, report_id: str, reason: str) -> None:
    require_editor(person, "lift a report's protection")
    with changing(store, report_id) as lede:
        if lede.dossier.joined:
            raise DeskError("Protection is lifted one report at a time. Separate these first.")
        if not lede.grounds:
            raise DeskError("This report is not protected.")
        grounds = sorted(lede.grounds)
        _set(
            store,
            person,
            lede,
            "protection",
            "lift",
            grounds=grounds,
            reason=require_reason(reason),
        )


def restore_protection(store: Store, person: Person, report_id: str) -> None:
    _set_on_each(store, person, [report_id], "protection", "protect", grounds=[])


def release(store: Store, person: Person, report_id: str, reason: str) -> None:
    """Lets a report that accuses an officer be drafted."""
    require_editor(person, "release a held report")
    _set_on_each(store, person, [report_id], "hold", "release", reason=require_reason(reason))


def join_reports(store: Store, person: Person, report_id: str, others: Sequence[str]) -> None:
    """Confirms that this report's lede speaks for `others` too. With none, it stands alone."""
    with changing(store, report_id) as lede:
        incident = [report.id for report in lede.dossier.incident]
        if lede.joined_to:
            raise DeskError(f"This report is joined to {lede.joined_to}. Change it from there.")
        for number in others:
            if number not in incident:
                raise DeskError(f"Report {number} has another date, time or address.")
            other = load_lede(store, number)
            taken = other.dossier.joined or other.joined_to not in ("", report_id)
            if taken or other.status in DONE:
                raise DeskError(f"Report {number} has an approved lede, or is joined to another.")
        _set(store, person, lede, "incident", "join", reports=sorted(set(others)))
        _refresh_incident(store, lede)


def record_fact(
    store: Store, person: Person, report_id: str, fact: ReportedFact, book: Codebook
) -> None:
    fact = replace(
        fact, value=cells.trimmed(fact.value), confirmed_by=cells.trimmed(fact.confirmed_by)
    )
    if not fact.confirmed_by or not fact.confirmed_on:
        raise DeskError("Say who confirmed this, and when.")
    if not is_valid_fact(fact, book):
        raise DeskError(f"“{fact.value}” cannot be recorded as the {fact.kind}.")
    with changing(store, report_id) as lede:
        before = lede.dossier.amended()
        after = replace(lede.dossier, reported=(*lede.dossier.reported, fact)).amended()
        if fact.kind not in ("place", "detail") and after == before:
            raise DeskError(
                "A reported fact fills a gap and never overrules the report, which already says "
                "this or has several victims. Record it as another detail instead."
            )
        append(store, person, report_id, "facts", "fact", fact=asdict(fact))
        _refresh_incident(store, lede)


def is_valid_fact(fact: ReportedFact, book: Codebook) -> bool:
    if fact.kind in _CODE_TABLES:
        return fact.value in book.tables[_CODE_TABLES[fact.kind]]
    if fact.kind == "age":
        return fact.value.isascii() and fact.value.isdigit() and bool(cells.age(fact.value))
    if fact.kind == "sex":
        return fact.value in ("F", "M")
    return fact.kind in FACT_KINDS and bool(fact.value) and fact.value == cells.trimmed(fact.value)


def retract_fact(store: Store, person: Person, report_id: str, event_id: str) -> None:
    with changing(store, report_id) as lede:
        if event_id not in lede.fact_ids:
            raise DeskError("That fact has already been removed.")
        append(store, person, report_id, "facts", "retract", [event_id])
        left = incident_grounds(load_lede(store, report_id).dossier)
        if incident_grounds(lede.dossier) - left:
            require_editor(person, "remove a fact that protects a victim")
        _refresh_incident(store, lede)


def _refresh_incident(store: Store, lede: Lede) -> None:
    refresh_statuses(store, [other.id for other in lede.dossier.incident])


def _set(
    store: Store, person: Person, lede: Lede, register: str, kind: str, **body: object
) -> None:
    parents = [event.id for event in lede.heads(register)]
    append(store, person, lede.id, register, kind, parents, **body)


def _set_on_each(
    store: Store,
    person: Person,
    report_ids: Sequence[str],
    register: str,
    kind: str,
    **body: object,
) -> None:
    with store.transaction():
        for report_id in report_ids:
            with changing(store, report_id) as lede:
                _set(store, person, lede, register, kind, **body)
