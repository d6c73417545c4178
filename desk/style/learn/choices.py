"""The choices that learning can make about sentences, and what each does to a layout."""

import re
from dataclasses import dataclass, replace

from desk.style.learn.layout import (
    PERIOD,
    Block,
    BlockOrder,
    Include,
    KeptBlock,
    Leaf,
    LearnedBlock,
    leaves,
)
from desk.style.learn.patterns import STANDING, Pattern

# For these a pattern covers only the usual case, and the old wording covers the rest.
_WITH_FALLBACK = ("bias", "amount", "person")
_SUSPECT_FIRST = (KeptBlock("{{ suspect }}"), KeptBlock(" "), KeptBlock("{{ deed }}"))
_VICTIM_FIRST = (KeptBlock("{{ news }}"),)
_ARMED = KeptBlock("{% if armed %}Armed with {{ armed }}, {% endif %}")
_LANGUAGE_ALONE = Pattern("{suspect_again} used {language}", is_sentence=True)

Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Tell:
    """Tell a role in these words."""

    templates: tuple[str, ...]
    pattern: Pattern
    before: frozenset[str] = frozenset()  # the roles that it comes before, where it is new


@dataclass(frozen=True)
class LeaveOut:
    templates: tuple[str, ...]
    role: str
    spared: tuple[str, ...] = ()  # crime types that go on telling it


@dataclass(frozen=True)
class LeaveOutPlaces:
    templates: tuple[str, ...]
    places: frozenset[str]


@dataclass(frozen=True)
class Voice:
    templates: tuple[str, ...]
    suspect_first: bool


Choice = Tell | LeaveOut | LeaveOutPlaces | Voice


def chosen(layout: BlockOrder, choice: Choice) -> BlockOrder:
    changed = dict(layout)
    for name in choice.templates:
        match choice:
            case Tell(_, pattern, before):
                changed[name] = _with_pattern(layout[name], pattern, before, layout)
            case LeaveOut(_, role, spared):
                changed[name] = _without(_opened(layout[name], role, layout), role)
                changed |= {kind: _opened(layout[kind], role, layout) for kind in spared}
            case LeaveOutPlaces(_, places):
                blocks = _opened(layout[name], "place", layout)
                changed[name] = tuple(_skipping(block, places) for block in blocks)
            case Voice(_, suspect_first):
                changed[name] = _in_voice(layout[name], suspect_first, layout)
    return changed


def opens_with_the_suspect(blocks: Blocks) -> bool:
    return _SUSPECT_FIRST[0] in blocks


def _role(block: Block) -> str:
    return "" if isinstance(block, Include) else block.role


def _without(blocks: Blocks, role: str) -> Blocks:
    return tuple(block for block in blocks if _role(block) != role)


def _opened(blocks: Blocks, role: str, layout: BlockOrder) -> Blocks:
    """A shared part that tells a role is written out in place, so that it can differ here."""
    opened: list[Block] = []
    for block in blocks:
        inner = list(leaves((block,), layout))
        opened += inner if any(each.role == role for each in inner) else [block]
    return tuple(opened)


def _first_sentence(blocks: Blocks, layout: BlockOrder) -> tuple[Blocks, Blocks] | None:
    """It and the rest, from its period on. None if there is no plain one with a subject."""
    for at, block in enumerate(blocks):
        inner = tuple(leaves((block,), layout))
        if PERIOD in inner:
            end = inner.index(PERIOD)
            first = (*blocks[:at], *inner[:end])
            is_plain = any(_role(each) == "head" for each in first) and not any(
                each.is_sentence for each in leaves(first, layout)
            )
            return (first, (*inner[end:], *blocks[at + 1 :])) if is_plain else None
    return None


