"""Checks on dates and times. For a protected report, each of these is a leak."""

import re
from datetime import date

from desk.claims import numbers
from desk.claims.finding import CONTRADICTION, PRIVACY, STYLE, UNSUPPORTED
from desk.claims.reading import Reading
from desk.english.grammar import day_text, time_text
from desk.formats.dates import MONTHS
from desk.records.report import monday_of

_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
# Generous, since people disagree on where the evening ends.
_PARTS_OF_DAY = {"morning": (0, 12), "afternoon": (12, 19), "evening": (16, 24), "night": (18, 30)}
_ROUGH_MINUTES = 45


def check_dates(reading: Reading) -> None:
    report = reading.report
    for found in reading.take(numbers.DATE):
        said, before = numbers.day_of(found), reading.before(found.start()).lower()
        if re.search(r"\b(by|until|through|since) $", before) and not _same_day(
            said, report.occurred
        ):
            continue  # a deadline or a span, and not the day of the crime
        is_week = before.endswith("week of ")
        allowed = [report.week, monday_of(report.occurred)] if is_week else [report.occurred]
        if not is_week and re.search("report|filed", before):
            allowed.append(report.filed)
        right = any(_same_day(said, day) for day in allowed)
        # Any week but the report's own narrows the day down.
        if reading.grounds and not (is_week and _same_day(said, report.week)):
            fix: str | None = f"{'' if is_week else 'the week of '}{day_text(report.week)}"
            reading.add(
                PRIVACY, "date", found, "a protected report gives only its week.", "date", fix
            )
        if not right:
            fix = None if reading.grounds else day_text(allowed[0], said.year is not None)
            says = (
                f"the report's {'week is that of' if is_week else 'date is'} "
                f"{day_text(allowed[0])}."
            )
            reading.add(CONTRADICTION, "date", found, says, "date", fix)
        elif (
            found["month"]
            and not reading.grounds
            and not found[0].startswith(day_text(allowed[0]).split()[0])
            and _same_day(said, allowed[0])
        ):
            fix = day_text(allowed[0], with_year=said.year is not None)
            reading.add(STYLE, "date", found, f"house style is “{fix}.”", "date", fix)
    weekday = _WEEKDAYS[report.occurred.weekday()]
    for found in reading.take("|".join(_WEEKDAYS)):
        if re.search(r"\b(said|released|announced) (on )?$", reading.before(found.start())):
            continue
        if reading.grounds:
            reading.add(PRIVACY, "date", found, "a protected report gives only its week.", "date")
        elif found[0].capitalize() not in (weekday, _WEEKDAYS[report.filed.weekday()]):
            says = f"{day_text(report.occurred)} was a {weekday}."
            reading.add(CONTRADICTION, "date", found, says, "date", weekday)
    _check_months_and_years(reading)


def _check_months_and_years(reading: Reading) -> None:
    days = (reading.report.occurred, reading.report.filed)
    pattern = re.compile(
        rf"\b(?:in|last|of) (?:({'|'.join(MONTHS)})(?: (\d{{4}}))?|((?:19"
        r"|20)\d\d))\b(?! block| [A-Z])"
    )
    for found in reading.take(pattern):
        month, year = found[1], found[2] or found[3]
        if not any(
            month in (None, MONTHS[d.month - 1]) and year in (None, str(d.year)) for d in days
        ):
            says = f"the report's date is {day_text(days[0])}."
            reading.add(CONTRADICTION, "date", found, says, "date")
    if reading.grounds:
        holiday = (
            r"yesterday|today|tonight|christmas|thanksgiving|halloween|new year's|easter"
            r"|on the \d\d?(?:st|nd|rd|th)"
        )
        for found in reading.take(holiday):
            reading.add(PRIVACY, "date", found, "a protected report gives only its week.", "date")
        for found in reading.take(
            "after dark|dawn|dusk|sunrise|sunset|lunchtime|bedtime|rush hour"
        ):
            reading.add(PRIVACY, "time", found, "a protected report's time is withheld.", "time")


def _same_day(said: numbers.Day, day: date) -> bool:
    return (said.month, said.day) == (day.month, day.day) and said.year in (None, day.year)


def check_times(reading: Reading) -> None:
    time = reading.report.time
    withheld = "a protected report's time is withheld."
    for found in reading.take(numbers.TIME):
        said = numbers.time_of(found)
        rough = re.search(
            r"(about|around|after|before|near|roughly|approximately) $",
            reading.before(found.start()),
        )
        apart = numbers.minutes_apart(said, time) if said and time else 0
        if found["plain"]:  # "7:30" does not say which half of the day
            apart = min(apart, 12 * 60 - apart)
        if reading.grounds:
            reading.add(PRIVACY, "time", found, withheld, "time")
        if apart > (_ROUGH_MINUTES if rough else 1):
            fix = time_text(time) if reading.report.sure_time and not reading.grounds else None
            reading.add(
                CONTRADICTION,
                "time",
                found,
                f"the report's time is {time_text(time)}".rstrip(".") + ".",
                "time",
                fix,
            )
        elif not (reading.report.sure_time or reading.grounds):
            says = f"the report's time, {time or 'left blank'}, often means unknown."
            reading.add(UNSUPPORTED, "time", found, says, "time", fact=("detail", found[0]))
    for found in reading.take(rf"(?:over)?({'|'.join(_PARTS_OF_DAY)})(?![- ]?club)"):
        start, end = _PARTS_OF_DAY[found[1].lower()]
        if reading.grounds:
            reading.add(PRIVACY, "time", found, withheld, "time")
        elif reading.report.sure_time and not any(
            start <= int(time[:2]) + day < end for day in (0, 24)
        ):
            says = f"the report's time is {time_text(time)}"
            reading.add(CONTRADICTION, "time", found, says, "time")
