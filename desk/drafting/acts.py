"""Several coded acts as one verb phrase: "hit and kicked the victim and knocked her down"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from desk.drafting.rules import news_rules
from desk.english.marks import mark
from desk.formats.text import join
from desk.lapd.codebook import VICTIM, Entry
from desk.policy.facts import Facts, fits

PLACEHOLDER = re.compile(r"\{(\w+)\}")
MOST_ACTS = 3
CRIME = "crime"


class Act(NamedTuple):
    phrase: str  # one alternative of the entry's phrase, with its placeholders still in it
    source: str
    weight: int
    cluster: str


def source_of(entry: Entry) -> str:
    return f"mo:{entry.code}" if entry.table == "mo" else CRIME


@lru_cache(maxsize=4096)
def alternatives(phrase: str) -> list[tuple[str, frozenset[str]]]:
    """A phrase may offer fallbacks, parted by "|". Each comes with the placeholders it needs."""
    options = [option.strip() for option in phrase.split("|") if option.strip()]
    return [(option, frozenset(PLACEHOLDER.findall(option))) for option in options]


def act_of(entry: Entry, known: frozenset[str]) -> Act | None:
    """The first alternative whose placeholders are all known; failing that, the last one."""
    options = alternatives(entry.phrase)
    if not options:
        return None
    phrase = next((option for option, needs in options if needs <= known), options[-1][0])
    return Act(phrase, source_of(entry), entry.weight, entry.cluster)


def acts_of(entries: Iterable[Entry], known: frozenset[str]) -> list[Act]:
    return [act for entry in entries if (act := act_of(entry, known))]


def acts_in(facts: Facts, clusters: Sequence[str], known: frozenset[str]) -> list[Act]:
    """A report's acts of the named clusters. "a or b" uses b if there is no a."""
    found: list[Act] = []
    for choice in clusters:
        for cluster in choice.split(" or "):
            entries = [e for e in facts.mo if e.cluster == cluster and is_worth_telling(e, facts)]
            if cluster == CRIME:
                entries = [facts.crime]
            if acts := entries and acts_of(entries, known):
                found += acts
                break
    if clusters[-1] == CRIME:  # named last, it is told last: "pushed and robbed"
        return [act._replace(weight=0) if act.source == CRIME else act for act in found]
    return found


def is_worth_telling(entry: Entry, facts: Facts) -> bool:
    if entry.cluster == "entry" and facts.crime.attempted:  # the burglar may not have got in
        return False
    better = news_rules()["needless_beside"].get(entry.code)
    return fits(entry, facts) and not (better and any(each.code in better for each in facts.mo))


def with_values(phrase: str, values: Mapping[str, str]) -> str:
    if "{" not in phrase:
        return phrase
    return PLACEHOLDER.sub(lambda found: values.get(found[1], ""), phrase)


def choose(acts: Sequence[Act]) -> list[Act]:
    """The weightiest few, with no verb, weapon or way in twice. The crime always stays."""
    # "Threatened to kill the victim" stands in for a crime's plain "threatened the victim".
    crime = [_verb(act) for act in acts if act.source == CRIME]

    def priority(act: Act) -> tuple[bool, bool, int]:
        is_crime = act.source == CRIME
        stands_in = _verb(act) in crime and VICTIM in act.phrase
        return not (is_crime or stands_in), is_crime, -act.weight

    chosen, said = [], set[str]()
    for act in sorted(acts, key=priority):
        says = {"entry" if act.cluster == "entry" else _verb(act)}
        if "{weapon}" in act.phrase or "{gun}" in act.phrase:
            says.add("{weapon}")
        if said.isdisjoint(says):
            chosen.append(act)
            said |= says
    first = news_rules()["told_first"]
    return sorted(chosen[:MOST_ACTS], key=lambda act: (act.source not in first, -act.weight))


def _verb(act: Act) -> str:
    # Pointing a gun is the assault itself, and not a second act beside it.
    return "assaulted" if "{gun}" in act.phrase else act.phrase.partition(" ")[0]


def clause(acts: Sequence[Act], values: Mapping[str, str], pronoun: str) -> str:
    """The victim is described once; verbs in a row share their object."""
    groups: list[list[Act]] = []
    for act in acts:
        if groups and _can_share(groups[-1][-1].phrase, act.phrase):
            groups[-1].append(act)
        else:
            groups.append([act])
    parts, values = [], dict(values)
    for *leading, last in groups:
        verbs = [mark(act.phrase[: -len(VICTIM)].rstrip(), act.source) for act in leading]
        phrase = last.phrase
        if values["victim"] == pronoun and phrase.endswith(f"of {VICTIM}"):
            phrase = _possessive(phrase)
        parts.append(join([*verbs, mark(with_values(phrase, values), last.source)]))
        if VICTIM in phrase:
            values["victim"] = pronoun
    return join(parts)


def _can_share(first: str, second: str) -> bool:
    """A short verb can wait for its object, if not for long; "threw a rock at" cannot."""
    short = re.fullmatch(r"[\w-]+( (on|at|up))? \{victim\}", first)
    return bool(short) and second.endswith(VICTIM) and second.count(" ") <= 4


def _possessive(phrase: str) -> str:
    """Of a pronoun, "pulled the hair of her" becomes "pulled her hair"."""
    return re.sub(r"the ([\w ]+) of \{victim\}$", r"{their} \1", phrase)
