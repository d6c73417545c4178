"""A student's lede as it was found, and the names that its card's fields go by."""

import re
from dataclasses import dataclass, field

from desk.lapd.cells import case_number

MAX_LEDE = 10_000
# A spreadsheet may have saved 122 as 122.0 or 1.22E+02.
_CARD_NUMBER = re.compile(r"\D{0,4}(\d{1,6}|\d\.\d{1,9}[Ee]\+?0?[0-5])(?:[.,]0+)?")
# The names that a column, or a label in a write-up, may have.
NAMES = {
    "lede": ("lede", "description", "lead", "text"),
    "id": ("id", "report", "report id", "report number", "DR_NO", "DR Number", "CaseNo"),
    "card": ("number", "card", "card number", "no"),
    "date": ("datetime", "date", "date and time", "when"),
    "time": ("time",),
    "location": ("location", "address"),
    "neighborhood": ("neighborhood", "neighbourhood"),
    "crime": ("crime", "crime type"),
    "weapon": ("weapon", "weapon type"),
    "byline": ("byline", "by", "writer", "written by", "author", "reporter", "student"),
    "headline": ("headline", "hed"),
    "": ("suspect's actions", "@Photos"),
}


@dataclass
class WrittenLede:
    """One lede, with whatever its card says about the report."""

    line: int
    lede: str = ""
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def card(self) -> int | None:
        number = _CARD_NUMBER.fullmatch(self.fields.get("card", ""))
        return round(float(number[1])) if number else None

    @property
    def report_id(self) -> str:
        try:
            return case_number(self.fields.get("id", ""))
        except ValueError:
            return ""


def tidy_line(text: str) -> str:
    return " ".join(re.sub("[\x00-\x08\u200b\ufeff]", "", text).split())
