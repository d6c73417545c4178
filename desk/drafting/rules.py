"""How a lede's news is chosen. The rules are in `resources/news.toml`."""

import tomllib
from functools import cache
from typing import Any

from desk.paths import shipped


@cache
def rules() -> dict[str, Any]:
    return tomllib.loads(shipped("resources", "news.toml").read_text("utf-8"))
