"""A run's topics in a form that both models share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from desk.errors import DeskError
from desk.topics.corpus import Corpus
from desk.topics.explore.edits import Edits
from desk.topics.runs import Run

WEIGHED_WORDS = 30


@dataclass(frozen=True)
class Makeup:
    """What a topic is made of. Words are spelled as people write them."""

    weights: dict[str, float]  # heaviest first: each word's share of the topic, stop words aside
    headline: list[str]  # the words that best tell it from the others
    share: float  # of the corpus
    remark: str = ""


@dataclass(frozen=True)
class Profile:
    """A topic as people see it, which may be several of the model's, merged."""

    parts: tuple[int, ...]
    name: str  # empty until someone gives one
    makeup: Makeup
    hidden: bool
    # Of a merged topic, these are its weakest part's.
    coherence: float | None
    stability: float | None

    @property
    def id(self) -> int:
        return self.parts[0]

    def title(self, words: int = 3) -> str:
        return self.name or ", ".join(self.makeup.headline[:words]) or "No words"

    @property
    def heading(self) -> str:
        return f"{self.id}. {self.title()}"


@dataclass(frozen=True, eq=False)
class Fit:
    """Holds no connection, so it may be loaded on one thread and used on another.

    The run's parts `document_topics` and `document_sizes` say what each document holds.
    """

    run: Run
    corpus: Corpus
    noun: str  # what the model calls a topic
    count: int
    makeup: Callable[[Sequence[int]], Makeup]  # of these topics taken together
    coherence: Sequence[float | None] | None
    stability: Sequence[float] | None

    def profile(self, topic: int, edits: Edits) -> Profile:
        if not 1 <= topic <= self.count:
            raise DeskError(
                f"Run {self.run.id} has no {self.noun} {topic}. They go from 1 to {self.count}."
            )
        parts = edits.parts(topic)
        return Profile(
            parts,
            edits.name(topic),
            self.makeup(parts),
            parts[0] in edits.hidden,
            weakest(self.coherence, parts),
            weakest(self.stability, parts),
        )

    def profiles(self, edits: Edits, *, hidden: bool = False) -> list[Profile]:
        """Largest first. Hidden topics are left out unless asked for."""
        leaders = (topic for topic in range(1, self.count + 1) if topic not in edits.merged)
        found = [
            self.profile(each, edits) for each in leaders if hidden or each not in edits.hidden
        ]
        return sorted(found, key=lambda each: -each.makeup.share)


def weakest(figures: Sequence[float | None] | None, parts: Sequence[int]) -> float | None:
    known = [figures[part - 1] for part in parts] if figures else []
    return min((each for each in known if each is not None), default=None)
