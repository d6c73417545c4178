"""Words to leave out of topics: the standard list, and a publication's own habits."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from desk.resources import shipped_words
from desk.topics.corpus import Document

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_COMMON_SHARE = 0.4  # of documents
_BOILERPLATE_SHARE = 0.02
_MOST_SUGGESTIONS = 60


def as_stop_words(text: str) -> list[str]:
    """Lowercase words, in the form that a stop list holds them."""
    return WORD.findall(text.lower().replace("’", "'"))


def standard_stop_words() -> frozenset[str]:
    return shipped_words("topics/stop-words.txt")


def suggest_stop_words(
    documents: Iterable[Document], already: Collection[str]
) -> list[tuple[str, str]]:
    """Words, each with its reason, that this publication prints whatever the story is about."""
    spread: Counter[str] = Counter()
    paragraphs: Counter[str] = Counter()
    total = 0
    for document in documents:
        total += 1
        spread.update(set(as_stop_words(document.text)))
        paragraphs.update({each for each in document.paragraphs if len(each) < 400})
    repeated: Counter[str] = Counter()
    for paragraph, times in paragraphs.items():
        if times >= max(3, total * _BOILERPLATE_SHARE):
            repeated.update(dict.fromkeys(as_stop_words(paragraph), times))
    suggestions = []
    for word, times in sorted(spread.items(), key=lambda each: (-each[1], each[0])):
        if word in already or times < 3 or len(word) < 2:
            continue
        if repeated[word] * 2 > times:
            suggestions.append((word, "mostly in repeated lines"))
        elif times >= total * _COMMON_SHARE:
            suggestions.append((word, f"in {times / total:.0%} of documents"))
    return suggestions[:_MOST_SUGGESTIONS]
