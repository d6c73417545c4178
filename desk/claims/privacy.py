"""Privacy by allow-list: whatever the Facts of a protected report lack is refused."""

from collections.abc import Iterable
from functools import lru_cache

from desk.claims.compare import compare, is_advice
from desk.claims.finding import SUPPORTED, Verdict
from desk.claims.record import Record, marked, meanings, record_of
from desk.claims.streets import street_words
from desk.drafting.style import Style
from desk.english.claim import (
    DONE,
    SOURCE,
    SUSPECT,
    TRIED,
    VICTIM,
    Claim,
    Day,
    ParsedText,
    Range,
    Unread,
)
from desk.english.lexicon import shipped_lexicon, taught_lexicon
from desk.english.read import MAX_LENGTH, read
from desk.policy.approval import CONTRADICTION, PRIVACY, UNCHECKED
from desk.policy.homes import may_be_a_home
from desk.policy.protection import codes
from desk.records.dossier import Dossier
from desk.records.report import ADULT_AGE

# What protection withholds, by the kind of claim that would give it away.
WITHHELD = {
    "age": "a protected victim's age",
    "descent": "descent",
    "day": "the day",
    "holiday": "the day",
    "calendar": "the day",
    "time": "the time of day",
    "street": "the street",
    "block": "the street",
    "place": "the kind of place",
    "tie": "the relationship",
    "job": "a person's job or school",
    "name": "a name",
    "number": "a number that leads to the report or the place",
    "phone": "a private phone number",
    "identity": "who someone is",
}
# These say nothing that a protected report's own draft and card would not.
_HARMLESS = ("status", "week", "division", "hate", "field", "grade", "amount", "count", "hotline")
_STAGES = (Range(0, ADULT_AGE - 1), Range(ADULT_AGE, 120))
_LOOSE_STAGES = (Range(0, 24), Range(0, 35), Range(13, 19))
_OUTING = ("bias.orientation", "bias.gender_identity", "bias.lgbt")
_GROUNDS = {
    "domestic": ("tie.partner", "act.domestic"),
    "sexual": ("act.sexual", "act.child_abuse", "act.neglect", "act.pimp", "identity.sex_act"),
    "order": ("act.order", "act.stalk", "act.traffic"),
}
_NOT_IN_FACTS = Verdict(UNCHECKED, "a protected report's draft would not say this.")


def grounds_shown(text: str, dossier: Dossier, style: Style | None = None) -> frozenset[str]:
    """The grounds for protection that a text or a reported fact shows, and the report allows.

    With a `style`, the words that it was taught can show one too.
    """
    texts = [each[:MAX_LENGTH] for each in (text, *dossier.confirmed("detail"))]
    parsed_texts = [read(each) for each in texts]
    if style and style.taught:
        parsed_texts += [read(each, taught_lexicon(style.taught)) for each in texts]
    return grounds_in(parsed_texts, record_of(dossier))


def grounds_in(parsed_texts: Iterable[ParsedText], record: Record) -> frozenset[str]:
    found = {
        ground
        for parsed in parsed_texts
        for claim in parsed.claims
        if claim.mode in (DONE, TRIED) and (ground := _ground(claim, record))
        # What the report itself says was weighed when it was loaded.
        if compare(claim, record, parsed).level not in (CONTRADICTION, SUPPORTED)
    }
    if record.has("act.kill") and all(victim.is_adult for victim in record.victims):
        found &= {"minor", "outing"}
    return frozenset(found) - record.dossier.lifted


def tells_of_a_ground(words: str, style: Style) -> bool:
    """Whether words show a child victim, a partner or a protected crime, in whatever report."""
    lexicon = taught_lexicon(style.taught)
    kinds = [kind for each in _GROUNDS.values() for kind in each]
    return any(
        claim.mode in (DONE, TRIED)
        and (is_of_a_minor(claim) or lexicon.is_a(claim.concept, *kinds))
        for parsed in (read(words), read(words, lexicon))
        for claim in parsed.claims
    )


def names_a_protected_crime(words: str) -> bool:
    kinds = [kind for each in _GROUNDS.values() for kind in each if kind.startswith("act.")]
    return any(shipped_lexicon().is_a(claim.concept, *kinds) for claim in read(words).claims)


