"""Dates as tables spell them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from desk.errors import DeskError

_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)\b")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_UNIX, _EXCEL = datetime(1970, 1, 1), datetime(1899, 12, 30)


def is_ambiguous(text: str) -> bool:
    """Whether it reads as two days, as 01/02/2024 does."""
    match = _NUMERIC.match(text)
    return bool(match and int(match[1]) != int(match[3]) and max(int(match[1]), int(match[3])) < 13)


def day_comes_first(column: Iterable[str]) -> bool | None:
    """What the column's own dates show, or None if all of them read both ways."""
    dotted = False
    for match in filter(None, map(_NUMERIC.match, column)):
        if max(int(match[1]), int(match[3])) > 12:
            return int(match[1]) > 12
        dotted = match[2] == "."
    return True if dotted else None


def read_date(text: str, day_first: bool = False) -> date | None:
    """None unless the text names a whole day. Unix times are read in UTC."""
    try:
        if _NUMBER.fullmatch(text) and not re.fullmatch(r"(1[89]|20)\d{6}", text):
            number = float(text)
            if 20_000 < number < 80_000:
                return (_EXCEL + timedelta(days=number)).date()
            seconds = number / 1000 if number > 1e11 else number
            return (_UNIX + timedelta(seconds=seconds)).date() if seconds > 1e8 else None
        if re.match(r"\d{4}-\d\d-\d\d|\d{8}", text):
            return date.fromisoformat(text[:10] if text[4] == "-" else text[:8])
        from dateutil.parser import parse  # deferred: most dates are ISO

        # dateutil fills what is missing from its default, so two defaults show a partial date.
        one, other = (
            parse(text[:80], default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError):
        return None
    return one if one == other else None


def typed_date(text: str) -> date | None:
    """A date that a person typed as a filter, or None if they typed nothing."""
    day = read_date(text.strip())
    if text.strip() and not day:
        raise DeskError(f"“{text}” is not a whole date. Write it as 2024-01-31.")
    return day
