"""Parts of speech. A word gets its commonest one, whatever its sentence."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from desk.resources import shipped_text

NAME, PAST, PRESENT = "Name", "Verb, past", "Verb, present"
PARTS_OF_SPEECH = [NAME, "Noun", "Verb", "Adjective", "Adverb", "Number", "Other"]


@cache
def lexicon() -> dict[str, str]:
    """For each lowercase word, the heading that it is listed under."""
    text = shipped_text("topics/parts-of-speech.txt")
    sections = (section.split("]", 1) for section in text.split("\n[")[1:])
    return {word: heading for heading, words in sections for word in words.split()}


def part_of_speech(word: str) -> str:
    """Of a lowercase word. One that the lexicon lacks is, in news, nearly always a name."""
    return "Number" if word[0].isdigit() else lexicon().get(word, NAME).partition(",")[0]


def speech_shares(words: Sequence[str]) -> list[float]:
    counts = Counter(map(part_of_speech, words))
    return [counts[name] / max(len(words), 1) for name in PARTS_OF_SPEECH]
