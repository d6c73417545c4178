"""Neighborhoods and police divisions. A division is not a neighborhood."""

from functools import cache, lru_cache

from desk.formats.tables import column_key
from desk.records.lists import read_rows


@cache
def _divisions() -> dict[str, str]:
    return {
        column_key(row[spelling]): row["name"]
        for row in read_rows("divisions")
        for spelling in ("number", "name", "short_name")
        if row[spelling]
    }


@cache
def _districts() -> dict[str, str]:
    """Only the reporting districts that lie at least 95% within one neighborhood."""
    return {row["district"]: row["neighborhood"] for row in read_rows("districts")}


@cache
def _neighborhoods() -> dict[str, dict[str, str]]:
    return {column_key(row["name"]): row for row in read_rows("neighborhoods")}


@lru_cache(maxsize=4096)
def division_named(name_or_number: str) -> str:
    return _divisions().get(column_key(name_or_number), "")


def division_names() -> list[str]:
    return [row["name"] for row in read_rows("divisions")]


@lru_cache(maxsize=64)
def region_of(division: str) -> str:
    """Where a division is, with its preposition. Empty if its name tells a reader that."""
    return next((row["region"] for row in read_rows("divisions") if row["name"] == division), "")


def division_of_district(district: str) -> str:
    return division_named(district[:2].lstrip("0"))


@lru_cache(maxsize=4096)
def neighborhood_of(own_name: str, district: str) -> str:
    """The export's own neighborhood, which may be a slug; else the district's; else none."""
    if not own_name:
        return _districts().get(district, "")
    if known := _neighborhoods().get(column_key(own_name)):
        return known["name"]
    is_slug = own_name in (own_name.lower(), own_name.upper())
    return own_name.replace("-", " ").title() if is_slug else own_name


@lru_cache(maxsize=512)
def in_a_sentence(neighborhood: str) -> str:
    return _neighborhoods().get(column_key(neighborhood), {}).get("in_a_sentence") or neighborhood


def neighborhood_names() -> list[str]:
    return [row["name"] for row in _neighborhoods().values()]
