"""A draft's headline, which has its own template and must fit its space."""

from desk.english.grammar import polish
from desk.english.marks import plain

MAX_HEADLINE = 70
HEADLINE_TEMPLATE = "parts/headline"


def headline_from(rendered: str) -> str:
    """The first wording that fits, of those that a template parts with "|".

    If none fits, the last is cut at the end of a word.
    """
    headline = ""
    for wording in filter(str.strip, rendered.split("|")):
        headline = plain(polish(wording).removesuffix("."))
        if len(headline) <= MAX_HEADLINE:
            return headline
    return headline[: MAX_HEADLINE + 1].rpartition(" ")[0].rstrip(",;:")
