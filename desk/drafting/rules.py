"""How a lede's news is chosen. The rules are in `resources/news.toml`."""

from typing import Any

from desk.resources import shipped_toml


def news_rules() -> dict[str, Any]:
    return shipped_toml("news.toml")
