"""Clauses in which no word makes a claim, and which say something all the same."""

from collections.abc import Iterator

from desk.english.units import BE, Unit, at
from desk.english.verbs import VERB_FORMS

_ACCOUNTED_FOR = frozenset(("cue.not", "cue.unknown", "cue.happened", "cue.tried", "cue.accused"))
_TELLING = frozenset(("cue.report", "cue.says"))
_AUXILIARIES = BE | {"has", "had", "have"}


def doubt_idle_clauses(units: list[Unit]) -> None:
    """ "She started it" and "the suspect has a record" are left unread."""
    for clause in _clauses(units):
        if _is_idle(clause):
            for unit in clause:
                if not unit.of("person"):
                    unit.concepts.clear()


def _clauses(units: list[Unit]) -> Iterator[list[Unit]]:
    clause: list[Unit] = []
    for index, unit in enumerate(units):
        new_subject = unit.word == "and" and at(units, index + 1).word in ("he", "she")
        if unit.is_punctuation or "cue.clause" in unit.concepts or new_subject:
            yield clause
            clause = []
        else:
            clause.append(unit)
    yield clause


def _is_involved(unit: Unit) -> bool:
    return bool(unit.of("person")) and "person.police" not in unit.concepts


def _is_idle(clause: list[Unit]) -> bool:
    verbs = [unit for unit in clause if unit.forms & VERB_FORMS or unit.word in _AUXILIARIES]
    if not verbs or not any(map(_is_involved, clause)):
        return False
    for unit in clause:
        has_a_claim = unit.claimed and "person.pronoun" not in unit.concepts
        if has_a_claim or not unit.concepts or unit.concepts & _ACCOUNTED_FOR:
            return False
    # A report may list someone, and someone may report or say something.
    is_subject = any(_is_involved(unit) and unit.start < verbs[0].start for unit in clause)
    telling = _TELLING if is_subject else _TELLING | {"cue.lists"}
    return not any(
        unit.concepts & telling and (unit in verbs or " " in unit.word) for unit in clause
    )
