"""One cell as a spreadsheet left it, turned into its one standard form.

Each function gets text that is already trimmed and not empty, and raises ValueError if the
cell cannot be what its column says.
"""

import re
from collections.abc import Callable
from decimal import Decimal

from desk.lapd.codebook import spelled_code
from desk.lapd.dates import parse_time
from desk.lapd.places import division_named

Cleaner = Callable[[str], str]

_BLANKS = {"", "-", "?", "nan", "nat", "null", "n/a", "na", "#n/a", "<na>"}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\ufeff]")
_TEXT_WRAPPER = re.compile(r"""^="(.*)"$|^'(.*)$""")  # how spreadsheets keep leading zeros
_MAX_CELL = 2000
_FALSE_AGE = 120


def trimmed(cell: str) -> str:
    """A cell without padding, control characters or a program's word for "nothing"."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell)
    text = " ".join(cell[:_MAX_CELL].split())
    if text.startswith(("=", "'")):
        text = _TEXT_WRAPPER.sub(r"\1\2", text)
    return "" if len(text) < 5 and text.lower() in _BLANKS else text


def _whole(text: str) -> str:
    """The digits of a number that may have gained ".0", separators or an exponent."""
    if text.isascii() and text.isdigit():
        return text
    if re.fullmatch(r"\d{1,3}([,. '’]\d{3})+", text):
        return re.sub(r"\D", "", text)
    if found := re.fullmatch(r"(\d+)[.,]0+", text):
        return found[1]
    if found := re.fullmatch(r"\d[.,](\d+)[eE]\+?(\d\d?)", text):
        if len(found[1]) < int(found[2]):
            raise ValueError("a spreadsheet has rounded it")
        return str(int(Decimal(text.replace(",", "."))))
    return text


def case_number(text: str) -> str:
    number = _whole(text).upper()
    if not re.fullmatch(r"[A-Z0-9_-]{1,30}", number) or not re.search(r"\d", number):
        raise ValueError
    return number


def report_number(text: str) -> str:
    number = text if text.isdigit() and text.isascii() else case_number(text)
    return number.zfill(9) if number.isdigit() else number


def code(text: str) -> str:
    value = _whole(text).upper()
    return value.lstrip("0") if value.isdigit() else value


def crime_code(text: str) -> str:
    value = code(text)
    if value and not value.isdigit():
        raise ValueError
    return value


def offense_code(text: str) -> str:
    return _whole(text).upper().zfill(3)


def district(text: str) -> str:
    return _whole(text).zfill(4)


def mo_codes(text: str) -> str:
    codes: set[str] = set()
    for token in re.findall(r"\w+", re.sub(r"[.,]0{1,2}\b", "", text)):
        if token.isdigit():
            # Some locales read "0344 1822" as one number, and drop the space.
            digits = token.zfill(len(token) + -len(token) % 4)
            codes.update(re.findall(r"\d{4}", digits))
        else:
            codes.add(token.upper())
    return " ".join(sorted(codes))


def age(text: str) -> str:
    """Empty where the age is unknown, or the victim is not a person."""
    if text.lower() in ("unknown", "unk", "x", "none"):
        return ""
    years = float(text.replace(",", ".").replace("−", "-"))
    return str(int(years)) if 1 <= years < _FALSE_AGE else ""


def count(text: str) -> str:
    return str(int(_whole(text)))


def sex(text: str) -> str:
    return {"F": "F", "FEMALE": "F", "M": "M", "MALE": "M"}.get(text.upper(), "")


def descent(text: str) -> str:
    letter = re.fullmatch(r"([A-Za-z])( ?- .*)?", text)
    return letter[1].upper() if letter else spelled_code("descents", text) or text.upper()


def yes_or_no(text: str) -> str:
    answer = _whole(text).lower()
    if answer in ("yes", "y", "true", "t", "1", "x"):
        return "Y"
    if answer in ("no", "n", "false", "f", "0", "unknown", "none"):
        return ""
    raise ValueError


def victim_type(text: str) -> str:
    if re.search("business|government|society|financial|religious|organi", text.lower()):
        return "organization"
    return "officer" if "officer" in text.lower() else "person"


def _coordinate(position: int) -> Cleaner:
    def clean(text: str) -> str:
        numbers = re.findall(r"-?\d+[.,]\d+", text.replace("−", "-"))
        return (
            numbers[position].replace(",", ".")
            if numbers and not re.search("[A-Za-z]", text)
            else ""
        )

    return clean


# Any other field is free text, compared in capitals. Dates depend on the file, so they are apart.
CLEANERS: dict[str, Cleaner] = {
    "time": parse_time,
    "division": lambda text: division_named(code(text)),
    "district": district,
    "crime": crime_code,
    **dict.fromkeys(("crime_1", "crime_2", "crime_3", "crime_4"), crime_code),
    "offense": offense_code,
    "mo": mo_codes,
    "age": age,
    "sex": sex,
    "descent": descent,
    "premise": code,
    "weapon": code,
    "status": code,
    "total": count,
    "victim_total": count,
    "victim_type": victim_type,
    **dict.fromkeys(("shot", "domestic", "hate", "gang", "transit"), yes_or_no),
    **dict.fromkeys(("homeless_victim", "homeless_suspect", "homeless_arrestee"), yes_or_no),
    "neighborhood": str,
    "latitude": _coordinate(0),
    "longitude": _coordinate(-1),
}
