"""The shipped lists of codes, places and street types."""

from typing import Any

from desk.resources import shipped_rows, shipped_toml


def read_rows(name: str) -> tuple[dict[str, str], ...]:
    """The rows of one shipped codebook file."""
    return shipped_rows(f"codebook/{name}.csv")


def protection_lists() -> dict[str, Any]:
    return shipped_toml("protection.toml")
