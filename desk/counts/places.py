"""Where a count is of: the city, a police division or a neighborhood."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Literal

from desk.errors import DeskError
from desk.formats.tables import column_key
from desk.records import places
from desk.resources import shipped_rows

Level = Literal["city", "division", "neighborhood"]
_NAMED_FOR_A_DIVISION = 3
FEWEST_RESIDENTS = 5000  # below this, the estimate's error would swamp a rate


@dataclass(frozen=True, order=True)
class Place:
    level: Level
    name: str

    @property
    def residents(self) -> int | None:
        """None where it is not known, as for a division."""
        if self.level == "city":
            return sum(int(row["residents"]) for row in _neighborhoods().values())
        row = _neighborhoods().get(self.name) if self.level == "neighborhood" else None
        return int(row["residents"]) if row else None

    @property
    def districts(self) -> list[str]:
        """The reporting districts that reach into a neighborhood, where they are known."""
        row = _neighborhoods().get(self.name) if self.level == "neighborhood" else None
        return row["districts"].split() if row else []

    @property
    def divisions(self) -> set[str]:
        """Those that a neighborhood's districts lie in."""
        return set(map(places.division_of_district, self.districts))

    @property
    def main_division(self) -> "Place | None":
        """The one that has most of a neighborhood's districts."""
        found = Counter(map(places.division_of_district, self.districts)).most_common(1)
        return Place("division", found[0][0]) if found else None


CITY = Place("city", "Los Angeles")


def division(name: str) -> Place:
    """By its name, its number or the export's spelling."""
    bare = re.sub(r"(?i)^\s*(the )?(lapd['’]?s? )?0?|\b(division|area)\s*$", "", name)
    if found := places.division_named(bare) or places.division_named(f"{bare} Street"):
        return Place("division", found)
    raise DeskError(f"There is no division “{name}”.{_hint(name, places.division_names())}")


def neighborhood(name: str, loaded: Iterable[str] = ()) -> Place:
    """One of the city's, or one of the names that the loaded reports are placed in."""
    names = [*filter(None, loaded), *places.neighborhood_names()]
    known = {column_key(spelling): n for n in names for spelling in (n, places.in_a_sentence(n))}
    if found := known.get(column_key(name)):
        return Place("neighborhood", found)
    hint = " That is a police division." if places.division_named(name) else _hint(name, names)
    raise DeskError(f"There is no neighborhood “{name}”.{hint}")


def main_neighborhoods(division_name: str) -> list[str]:
    """The few that have most of a division's districts. Only those wholly inside one count."""
    found = Counter(
        name
        for name, row in _neighborhoods().items()
        for district in row["districts"].split()
        if places.division_of_district(district) == division_name
        and places.neighborhood_of("", district) == name
    )
    return [name for name, _ in found.most_common(_NAMED_FOR_A_DIVISION)]


def city_neighborhoods() -> list[str]:
    return list(_neighborhoods())


def _hint(name: str, known: list[str]) -> str:
    close = get_close_matches(name.title(), known, n=1)
    return f" Did you mean “{close[0]}”?" if close else ""


@cache
def _neighborhoods() -> dict[str, dict[str, str]]:
    return {row["name"]: row for row in shipped_rows("counts/neighborhoods.csv")}
