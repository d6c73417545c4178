"""Holidays and daylight in Los Angeles."""

from calendar import isleap
from datetime import date, timedelta
from functools import lru_cache

_FIXED = {
    "new_year": (1, 1),
    "valentine": (2, 14),
    "patrick": (3, 17),
    "april_fools": (4, 1),
    "cinco_de_mayo": (5, 5),
    "juneteenth": (6, 19),
    "independence": (7, 4),
    "halloween": (10, 31),
    "veterans": (11, 11),
    "christmas_eve": (12, 24),
    "christmas": (12, 25),
    "new_years_eve": (12, 31),
}
# The others move. Each is found by words in the name that the `holidays` library gives it.
_MOVING = {
    "king": "Martin Luther King",
    "presidents": "Washington",
    "memorial": "Memorial Day",
    "labor": "Labor Day",
    "columbus": "Columbus",
    "thanksgiving": "Thanksgiving",
    "easter": "Easter Sunday",
    "good_friday": "Good Friday",
    "mothers": "Mother",
    "fathers": "Father",
    "election": "Election Day",
}
# Sunrise and sunset in the middle of each month, in minutes after midnight on the local clock.
_SUN = (
    (419, 1027),
    (398, 1057),
    (424, 1141),
    (383, 1165),
    (352, 1188),
    (342, 1206),
    (353, 1205),
    (374, 1179),
    (396, 1140),
    (418, 1099),
    (385, 1009),
    (411, 1005),
)


@lru_cache(maxsize=256)
def holiday_in(name: str, year: int) -> date | None:
    """None, if its date is not known."""
    if name in _FIXED:
        return date(year, *_FIXED[name])
    if name == "leap":
        return date(year, 3, 1) - timedelta(days=1) if isleap(year) else None
    if name == "black_friday":
        thanksgiving = holiday_in("thanksgiving", year)
        return thanksgiving and thanksgiving + timedelta(days=1)
    if name not in _MOVING:
        return None
    from holidays.countries.united_states import UnitedStates  # deferred: few ledes name a holiday

    kinds = ("government", "public", "unofficial")
    days = UnitedStates(years=year, observed=False, categories=kinds)  # type: ignore[no-untyped-call]
    return min((day for day, names in days.items() if _MOVING[name] in names), default=None)


def sunrise_and_sunset(day: date) -> tuple[int, int]:
    return _SUN[day.month - 1]
