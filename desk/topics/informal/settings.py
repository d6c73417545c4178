"""The choices that make a run, and the two presets."""

from dataclasses import dataclass, replace
from typing import Any

from desk.errors import DeskError

MODEL = "informal"  # as in `Run.model`
EXTRAS = ("stability", "curve", "map", "peers")  # computed only when asked for
MAX_CLUSTERS = 1000
MAX_SEED = 2**32 - 1
PAPER_CLUSTERS = 100
PAPER_MIN_COUNT = 10
SMALL_CORPUS = 100_000  # words; below this, much of what comes out is chance


@dataclass(frozen=True)
class Settings:
    preset: str = "default"
    clusters: int | None = None  # None: 100, or fewer where the vocabulary is small
    min_count: int | None = None  # None: 10, or fewer where the corpus is small
    seed: int = 1
    workers: int = 1  # gensim repeats a run exactly only with one
    skip_gram: bool = False
    dimensions: int = 128
    window: int = 10
    negatives: int = 5
    hierarchical_softmax: bool = False
    noise_exponent: float = 0.5
    sample: float | None = None  # None: 1e-4, or more where the corpus is small
    alpha: float = 0.1
    epochs: int | None = None  # None: fewer as the corpus grows
    refined: bool = True  # see `vectors.refine`

    def __post_init__(self) -> None:
        for name, value, low, high in [
            ("number of clusters", self.clusters, 2, MAX_CLUSTERS),
            ("minimum count", self.min_count, 1, 100_000),
            ("seed", self.seed, 0, MAX_SEED),
            ("number of workers", self.workers, 1, 64),
            ("number of passes", self.epochs, 1, 1000),
        ]:
            if value is not None and not low <= value <= high:
                raise DeskError(f"The {name} must be from {low:,} to {high:,}, not {value:,}.")


PRESETS = {
    "default": Settings(),
    # Noise, sampling, learning rate and passes are gensim's defaults (the paper is silent).
    "paper": Settings(
        preset="paper",
        clusters=PAPER_CLUSTERS,
        min_count=PAPER_MIN_COUNT,
        skip_gram=True,
        dimensions=300,
        window=5,
        negatives=20,
        hierarchical_softmax=True,
        noise_exponent=0.75,
        sample=1e-3,
        alpha=0.025,
        epochs=5,
        refined=False,
    ),
}


def changed(settings: Settings, **changes: Any) -> Settings:
    """Settings with some changed; a change to None is no change."""
    return replace(settings, **{key: each for key, each in changes.items() if each is not None})
