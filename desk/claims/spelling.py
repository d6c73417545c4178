"""Spelling, offline, with the city's streets and neighborhoods known."""

import calendar
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from desk.claims.finding import Finding, Verdict, finding_at
from desk.english.claim import ParsedText
from desk.english.lexicon import entries, shipped_lexicon
from desk.policy.approval import STYLE
from desk.records.places import division_names, neighborhood_names

_WORD = re.compile(r"(?<![\w@/])[A-Za-z][a-z]{2,}(?![\w@/]|['’]t|\.\w)")
# Each costs a search of the word list, and a keystroke must stay quick after any paste.
_MOST_LOOKED_UP = 30
_LONG_ENOUGH_FOR_TWO_SLIPS = 8


class KnownWords(NamedTuple):
    """In lower case."""

    every: frozenset[str]
    by_length: dict[int, list[str]]  # the commonest first
    names: list[str]  # streets, neighborhoods and what else the lexicon gives a capital


def word_count(text: str) -> int:
    """As a word processor counts: "44-year-old" is one word, and a dash is none."""
    return sum(any(map(str.isalnum, word)) for word in re.split(r"[\s—]+", text))


def misspellings(parsed: ParsedText, own_words: str = "") -> Iterator[Finding]:
    """Words that no list has, and that are a slip or two from one that a list does have."""
    text, own = parsed.text, set(re.findall(r"\w+", own_words.lower()))
    # What the reader understood is in the lexicon, and so is spelled right.
    spans = {(each.start, each.end) for each in parsed.unread}
    spans |= {(each.start, each.end) for each in parsed.of("name", "street")}
    words = (word for span in sorted(spans) for word in _WORD.finditer(text, *span))
    unknown = (
        w for w in words if w[0].lower() not in own and w[0].lower() not in known_words().every
    )
    people = [claim for claim in parsed.claims if claim.concept == "name.person"]
    for word in islice(unknown, _MOST_LOOKED_UP):
        opens = not text[: word.start()].rstrip(' "“')[-1:].strip(".!?\n")
        if any(" " in each.words and each.start <= word.start() < each.end for each in people):
            continue  # a person's name may be spelled any way
        if fix := _meant(word[0].lower(), is_name=word[0][0].isupper() and not opens):
            fix = fix.capitalize() if word[0][0].isupper() else fix
            verdict = Verdict(STYLE, f"this may be a misspelling of “{fix}.”", fix=fix)
            yield finding_at(text, *word.span(), "spelling", verdict)


@lru_cache(maxsize=1024)
def _meant(word: str, *, is_name: bool) -> str:
    """The nearest word. Ties go to one that ledes use, then the same letters, then the commoner."""
    from rapidfuzz import distance, process  # deferred, to start quickly

    known, lexicon = known_words(), shipped_lexicon()
    slips = 2 if len(word) >= _LONG_ENOUGH_FOR_TWO_SLIPS and not is_name else 1
    lengths = range(len(word) - slips, len(word) + slips + 1)
    lists = [known.names] if is_name else [known.by_length.get(each, []) for each in lengths]
    near = [
        (away, not lexicon.knows(other), sorted(other) != sorted(word), place / len(words), other)
        for words in lists
        for other, away, place in process.extract(
            word, words, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
        )
    ]
    return min(near)[-1] if near else ""


@cache
def known_words() -> KnownWords:
    """SymSpell's own index takes seconds to build, so only its word list is used."""
    listed = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    english = [line.partition(" ")[0] for line in listed.splitlines()] + _listed("spellings.list")
    by_length: dict[int, list[str]] = {}
    for word in english:
        by_length.setdefault(len(word), []).append(word)
    senses = shipped_lexicon().senses
    places = " ".join([*neighborhood_names(), *division_names(), *calendar.month_name]).lower()
    proper = [key[0] for key, sense in senses.items() if sense.proper and len(key) == 1]
    names = list(dict.fromkeys([*re.findall(r"\w+", places), *proper, *_listed("streets.list")]))
    ours = [word for key in senses for word in key]
    return KnownWords(frozenset([*english, *names, *ours]), by_length, names)


def _listed(name: str) -> list[str]:
    return [word for line, _ in entries(name) for word in line.lower().split()]
