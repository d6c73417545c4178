"""Ledes that accuse the person whom the report gives as the victim."""

from collections import defaultdict

from desk.claims.finding import Verdict, contradicted
from desk.claims.record import Record
from desk.english.claim import (
    DONE,
    POLICE,
    SUSPECT,
    TRIED,
    VICTIM,
    Claim,
    ParsedText,
    Someone,
)
from desk.policy.protection import accuses_police


def swapped_roles(record: Record, parsed: ParsedText) -> list[tuple[Someone, Verdict, int]]:
    """Each person whom the lede accuses and the report gives as the victim, and where that ends."""
    found = []
    done_by = defaultdict(list)
    for act in parsed.of("act"):
        if act.by and act.mode in (DONE, TRIED):
            done_by[act.by.start].append(act)
    for person in parsed.people:
        acts = done_by[person.start]
        harms = [c for c in acts if record.lexicon.is_a(c.concept, "act.crime", "act.on_person")]
        if person.role != SUSPECT or (acts and not harms):
            continue
        on_suspect = any(
            c.to and (c.to.called == SUSPECT or "tie.stranger" in c.to.concepts) for c in harms
        )
        if _is_the_victim(person, record) or on_suspect or _trades_sexes(person, harms, record):
            says = "the roles are swapped: in the report, this is the victim."
            if person.called == POLICE and "job.officer" not in record.evidence:
                says = "the report does not accuse an officer."
            elif on_suspect and not _is_the_victim(person, record):
                says = "the roles are swapped: in the report, it is the suspect who did this."
            end = max((c.end for c in harms[:1]), default=person.end)
            found.append((person, contradicted(says, "crime"), max(end, person.end)))
    return found


def _is_the_victim(person: Someone, record: Record) -> bool:
    if person.called == VICTIM:
        return True
    if person.called == POLICE:
        return not accuses_police(record.report)
    jobs = {
        each.concept
        for each in record.of("job")
        if each.role != SUSPECT and each.mode == DONE and each.source != "crime"
    }
    if jobs & person.concepts - {"job.customer", "job.passenger", "job.student", "job.driver"}:
        return True
    age = person.age
    return bool(age and age.high - age.low < 10) and any(
        v.age and age and age.holds(v.age) and person.sex in ("", v.sex) for v in record.victims
    )


def _trades_sexes(person: Someone, acts: list[Claim], record: Record) -> bool:
    sexes = {victim.sex for victim in record.victims}
    return sexes == {person.sex} and any(c.to and c.to.sex not in ("", person.sex) for c in acts)
