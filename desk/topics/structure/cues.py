"""Cues: what a paragraph's form says about its job, whatever its subject.

Each cue takes one of a few values for each paragraph. They are read for many paragraphs at
once, from an array that holds a set of marks for each token.
"""

from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desk.resources import shipped_text
from desk.topics.structure.settings import POSITIONS
from desk.topics.structure.speech import PAST, PRESENT, lexicon

Array = NDArray[Any]


@dataclass(frozen=True)
class Cue:
    name: str
    values: tuple[str, ...]  # how a reader is told of each; "" is not worth telling
    weight: int = 1  # how many times a type emits it


CUES = (
    Cue("position", POSITIONS),
    Cue("voice", ("no source named", "attributed", "opinion or part quote", "direct quote")),
    Cue("frame", ("", "past tense", "present tense", "looks ahead", "looks years back")),
    Cue("time", ("", "names a day", "recent weeks or months", "earlier years")),
    Cue("outlook", ("", "could or would", "will or plans")),
    Cue("sentence", ("not a full sentence", ""), 2),
    Cue("length", ("very short", ""), 2),
    Cue("echo", ("new words", "", "", "echoes the lede", "")),
    Cue("person", ("", "I, we or you")),
    Cue("numbers", ("", "a number", "several numbers")),
)
# A paragraph's cues are kept as rows of one table that lists every value of every cue.
FIRST_ROW = np.cumsum([0, *(len(cue.values) for cue in CUES)])
ROWS = int(FIRST_ROW[-1])
_POSITION_STARTS = (1, 2, 3, 5, 9)


class TokenMark(IntFlag):
    WORD = auto()
    QUOTE = auto()
    NUMBER = auto()
    PAST = auto()
    PRESENT = auto()
    DAY = auto()
    MONTH = auto()
    EARLIER = auto()
    LAST = auto()
    RECENT_SPAN = auto()
    LONG_SPAN = auto()
    AGO = auto()
    SAYS = auto()
    OPINES = auto()
    WILL = auto()
    MIGHT = auto()
    PERSONAL = auto()
    HELPER = auto()
    ARTICLE = auto()
    BEFORE_INFINITIVE = auto()


@cache
def _listed() -> dict[str, int]:
    marks: dict[str, int] = {}
    for line in shipped_text("topics/cues.txt").splitlines():
        if line and not line.startswith("#"):
            name, _, words = line.partition(":")
            for word in words.split():
                marks[word] = marks.get(word, 0) | TokenMark[name.upper()].value
    return marks


def token_marks(token: str) -> tuple[int, int]:
    """A token's marks, and the year that it names, or 0."""
    if not token[0].isalnum():
        return TokenMark.QUOTE.value, 0
    if token[0].isdigit():
        if len(token) in (4, 5) and token[:2] in ("18", "19", "20") and token[:4].isdecimal():
            return TokenMark.WORD.value, int(token[:4])
        return TokenMark.WORD.value | TokenMark.NUMBER.value, 0
    marks = TokenMark.WORD.value | (_listed().get(token) or _listed().get(token.lower(), 0))
    # "Said" is in the past tense whatever was said, and a capital is more often a name.
    if token.islower() and not marks & TokenMark.SAYS.value:
        heading = lexicon().get(token)
        if heading == PAST:
            marks |= TokenMark.PAST.value
        elif heading == PRESENT:
            marks |= TokenMark.PRESENT.value
    return marks, 0


@dataclass(frozen=True)
class CueTokens:
    """Whole articles, with no paragraph that lacks tokens."""

    marks: Array  # by token
    years: Array
    starts: Array  # by paragraph: its first token
    place: Array  # how many full-sentence paragraphs come before it
    written: Array  # its article's year, or 0
    complete: Array  # whether it ends as a sentence does
    echo: Array  # the share of its content words that the headline or lede has too


