"""Categories, each with a few seed words. Some ship; people can make their own."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from desk.errors import DeskError
from desk.formats.files import check_size, reading
from desk.formats.sheets import write_csv
from desk.formats.tables import open_table
from desk.paths import shipped
from desk.topics.informal.cleaning import as_term

MAX_CATEGORIES = 200
MAX_SEEDS = 50
RISK_FACTORS, CRIME_COVERAGE = "suicide-risk-factors", "crime-coverage"
SUICIDE_WORDS = re.compile(r"suicid|self_?harm|kill(?:ing)?_myself")
_NAME_COLUMNS = ("category", "name", "label", "risk factor")
_SEED_COLUMNS = ("seed words", "seeds", "words", "keywords")
_OUTSIDE_COLUMN = "outside the categories"
_MAX_FILE_BYTES = 2_000_000


@dataclass(frozen=True)
class Category:
    key: str  # labels hang on this, so that they outlive a change of name
    name: str
    seeds: tuple[str, ...]
    outside: bool = False  # a catch-all, such as "Accessory", and no category proper


@dataclass(frozen=True)
class LabelSet:
    key: str
    name: str
    categories: tuple[Category, ...]
    about: str = ""
    sensitive: bool = False

    def __post_init__(self) -> None:
        names = [each.name.casefold() for each in self.categories]
        if not self.name.strip():
            raise DeskError("Give the label set a name.")
        if not 1 <= len(names) <= MAX_CATEGORIES:
            raise DeskError(f"A label set needs from 1 to {MAX_CATEGORIES} categories.")
        for each in self.categories:
            if not each.name:
                raise DeskError(f"The category with the seed words “{each.seeds[0]}…” has no name.")
            if names.count(each.name.casefold()) > 1:
                raise DeskError(f"Two categories are called “{each.name}”. Rename or join them.")
            if len(each.seeds) > MAX_SEEDS:
                raise DeskError(f"“{each.name}” has more than {MAX_SEEDS} seed words. Keep fewer.")

    @property
    def needs_care(self) -> bool:
        """Marked as sensitive, or plainly about suicide though nobody marked it."""
        words = [self.name, *(w for each in self.categories for w in (each.name, *each.seeds))]
        return self.sensitive or any(SUICIDE_WORDS.search(as_term(word)) for word in words)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def from_json(data: Mapping[str, Any], key: str = "") -> LabelSet:
    categories = tuple(
        Category(
            each.get("key", each["name"]),
            each["name"],
            tuple(each["seeds"]),
            each.get("outside", False),
        )
        for each in data["categories"]
    )
    return LabelSet(key or data["key"], data["name"], categories, data["about"], data["sensitive"])


def shipped_label_sets() -> list[LabelSet]:
    files = sorted(shipped("resources", "topics", "labels").glob("*.json"))
    return [from_json(json.loads(path.read_text("utf-8")), path.stem) for path in files]


def split_seeds(typed: str) -> tuple[str, ...]:
    """Seed words as people list them, between commas, semicolons or line ends."""
    seeds = (" ".join(each.split()) for each in re.split(r"[,;|\n]", typed))
    return tuple(dict.fromkeys(seed for seed in seeds if as_term(seed)))


def read_label_set(path: Path) -> LabelSet:
    """From a CSV file or a workbook with a row for each category, or for each seed word."""
    with reading(path):
        check_size(path, _MAX_FILE_BYTES)
    table = open_table(path, (*_NAME_COLUMNS, *_SEED_COLUMNS, _OUTSIDE_COLUMN))
    name_at, seeds_at = table.column(*_NAME_COLUMNS), table.column(*_SEED_COLUMNS)
    outside_at = table.column(_OUTSIDE_COLUMN, "outside")
    if name_at is None or seeds_at is None:
        raise DeskError(f"{path.name} needs two columns, headed “category” and “seed words”.")
    found: dict[str, Category] = {}
    for batch in table.batches():
        for line, reason in batch.broken:
            raise DeskError(
                f"Line {line} of {path.name} cannot be read: {reason}. "
                "Keep a category's seed words together in one cell."
            )
        for cells in batch.rows:
            name, seeds = " ".join(cells[name_at].split()), split_seeds(cells[seeds_at])
            mark = "" if outside_at is None else cells[outside_at].strip().lower()
            if name or seeds:
                before = found.get(name.casefold(), Category(name.casefold(), name, ()))
                seeds = tuple(dict.fromkeys(before.seeds + seeds))
                outside = before.outside or mark in ("yes", "y", "true", "1", "x")
                found[before.key] = Category(before.key, before.name, seeds, outside)
    return LabelSet(f"file {path.stem}", path.stem, tuple(found.values()))


def write_label_set(categories: Sequence[Category], path: Path) -> None:
    rows = [(c.name, ", ".join(c.seeds), "yes" if c.outside else "no") for c in categories]
    write_csv(path, (_NAME_COLUMNS[0], _SEED_COLUMNS[0], _OUTSIDE_COLUMN), rows)
