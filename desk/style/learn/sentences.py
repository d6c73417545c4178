"""The choices about sentences that some ledes give a reason to try. Each list holds rivals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from desk.drafting.acts import PLACEHOLDER
from desk.drafting.headline import HEADLINE_TEMPLATE
from desk.drafting.style import kind_name, shipped_style
from desk.formats.text import join
from desk.lapd.codebook import CRIME_TABLES, DEATH, shipped_codebook
from desk.style.changes import clusters_of, crime_types
from desk.style.learn.choices import (
    LeaveOut,
    LeaveOutPlaces,
    Tell,
    Voice,
    opens_with_the_suspect,
)
from desk.style.learn.cutting import patterns_of
from desk.style.learn.evidence import USUAL, is_rare, recurring, so_many_ledes
from desk.style.learn.examples import Example
from desk.style.learn.layout import BlockOrder, Include, layout_of
from desk.style.learn.patterns import STANDING, Pattern
from desk.style.learn.rules import learning_rules
from desk.style.learn.suggestions import Suggestion
from desk.style.learn.truth import general_doubt, unread_doubt

Rivals = list[Suggestion]

# In the order in which they read naturally. No weapon, bias, amount or offense is ever left out.
_ORDER = (
    "place",
    "street",
    "area",
    "date",
    "time",
    "language",
    "person",
    "amount",
    "motive",
    "bias",
)
_MAY_BE_LEFT_OUT = ("street", "area", "date", "language", "person", "motive")
_ONLY_LEFT_OUT = ("relationship", "occupation")
_NAMES = {"area": "neighborhood", "person": "victim", "language": "suspect's language"}
_FAMILIES = {
    "person": "crimes against people",
    "property": "property crimes",
    "society": "other crimes",
    DEATH: "crimes that may cause a death",
}


def voices(examples: Sequence[Example]) -> Iterator[Rivals]:
    for family, own in _by_family(examples).items():
        count = sum(bool(each.subject) for each in own)
        suspect_first = count > len(own) / 2
        kinds = tuple(
            k for k in _taught_by(family, examples) if not suspect_first or _always_has_a_deed(k)
        )
        first = "suspect" if suspect_first else "victim or the thing"
        evidence = (
            f"{so_many_ledes(count if suspect_first else len(own) - count, len(own))} open so."
        )
        title = f"Open with the {first}, in {_FAMILIES[family]}"
        yield [Suggestion(Voice(kinds, suspect_first), title, evidence)]


def shared_sentences(examples: Sequence[Example], layout: BlockOrder) -> Iterator[Rivals]:
    """What all crime types share is learned from every lede."""
    for role in (*_ORDER, *_ONLY_LEFT_OUT):
        parts = {
            name: block.is_sentence
            for name, blocks in layout.items()
            for block in blocks
            if "/" in name and name != HEADLINE_TEMPLATE
            if not isinstance(block, Include) and block.role == role
        }
        # "Causing $400 in damage" suits vandalism alone.
        if not parts or role == "amount":
            continue
        rivals = [
            _suggest_pattern(tuple(parts), pattern, evidence, examples, "")
            for pattern, evidence in _habits(role, examples)
            if {pattern.is_sentence} == set(parts.values()) and not pattern.leads
        ]
        if all(parts.values()) and (evidence := _seldom_given(role, examples)):
            spared = _kinds_of(DEATH) if role == "relationship" else ()
            but = ", except of a killer" if spared else ""
            title = f"Leave out the {_NAMES.get(role, role)}{but}"
            rivals.append(Suggestion(LeaveOut(tuple(parts), role, spared), title, evidence))
        yield rivals


def own_sentences(examples: Sequence[Example]) -> Iterator[Rivals]:
    """What differs between families of crime. A type with no ledes takes its family's words,
    and leaves nothing out on their account.
    """
    for family, own in _by_family(examples).items():
        where, seen = f", in {_FAMILIES[family]}", tuple(dict.fromkeys(e.kind for e in own))
        for role in (*_ORDER, *(("relationship",) if family == DEATH else ())):
            if role in ("bias", "motive", "amount"):
                continue
            kinds = _taught_by(family, examples)
            rivals = [_suggest_pattern(kinds, *habit, own, where) for habit in _habits(role, own)]
            if evidence := _seldom_given(role, own):
                title = f"Leave out the {_NAMES.get(role, role)}{where}"
                rivals.append(Suggestion(LeaveOut(seen, role), title, evidence))
            yield rivals
        yield from _places(seen, own, where)
        for kind in seen:
            of_kind = [each for each in own if each.kind == kind]
            where_kind = f", in {kind_name(kind).lower()}"
            yield [
                _suggest_pattern((kind,), *h, of_kind, where_kind)
                for h in _habits("amount", of_kind)
            ]
        for pattern, count in recurring(_votes(STANDING, own)).items():
            if count >= len(own) * USUAL:
                evidence = f"{so_many_ledes(count, len(own))}."
                yield [
                    _suggest_pattern(_taught_by(family, examples), pattern, evidence, own, where)
                ]


def _places(kinds: tuple[str, ...], examples: Sequence[Example], where: str) -> Iterator[Rivals]:
    """Writers name some kinds of place and not others. A place that is news is offered apart."""
    able = [each for each in examples if each.could_tell("place")]
    could = Counter(each.values["place_kind"] for each in able)
    giving = Counter(each.values["place_kind"] for each in able if each.tells("place"))
    news = learning_rules().places_in_the_news
    ordinary = {kind for kind in clusters_of("premises") if kind not in news}
    rare = {kind for kind in ordinary if is_rare(giving[kind], could[kind])}
    groups = [rare]
    if is_rare(giving.total(), could.total()):
        groups.append({kind for kind in ordinary if giving[kind] <= could[kind] / 2})

    def leaving_out(places: set[str]) -> Suggestion:
        counts = (sum(each[kind] for kind in places) for each in (giving, could))
        named = join(sorted(places)) if len(places) <= 3 else "most kinds"
        choice = LeaveOutPlaces(kinds, frozenset(places))
        title = f"Leave out some places ({named}){where}"
        return Suggestion(choice, title, f"{so_many_ledes(*counts)} name such a place.")

    yield [leaving_out(places) for places in groups if places]
    yield [leaving_out({kind}) for kind in news if is_rare(giving[kind], could[kind])]


def _votes(role: str, examples: Sequence[Example]) -> list[tuple[Pattern, Example]]:
    return [(p, each) for each in examples for p in patterns_of(each) if p.role == role]


def _habits(role: str, examples: Sequence[Example]) -> list[tuple[Pattern, str]]:
    able = [each for each in examples if each.could_tell(role)]
    counts = recurring(_votes(role, able))
    return [(pattern, f"{so_many_ledes(count, len(able))}.") for pattern, count in counts.items()]


def _seldom_given(role: str, examples: Sequence[Example]) -> str:
    able = [each for each in examples if each.could_tell(role)]
    giving = sum(each.tells(role) for each in able)
    may = role in (*_MAY_BE_LEFT_OUT, *_ONLY_LEFT_OUT) and is_rare(giving, len(able))
    return f"{so_many_ledes(giving, len(able))} give it." if may else ""


def _suggest_pattern(
    templates: tuple[str, ...],
    pattern: Pattern,
    evidence: str,
    examples: Sequence[Example],
    where: str,
) -> Suggestion:
    role = pattern.role
    verb = "Give" if PLACEHOLDER.fullmatch(pattern.text) else "Your words for"
    title = "Name the source" if role == STANDING else f"{verb} the {_NAMES.get(role, role)}"
    choice = Tell(templates, pattern, _roles_after(role, examples))
    doubt = unread_doubt(pattern.unread) or general_doubt(pattern.text)
    return Suggestion(choice, title + where, evidence, doubt)


def _roles_after(role: str, examples: Sequence[Example]) -> frozenset[str]:
    """As the ledes order them; failing that, as they read naturally."""
    orders = [[pattern.role for pattern in patterns_of(each)] for each in examples]
    after = set()
    for other in _ORDER:
        votes = [o.index(role) < o.index(other) for o in orders if role in o and other in o]
        is_natural = role in _ORDER and _ORDER.index(role) < _ORDER.index(other)
        if sum(votes) > len(votes) / 2 if len(votes) > 1 else is_natural:
            after.add(other)
    return frozenset(after)


def _by_family(examples: Sequence[Example]) -> dict[str, list[Example]]:
    families: dict[str, list[Example]] = {}
    for example in examples:
        if example.kind in crime_types():
            families.setdefault(_family_of(example.kind), []).append(example)
    return families


def _taught_by(family: str, examples: Sequence[Example]) -> tuple[str, ...]:
    """With no ledes of their own, killings are worded like other crimes against people."""
    lends = family == "person" and DEATH not in _by_family(examples)
    return (*_kinds_of(family), *(_kinds_of(DEATH) if lends else ()))


def _kinds_of(family: str) -> tuple[str, ...]:
    return tuple(kind for kind in crime_types() if _family_of(kind) == family)


@cache
def _family_of(kind: str) -> str:
    tables = shipped_codebook().tables
    entries = [e for table in CRIME_TABLES for e in tables[table].values() if e.cluster == kind]
    if any(entry.harm == DEATH for entry in entries):
        return DEATH
    against = Counter(entry.against for entry in entries).most_common(1)
    family = against[0][0].replace("either", "person") if against else ""
    return family if family in _FAMILIES else "society"


@cache
def _always_has_a_deed(kind: str) -> bool:
    """Of some crimes only the name is known, and then no sentence can open with the suspect."""
    return opens_with_the_suspect(layout_of(shipped_style("crosstown").templates)[kind])
