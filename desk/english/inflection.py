"""The forms of English verbs and nouns."""

import re
from functools import cache

from desk.resources import shipped_lines

BASE, PRESENT, PAST, ING, PLURAL = "base", "present", "past", "ing", "plural"
_PLURALS = {"man": "men", "child": "children", "thief": "thieves", "fe": "ves", "foot": "feet"}


def verb_forms(verb: str) -> list[tuple[str, str]]:
    """Each spelling of a verb, with its form."""
    doubles = re.fullmatch(r"(?:[^aeiou]*|kidn|comm|adm|occ)[aeiou][^aeiouwxy]", verb)
    stem = verb + verb[-1] if doubles else verb
    past = re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
    ing = re.sub(r"(?<=[^e])e$", "", re.sub("ie$", "y", stem)) + "ing"
    pasts = _irregular_verbs().get(verb, [past])
    return [(verb, BASE), (_with_s(verb), PRESENT), (ing, ING), *((each, PAST) for each in pasts)]


def plural(noun: str) -> str:
    for ending, replacement in _PLURALS.items():
        if noun.endswith(ending) and noun not in ("safe", "cafe", "human"):
            return noun.removesuffix(ending) + replacement
    return _with_s(noun)


def _with_s(word: str) -> str:
    if word == "have":
        return "has"
    if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("go", "do"):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


@cache
def _irregular_verbs() -> dict[str, list[str]]:
    lines = shipped_lines("lexicon/irregular-verbs.list")
    verbs = [entry.split() for line in lines for entry in line.split(",")]
    return {forms[0]: forms[1:] for forms in verbs if forms}
