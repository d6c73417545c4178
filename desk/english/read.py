"""Reading a text once, into claims. Each word ends up in a claim, asserts nothing, or is unread."""

import re
from collections.abc import Iterator
from functools import lru_cache

from desk.english.claim import DONE, IMPLIED, Claim, ParsedText, Unread
from desk.english.figures import figures_in
from desk.english.idle import doubt_idle_clauses
from desk.english.lexicon import Lexicon, shipped_lexicon
from desk.english.modes import mark_modes
from desk.english.names import find_names
from desk.english.roles import Parties, assign_roles
from desk.english.senses import choose_senses, find_phrases
from desk.english.timing import settle_times
from desk.english.units import PLAIN, STOPS, Unit, at, lead_of, words_between
from desk.english.verbs import PEOPLE, VERB_FORMS
from desk.errors import DeskError

MAX_LENGTH = 10_000
TOO_LONG = f"A text can have at most {MAX_LENGTH:,} characters."
# In words. Anything longer is read in parts, so that time grows only with length.
_LONGEST_SENTENCE = 120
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
# After a sentence whose period cannot be an abbreviation's.
_SURE_STOP = re.compile(r"(?<=[a-z\d]{4}[.!?] )(?=[A-Z])")
_NEGATIVES = ("not", "no", "never", "without", "hardly", "neither", "denied", "denies", "far")
_REACH_OF_A_DENIAL, _REACH_OF_A_MODE = 3, 12
_NOUNS = (*PEOPLE, "thing", "place", "weapon")


def read(text: str, lexicon: Lexicon | None = None) -> ParsedText:
    if len(text) > MAX_LENGTH:
        raise DeskError(TOO_LONG)
    return _read(text, lexicon or shipped_lexicon())


def paragraphs_in(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(r"\S[^\n]*", text)


@lru_cache(maxsize=256)
def _read(text: str, lexicon: Lexicon) -> ParsedText:
    sentences = list(_sentences(text.translate(PLAIN), lexicon))
    mentions, parties = assign_roles(sentences, lexicon)
    claims = [c for n, units in enumerate(sentences) for c in _claims(text, units, n, parties)]
    unread = [each for units in sentences for each in _unread(text, units)]
    loose = [u for units in sentences for u in units if "word.loose" in u.concepts]
    return ParsedText(
        text,
        tuple(claims),
        tuple(unread),
        tuple(each.person() for each in mentions),
        tuple(Unread(unit.start, unit.end, text[unit.start : unit.end]) for unit in loose),
        tuple((units[0].start, units[-1].end) for units in sentences),
        sentences,
    )


def _sentences(text: str, lexicon: Lexicon) -> Iterator[list[Unit]]:
    for line in re.finditer(".+", text):
        long_words = re.findall(r"\b[^\W\d_]{4,}", line[0])
        headline_case = len(long_words) > 2 and all(
            word[0].isupper() for word in long_words if word not in ("with", "from", "near", "into")
        )
        start = line.start()
        for passage in _SURE_STOP.split(line[0]):
            for units in _read_passage(passage, headline_case, lexicon):
                yield [unit.moved(start) for unit in units]
            start += len(passage)


@lru_cache(maxsize=4096)
def _read_passage(text: str, headline_case: bool, lexicon: Lexicon) -> list[list[Unit]]:
    """All that needs no other sentence.

    It is kept, since a keystroke changes only one, and cards are read to match and again to check.
    """
    sentences = []
    for words in _split(text, headline_case):
        units = find_names(find_phrases(words, lexicon), text)
        choose_senses(units, lexicon)
        mark_modes(units, lexicon)
        settle_times(units)
        doubt_idle_clauses(units)
        sentences.append(units)
    return sentences


def _split(text: str, headline_case: bool) -> Iterator[list[Unit]]:
    units: list[Unit] = []
    position = 0
    for figure in figures_in(text, headline_case):
        units += [*words_between(text, position, figure.start), figure]
        position = figure.end
    units += words_between(text, position, len(text))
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
        for concept in unit.claimed:
            by, to = (each.person() if each else None for each in parties.get(unit, (None, None)))
            kind = concept.partition(".")[0]
            end = max(unit.end, unit.reach)
            # In "the burglar", the word leaves the crime open; it does not leave the count open.
            mode = unit.mode if kind == "act" or unit.mode != IMPLIED else DONE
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
                _is_unsure(units, index),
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
            yield Unread(start, unit.end, text[start : unit.end])
            first = None


def _is_unsure(units: list[Unit], index: int) -> bool:
    """Whether an unread word may change what a unit says: its denial, or a figure's modifier."""
    for before in reversed(units[max(index - _REACH_OF_A_DENIAL, 0) : index]):
        if before.is_punctuation or before.word in ("and", "but", "when", "after", "until"):
            break
        if not before.concepts and before.word in _NEGATIVES:
            return True
    # In "did not bother to take it", the denial may be of the unread word alone.
    opening = units[index].opening
    earlier = units[max(index - _REACH_OF_A_MODE, 0) : index]
    if opening is not None and any(not u.concepts and u.start > opening for u in earlier):
        return True
    unit, before = units[index], at(units, index - 1)
    if unit.of("amount") and unit.word.startswith("$"):  # "a hair's breadth from $400"
        return not all(each.concepts or each.is_punctuation for each in earlier[-3:])
    if before.word == "of" and unit.of("holiday", "day", "time"):
        before = at(units, index - 2)  # "the heels of Easter"
        return not (before.concepts or before.is_punctuation)
    # In "a dozen eggs" and "struck a nerve", the unread noun decides what the word means.
    after = at(units, index + 1)
    if unit.of("act") and unit.forms & VERB_FORMS and after.word in ("a", "the"):
        after = at(units, index + 2)
        return not (after.concepts or after.is_punctuation or at(units, index + 3).of(*_NOUNS))
    return False
