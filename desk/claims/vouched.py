"""Words that someone already answers for: a template's, and those of a reported fact."""

import re
from functools import cached_property, lru_cache
from itertools import chain

from desk.claims.record import stems
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.english.claim import Claim, ParsedText, Unread
from desk.english.read import MAX_LENGTH, read
from desk.english.units import Unit
from desk.errors import DeskError
from desk.records.dossier import Dossier, ReportedFact


class Drafted:
    """What a report's draft and headline say. The same words in another sense are not among it.

    They are read only once words that they hold are asked about, which most ledes never need.
    """

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self._folded = "\n".join(texts).casefold()

    def says(self, claim: Claim) -> bool:
        return claim.words.casefold() in self._folded and _key(claim) in self._claims

    def has(self, words: Claim | Unread | Unit, parsed: ParsedText) -> bool:
        """Whether the draft has these words between the same two neighbors."""
        return (
            parsed.text[words.start : words.end].casefold() in self._folded
            and _with_neighbors(words.start, words.end, parsed.text) in self._in_context
        )

    @cached_property
    def _parsed(self) -> list[ParsedText]:
        return [read(text[:MAX_LENGTH]) for text in self.texts]

    @cached_property
    def _claims(self) -> set[tuple[object, ...]]:
        return {_key(claim) for parsed in self._parsed for claim in parsed.claims}

    @cached_property
    def _in_context(self) -> set[tuple[str, ...]]:
        return {
            _with_neighbors(each.start, each.end, parsed.text)
            for parsed in self._parsed
            for each in _phrases(parsed)
        }


def _phrases(parsed: ParsedText) -> list[Claim | Unread | Unit]:
    return [*parsed.claims, *parsed.unread, *chain.from_iterable(parsed.units)]


def _key(claim: Claim) -> tuple[object, ...]:
    return (
        claim.words.lower(),
        *claim.meaning,
        claim.unsure,
        claim.lead if claim.kind in ("area", "place") else "",
    )


def _with_neighbors(start: int, end: int, text: str) -> tuple[str, ...]:
    before = re.findall(r"\w+|[.!?]", text[max(start - 40, 0) : start].lower()) or ["."]
    after = re.findall(r"\w+|[.!?]", text[end : end + 40].lower()) or ["."]
    return before[-1], text[start:end].lower(), after[0]


# For whoever shows a draft beside the check, so that it is not made twice.
recent_draft = lru_cache(maxsize=8)(draft_lede)


@lru_cache(maxsize=64)
def drafted(dossier: Dossier, style: Style) -> Drafted:
    try:
        draft = recent_draft(dossier, style)
    except DeskError:  # a broken template vouches for nothing
        return Drafted([])
    return Drafted([text for text in (draft.text, draft.headline) if text])


def confirming(words: str, claim: Claim | None, dossier: Dossier) -> ReportedFact | None:
    """The reported fact that confirms these words, or the same claim in other words."""
    wanted = f" {' '.join(stems(words))} "
    for fact in dossier.reported:
        if fact.kind not in ("detail", "place"):
            continue
        claims = read(fact.value[:MAX_LENGTH]).claims
        alike = [
            each
            for each in claims
            if claim and (each.concept, each.value) == (claim.concept, claim.value)
        ]
        has_words = wanted.strip() and wanted in f" {' '.join(stems(fact.value))} "
        # "No arrest was made" does not confirm an arrest. A bare word confirms either.
        opposed = (
            claim
            and alike
            and all(each.mode != claim.mode for each in alike)
            and stems(fact.value) != stems(words)
        )
        is_exact = alike and claim and claim.kind in ("act", "status", "amount", "time", "day")
        if (has_words or is_exact) and not opposed:
            return fact
    return None