def _with_pattern(
    blocks: Blocks, pattern: Pattern, before: frozenset[str], layout: BlockOrder
) -> Blocks:
    role, original = pattern.role, blocks
    is_own = any(_role(block) == "head" for block in blocks)
    # In "a woman was hit while using slurs", the slurs would be hers.
    if (
        role == "language"
        and is_own
        and not (pattern.is_sentence or opens_with_the_suspect(blocks))
    ):
        return blocks
    if role == STANDING:
        said = "".join(
            each.source for each in leaves(blocks, layout) if isinstance(each, KeptBlock)
        )
        if pattern.text.lstrip(", ") in said:
            return blocks
        return _inserted(blocks, pattern, before, layout) or blocks
    blocks = _opened(blocks, role, layout)
    old = [block for block in blocks if not isinstance(block, Include) and block.role == role]
    pattern = _as_careful_as(pattern, old)
    alike = next((each for each in old if each.is_sentence == pattern.is_sentence), None)
    alike = None if pattern.leads else alike
    rebuilt: list[Block] = []
    for block in blocks:
        if isinstance(block, Include) or block not in old:
            rebuilt.append(block)
        elif role in _WITH_FALLBACK:
            rebuilt.append(LearnedBlock(pattern, block, is_printed_elsewhere=block != alike))
        elif block == alike:
            rebuilt.append(LearnedBlock(pattern))
    return (
        tuple(rebuilt) if alike else _inserted(tuple(rebuilt), pattern, before, layout) or original
    )


def _as_careful_as(pattern: Pattern, old: list[Leaf]) -> Pattern:
    """A pattern leaves out the places that the old words did, and loses nothing that they added."""
    if pattern.role == "place":
        skipped = frozenset(["street"] if not old else []).union(*map(_places_skipped, old))
        return replace(pattern, skipped_places=skipped)
    if pattern.role == "area" and not old:  # a protected draft has a sentence for it already
        return replace(pattern, also_unless=("protected",))
    adds_the_offense = any(
        isinstance(each, KeptBlock) and "listed_as" in each.source for each in old
    )
    return replace(pattern, also_unless=("listed_as",)) if adds_the_offense else pattern


def _places_skipped(block: Leaf) -> frozenset[str]:
    if isinstance(block, LearnedBlock):
        return block.pattern.skipped_places
    return frozenset(re.findall(r'"(\w+)"', block.source))


def _skipping(block: Block, places: frozenset[str]) -> Block:
    # A block that prints only one kind of place is narrower already.
    if isinstance(block, Include) or block.role != "place" or "==" in getattr(block, "source", ""):
        return block
    pattern = block.pattern if isinstance(block, LearnedBlock) else Pattern("{place}")
    return LearnedBlock(replace(pattern, skipped_places=_places_skipped(block) | places))


def _inserted(
    blocks: Blocks, pattern: Pattern, before: frozenset[str], layout: BlockOrder
) -> Blocks:
    """Empty if the template has no place for it."""
    if not (parts := _first_sentence(blocks, layout)):
        return ()
    (first, rest), new = parts, LearnedBlock(pattern)
    if pattern.is_sentence:
        closing = [at for at, block in enumerate(blocks) if isinstance(block, Include)][-1:]
        is_closing = closing and PERIOD not in leaves((blocks[closing[0]],), layout)
        at = closing[0] if is_closing and "bias" in before else len(blocks)
        return (*blocks[:at], new, *blocks[at:])
    head = [at for at, block in enumerate(first) if _role(block) == "head"]
    if pattern.leads:
        return (*first[: head[0]], new, *first[head[0] :], *rest)
    for at in range(head[-1] + 1, len(first)):
        following = [each for each in leaves((first[at],), layout) if _prints(each)]
        if any(each.role in ("", STANDING, *before) for each in following[:1]):
            return (*first[:at], new, *first[at:], *rest)
    return (*first, new, *rest)


def _prints(block: Leaf) -> bool:
    return isinstance(block, LearnedBlock) or block.prints


def _in_voice(blocks: Blocks, suspect_first: bool, layout: BlockOrder) -> Blocks:
    old, new = (_VICTIM_FIRST, _SUSPECT_FIRST) if suspect_first else (_SUSPECT_FIRST, _VICTIM_FIRST)
    at = next((at for at in range(len(blocks)) if blocks[at : at + len(old)] == old), None)
    if at is None or not (parts := _first_sentence(blocks, layout)):
        return blocks
    after = blocks[at + len(old) :]
    if suspect_first:
        return (*blocks[:at], _ARMED, *new, *after)
    clauses = list(leaves(parts[0][at + len(old) :], layout))
    # Words of the newsroom's own may hang on the suspect, and so cannot follow the victim.
    if any(_prints(each) and not each.role for each in clauses):
        return blocks
    turned = _without((*blocks[:at], *new, *after), "weapon")
    if not any(each.role == "language" for each in clauses):
        return turned
    return _with_pattern(turned, _LANGUAGE_ALONE, frozenset(["bias"]), layout)
