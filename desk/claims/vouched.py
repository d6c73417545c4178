"""Words that someone already answers for: a template's, and those of a reported fact."""

import re
from functools import lru_cache

from desk.claims.record import stems
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.english.claim import Claim, Reading, Unread
from desk.english.read import MAX_LENGTH, read
from desk.errors import DeskError
from desk.records.dossier import Dossier, ReportedFact


class Drafted:
    """What a report's draft and headline say. The same words in another sense are not among it."""

    def __init__(self, texts: list[str]) -> None:
        readings = [read(text[:MAX_LENGTH]) for text in texts]
        self.texts = texts
        self._claims = {_key(claim) for reading in readings for claim in reading.claims}
        self._unread = {
            key for r in readings for each in (*r.unread, *r.loose) for key in _settings(each, r)
        }

    def says(self, claim: Claim) -> bool:
        return _key(claim) in self._claims

    def has(self, unread: Unread, reading: Reading) -> bool:
        return not self._unread.isdisjoint(_settings(unread, reading))


def _key(claim: Claim) -> tuple[object, ...]:
    return (
        claim.words.lower(),
        *claim.meaning,
        claim.lead if claim.kind in ("area", "place") else "",
    )


def _settings(unread: Unread, reading: Reading) -> set[tuple[str, ...]]:
    """Unread words count as the draft's only beside one of the words that they stand by there."""
    before = re.findall(r"\w+", reading.text[max(unread.start - 40, 0) : unread.start].lower())[-1:]
    after = re.findall(r"\w+", reading.text[unread.end : unread.end + 40].lower())[:1]
    return {(*before, "<", unread.words.lower()), (unread.words.lower(), ">", *after)}


@lru_cache(maxsize=64)
def drafted(dossier: Dossier, style: Style) -> Drafted:
    try:
        draft = draft_lede(dossier, style)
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
