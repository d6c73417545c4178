"""The people in a lede: who is a victim, who is a suspect, and what is said of each."""

import re
from dataclasses import dataclass, field
from functools import cache

from desk.claims.patterns.numbers import NUMBER
from desk.claims.patterns.vocabulary import any_of, section, terms, words

AGE = words(
    rf"(?P<a>{NUMBER})[- ]?(?:years?|yrs?\.?)[- ]olds?|(?P<b>{NUMBER}) years of age"
    rf"|age[ds]? (?:of )?(?P<c>{NUMBER})|(?<=\bages \d\d and )(?P<f>\d\d)"
    rf"|(?<=[a-z], )(?P<d>\d{{1,2}})(?=,|\.(?!\d))"
    rf"|(?<=\b(?:was|who) )(?:is )?(?P<e>\d\d)(?=[,.](?!\d))"
)
_SENTENCE_START = r"(?:^|[.!?][\"']? )"


@dataclass
class Mention:
    start: int
    end: int
    is_victim: bool
    ages: list[re.Match[str]] = field(default_factory=list)
    sexes: list[re.Match[str]] = field(default_factory=list)
    descents: list[re.Match[str]] = field(default_factory=list)


def age_text(found: re.Match[str]) -> tuple[str, tuple[int, int]]:
    """The number of an age, and where it stands."""
    name = next(name for name, value in found.groupdict().items() if value)
    return found[name], found.span(name)


def sex_of(word: str) -> str:
    return "F" if words(section("people")["female"]).fullmatch(word) else "M"


def descent_codes(word: str) -> str:
    return next(str(t.settings["codes"]) for t in terms("descents") if t.pattern.fullmatch(word))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    people = section("people")
    noun = "|".join(people[name] for name in ("victim", "suspect", "male", "female", "other"))
    age = rf"{NUMBER}[- ]?(?:years?|yrs?\.?)[- ]olds?"
    describer = rf"{age}|{any_of('descents')}|{people['between']}|{noun}"
    # A noun that is in no list still names a person when an age goes with it.
    unlisted = rf"{age}(?: (?:{any_of('descents')}))?|(?<=\ba )[a-z]+(?=, \d\d,)"
    phrase = words(rf"(?:(?:{describer})\*?,? {{1,2}}){{0,8}}(?:{noun}|{unlisted}|latin[oa])")
    return phrase, words(f"{people['male']}|{people['female']}"), words(any_of("descents"))


def find_mentions(text: str) -> list[Mention]:
    phrase, sex, descent = _patterns()
    mentions: list[Mention] = []
    for found in phrase.finditer(text):
        is_victim = _is_victim(text, found, mentions)
        mentions.append(Mention(found.start(), found.end(), is_victim))
    for found in AGE.finditer(text):
        owner = owner_of(mentions, found.start())
        # A bare number is an age only right after a person, as in "the man, 44, was hit".
        if owner and (not (found["d"] or found["e"]) or found.start() - owner.end <= 11):
            owner.ages.append(found)
    for found in sex.finditer(text):
        if owner := owner_of(mentions, found.start()):
            owner.sexes.append(found)
    for found in descent.finditer(text):
        owner = owner_of(mentions, found.start())
        said_of = re.search(
            r"\b(was|is|were|as|of) $", text[max(found.start() - 6, 0) : found.start()]
        )
        if owner and (
            found.start() < owner.end or (said_of and not re.match(" [A-Z]", text[found.end() :]))
        ):
            owner.descents.append(found)
    return mentions


def owner_of(mentions: list[Mention], position: int) -> Mention | None:
    """The person that the words at a position describe: the one they are in, or the last before."""
    return next((each for each in reversed(mentions) if each.start <= position), None)


def _is_victim(text: str, found: re.Match[str], earlier: list[Mention]) -> bool:
    people = section("people")
    if words(people["suspect"]).search(found[0]):
        return False
    if words(people["victim"]).search(found[0]):
        return True
    before, after = text[max(found.start() - 60, 0) : found.start()], text[found.end() :][:80]
    if found[0].lower() == "someone":
        return after.startswith(" was ")
    if earlier:
        # "The suspect was a man" and "the suspect, a man," describe the suspect again.
        between = text[earlier[-1].end : found.start()]
        again = (
            r",? (?:who )?(?:(?:was|is|were) )?(?:(?:also |described |identified "
            r"|listed )+as )?(?:an? )?"
        )
        if re.fullmatch(again, between, re.IGNORECASE):
            return earlier[-1].is_victim
    if re.search(r"\bby (?:an?|the|another|two|three|several) $", before, re.IGNORECASE):
        return False
    if re.search(r"\b(?:arrested|sought|looking for|searching for) (?:an?|the) $", before):
        return False
    # The subject of a verb of violence, in the active voice, is the one who did it.
    subject = re.search(
        rf"(?:{_SENTENCE_START}|, |\b(?:when|after|says?|said) )(?:(?:an?|the) )?$",
        before,
        re.IGNORECASE,
    )
    verb = re.match(
        r"(?:,[^,.]{1,40},)? (?:armed with .{1,30}? )?(?:also |then |allegedly )?(.*)", after
    )
    if subject and verb:
        return not words(
            rf"{any_of('acts')}|(?:was|were) arrested|used|took|tried|yelled|shouted"
        ).match(verb[1])
    return True