def read_cues(tokens: CueTokens) -> Array:
    """For each paragraph and cue, the row of the value that it takes."""
    marks, starts = tokens.marks, tokens.starts
    sizes = np.diff(starts, append=len(marks))

    def having(mark: TokenMark, among: Array = marks) -> Array:
        return np.asarray(among & mark.value != 0)

    def count(flags: Array) -> Array:
        return np.add.reduceat(flags, starts, dtype=np.int32)

    def previous(values: Array) -> Array:
        moved = np.roll(values, 1)
        moved[starts] = 0
        return moved

    is_quote = having(TokenMark.QUOTE)
    quotes_before = np.cumsum(is_quote, dtype=np.int32) - is_quote
    quoted = (quotes_before - np.repeat(quotes_before[starts], sizes)) % 2 == 1
    words = count(having(TokenMark.WORD))
    quoted_share = count(quoted & ~is_quote) / np.maximum(words, 1)
    mostly_quoted = quoted_share >= 0.3
    anywhere = np.bitwise_or.reduceat(marks, starts)
    unquoted = np.bitwise_or.reduceat(np.where(quoted, 0, marks), starts)

    before = previous(marks)
    own = ~quoted | np.repeat(mostly_quoted, sizes)
    participle = having(TokenMark.HELPER, before | previous(before)) | having(
        TokenMark.ARTICLE, before
    )
    past = count(having(TokenMark.PAST) & own & ~participle)
    present = count(having(TokenMark.PRESENT) & own & ~having(TokenMark.BEFORE_INFINITIVE, before))

    written = np.repeat(tokens.written, sizes)
    after_last = having(TokenMark.LAST, before)
    long_ago = count(
        ((tokens.years > 0) & ((tokens.years < written) | (written == 0)))
        | (after_last & having(TokenMark.LONG_SPAN))
        | (having(TokenMark.AGO) & having(TokenMark.LONG_SPAN, before))
    )
    lately = count(after_last & having(TokenMark.RECENT_SPAN)) + having(
        TokenMark.MONTH | TokenMark.EARLIER, anywhere
    )
    opines = having(TokenMark.OPINES, unquoted) | (quoted_share > 0)
    ahead = having(TokenMark.WILL | TokenMark.MIGHT, unquoted)
    values = {
        "position": np.searchsorted(_POSITION_STARTS, tokens.place, "right"),
        "voice": np.select([mostly_quoted, opines, having(TokenMark.SAYS, unquoted)], [3, 2, 1]),
        "frame": np.select([long_ago > 0, ahead, past > present, present > 0], [4, 3, 1, 2]),
        "time": np.select([long_ago > 0, having(TokenMark.DAY, anywhere), lately > 0], [3, 1, 2]),
        "outlook": np.select(
            [having(TokenMark.WILL, anywhere), having(TokenMark.MIGHT, anywhere)], [2, 1]
        ),
        "sentence": tokens.complete,
        "length": words >= 8,
        "echo": np.where(tokens.place, np.searchsorted((0, 0.15, 0.3), tokens.echo), 4),
        "person": having(TokenMark.PERSONAL, anywhere),
        "numbers": np.minimum(count(having(TokenMark.NUMBER)), 2),
    }
    table = np.stack([values[cue.name] for cue in CUES], axis=1)
    return np.asarray(table + FIRST_ROW[:-1], np.uint8)


def emitted(position: bool, cues: bool) -> list[int]:
    """The cues that types emit under these settings, each as often as its weight."""
    wanted = [position, *[cues] * (len(CUES) - 1)]
    return [n for n, cue in enumerate(CUES) if wanted[n] for _ in range(cue.weight)]


def cue_counts(rows: Array, types: Array, how_many_types: int) -> Array:
    """How many paragraphs of each type (a column) take each value (a row)."""
    counts = np.zeros(ROWS * how_many_types, np.int64)
    for column in rows.T:
        counts += np.bincount(column.astype(int) * how_many_types + types, minlength=len(counts))
    return counts.reshape(ROWS, how_many_types)
