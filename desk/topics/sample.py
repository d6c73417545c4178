"""The sample corpus: invented local news, written from a small grammar."""

import random
import re
from collections.abc import Iterator
from datetime import date, timedelta

from desk.formats.dates import DAY_NAMES
from desk.resources import shipped_text
from desk.topics.corpus import Corpus, Document
from desk.topics.store import TopicStore

NAME = "Sample: invented local news"
_SYMBOL = re.compile(r"\{(\w+)\}|<([^<>]*)>")
_SENTENCE_START = re.compile(r"(?:^|\n|(?<!\.m)(?<!Dr)\.”? |(?<=\. )“|(?<=\n)“)“?[a-z]")
Grammar = dict[str, list[str]]


def _beats() -> list[Grammar]:
    sections: list[Grammar] = [{}]
    for line in shipped_text("topics/sample.txt").splitlines():
        if line.startswith("["):
            sections.append({})
        elif line and not line.startswith("#"):
            name, _, options = line.partition(": ")
            sections[-1].setdefault(name, []).extend(options.split(" | "))
    return [sections[0] | beat for beat in sections[1:]]


def _expand(text: str, rules: Grammar, fixed: dict[str, str], chance: random.Random) -> str:
    def replace(match: re.Match[str]) -> str:
        name = match[1]
        if not name:
            return chance.choice(match[2].split("/"))
        if name in fixed:
            return fixed[name]
        for _ in range(8):  # an article should not say the same thing twice
            value = _expand(chance.choice(rules[name]), rules, fixed, chance)
            if value not in fixed:
                break
        fixed[name if name[0].isupper() else value] = value
        return value

    return _SYMBOL.sub(replace, text)


def sample_documents(count: int = 720) -> Iterator[Document]:
    beats, chance = _beats(), random.Random(1)
    for number in range(count):
        day = date(2024, 1, 2) + timedelta(days=number // 2)
        fixed = {"Day": DAY_NAMES[day.weekday() - 1]}
        written = _expand("{title}¶{article}", beats[number % len(beats)], fixed, chance)
        written = _SENTENCE_START.sub(lambda m: m[0].upper(), written.replace("¶", "\n\n"))
        title, _, text = written.partition("\n\n")
        yield Document(f"sample-{number + 1}", text, title, day, chance.randint(1, 6))


def add_sample(store: TopicStore) -> Corpus:
    """The sample corpus, added unless the store has it."""
    held = [each for each in store.corpora() if each.name == NAME]
    return held[0] if held else store.add_corpus(NAME, sample_documents())
