"""A draft's headline, which has its own template and must fit its space."""

import re
from functools import lru_cache

from desk.drafting.rules import news_rules
from desk.drafting.sandbox import Compiled
from desk.english.grammar import polish
from desk.english.marks import plain
from desk.records.places import in_a_sentence

MAX_HEADLINE = 70
HEADLINE_TEMPLATE = "parts/headline"
# "At home" would say that it was the victim's own.
_ARTICLE = re.compile(r"(?<![\w'’-])(?!(?<=\bat )a home\b)(?:an?|the) (?!peace|influence|scene)")
_REGION = re.compile(r"(?<= Division) (?:in|on) .*")  # the lede has room for that


def headline_of(compiled: Compiled, slots: dict[str, object]) -> str:
    """The first wording that fits, of those that the template parts with "|".

    If none fits, the last is cut at the end of a word.
    """
    clipped = {
        name: _clipped(value) if isinstance(value, str) else value for name, value in slots.items()
    }
    return _first_that_fits(compiled.render(clipped))


def area_in_a_headline(neighborhood: str) -> str:
    return _clipped(f"in {in_a_sentence(neighborhood)}")


@lru_cache(maxsize=4096)
def _first_that_fits(rendered: str) -> str:
    words = ""
    for wording in filter(str.strip, rendered.split("|")):
        words = " ".join(wording.split()).rstrip(",")
        if len(words) <= MAX_HEADLINE:
            break
    headline = plain(polish(words))
    if not words.endswith("."):
        headline = headline.removesuffix(".")
    if len(headline) > MAX_HEADLINE:
        return headline[: MAX_HEADLINE + 1].rsplit(" ", 1)[0][:MAX_HEADLINE].rstrip(",;:")
    return headline


@lru_cache(maxsize=4096)
def _clipped(value: str) -> str:
    words = _REGION.sub("", plain(value))
    return _ARTICLE.sub("", news_rules()["headline_areas"].get(words, words)).replace("|", "/")
