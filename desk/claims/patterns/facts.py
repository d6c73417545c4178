"""The facts in a text, as learning reads them."""

import re
from functools import lru_cache

from desk.claims.patterns import numbers
from desk.claims.patterns.mentions import sex_of
from desk.claims.patterns.vocabulary import section, terms, words

_LISTS = (
    "language",
    "acts",
    "weapons",
    "motives",
    "descents",
    "relationships",
    "identity",
    "places",
)
_OTHER_FACTS = {
    "hate[- ]crime": "hate crime",
    "hate[- ]incident": "hate incident",
    r"(no|not) more than|at most|up to|less than|or (less|under)|under(?= \$)": "at most",
    r"at least(?= \$)|more than|or (more|over)|over(?= \$)": "at least",
    "arrest(ed)?": "arrest",
}


_Meanings = list[tuple[object, tuple[int, int]]]


@lru_cache(maxsize=16)
def facts_in(text: str) -> _Meanings:
    """Each fact in a text, so that "punched" and "hit" count as one."""
    found: _Meanings = []
    rest = text.replace("’", "'")

    def take(
        pattern: re.Pattern[str], meaning: object = None, hide: bool = True
    ) -> list[re.Match[str]]:
        nonlocal rest
        matches = list(pattern.finditer(rest))
        if matches and hide:
            rest = pattern.sub(lambda match: "~" * len(match[0]), rest)
        if meaning:
            found.extend((meaning, match.span()) for match in matches)
        return matches

    if "anti" in rest.lower():
        for term in terms("biases"):
            take(words(f"anti[- ]?(?:{term.settings['words']})"), term.pattern)
    found += [(numbers.day_of(match)[:2], match.span()) for match in take(numbers.DATE)]
    found += [(numbers.time_of(match), match.span()) for match in take(numbers.TIME)]
    for pattern, meaning in _OTHER_FACTS.items():
        take(words(pattern), meaning)
    for name in _LISTS:
        for term in terms(name):
            take(term.pattern, term.pattern, hide=not term.flag("keep"))
    people = section("people")
    found += [(sex_of(m[0]), m.span()) for m in take(words(f"{people['male']}|{people['female']}"))]
    for match in take(re.compile(rf"\d{{1,9}}|\b(?!one\b){numbers.SPELLED}\b", re.IGNORECASE)):
        found.append((numbers.number_of(match[0]), match.span()))
    names = re.compile(r"(?<=[a-z~,] )(?!LAPD\b)[A-Z]\w+")
    return found + [(match[0].lower(), match.span()) for match in take(names)]
