"""The shipped lists of codes, places and street types."""

import csv
import tomllib
from functools import cache
from typing import Any

from desk.paths import shipped


@cache
def read_rows(name: str) -> tuple[dict[str, str], ...]:
    """The rows of one shipped codebook file."""
    with shipped("resources", "codebook", f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


@cache
def protection_lists() -> dict[str, Any]:
    return tomllib.loads(shipped("resources", "protection.toml").read_text("utf-8"))
