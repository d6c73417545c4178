"""What a corpus is made of."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date as Date
from enum import StrEnum

from desk.formats.text import counted

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


@dataclass(frozen=True)
class Document:
    """One article or post. In the store, exactly one blank line stands between paragraphs."""

    id: str
    text: str
    title: str = ""
    date: Date | None = None
    page: int | None = None
    outlet: str = ""
    section: str = ""  # or a forum's name
    url: str = ""  # shown as text, and never fetched
    extras: Mapping[str, str] = field(default_factory=dict, hash=False)  # other columns, by name

    @property
    def paragraphs(self) -> list[str]:
        return self.text.split("\n\n")

    @property
    def source(self) -> str:
        """Where and when it appeared, as far as that is known: "Alder Post, Metro, 2026-03-03"."""
        return ", ".join(str(each) for each in (self.outlet, self.section, self.date) if each)


class Assessment(StrEnum):
    """What `care.assess` found in a corpus's text."""

    NOT_YET = "not yet"
    UNREADABLE = "unreadable"
    ORDINARY = "ordinary"
    DISTRESSING = "distressing"
    WITHDRAWN = "withdrawn"  # not for its words: see `own_ledes.withdraw_outdated`


@dataclass(frozen=True)
class Corpus:
    """A corpus never changes once imported, so a run can point to its documents by number."""

    id: int
    name: str
    documents: int
    paragraphs: int
    words: int
    hash: str
    assessment: Assessment = Assessment.NOT_YET
    marked: bool | None = None  # a person's word on whether it is distressing

    @property
    def needs_care(self) -> bool:
        """A person may vouch for text that could not be read, but not overrule what was found."""
        if self.assessment is Assessment.UNREADABLE:
            return self.marked is not False
        return self.assessment is not Assessment.ORDINARY or bool(self.marked)

    def __str__(self) -> str:
        return f"{counted(self.documents, 'document')}, {counted(self.words, 'word')}"


def tidy(text: str) -> str:
    """Splits paragraphs at blank lines, or at line ends in a text that has no blank line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    parts = _BLANK_LINE.split(text)
    if len(parts) == 1:
        parts = text.split("\n")
    return "\n\n".join(filter(None, (" ".join(part.split()) for part in parts)))
