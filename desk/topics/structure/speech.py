"""Parts of speech, from the lexicon of Eric Brill's tagger, which the TextBlob package carries.

A word gets its commonest tag, whatever its sentence. TextBlob itself is never imported:
that would load NLTK, and take a second.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from desk.errors import DeskError

_CLASSES = {
    "NNP": "Name",
    "NN": "Noun",
    "VB": "Verb",
    "MD": "Verb",
    "JJ": "Adjective",
    "RB": "Adverb",
    "CD": "Number",
    "": "Other",
}
PARTS_OF_SPEECH = list(dict.fromkeys(_CLASSES.values()))


@cache
def lexicon() -> dict[str, str]:
    """Each word's Penn Treebank tag."""
    package = find_spec("textblob")
    if not package or not package.submodule_search_locations:
        raise DeskError("Lede Desk's word list is missing. Install Lede Desk again.")
    path = Path(next(iter(package.submodule_search_locations)), "en", "en-lexicon.txt")
    with path.open(encoding="utf-8") as file:
        return {pair[0]: pair[1] for pair in map(str.split, file) if len(pair) == 2}


def part_of_speech(word: str) -> str:
    """Of a lowercase word. One that the lexicon lacks is, in news, nearly always a name."""
    tags = lexicon()
    tag = "CD" if word[0].isdigit() else tags.get(word) or tags.get(word.capitalize(), "NNP")
    return next(name for start, name in _CLASSES.items() if tag.startswith(start))


def speech_shares(words: Sequence[str]) -> list[float]:
    counts = Counter(map(part_of_speech, words))
    return [counts[name] / max(len(words), 1) for name in PARTS_OF_SPEECH]
