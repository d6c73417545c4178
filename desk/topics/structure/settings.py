"""The model's settings, and its two presets."""

from dataclasses import dataclass, replace
from typing import Any

from desk.errors import DeskError

MODEL = "structure"  # as in `Run.model`
LIMITS = {"topics": (2, 200), "types": (2, 40), "iterations": (1, 10_000), "kinds": (1, 10)}
POSITIONS = ("1st", "2nd", "3rd", "4th–5th", "6th–9th", "10th on")
PRIOR_LIMITS = (0.001, 1e6)


@dataclass(frozen=True)
class Settings:
    topics: int = 25
    types: int = 10
    iterations: int = 150
    gamma: float = 0.5  # the share of paragraph-words; where it is learned, its starting value
    document_prior: float = 0.05  # α
    word_prior: float = 0.05  # β
    type_topic_prior: float = 1.0  # h
    type_prior: float = 1.0  # η
    learn_gamma: bool = True
    position: bool = True  # a type also emits its paragraph's place in the article
    transitions: bool = True  # a type depends on the one before it
    kinds: int = 1  # of article, each with its own mix of types
    cues: bool = True  # a type also emits quotation, tense, time and the like
    function_words: bool = False  # are kept, which blurs the topics; a user's stop words never are
    average: bool = True  # the likeliest type over the last third of the sweeps, not the last draw

    def __post_init__(self) -> None:
        priors = ("document_prior", "word_prior", "type_topic_prior", "type_prior")
        limits = {**LIMITS, "gamma": (0.01, 0.99), **dict.fromkeys(priors, PRIOR_LIMITS)}
        for name, (low, high) in limits.items():
            if not low <= getattr(self, name) <= high:
                raise DeskError(f"Set {name.replace('_', ' ')} between {low:,} and {high:,}.")


PRESETS = {
    "default": Settings(),
    "paper": Settings(
        gamma=0.7,
        document_prior=1.0,
        word_prior=1.0,
        type_topic_prior=1.0,
        learn_gamma=False,
        position=False,
        transitions=False,
        cues=False,
        average=False,
    ),
}


PAPER_FINDS_NO_TYPES = (
    "With the paper’s settings, the model finds topics but no real paragraph types, even in a "
    "corpus of the paper’s own size. Do not read meaning into these types."
)


def preset(name: str, **changes: Any) -> Settings:
    """A preset with those changes that are not None."""
    return replace(PRESETS[name], **{k: v for k, v in changes.items() if v is not None})


def caution_for(settings: Settings) -> str:
    return PAPER_FINDS_NO_TYPES if name_for_run(settings).startswith("Paper") else ""


def name_for_run(settings: Settings) -> str:
    """A name for a run, such as "Paper, 10 types"."""
    sizes = {"topics": settings.topics, "types": settings.types, "iterations": settings.iterations}
    name = next((name for name in PRESETS if preset(name, **sizes) == settings), "custom")
    return f"{name.capitalize()}, {settings.types} types"
