"""What a reporter confirmed that the report lacks. One call is one entry, however many facts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from desk.errors import DeskError
from desk.lapd import cells
from desk.lapd.codebook import Codebook
from desk.newsroom.events import Call, Confirmed, Retracted
from desk.newsroom.history import Person, append
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.piece import Piece, fact_entries
from desk.newsroom.store import Store
from desk.newsroom.work.protecting import protect_for_good, refresh_incident
from desk.newsroom.work.writing import changing, check_length
from desk.policy.protection import incident_grounds
from desk.records.dossier import FACT_KINDS, Dossier, ReportedFact

CODE_TABLES = {"descent": "descents", "weapon": "weapons", "code": "mo"}  # by the kind of fact
IN_WORDS = ("place", "detail")  # the kinds that fill no field of the report


def record_call(
    store: Store,
    person: Person,
    piece_id: str,
    source: str,
    day: date,
    confirmed: Sequence[Confirmed],
    book: Codebook,
    notes: str = "",
) -> None:
    """All of its facts are recorded, or none. One that shows a ground protects the report."""
    tidy = dict.fromkeys(Confirmed(each.kind, cells.trimmed(each.value)) for each in confirmed)
    call = Call(source=cells.trimmed(source), day=day, confirmed=list(tidy), notes=notes.strip())
    if not call.source:
        raise DeskError("Say who confirmed this.")
    if not call.confirmed:
        raise DeskError("Add at least one fact that the source confirmed.")
    for text in (call.source, call.notes, *(each.value for each in call.confirmed)):
        check_length(text)
    for fact in call.facts:
        if not is_valid_fact(fact, book):
            raise DeskError(f"“{fact.value}” cannot be recorded as the {fact.kind}.")
    with changing(store, piece_id) as piece:
        _require_gaps(piece, call.facts)
        append(store, person, piece_id, call)
        _protect(store, person, piece, call.facts)


def retract(store: Store, person: Person, piece_id: str, event_id: str) -> None:
    """Removes an entry with all of its facts. Any protection that they showed stays."""
    with changing(store, piece_id) as piece:
        entries = [each for each in fact_entries(piece.events) if each.id == event_id]
        if not entries:
            raise DeskError("That fact has already been removed.")
        append(store, person, piece_id, Retracted(), entries)
        _protect(store, person, piece, entries[0].body.facts)


def is_valid_fact(fact: ReportedFact, book: Codebook) -> bool:
    if fact.kind in CODE_TABLES:
        return fact.value in book.tables[CODE_TABLES[fact.kind]]
    if fact.kind == "age":
        return fact.value.isascii() and fact.value.isdigit() and bool(cells.age(fact.value))
    if fact.kind == "sex":
        return fact.value in ("F", "M")
    return fact.kind in FACT_KINDS and bool(fact.value) and fact.value == cells.trimmed(fact.value)


def _require_gaps(piece: Piece, facts: Sequence[ReportedFact]) -> None:
    coded = [fact for fact in facts if fact.kind not in IN_WORDS]
    if not isinstance(piece, Lede):
        if coded:
            raise DeskError("There is no report here to add that to. Record it as another detail.")
        return
    dossier = piece.dossier
    for fact in coded:
        before, dossier = dossier, replace(dossier, reported=(*dossier.reported, fact))
        if dossier.amended() == before.amended():
            raise DeskError(
                f"The {fact.kind} cannot be recorded. A reported fact fills a gap and never "
                "overrules the report, which already says this or has several victims. Record it "
                "as another detail instead."
            )


def _protect(store: Store, person: Person, piece: Piece, facts: Sequence[ReportedFact]) -> None:
    if isinstance(piece, Lede):
        report = piece.dossier.report
        shown = incident_grounds(Dossier(report, reported=tuple(facts)))
        shown -= incident_grounds(Dossier(report))
        in_words = [piece.grounds_shown_by(each.value) for each in facts if each.kind in IN_WORDS]
        protect_for_good(store, person, piece, shown.union(*in_words))
        refresh_incident(store, piece)
