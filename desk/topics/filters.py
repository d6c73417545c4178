"""Which documents to keep. Nothing is left out unless asked."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from desk.errors import DeskError
from desk.topics.corpus import Document

WEEKDAYS = frozenset(range(5))


@dataclass(frozen=True)
class DocumentFilters:
    word: str = ""  # a whole word or phrase, in any case, in the title or text
    days: frozenset[int] = frozenset()  # Monday is 0
    since: date | None = None
    until: date | None = None
    page: int | None = None
    min_words: int | None = None
    max_words: int | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise DeskError("The first date is after the last one. Swap them.")
        if self.min_words and self.max_words and self.min_words > self.max_words:
            raise DeskError("The least number of words is above the most. Swap them.")

    @cached_property
    def _phrase(self) -> re.Pattern[str]:
        phrase = re.escape(_plain(" ".join(self.word.split())))
        # The look-behind comes second, so that the search can skip ahead to the phrase.
        return re.compile(rf"{phrase}(?<!\w{phrase})(?!\w)")

    def objection(self, document: Document) -> str:
        """Why a tidied document is left out, or nothing if it is kept."""
        if self.days or self.since or self.until:
            if document.date is None:
                return "has no date to filter by"
            if self.days and document.date.weekday() not in self.days:
                return "published on another day of the week"
            if not (self.since or date.min) <= document.date <= (self.until or date.max):
                return "published outside the dates"
        if self.page is not None and document.page != self.page:
            return "has no page to filter by" if document.page is None else "on another page"
        if self.min_words or self.max_words:
            words = len(document.text.split())
            if words < (self.min_words or 0):
                return f"shorter than {self.min_words:,} words"
            if words > (self.max_words or words):
                return f"longer than {self.max_words:,} words"
        if self.word.strip() and not self._phrase.search(
            _plain(f"{document.title}\n{document.text}")
        ):
            return f"lacks “{self.word.strip()}”"
        return ""


def _plain(text: str) -> str:
    return text.lower().replace("’", "'")
