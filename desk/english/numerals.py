"""Numbers as people write them: in digits, in words, or as an order."""

import re

_ONES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: number for number, word in enumerate(_ONES.split(), 1)},
    **{word: number for number, word in enumerate(_ORDINALS.split(), 1)},
    **{word: number * 10 for number, word in enumerate(TENS.split(), 2)},
    **{f"{word[:-1]}ies": number * 10 for number, word in enumerate(TENS.split(), 2)},
    "thirtieth": 30,
    "a": 1,
    "an": 1,
    "couple": 2,
    "dozen": 12,
}
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000, "million": 1_000_000}

ONE = "|".join(reversed(_ONES.split()))
TEN = TENS.replace(" ", "|")
SPELLED = rf"(?:(?:{TEN})(?:[- ](?:{ONE}))?|{ONE})"
_SMALL_NUMBER = re.compile(rf"[0-9]{{1,3}}|{SPELLED}")
NTH = (
    rf"(?:\d\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[- ])?(?:{_ORDINALS.replace(' ', '|')}"
    r"|thirtieth))"
)


def number_of(words: str) -> float:
    """The value of "44", "1,500", "forty-four", "third" or "two grand"."""
    total = 0.0
    for word in re.findall(r"[\d.]*\d|[^\W\d]+", words.lower().replace(",", "")):
        if word in _SCALES:
            total = max(total, 1) * _SCALES[word]
        elif re.fullmatch(r"\d{1,12}(\.\d+)?", word):
            total += float(word)
        else:
            total = _VALUES[word] if word in ("couple", "dozen") else total + _VALUES.get(word, 0)
    return total


def is_number(word: str) -> bool:
    return bool(_SMALL_NUMBER.fullmatch(word))
