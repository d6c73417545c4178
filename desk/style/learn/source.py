"""A template's source as a list of blocks, so that learning can swap one and leave the rest."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from desk.style.learn.examples import ROLES, Piece

_TOKEN = re.compile(r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}|\.|[^{.]+|\{", re.DOTALL)
_INCLUDE = re.compile(r'\{%-?\s*include\s*"([^"]+)"\s*-?%\}')
_VERB = re.compile(r"\{\{\s*(acts\(|crime\b|news\b|deed\b)")
# Where one of these is true, a sentence written for one victim or one bias would not read.
_SINGULAR = {"person": "several_victims", "bias_label": "several_biases"}
_ALWAYS_FILLED = ("suspect_again", "one_suspect")


class Outline(NamedTuple):
    """A crime type's template: its subject and verb, the clauses after them, then the rest."""

    comment: str
    head: list[str]
    clauses: list[str]
    rest: list[str]


def blocks_of(source: str) -> list[str]:
    """Comments, slots, runs of text, periods, includes, and whole if-blocks."""
    blocks, depth = list[str](), 0
    for token in _TOKEN.findall(source):
        if depth:
            blocks[-1] += token
        else:
            blocks.append(token)
        depth += bool(re.match(r"\{%-?\s*if\b", token)) - bool(re.match(r"\{%-?\s*endif", token))
    return blocks


def included(block: str, templates: Mapping[str, str]) -> list[str] | None:
    """The blocks of the part that this block includes, if it is an include."""
    found = _INCLUDE.fullmatch(block)
    if found is None:
        return None
    blocks = [each for each in blocks_of(templates[found[1]]) if not each.startswith("{#")]
    return [leaf for each in blocks for leaf in included(each, templates) or [each]]


def role_of(block: str) -> str:
    """What a block tells, judged by the first slot that it tests or prints."""
    tag = re.match(r"\{[{%]-?\s*(?:if\s+)?(\w+)", block)
    name = tag[1] if tag else ""
    return "bias" if name == "hate" else ROLES.get("place" if name == "place_kind" else name, "")


def outline_of(source: str, templates: Mapping[str, str]) -> Outline | None:
    """None if the template does not open with one sentence of subject, verb and clauses."""
    blocks = blocks_of(source)
    verb = next((n for n, block in enumerate(blocks) if _VERB.match(block)), None)
    if verb is None:
        return None
    comment = "".join(block for block in blocks[:verb] if block.startswith("{#"))
    head = [block for block in blocks[: verb + 1] if not block.startswith("{#")]
    clauses: list[str] = []
    for at in range(verb + 1, len(blocks)):
        leaves = included(blocks[at], templates) or [blocks[at]]
        if "." in leaves:
            end = leaves.index(".")
            clauses += leaves[:end]
            kept = [clause.strip() for clause in clauses if clause.strip()]
            return Outline(comment, head, kept, [*leaves[end + 1 :], *blocks[at + 1 :]])
        clauses += leaves
    return None


def block_for(piece: Piece, otherwise: str = "", test: str = "") -> str:
    """A piece as Jinja that prints only when its slots are filled; else `otherwise` prints."""
    text = re.sub(r"\{(\w+)\}", r"{{ \1 }}", piece.text) + "." * piece.is_sentence
    text += "," * (piece.position < 0 and bool(piece.slots))
    tests = [slot for slot in dict.fromkeys(piece.slots) if slot not in _ALWAYS_FILLED]
    tests += [f"not {_SINGULAR[slot]}" for slot in piece.slots if slot in _SINGULAR]
    tests += ["not several_suspects"] * bool(re.search(r"again\} (was|is|has)\b", piece.text))
    # A hate incident is not a crime.
    tests += ['not has("0921")'] * ("hate" in piece.slots and "crime" in piece.text.lower())
    tests += [test] if test else []
    if not tests:
        return text
    opening = f"{{% if {' and '.join(tests)} %}}"
    if otherwise.startswith("{% if "):
        return f"{opening}\n{text}\n{{% elif {otherwise.removeprefix('{% if ')}"
    return f"{opening}{text}{f'{{% else %}}{otherwise}' if otherwise else ''}{{% endif %}}"
