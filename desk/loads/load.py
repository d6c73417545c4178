"""A load is one file, with the date that the LAPD's data in it was current."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from desk.records.coverage import Coverage

# "kept" holds the reports of a format-1 store, and "replaced" the versions that it saw revised.
LoadLayout = Literal["R", "O", "V", "kept", "replaced"]
LAYOUT_NAMES = {
    "R": "Crime reports",
    "O": "NIBRS offenses",
    "V": "NIBRS victims",
    "kept": "Reports from before the upgrade",
    "replaced": "Versions revised before the upgrade",
}
DATE_SOURCES = {
    "given": "given by a person",
    "name": "from the file's name",
    "inferred": "inferred from its latest report",
}


@dataclass(frozen=True)
class Load:
    id: str  # from the file's hash, so every laptop gives one file the same id
    name: str
    layout: LoadLayout
    as_of: date
    dated_by: Literal["given", "name", "inferred"] = "inferred"
    hash: str = ""
    columns: tuple[str, ...] = ()
    rows: int = 0
    first_day: date | None = None  # on which one of its reports was filed
    last_day: date | None = None
    divisions: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # of crime, that it has any of
    coverage: Coverage = field(default_factory=Coverage)
    confirmed: bool = False  # an editor set the coverage
    marks_hate: bool = True
    nameless_rows: int = 0  # set aside without a number, so any report might be among them
    came_after: frozenset[str] = frozenset()  # loads that were there first, though no older
    held: bool = True  # all its reports are in this store, and not only those of a hand-off

    @property
    def inferred(self) -> bool:
        """Then the file may really be of any later day."""
        return self.dated_by == "inferred"

    def joined(self, other: "Load") -> "Load":
        """What two records of one file add up to, in either order."""
        dated = max(self, other, key=lambda e: (not e.inferred, e.as_of, e.dated_by, e.name))
        return replace(
            dated,
            coverage=max(self.coverage, other.coverage, key=repr),
            came_after=self.came_after | other.came_after,
            held=self.held or other.held,
        )


def date_in_name(name: str) -> date | None:
    """The day of the download, which the portal puts at the end of a file's name."""
    # A browser adds " (1)" to a second download.
    if found := re.search(r"_(20\d{6})(?: ?\(\d+\))?(?:\.\w+)+$", name):
        with suppress(ValueError):
            return date.fromisoformat(found[1])
    return None
