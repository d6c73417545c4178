"""One cell as a spreadsheet left it, turned into its one standard form.

Each function gets text that is already trimmed and not empty, and raises ValueError if the
cell cannot be what its column says.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from unicodedata import normalize

from desk.formats.dates import parse_date, parse_time
from desk.lapd.codebook import spelled_code
from desk.records.places import division_named

Cleaner = Callable[[str], str]
DATES = ("occurred", "reported")

BLANKS = {"", "-", "?", "nan", "nat", "null", "n/a", "na", "<na>"}
_TEXT_WRAPPER = re.compile(r"""^="(.*)"$|^'(.*)$""")  # how spreadsheets keep leading zeros
# A formula's failure, in any language (#N/A, #VALUE!, #WERT!, Err:502), or a column too narrow.
_SPREADSHEET_ERROR = re.compile(r"#[^\d\s]\S*|Err:\d{3}")
_AUTOCORRECTED = str.maketrans("‐–—−‘’“”", "----''\"\"")
_MAX_CELL = 2000
_FALSE_AGE = 120
_UNKNOWN = ("unknown", "unk", "x", "none", "missing", "not specified")
_MO_LIST = re.compile(r"(?:\d{4} )*\d{4}", re.ASCII)
_SPREADSHEET_DIGITS = 15  # it rounds a longer number


def trimmed(cell: str) -> str:
    """A cell without padding, control characters or a program's word for "nothing"."""
    if not cell.isprintable():
        cell = "".join(c for c in cell if c.isprintable() or c.isspace())
    text = " ".join(cell.split())[:_MAX_CELL].rstrip()
    if text.startswith(("=", "'")):
        text = _TEXT_WRAPPER.sub(r"\1\2", text).strip()
    return "" if len(text) < 5 and text.lower() in BLANKS else text


def cleaned(cell: str, cleaner: Cleaner) -> str:
    """Any cell in its standard form, which is empty if the cell says nothing."""
    if cleaner is mo_codes and _MO_LIST.fullmatch(cell):
        return " ".join(sorted(set(cell.split())))
    if "\n" in cell and len(cell) > 200 and cell.count(",") + cell.count(";") > 20:
        raise ValueError("two stray quotes have made one cell of several rows")
    text = trimmed(cell if cell.isascii() else normalize("NFKC", cell).translate(_AUTOCORRECTED))
    if _SPREADSHEET_ERROR.fullmatch(text):
        if cleaner in _OF_PLACES:  # a lookup that found nothing, and these protect nobody
            return ""
        raise ValueError("the value that it hides may be the one that protects a victim")
    return cleaner(text) if text else ""


def _whole(text: str) -> str:
    """The digits of a number that may have gained ".0", separators or an exponent."""
    if text.isascii() and text.isdigit():
        return text
    if re.fullmatch(r"\d{1,3}([,. ']\d{3})+", text):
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


def row_number(text: str) -> str:
    return text.upper()


def report_number(text: str) -> str:
    number = case_number(text)
    return number.zfill(9) if number.isdigit() else number


def code(text: str) -> str:
    value = "" if text.lower() == "none" else _whole(text).upper()
    return value.lstrip("0") if value.isdigit() else value


def crime_code(text: str) -> str:
    value = "" if text.lower() in _UNKNOWN else code(text)
    if value and not re.fullmatch(r"[0-9]{1,4}", value):
        raise ValueError
    return value


def premise_code(text: str) -> str:
    return "" if text.lower() in _UNKNOWN else code(text)


def offense_code(text: str) -> str:
    return _whole(text).upper().zfill(3)


def district(text: str) -> str:
    return _whole(text).zfill(4)


def mo_codes(text: str) -> str:
    """One lost code could be the one that protects a victim, so nothing is guessed."""
    if text.lower() in _UNKNOWN:
        return ""
    if re.fullmatch(r"\d\d?([,. ']\d{3})+|\d[.,]\d+[eE]\+?\d+", text):  # shown as one number
        text = _whole(text)
    elif re.fullmatch(r"\d{3}([,.]\d{3}){3,}", text):
        raise ValueError  # a list of codes without their zeros, or one long number
    codes: set[str] = set()
    for token in re.findall(r"[^\s,;|/.'\"\[\]()+&-]+", re.sub(r"[.,]0{1,2}\b", "", text)):
        if not re.fullmatch("[0-9]+", token):
            raise ValueError
        # Some locales read "0344 1822" as one number, and drop the space.
        digits = token.zfill(len(token) + -len(token) % 4)
        if len(token) > _SPREADSHEET_DIGITS or (len(token) > 4 and len(token) % 4 in (1, 2)):
            raise ValueError
        codes.update(re.findall(r"\d{4}", digits))
    return " ".join(sorted(codes - {"0000"}))


def age(text: str) -> str:
    """Empty where the age is unknown, or the victim is not a person."""
    if text.lower() in _UNKNOWN:
        return ""
    years = float(text.replace(",", "."))
    if 0 < years < 1:
        raise ValueError  # a baby: 0 would lose its protection, and 1 would be false
    return str(int(years)) if 1 <= years < _FALSE_AGE else ""


def whole_count(text: str) -> str:
    digits = _whole(text)
    if not re.fullmatch("[0-9]{1,4}", digits):
        raise ValueError
    return str(int(digits))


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


def victim_type_code(text: str) -> str:
    if re.search("business|government|society|financial|religious|organi", text.lower()):
        return "organization"
    return "officer" if "officer" in text.lower() else "person"


def _coordinate(position: int) -> Cleaner:
    def clean(text: str) -> str:
        numbers = re.findall(r"-?\d+[.,]\d+", text)
        return (
            numbers[position].replace(",", ".")
            if numbers and not re.search("[A-Za-z]", text)
            else ""
        )

    return clean


def cleaner_of(part: str, name: str, day_first: bool) -> Cleaner:
    """How to clean a field. One with no rule of its own is free text, compared in capitals."""
    if name == "id":
        return report_number if part == "R" else case_number
    if name in DATES:
        return lambda text: parse_date(text, day_first).isoformat()
    return _CLEANERS.get(name, str.upper)


_CLEANERS: dict[str, Cleaner] = {
    "number": row_number,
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
    "premise": premise_code,
    "weapon": code,
    "status": code,
    "total": whole_count,
    "victim_total": whole_count,
    "victim_type": victim_type_code,
    **dict.fromkeys(("shot", "domestic", "hate", "gang", "transit"), yes_or_no),
    **dict.fromkeys(("homeless_victim", "homeless_suspect", "homeless_arrestee"), yes_or_no),
    "neighborhood": lambda text: "" if text.lower() in _UNKNOWN else text,
    "latitude": _coordinate(0),
    "longitude": _coordinate(-1),
}
_OF_PLACES = {_CLEANERS[name] for name in ("neighborhood", "latitude", "longitude")}
