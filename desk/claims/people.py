"""What a lede says of people: their ages, sex, descent, work and ties."""

import re

from desk.claims.acts import SILENT, judge_denial
from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record, codes_meaning, meanings, stems
from desk.drafting.sources import is_police
from desk.english.claim import (
    DENIED,
    DONE,
    FEIGNED,
    SOURCE,
    SUSPECT,
    UNLISTED,
    VICTIM,
    Claim,
    ParsedText,
    Range,
)
from desk.formats.text import counted
from desk.lapd.codebook import shipped_codebook
from desk.policy.approval import IDENTITY, STYLE
from desk.policy.protection import codes
from desk.records.report import Victim

_SEXES = {"F": "female", "M": "male"}
_PAIRS = {"male": "female", "man": "woman", "boy": "girl", "he": "she"}
_OTHER_SEX = _PAIRS | {her: him for him, her in _PAIRS.items()} | {"him": "her"}
_SUSPECT_AGES = {
    "suspect.adult": Range(18, 120),
    "suspect.minor": Range(0, 17),
    "suspect.older": Range(60, 120),
}
_TOPICS = {
    "homeless": "homelessness",
    "mental": "mental illness",
    "gender": "gender identity",
    "orientation": "sexual orientation",
    "sex_act": "a sexual act",
    "immigration": "immigration status",
    "intoxication": "intoxication",
    "sex_work": "sex work",
    "gang": "gang membership",
}
_A_DRIVER_ACCUSED = re.compile(
    r"(?i)\b(?:driver|motorist),? (?:suspected|accused) of (?:being|driving|driving while) $"
)


def _victims(claim: Claim, record: Record, parsed: ParsedText) -> list[Victim]:
    """A lede that describes several victims may be telling the whole incident."""
    if not record.dossier.incident:
        return list(record.victims)
    ages = {c.value for c in parsed.around(claim, "age") if c.role == VICTIM and c.concept == "age"}
    several = len(ages) > 1 or any(c.role == VICTIM for c in parsed.around(claim, "count"))
    others = [v for report in record.dossier.incident for v in report.victims] if several else []
    return [*record.victims, *others]


