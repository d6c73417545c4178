"""The terms that a seeded type is told by: words without their endings, and a verb's voice."""

import re
from functools import lru_cache

from desk.topics.stop_words import standard_stop_words
from desk.topics.structure.encoding import TOKEN, word_of
from desk.topics.structure.speech import PAST, lexicon

_ENDING = re.compile(r"(?<=...)(ing|ed|es|(?<!s)s|e)$")
_YEAR = re.compile(r"(19|20)\d\d")
_STEM = 7  # letters; enough to match "investigator" with "investigation"
_BE = frozenset(("was", "were", "been", "be", "being", "is", "are"))
_REGULAR_PAST = re.compile(r"[a-z]+ed")
_ALSO_PAST = frozenset(("shot", "hit", "hurt", "beaten", "taken"))  # not so in the word list
_FUNCTION_WORD = 0.3  # of another word's weight
NUMBER, YEAR, QUOTATION = "(a number)", "(a year)", "(a quotation)"


@lru_cache(maxsize=100_000)
def stem_of(token: str) -> tuple[str, float]:
    """Its stem, and how much it says."""
    word = word_of(token)
    if word[0].isdigit():
        return YEAR if _YEAR.fullmatch(word) else NUMBER, 1
    return _ENDING.sub("", word)[:_STEM], _FUNCTION_WORD if word in standard_stop_words() else 1


def tokens_of(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if token[0].isalnum()]


def weighted_terms(paragraph: str) -> dict[str, float]:
    """Each term once, with its weight. "Was shot" tells of a victim, and "shot" of a suspect."""
    tokens, tenses = tokens_of(paragraph), lexicon()
    terms = dict(map(stem_of, tokens))
    for at, token in enumerate(tokens):
        if token in _ALSO_PAST or tenses.get(token) == PAST or _REGULAR_PAST.fullmatch(token):
            voice = "active" if _BE.isdisjoint(tokens[max(at - 2, 0) : at]) else "passive"
            stem, weight = stem_of(token)
            terms[f"{stem} ({voice})"] = weight
    if terms and paragraph.lstrip().startswith(("“", '"', "''", "``")):
        terms[QUOTATION] = 1
    return terms
