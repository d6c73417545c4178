"""Grammar that templates need not think about: a or an, capitals and punctuation."""

import re
from datetime import date
from functools import lru_cache

from desk.english.marks import CLOSE, INNER_PERIOD, OPENINGS
from desk.formats.dates import MONTHS

NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SHORT_MONTHS = {1: "Jan.", 2: "Feb.", 8: "Aug.", 9: "Sept.", 10: "Oct.", 11: "Nov.", 12: "Dec."}

# Each pattern opens with the character that it is about, which lets a search skip all others.
_LOOSE_PUNCTUATION = re.compile(
    rf"[ ,;:.](?:(?<= )(?=[,.;:])|(?<=[,;:])(?=[ {CLOSE}]*[,.])|(?<=\.\.))"
)
_DOUBLED_PERIOD = re.compile(f"({INNER_PERIOD}{CLOSE}*)\\.")
# A capital A counts only at the start of a sentence, or "Avenue A in" would change.
_ARTICLE = re.compile(
    rf"[aA](?=n? )(?:(?<=a)(?<![\w'’-]a)|(?<=^A)|(?<=\. A))n? "
    rf"(?=(?:[“\"‘]?{OPENINGS}){{2}}([\w$]+))"
)
_FIRST_LETTER = re.compile(f"^({OPENINGS})([a-z])")
_SENTENCE_START = re.compile(rf'(\.(?<![ap]\.m\.)(?<!\b[A-Z]\.)[”"]? {OPENINGS})([a-z])')
_VOWEL_SOUND = re.compile(
    r"(?i:[aeio]|u(?!ni[^mnd]|s[eu]|ti|kr|r[aie])|hour|honest|heir)(?<![oO](?=ne\b))(?<![eE](?=u))"
    r"|[FHLMNRSX][A-Z]+\b|\$?(8|1[18](\d{3})*(?!\d))"
)


def number_word(number: int) -> str:
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else f"{number:,}"


def day_text(day: date, with_year: bool = True) -> str:
    month = SHORT_MONTHS.get(day.month) or MONTHS[day.month - 1]
    return f"{month} {day.day}, {day.year}" if with_year else f"{month} {day.day}"


def time_text(time: str) -> str:
    hour, minute = int(time[:2]), time[2:]
    if time in ("0000", "1200"):
        return "noon" if hour else "midnight"
    clock = f"{hour % 12 or 12}{'' if minute == '00' else ':' + minute}"
    return f"{clock} {'a.m.' if hour < 12 else 'p.m.'}"


@lru_cache(maxsize=4096)
def article_for(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word) else "a"


def polish(marked: str) -> str:
    """What a template rendered, as finished sentences."""
    text = _LOOSE_PUNCTUATION.sub("", " ".join(marked.split()).lstrip(",.;: "))
    if not text:
        return ""
    if not text.rstrip(CLOSE + '”"’').endswith((".", "!", "?")):
        text = text.rstrip(",;:") + "."
    text = _ARTICLE.sub(lambda found: found[0][0] + article_for(found[1])[1:] + " ", text)
    text = _SENTENCE_START.sub(_with_a_capital, _FIRST_LETTER.sub(_with_a_capital, text, count=1))
    return _DOUBLED_PERIOD.sub(r"\1", text) if INNER_PERIOD in text else text


def _with_a_capital(found: re.Match[str]) -> str:
    return found[1] + found[2].upper()