def judge_age(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    age = claim.value
    if not isinstance(age, Range) or claim.role == SOURCE:
        return unsupported(SILENT)
    if claim.role == SUSPECT:
        return _suspects_age(age, record)
    victims = _victims(claim, record, parsed)
    known = [victim.age for victim in victims if victim.age]
    says = f"the report gives the victim's age as {' and '.join(map(str, known))}."
    if any(map(age.holds, known)):
        return supported(says, "age")
    # In an offense against a child, the victim on the report may be a parent.
    if age.low < 18 and (
        any(c.cluster.startswith("child") for c in record.crimes)
        or not codes("minor.mo").isdisjoint(record.report.mo)
    ):
        is_general = age.low == 0 and age.high >= 17
        return (
            supported("the report concerns a child.", "crime")
            if is_general
            else unsupported(SILENT, "age")
        )
    if not known or len(known) < len(victims) or "victims" in record.report.lacks:
        fact = ("age", str(int(age.low))) if age.low == age.high and age.low > 0 else None
        return unsupported("the report does not give this age.", "age", fact)
    exact = (
        len(known) == 1
        and age.low == age.high
        and re.search(r"\d", claim.words)
        and "month" not in claim.words
    )
    return contradicted(
        says, "age", re.sub(r"\d+", str(known[0]), claim.words, count=1) if exact else None
    )


def _suspects_age(age: Range, record: Record) -> Verdict:
    stated = [(evidence, _SUSPECT_AGES[evidence.concept]) for evidence in record.of("suspect")]
    for evidence, known in stated:
        if age.low <= known.low and known.high <= age.high:
            return supported(evidence.why, evidence.source)
    if stated and all(age.high < known.low or known.high < age.low for _, known in stated):
        return contradicted(stated[0][0].why, stated[0][0].source)
    return unsupported("the report does not give the suspect's age.")


def judge_sex(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if claim.role != VICTIM:
        return unsupported("the report does not give a suspect's or a witness's sex.")
    sex, word = claim.concept[-1].upper(), claim.words.lower()
    # LAPD's sex code may misgender such a victim, so it is neither the truth nor the fix.
    if not codes("never_drafted.gender_identity").isdisjoint(record.report.mo):
        says = "the report concerns gender identity, so its sex code cannot be relied on."
        fix = _like(claim.words, "person") if word in ("man", "woman") else None
        return Verdict(IDENTITY, f"{says} Write “person.”", "sex", fix)
    victims = _victims(claim, record, parsed)
    person = parsed.person_before(claim.start)
    same_age = [v for v in victims if person and person.age and v.age and person.age.holds(v.age)]
    known = {victim.sex for victim in same_age or victims}
    if sex in known:
        return supported(f"the report gives the victim's sex as {_SEXES[sex]}.", "sex")
    if known and "" not in known and "victims" not in record.report.lacks:
        says = f"the report gives the victim's sex as {_SEXES[known.pop()]}."
        # Where the lede gives the suspect a sex too, the two may have been swapped.
        alone = len(victims) == 1 and all(c.role == VICTIM for c in parsed.around(claim, "sex"))
        return contradicted(
            says,
            "sex",
            _like(claim.words, _OTHER_SEX[word]) if alone and word in _OTHER_SEX else None,
        )
    return unsupported("the report does not give the victim's sex.", "sex", ("sex", sex))


def _like(words: str, replacement: str) -> str:
    return replacement.capitalize() if words[0].isupper() else replacement


def judge_descent(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if claim.role != VICTIM:
        return unsupported("the report does not give a suspect's or a witness's descent.")
    book = shipped_codebook()
    listed = [book.entry("descents", victim.descent) for victim in _victims(claim, record, parsed)]
    stated = [
        evidence
        for entry in listed
        for evidence in meanings(entry)
        if evidence.concept.startswith("descent")
    ]
    for evidence in stated:
        if record.lexicon.is_a(evidence.concept, claim.concept):
            return supported(evidence.why, "descent")
    could_be = record.could_be(claim.concept, stated) or (
        claim.concept == "descent.other" and all(e.code in "OW" for e in listed)
    )
    if listed and all(entry.phrase or entry.code == "O" for entry in listed) and not could_be:
        says = f"the report gives the victim's descent as “{listed[0].label}.”"
        is_adjective = parsed.text.startswith(
            (" man", " woman", " male", " female", " victim", " person"), claim.end
        )
        return contradicted(
            says,
            "descent",
            (listed[0].phrase or None) if is_adjective and len(listed) == 1 else None,
        )
    named = codes_meaning(claim.concept, "descents")
    return unsupported(
        "the report does not give this descent.",
        "descent",
        ("descent", named[0].code) if named and not stated else None,
    )


def judge_job(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    jobs = [
        evidence
        for evidence in record.of("job")
        if (evidence.mode == FEIGNED) == (claim.mode == FEIGNED)
        or (evidence.mode == FEIGNED and claim.role == SUSPECT)
    ]
    for evidence in jobs:
        if record.lexicon.is_a(evidence.concept, claim.concept):
            return supported(evidence.why, evidence.source)
    officer = any(victim.kind == "officer" for victim in record.victims)
    if claim.concept == "job.officer" and officer:
        return supported("the report's victim is an officer.", "victim")
    if claim.concept in ("job.passenger", "job.driver") and any(
        map(record.has, ("place.vehicle", "place.bus", "place.train"))
    ):
        return unsupported("the report does not say who was driving or riding.")
    theirs = [
        evidence
        for evidence in jobs
        if evidence.role == VICTIM
        and shipped_codebook().entry("mo", evidence.source[3:]).cluster == "occupation"
    ]
    if claim.role == VICTIM and theirs and not record.could_be(claim.concept, theirs):
        return contradicted(theirs[0].why, theirs[0].source)
    return unsupported("the report does not say who this was.")


def judge_tie(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    lexicon, concept, ties = record.lexicon, claim.concept, record.of("tie")
    if claim.mode in (DENIED, UNLISTED):
        opposite = {"tie.stranger": "tie.known", "tie.known": "tie.stranger"}.get(concept, "")
        if not record.has(concept) and (
            evidence := record.has(opposite) or record.has("tie.stranger")
        ):
            return supported(evidence.why, evidence.source)
        return judge_denial(claim, record)
    evidence = record.has(concept)
    of_victim = claim.role == VICTIM and lexicon.is_a(
        concept, "tie.kin", "tie.mentor", "tie.carer", "tie.landlord"
    )
    if of_victim and lexicon.is_a(concept, "tie.parent"):
        evidence = record.has("tie.child")
    elif of_victim and lexicon.is_a(concept, "tie.child"):
        evidence = record.has("tie.parent")
    if evidence:
        return supported(evidence.why, evidence.source)
    related = claim.lead in ("his", "her") or parsed.text.endswith(
        ("his ", "her ", "His ", "Her ", "own "), 0, claim.start
    )
    if (
        not ties
        or (of_victim and not related)
        or record.could_be(concept, ties)
        or (concept != "tie.stranger" and record.hints_at(concept))
    ):
        return unsupported("the report does not say this of the victim and the suspect.")
    return contradicted(ties[0].why, ties[0].source)


def judge_count(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    count = claim.value
    assert isinstance(count, Range)
    if claim.role == SUSPECT or claim.words.lower().endswith("alone"):
        several = record.has("count.several")
        if several and count.high == 1:
            return contradicted(several.why, several.source)
        if several and count == Range(2, 99):
            return supported(several.why, several.source)
        return unsupported("the report does not say how many suspects there were.")
    if claim.role != VICTIM or (count.high > 1 and _is_people_in_general(claim, parsed)):
        return unsupported(SILENT)
    report = record.report
    own = max(len(record.victims), report.victim_count, 1)
    counts = {
        own,
        len(record.victims),
        own
        + sum(
            len(each.victims)
            for each in record.dossier.incident
            if each not in record.dossier.joined
        ),
    }
    for sex in "FM":
        counts.add(sum(victim.sex == sex for victim in record.victims))
    says = f"the report lists {counted(own, 'victim')}."
    if any(count.holds(each) for each in counts) and (count.high > 1 or own == 1):
        return supported(says, "victims")
    return contradicted(says, "victims")


def _is_people_in_general(claim: Claim, parsed: ParsedText) -> bool:
    """As in "where people shop" and "there were several": no noun, and nothing is done to them."""
    person = parsed.person_before(claim.start)
    stands_alone = person and (person.start, person.end) == (claim.start, claim.end)
    acts = parsed.around(claim, "act")
    return bool(stands_alone) and not any(act.to and act.to.start == claim.start for act in acts)


def judge_identity(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    evidence = record.has(claim.concept)
    topic = _TOPICS.get(claim.concept.partition(".")[2])
    charged = evidence and evidence.source == "crime" and topic == "intoxication"
    if evidence and charged and _is_said_of_the_driver(claim, parsed):
        return supported(evidence.why, evidence.source)
    if topic and (
        claim.role == VICTIM or not record.lexicon.is_a(claim.concept, "identity.of_victim")
    ):
        return Verdict(
            IDENTITY,
            f"{topic} is a sensitive thing to report of anyone, so it needs an editor's reason.",
            evidence.source if evidence else "",
        )
    return unsupported(
        "the report does not say this of anyone."
        if not evidence
        else f"{evidence.why} That may not mean this."
    )


def _is_said_of_the_driver(claim: Claim, parsed: ParsedText) -> bool:
    """A driver can be the victim too, so the words must accuse one who is not read as that."""
    accused = _A_DRIVER_ACCUSED.search(parsed.text, max(claim.start - 60, 0), claim.start)
    driver = accused and parsed.person_before(accused.start())
    return bool(driver and driver.role == SUSPECT)


def judge_name(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if claim.role == SOURCE:
        named = set(stems(claim.words))
        for fact in record.dossier.reported:
            # Any other source may be the victim, or close to her.
            if is_police(fact.confirmed_by) and named <= set(stems(fact.confirmed_by)):
                return supported(f"a call with {fact.confirmed_by} is recorded.")
        return unsupported("the report names no source.")
    says = "the report names nobody. Naming a victim or an accused person needs an editor's reason."
    return Verdict(IDENTITY, says)


def judge_field(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    """ "The report does not give her age" is false where it does."""
    fields: dict[str, list[object]] = {
        "field.age": [victim.age for victim in record.victims],
        "field.sex": [victim.sex for victim in record.victims],
        "field.descent": [victim.descent.strip("OX") for victim in record.victims],
    }
    given = fields.get(claim.concept, [])
    sentence = parsed.text[max(claim.start - 30, 0) : claim.end + 20].lower()
    if (
        claim.mode in (DENIED, UNLISTED)
        and given
        and all(given)
        and "suspect" not in sentence
        and not record.facts.protected
    ):
        return contradicted("the report does give this.", claim.concept.partition(".")[2])
    if claim.concept == "field.suspect" and claim.mode == DONE:
        return unsupported(SILENT)
    return supported("this states no fact about anyone.")


def descent_style(claim: Claim, record: Record, racial_only: bool) -> Verdict | None:
    report = record.report
    if not (report.is_hate_crime or report.is_hate_incident):
        return Verdict(STYLE, "descent is given only in a hate crime or incident.", "descent")
    if racial_only and not record.has("bias.race"):
        return Verdict(
            STYLE, "this style gives descent only for a racial or ethnic bias.", "descent"
        )
    fix = {
        "black": "Black",
        "hispanic": "Hispanic",
        "asian": "Asian",
        "latino": "Latino",
        "White": "white",
    }.get(claim.words)
    return (
        Verdict(STYLE, f"house style is “{fix}.”", "descent", fix) if fix and claim.start else None
    )
