"""The parts of a house style that can be changed one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Template:
    name: str

    def __str__(self) -> str:
        return f"template {self.name}"


@dataclass(frozen=True, slots=True)
class StockWord:
    name: str

    def __str__(self) -> str:
        return f"stock word {self.name}"


@dataclass(frozen=True, slots=True)
class Code:
    table: str
    code: str

    def __str__(self) -> str:
        return f"code {self.code} in {self.table}"


@dataclass(frozen=True, slots=True)
class TaughtWord:
    """A word that an editor has taught the fact check. Its value is the concept that it means."""

    word: str

    def __str__(self) -> str:
        return f"taught word {self.word}"


Part = Template | StockWord | Code | TaughtWord
