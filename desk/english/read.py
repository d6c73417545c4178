"""Reading a text once, into claims. Each word ends up in a claim, asserts nothing, or is unread."""

import re
from collections.abc import Iterator
from functools import lru_cache

from desk.english.claim import DONE, Claim, Reading, Unread
from desk.english.figures import figures_in
from desk.english.lexicon import Lexicon, shipped_lexicon
from desk.english.modes import mark_modes
from desk.english.names import find_names
from desk.english.roles import Parties, assign_roles
from desk.english.senses import choose_senses, find_phrases
from desk.english.timing import settle_times
from desk.english.units import DETERMINERS, PLAIN, STOPS, Unit, at, lead_of, words_between
from desk.errors import DeskError

MAX_LENGTH = 10_000
TOO_LONG = f"A text can have at most {MAX_LENGTH:,} characters."
# In words. Anything longer is read in parts, so that time grows only with length.
_LONGEST_SENTENCE = 120
# These kinds guide the reading, and claim nothing themselves.
_SILENT = ("word", "cue", "person")
_HAS_A_VALUE = (
    "age",
    "time",
    "amount",
    "delay",
    "count",
    "day",
    "week",
    "holiday",
    "block",
    "street",
    "name",
    "division",
    "phone",
    "number",
)
_BEFORE_A_TIE = ("had", "has", "was", "been", "who", "whom", "that", "once", "used", "to")
_PLACE_LEADS = frozenset(
    ("at", "inside", "outside", "near", "aboard", "behind", "in", "on", "beside", "by")
)


def read(text: str, lexicon: Lexicon | None = None) -> Reading:
    if len(text) > MAX_LENGTH:
        raise DeskError(TOO_LONG)
    return _read(text, lexicon or shipped_lexicon())


@lru_cache(maxsize=256)
def _read(text: str, lexicon: Lexicon) -> Reading:
    plain = text.translate(PLAIN)
    sentences = []
    for words in _sentences(plain):
        units = find_names(find_phrases(words, lexicon), plain)
        choose_senses(units, lexicon)
        mark_modes(units, lexicon)
        settle_times(units)
        sentences.append(units)
    mentions, parties = assign_roles(sentences, lexicon)
    claims = [c for n, units in enumerate(sentences) for c in _claims(text, units, n, parties)]
    unread = [each for units in sentences for each in _unread(text, units)]
    loose = [u for units in sentences for u in units if "word.loose" in u.concepts]
    return Reading(
        text,
        tuple(claims),
        tuple(unread),
        tuple(each.person() for each in mentions),
        tuple(Unread(unit.start, unit.end, text[unit.start : unit.end]) for unit in loose),
        tuple((units[0].start, units[-1].end) for units in sentences),
    )


def _sentences(text: str) -> Iterator[list[Unit]]:
    start = 0
    for line in text.split("\n"):
        yield from _sentences_of_line(text, start, start + len(line))
        start += len(line) + 1


def _sentences_of_line(text: str, start: int, end: int) -> Iterator[list[Unit]]:
    long_words = re.findall(r"\b[^\W\d_]{4,}", text[start:end])
    headline_case = len(long_words) > 2 and all(
        word[0].isupper() for word in long_words if word not in ("with", "from", "near", "into")
    )
    units: list[Unit] = []
    position = start
    for figure in figures_in(text[start:end], headline_case):
        figure.start, figure.end = figure.start + start, figure.end + start
        units += [*words_between(text, position, figure.start), figure]
        position = figure.end
    units += words_between(text, position, end)
    sentence: list[Unit] = []
    for index, unit in enumerate(units):
        opens = not sentence or sentence[-1].word == ":" or text[unit.start - 1] == '"'
        unit.capital = unit.capital and not opens and not headline_case
        sentence.append(unit)
        # The period of "p.m." may end the sentence too.
        following = at(units, index + 1)
        shared_stop = (
            unit.word.endswith("m.")
            and following.capital
            and not following.of("day")
            and following.word
            in ("the", "a", "an", "police", "it", "he", "she", "no", "they", "officers")
        )
        if unit.word in STOPS or shared_stop or len(sentence) == _LONGEST_SENTENCE:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _claims(text: str, units: list[Unit], sentence: int, parties: Parties) -> Iterator[Claim]:
    for index, unit in enumerate(units):
        by, to = (each.person() if each else None for each in parties.get(unit, (None, None)))
        for concept in sorted(unit.concepts):
            kind = concept.partition(".")[0]
            if kind in _SILENT:
                continue
            end = max(unit.end, unit.reach)
            # In "the burglar", the word leaves the crime open; it does not leave the count open.
            mode = unit.mode if kind == "act" or unit.mode != "implied" else DONE
            value = unit.value if kind in _HAS_A_VALUE else None
            start = unit.start if unit.opening is None else unit.opening
            yield Claim(
                concept,
                start,
                end,
                text[start:end],
                value,
                mode,
                unit.role,
                by,
                to,
                lead_of(units, index),
                sentence,
            )


def _unread(text: str, units: list[Unit]) -> Iterator[Unread]:
    """Words side by side are given as one."""
    first = None
    for index, unit in enumerate(units):
        if unit.concepts or unit.is_punctuation:
            continue
        first = index if first is None else first
        following = at(units, index + 1)
        if following.concepts or following.is_punctuation:
            start = units[first].start
            yield Unread(start, unit.end, text[start : unit.end], _likely(units, first, index))
            first = None


def _likely(units: list[Unit], first: int, last: int) -> str:
    """What an unknown noun probably is, from the words that introduce it."""
    lead, before = lead_of(units, first), at(units, first - 1)
    # In "someone she had befriended", the verb says how the two are tied.
    earlier = [u for u in units[max(first - 5, 0) : first] if u.word not in _BEFORE_A_TIE]
    if len(earlier) > 1 and earlier[-1].word in ("he", "she") and earlier[-2].of("person", "sex"):
        return "tie"
    is_head = (
        not at(units, last + 1).of("act", "hate", "thing", "weapon", "sex", "person", "age")
        and "word.noun" not in at(units, last + 1).concepts
    )
    owned = before.word in ("his", "her", "their", "'s", "own")
    determined = owned or before.word in DETERMINERS or bool(before.of("area"))
    if not (is_head and determined):
        return ""
    if lead == "by":
        return "tie" if owned else ""
    return "place" if lead in _PLACE_LEADS else ""
