"""What a model leaves behind, whichever model it is."""

import platform
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from desk import __version__

_LIBRARIES = ("numpy", "numba", "scipy", "sklearn", "gensim")


@dataclass(frozen=True)
class Run:
    """A saved run without its bulk, which `TopicStore.part` loads by name."""

    id: int
    corpus_id: int
    model: str
    name: str
    created: str  # local time, as "2024-01-31 09:05"
    settings: Mapping[str, Any]
    seed: int
    corpus_hash: str
    versions: Mapping[str, str]
    figures: Mapping[str, Any]  # a few results by readable name, for comparing runs


def library_versions() -> dict[str, str]:
    """The versions of what this process has loaded, which is what made the run."""
    loaded = {name: sys.modules[name].__version__ for name in _LIBRARIES if name in sys.modules}
    return {"desk": __version__, "python": platform.python_version(), **loaded}


def comparison(runs: list[Run]) -> list[list[str]]:
    """A row for each figure, setting and version that any of the runs has; a column a run."""
    facts = [
        {
            **run.figures,
            **{key.replace("_", " ").capitalize(): value for key, value in run.settings.items()},
            "Seed": str(run.seed),
            "Made": run.created,
            "Corpus hash": run.corpus_hash[:12],
            **{f"Version of {name}": version for name, version in run.versions.items()},
        }
        for run in runs
    ]
    names = dict.fromkeys(name for each in facts for name in each)
    return [[name, *(_shown(each.get(name)) for each in facts)] for name in names]


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else str(value)
