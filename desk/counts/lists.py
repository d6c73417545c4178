"""The shipped lists that counts rest on."""

import csv
from functools import cache

from desk.paths import shipped


@cache
def read_list(name: str) -> tuple[dict[str, str], ...]:
    with shipped("resources", "counts", f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))