def is_of_a_minor(claim: Claim) -> bool:
    """Whether a claim says that a victim is, or may well be, under age."""
    age = claim.value
    is_age = claim.kind == "age" and claim.role == VICTIM
    return is_age and isinstance(age, Range) and age.low < ADULT_AGE and age.high <= 20


def _ground(claim: Claim, record: Record) -> str:
    if is_of_a_minor(claim):
        return "minor"
    outs = record.lexicon.is_a(claim.concept, "identity.orientation", "identity.gender", *_OUTING)
    if outs and claim.role != SUSPECT and may_be_a_home(record.report):
        return "outing"
    return next(
        (g for g, kinds in _GROUNDS.items() if record.lexicon.is_a(claim.concept, *kinds)), ""
    )


@lru_cache(maxsize=64)
def sayable(record: Record) -> frozenset[str]:
    """The concepts, and the codebook's own words, that the protected Facts hold."""
    facts = record.facts
    allowed = (
        codes("while_protected.mo")
        | codes("while_protected.always")
        | codes("while_protected.bias_mo")
    )
    mo = [entry for entry in facts.mo if facts.protected or entry.code in allowed]
    evidence = [
        each
        for entry in (facts.crime, *facts.other_crimes, *mo, *facts.weapons)
        for each in meanings(entry)
    ]
    evidence += marked(["shot"] * facts.shot + ["domestic"] * bool(record.has("act.domestic")))
    concepts = {broad for each in evidence for broad in record.lexicon.broader(each.concept)}
    if (
        "act.domestic" in concepts
        and record.has("tie.partner")
        and facts.crime.cluster == "partner_violence"
    ):
        concepts.add("tie.partner")
    return frozenset(
        concepts - {"tie.known"}
        | {"act.any", "act.target", "thing.property", "weapon.any", "harm.injury"}
    )


def withheld(
    claim: Claim, record: Record, parsed: ParsedText, grounds: frozenset[str]
) -> Verdict | None:
    """What is wrong with a claim in a protected lede, apart from whether it is true."""
    kind, lexicon = claim.kind, record.lexicon
    if (
        kind in _HARMLESS
        or is_advice(claim, parsed, record)
        or (kind == "name" and claim.role == SOURCE)
    ):
        return None
    if (
        kind == "bias"
        and lexicon.is_a(claim.concept, *_OUTING)
        and grounds & {"minor", "incomplete"}
    ):
        return Verdict(PRIVACY, "this bias is withheld where a minor may be involved.", "hate")
    if kind == "area":
        return _gives_away("street") if lexicon.is_a(claim.concept, "area.small") else None
    if kind == "delay":
        return _NOT_IN_FACTS
    if kind == "age":
        return _age(claim)
    if kind == "sex":
        return (
            _NOT_IN_FACTS
            if claim.role == VICTIM and any(v.is_minor for v in record.victims)
            else None
        )
    if _is_no_finer_than_a_week(claim):
        return None
    if kind in WITHHELD and not (kind in ("tie", "job") and claim.concept in sayable(record)):
        return _gives_away(kind)
    return (
        None
        if claim.concept in sayable(record) or claim.mode not in (DONE, TRIED)
        else _NOT_IN_FACTS
    )


def _gives_away(kind: str) -> Verdict:
    return Verdict(PRIVACY, f"this gives away {WITHHELD[kind]}, which protection withholds.")


def _age(claim: Claim) -> Verdict | None:
    if claim.value in _STAGES:
        return None
    return (
        _NOT_IN_FACTS
        if claim.value in _LOOSE_STAGES or claim.role == SUSPECT
        else _gives_away("age")
    )


def _is_no_finer_than_a_week(claim: Claim) -> bool:
    if isinstance(claim.value, Day):
        return claim.kind == "day" and claim.value.day is None and claim.value.weekday is None
    name = claim.concept.partition(".")[2]
    return claim.kind == "calendar" and name not in (
        "weekend",
        "weekday",
        "midweek",
        "last_of_month",
        "first_of_month",
        "from_now",
    )


def withheld_unread(unread: Unread, record: Record) -> Verdict | None:
    """Words that are not understood may still be the street or the age."""
    report = record.report
    streets = street_words(f"{report.address} {report.cross_street}")
    if street_words(unread.words) & streets:
        return _gives_away("street")
    if any(str(victim.age) in unread.words.split() for victim in record.victims):
        return _gives_away("age")
    return None
