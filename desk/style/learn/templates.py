"""Joining the spans that ledes share into templates, with optional parts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from desk.lapd.codebook import CRIME_TABLES, Codebook
from desk.style.learn.evidence import (
    Habit,
    Suggestion,
    comes_first,
    habits_for,
    is_rare,
    ledes,
    standing_phrases,
)
from desk.style.learn.examples import ROLES, Example, Piece
from desk.style.learn.source import Outline, block_for, blocks_of, included, outline_of, role_of
from desk.style.parts import Template

# With fewer ledes of its own that could tell something, a crime type borrows from its family.
ENOUGH_OF_ITS_OWN = 6
_ROLES = [role for role in dict.fromkeys(ROLES.values()) if role != "hate"]
# "Causing $400 in damage" suits vandalism alone, so these are never borrowed or shared.
_OWN_ONLY = ("amount", "offense")
_CLAUSE_ORDER = ("weapon", "place", "street", "area", "date", "time", "language", "amount")
Current = Callable[[], Mapping[str, str]]  # the templates, with every change kept so far
# For these a learned form covers only the usual case, and the old wording covers the rest.
_WITH_FALLBACK = ("bias", "amount", "person")


def family_of(kind: str, book: Codebook) -> str:
    """Crimes against people, against property, or against neither."""
    entries = (entry for table in CRIME_TABLES for entry in book.tables[table].values())
    against = Counter(entry.against for entry in entries if entry.cluster == kind)
    family = against.most_common(1)[0][0] if against else ""
    return "person" if family == "either" else family


def suggest_parts(examples: Sequence[Example], current: Current) -> Iterator[Suggestion]:
    """The sentences that all crime types share, each learned from every lede."""
    for name in [name for name in current() if "/" in name]:
        for role in _ROLES:
            old = next((b for b in blocks_of(current()[name]) if role_of(b) == role), "")
            if role in _OWN_ONLY or not _is_sentence(old):
                continue
            source = current()[name]
            for piece, evidence in habits_for(role, examples):
                if piece is None or piece.is_sentence:
                    text = _tidy(source.replace(old, _block(role, piece, old, examples), 1))
                    yield Suggestion(Template(name), text, {role: evidence})


def suggest_templates(
    kind: str, own: Sequence[Example], family: Sequence[Example], current: Current
) -> Iterator[Suggestion]:
    """One change at a time, each made to the template as the last kept one left it."""
    for role in (*_ROLES, ""):
        enough = sum(each.could_tell(role) for each in own) >= ENOUGH_OF_ITS_OWN
        pool = own if enough or role in _OWN_ONLY else family
        borrowed = "" if pool is own else " (From related crime types.)"
        templates = current()
        habits = {"place": _place_habits, "": standing_phrases}.get(role, partial(habits_for, role))
        for piece, evidence in habits(pool):
            # Each standing phrase adds to the last; the forms of a role are rivals.
            templates = templates if role else current()
            outline = outline_of(templates[kind], templates)
            if outline and (changed := _with(role, piece, outline, pool, templates)):
                text = _source(changed)
                yield Suggestion(Template(kind), text, {role or evidence: evidence + borrowed})


def _with(
    role: str,
    piece: Piece | None,
    outline: Outline,
    examples: Sequence[Example],
    templates: Mapping[str, str],
) -> Outline | None:
    """The template with one role told in a new way; None if there is nothing to change."""
    rest, leaves = outline.rest, _leaves(outline.rest, templates)
    if not role:
        assert piece
        said = " ".join("".join([*outline.head, *outline.clauses, *leaves]).split())
        if piece.text.lstrip(", ") in said:
            return None
        if piece.is_sentence:
            return outline._replace(rest=[*rest, block_for(piece), "\n"])
    clause = next((each for each in outline.clauses if role and role_of(each) == role), "")
    sentence = next((each for each in leaves if role and role_of(each) == role), "")
    # A shared sentence was learned from all ledes, which is better evidence than these.
    shared = sentence and sentence not in rest and (piece is None or piece.is_sentence)
    if shared or not (piece or clause or sentence):
        return None
    clauses = [each for each in outline.clauses if each != clause]
    if piece and piece.is_sentence:
        block = _block(role, piece, sentence, examples)
        if sentence:
            rest = [block if each == sentence else each for each in rest]
        else:
            # The closing part stays last, except for what the ledes put after the bias.
            last = max((at for at, each in enumerate(rest) if each.strip()), default=0)
            at = len(rest) if comes_first("bias", role, examples, sentences=True) else last
            rest = [*rest[:at], "\n", block, "\n", *rest[at:]]
        return outline._replace(clauses=clauses, rest=rest)
    head, rest = outline.head, _without(sentence, rest, templates)
    if piece and piece.position < 0:
        head = [_block(role, piece, clause, examples), "\n", *head]
    elif piece:
        at = _position(role, clauses, examples)
        clauses.insert(at, _block(role, piece, clause, examples))
    return Outline(outline.comment, head, clauses, rest)


def _position(role: str, clauses: list[str], examples: Sequence[Example]) -> int:
    """Where the ledes put it; failing that, where it reads naturally."""

    def rank(each: str) -> int:
        return _CLAUSE_ORDER.index(each) if each in _CLAUSE_ORDER else len(_CLAUSE_ORDER)

    for at, other in enumerate(map(role_of, clauses)):
        natural = rank(role) < rank(other) and not comes_first(other, role, examples)
        if natural or comes_first(role, other, examples):
            return at
    return len(clauses)


def _source(outline: Outline) -> str:
    lines = [outline.comment, "".join(outline.head).strip(), *outline.clauses]
    return _tidy("\n".join(lines) + ".\n" + "".join(outline.rest))


def _block(role: str, piece: Piece | None, old: str, examples: Sequence[Example]) -> str:
    if piece is None:
        return ""
    if role == "place":
        # A template that names a vehicle itself must go on leaving that kind of place out.
        left_out = sorted({*_unnamed_places(examples), *re.findall(r'"(vehicle)"', old)})
        listed = ", ".join(f'"{kind}"' for kind in left_out)
        return block_for(piece, test=f"place_kind not in [{listed}]" if left_out else "")
    for alone, _ in habits_for("hate", examples)[:1] if role == "bias" else ():
        old = block_for(alone, old, "not bias") if alone else old
    fallback = old if role in _WITH_FALLBACK else ""
    return block_for(piece, fallback, "not attempted" * (role == "amount"))


def _unnamed_places(examples: Sequence[Example]) -> dict[str, tuple[int, int]]:
    """The kinds of place that these ledes rarely name, with how many do and how many could."""
    able = [each for each in examples if each.could_tell("place")]
    could = Counter(each.values["place_kind"] for each in able)
    told = Counter(each.values["place_kind"] for each in able if "place" in each.told)
    rare = {
        kind: (told[kind], total) for kind, total in could.items() if is_rare(told[kind], total)
    }
    return rare if could["street"] > 1 else {"street": (0, 0), **rare}


def _place_habits(examples: Sequence[Example]) -> list[Habit]:
    """Writers name some kinds of place and not others, so each kind is judged apart."""
    unnamed = _unnamed_places(examples).items()
    rare = [f"{kind} ({ledes(*counts)})" for kind, counts in unnamed if counts[1]]
    without = [Habit(Piece("{place}", False, 0), f"Leaves out these places: {', '.join(rare)}.")]
    return without * bool(rare) + habits_for("place", examples)


def _is_sentence(block: str) -> bool:
    return bool(re.search(r"\.\s*\{%-?\s*endif\s*-?%\}$", block))


def _leaves(blocks: list[str], templates: Mapping[str, str]) -> list[str]:
    return [leaf for block in blocks for leaf in included(block, templates) or [block]]


def _without(sentence: str, rest: list[str], templates: Mapping[str, str]) -> list[str]:
    """A part that holds the sentence is written out in place, so that it can lose it."""
    kept = []
    for block in rest:
        leaves = _leaves([block], templates)
        kept += [leaf for leaf in leaves if leaf != sentence] if sentence in leaves else [block]
    return kept


def _tidy(source: str) -> str:
    return re.sub(r"\n\s*\n", "\n", source).strip() + "\n"
