"""A set of seeded types: the shipped one, a file, or the newsroom's own in the topics store."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import msgspec

from desk.errors import DeskError
from desk.formats.files import read_text
from desk.paths import shipped
from desk.topics.store import TopicStore

MOST_TYPES, MOST_EXAMPLES, LONGEST_NAME, LONGEST_TEXT = 40, 1000, 40, 10_000
_LARGEST_FILE = 5_000_000  # bytes
_OWN = "seeded types"


@dataclass(frozen=True)
class SeededType:
    name: str
    words: str = ""
    examples: tuple[str, ...] = ()  # a paragraph in these very words always has this type
    advice: str = ""  # for a writer whose story lacks it
    usual: Annotated[float, msgspec.Meta(gt=0, le=100)] = 10  # in 100 paragraphs, roughly
    outline: bool = True  # whether a writer may be told to add one

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= LONGEST_NAME:
            raise DeskError(f"Give each type a name of at most {LONGEST_NAME} characters.")
        if not any(map(str.isalnum, self.words + "".join(self.examples))):
            raise DeskError(f"Give “{self.name}” some words or an example paragraph.")
        too_long = max(map(len, (self.words, *self.examples))) > LONGEST_TEXT
        if too_long or len(self.examples) > MOST_EXAMPLES:
            raise DeskError(
                f"“{self.name}” can have at most {MOST_EXAMPLES:,} examples. Its words, and each "
                f"example, can have at most {LONGEST_TEXT:,} characters."
            )


@dataclass(frozen=True)
class TypeSet:
    types: tuple[SeededType, ...]

    def __post_init__(self) -> None:
        if not 2 <= len(self.types) <= MOST_TYPES:
            raise DeskError(f"A set needs between 2 and {MOST_TYPES} types.")
        if len({name.casefold() for name in self.names}) < len(self.types):
            raise DeskError("Two types have the same name. Give each its own.")

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.types]

    def find(self, name: str) -> int | None:
        """Letter case, the kind of apostrophe and an opening "the" or "a" do not matter."""
        return next((t for t, each in enumerate(self.names) if _key(each) == _key(name)), None)

    def number_of(self, name: str) -> int:
        if (t := self.find(name)) is None:
            raise DeskError(f"There is no type “{name}”. The types are: {', '.join(self.names)}.")
        return t

    def with_type(self, new: SeededType, t: int | None = None) -> "TypeSet":
        """In place of type `t`, or after the others."""
        at = len(self.types) if t is None else t
        return TypeSet((*self.types[:at], new, *self.types[at + 1 :]))

    def without(self, t: int) -> "TypeSet":
        return TypeSet(self.types[:t] + self.types[t + 1 :])

    def with_example(self, paragraph: str, t: int) -> "TypeSet":
        """Moves a paragraph: it is an example of this type, and no longer of any other."""
        text = one_line(paragraph)

        def revised(n: int, each: SeededType) -> SeededType:
            others = tuple(example for example in each.examples if one_line(example) != text)
            return replace(each, examples=(*others, text) if n == t else others)

        return TypeSet(tuple(revised(n, each) for n, each in enumerate(self.types)))


def one_line(text: str) -> str:
    return " ".join(text.split())


def _key(name: str) -> str:
    return one_line(name).casefold().replace("’", "'").removeprefix("the ").removeprefix("a ")


def read_set(path: Path) -> TypeSet:
    try:
        return msgspec.convert(tomllib.loads(read_text(path, _LARGEST_FILE)), TypeSet, strict=False)
    except (RecursionError, ValueError, msgspec.ValidationError) as error:
        raise DeskError(f"{path.name} could not be read as a set of types: {error}") from error


def crime_set() -> TypeSet:
    return read_set(shipped("resources", "topics", "types", "crime.toml"))


def load_set(store: TopicStore) -> TypeSet:
    own = store.preference(_OWN)
    return msgspec.convert(own, TypeSet) if own else crime_set()


def save_set(store: TopicStore, types: TypeSet) -> None:
    # The shipped set is not copied, so that a later release's takes its place.
    store.set_preference(_OWN, None if types == crime_set() else msgspec.to_builtins(types))
