"""The words that the reader knows, and the concepts that they stand for.

The files are in `resources/lexicon/`, whose README gives their format. No entry depends on order.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from desk.english.inflection import PAST, PLURAL, plural, verb_forms
from desk.english.units import keys_of
from desk.formats.tables import column_key
from desk.paths import shipped
from desk.records.places import neighborhood_names
from desk.resources import shipped_text

GAP = "_"
# Phrases of these kinds are nouns unless marked as verbs, and so have plurals.
_NOUNS = ("act", "thing", "place", "weapon", "person", "job", "tie", "sex", "age", "harm", "hate")
_NO_PLURAL = frozenset(
    ("he", "she", "him", "her", "his", "they", "in", "on", "at", "to", "of", "up")
)
_CHOICE = re.compile(r"\(([^()]*)\)")

Key = tuple[str, ...]


class Sense(NamedTuple):
    concepts: frozenset[str]
    forms: frozenset[str] = frozenset()
    proper: bool = False


@dataclass(frozen=True, eq=False)
class Lexicon:
    senses: Mapping[Key, Sense]
    beginnings: frozenset[Key]  # of longer phrases
    parents: Mapping[str, set[str]]
    near: Mapping[str, set[str]]  # concepts that make another likely without saying it
    names: Mapping[str, str]  # each concept's first phrase

    def broader(self, concept: str) -> frozenset[str]:
        """A concept, and all that it is a kind of."""
        return _broader(self, concept)

    def is_a(self, concept: str, *kinds: str) -> bool:
        return not self.broader(concept).isdisjoint(kinds)

    def name(self, concept: str) -> str:
        return self.names.get(concept) or concept.partition(".")[2].replace("_", " ")

    def knows(self, phrase: str) -> bool:
        return keys_of(phrase) in self.senses


@lru_cache(maxsize=8192)
def _broader(lexicon: Lexicon, concept: str) -> frozenset[str]:
    parents = lexicon.parents.get(concept, ())
    return frozenset([concept]).union(*(_broader(lexicon, parent) for parent in parents))


def area_concept(name: str) -> str:
    return f"area.{column_key(name)}"


def entries(name: str) -> Iterator[tuple[str, str]]:
    """The two sides of each entry in one file. An indented line continues the one above."""
    text = shipped_text(f"lexicon/{name}")
    for line in re.sub(r"\n +", " ", re.sub(r"(?m)^#.*", "", text)).splitlines():
        if line.strip():
            left, _, right = line.partition("=")
            yield left.strip(), right.strip()


@cache
def shipped_lexicon() -> Lexicon:
    files = sorted(path.name for path in shipped("resources", "lexicon").glob("*.words"))
    lines = [entry for name in files for entry in entries(name)]
    lines += [(area_concept(name), name) for name in neighborhood_names()]
    return build_lexicon(lines)


def build_lexicon(lines: list[tuple[str, str]]) -> Lexicon:
    shorthands = {left: right for left, right in lines if left.startswith("@")}
    senses: dict[Key, Sense] = {}
    parents, near = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    names: dict[str, str] = {}
    for left, right in lines:
        if left in shorthands:
            continue
        left, _, likely = left.partition("~")
        own, _, broader = left.partition("<")
        concepts = frozenset(own.split())
        for concept in concepts:
            parents[concept].update(broader.split())
            near[concept].update(likely.split())
        right = re.sub(r"@\w+", lambda found: shorthands[found[0]], right)
        phrases = [each.strip() for each in right.split(",") if each.strip()]
        if phrases and len(concepts) == 1:
            first = " ".join(_spelled_out(phrases[0])[0].replace("+", "").replace(GAP, "").split())
            names[own.strip()] = min(
                first, names.get(own.strip(), first), key=lambda n: (len(n), n)
            )
        is_noun = own.startswith(_NOUNS)
        for phrase in phrases:
            for spelling in _spelled_out(phrase):
                _add(senses, concepts, spelling, is_noun)
    return Lexicon(senses, _beginnings(senses), dict(parents), dict(near), names)


@lru_cache(maxsize=8)
def taught_lexicon(taught: tuple[tuple[str, str], ...]) -> Lexicon:
    """The shipped lexicon with a newsroom's own words, each given with the concepts that it means.

    What the shipped lexicon already reads keeps its meaning.
    """
    base = shipped_lexicon()
    added: dict[Key, Sense] = {}
    for word, meaning in taught:
        if not why_not_teachable(word, meaning):
            concepts = frozenset(meaning.split())
            form = PAST if word.endswith("ed") and meaning.startswith(("act", "detail")) else ""
            added[keys_of(word)] = _sense(concepts, form, not word.islower())
    if not added:
        return base
    beginnings = base.beginnings | _beginnings(added)
    return Lexicon({**base.senses, **added}, beginnings, base.parents, base.near, base.names)


def why_not_teachable(word: str, meaning: str) -> str:
    """Empty if a word may be taught. No teaching may hide words that the check already reads."""
    base, key = shipped_lexicon(), keys_of(word)
    if not 0 < len(key) <= 4 or len(word) > 60 or not all(part.isalpha() for part in key):
        return "Teach one to four words, with no figures or punctuation."
    runs = (key[start:end] for end in range(len(key) + 1) for start in range(end))
    for run in filter(base.senses.__contains__, runs):
        if run == key or not all(each.startswith("word.") for each in base.senses[run].concepts):
            return f"The check already knows “{' '.join(run)}”."
    if not meaning.split() or not all(each in base.parents for each in meaning.split()):
        return f"The check has no meaning “{meaning}”."
    return ""


def _beginnings(keys: Iterable[Key]) -> frozenset[Key]:
    return frozenset(key[:length] for key in keys for length in range(1, len(key)))


def _spelled_out(phrase: str) -> list[str]:
    """Every way to make the choices in "(a|b) c"."""
    if "(" not in phrase:
        return [phrase]
    pieces = _CHOICE.split(phrase)
    options = [piece.split("|") if odd % 2 else [piece] for odd, piece in enumerate(pieces)]
    return ["".join(choice) for choice in product(*options)]


def _add(senses: dict[Key, Sense], concepts: frozenset[str], phrase: str, is_noun: bool) -> None:
    proper = not phrase.islower()
    for key, form in _inflected(phrase, is_noun):
        sense = _sense(concepts, form, proper)
        if (known := senses.setdefault(key, sense)) is not sense:
            senses[key] = Sense(
                known.concepts | concepts, known.forms | sense.forms, known.proper or proper
            )


def _inflected(phrase: str, is_noun: bool) -> list[tuple[Key, str]]:
    key: Key = sum(map(_word_keys, phrase.split()), ())
    if "+" in phrase:
        verb = _word_keys(phrase[: phrase.index("+") + 1].split()[-1])[-1]
        place = key.index(verb)
        before, after = key[:place], key[place + 1 :]
        return [((*before, spelling, *after), form) for spelling, form in _verb_forms(verb)]
    if key and is_noun and key[-1] not in _NO_PLURAL and not key[-1].endswith("ed"):
        return [(key, ""), ((*key[:-1], _plural(key[-1])), PLURAL)]
    return [(key, "")] if key else []


@cache
def _word_keys(word: str) -> Key:
    if word.endswith("."):  # as in "St. Patrick", where the period ends no sentence
        return keys_of(f"{word} x")[:-1]
    return (GAP,) if word == GAP else keys_of(word.removesuffix("+"))


@cache
def _sense(concepts: frozenset[str], form: str, proper: bool) -> Sense:
    """Shared, since the lexicon has ten phrases for each sense."""
    return Sense(concepts, frozenset([form] if form else []), proper)


_verb_forms, _plural = cache(verb_forms), cache(plural)
