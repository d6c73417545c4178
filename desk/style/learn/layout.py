"""A style's templates as lists of blocks, so that learning can swap one and leave the rest."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from desk.drafting.sandbox import COUNTS
from desk.style.learn.patterns import ROLES, Pattern

_TOKEN = re.compile(r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}|\.|[^{.]+|\{", re.DOTALL)
_INCLUDE = re.compile(r'\{%-?\s*include\s*"([^"]+)"\s*-?%\}')
_HEAD = re.compile(r"\{\{\s*(?:suspect|acts\(|crime|news|deed)(?:\b|\")")


@dataclass(frozen=True)
class KeptBlock:
    """Part of a template as it was written: a slot, some words, a period or a whole if-block."""

    source: str

    @cached_property
    def role(self) -> str:
        """What it tells, judged by the first slot that it tests or prints."""
        if _HEAD.match(self.source) or re.search(r"\{\{\s*(deed|news)\b", self.source):
            return "head"
        tag = re.match(r"\{[{%]-?\s*(?:if\s+)?(\w+)", self.source)
        name = tag[1] if tag else ""
        others = {"hate": "bias", "place_kind": "place", "armed": "weapon"}
        return others.get(name) or ROLES.get(name, "")

    @property
    def is_sentence(self) -> bool:
        return bool(re.search(r"\.\s*\{%-?\s*endif\s*-?%\}$", self.source))

    @property
    def prints(self) -> bool:
        return bool(self.source.strip()) and not self.source.startswith("{#")


@dataclass(frozen=True)
class Include:
    name: str


@dataclass(frozen=True)
class LearnedBlock:
    """A pattern, and what is printed where it does not fit."""

    pattern: Pattern
    otherwise: "KeptBlock | LearnedBlock | None" = None
    is_printed_elsewhere: bool = False  # so only `otherwise` is printed here

    @property
    def role(self) -> str:
        return self.pattern.role

    @property
    def is_sentence(self) -> bool:
        return self.pattern.is_sentence != self.is_printed_elsewhere


Leaf = KeptBlock | LearnedBlock
Block = Leaf | Include
BlockOrder = Mapping[str, tuple[Block, ...]]  # by the template's name
PERIOD = KeptBlock(".")


def layout_of(templates: Mapping[str, str]) -> BlockOrder:
    return {name: _blocks(text) for name, text in templates.items() if not name.startswith(COUNTS)}


def leaves(blocks: tuple[Block, ...], layout: BlockOrder) -> Iterator[Leaf]:
    """With each shared part written out in its place."""
    for block in blocks:
        if isinstance(block, Include):
            inner = leaves(layout[block.name], layout)
            yield from (each for each in inner if not _is_a_comment(each))
        else:
            yield block


def _is_a_comment(block: Leaf) -> bool:
    return isinstance(block, KeptBlock) and block.source.startswith("{#")


def _blocks(source: str) -> tuple[Block, ...]:
    sources, depth = list[str](), 0
    for token in _TOKEN.findall(source):
        if depth:
            sources[-1] += token
        else:
            sources.append(token)
        depth += bool(re.match(r"\{%-?\s*if\b", token)) - bool(re.match(r"\{%-?\s*endif", token))
    return tuple(
        Include(f[1]) if (f := _INCLUDE.fullmatch(each)) else KeptBlock(each) for each in sources
    )
