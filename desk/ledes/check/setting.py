"""Checks on when and where. For a protected report, each of these is a leak."""

import re
from datetime import date
from functools import cache

from desk.lapd.address import DIRECTIONS, ORDINALS, read_address, street_types
from desk.lapd.dates import MONTHS
from desk.lapd.places import in_a_sentence, neighborhood_names, neighborhood_of
from desk.lapd.report import monday_of
from desk.ledes.check import numbers
from desk.ledes.check.finding import CONTRADICTION, PRIVACY, STYLE, UNSUPPORTED
from desk.ledes.check.reading import Reading
from desk.ledes.check.vocabulary import terms
from desk.ledes.grammar import day_text, time_text

_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
# Generous, since people disagree on where the evening ends.
_PARTS_OF_DAY = {"morning": (0, 12), "afternoon": (12, 19), "evening": (16, 24), "night": (18, 30)}
_ROUGH_MINUTES = 45
_NAME = r"(?:[A-Z][\w'&.-]*|\d+(?:st|nd|rd|th))"
_STREET_TYPE = (
    r"(?:Street|Avenue|Boulevard|Drive|Place|Road|Way|Lane|Court|Highway|Terrace|St|Ave|Blvd"
    r"|Dr|Pl|Rd)"
)
_BLOCK = re.compile(
    rf"\b(\d[\d,]{{0,6}})[- ]block(?: of ((?:the )?{_NAME}(?: (?:of the )?{_NAME}){{0,5}}))?"
)
_STREET = re.compile(rf"\b(?:(\d{{2,5}}) )?((?:{_NAME} ){{1,4}}{_STREET_TYPE}\b|Avenue \d+)")
_PROPER_NAME = re.compile(
    r"(?<![\w~-])[A-Z][\w'-]+(?:(?: (?:of|del|de|&)|,)? [A-Z][\w'-]+|/[A-Z]\w+)*"
)
_NOT_NAMES = re.compile(
    rf"(?:LAPD|Los Angeles(?: Police Department)?|L\.?A|Police|Division|Metro|Uber|Lyft|ATM|PIN|ID|"
    rf"Spanish|English|NIBRS|Crosstown|Ethnicity|Ancestry|{'|'.join(MONTHS)})(?:'s)?|[ ,/]"
)


def street_words(name: str) -> set[str]:
    """What tells one street from another, however it is abbreviated."""
    ordinals = {word.lower(): f"{number}{word[-2:]}" for number, word in enumerate(ORDINALS, 1)}
    found = {ordinals.get(word, word) for word in re.findall(r"[^\W_]+", name.lower())}
    return found - _common_street_words()


@cache
def _common_street_words() -> set[str]:
    both = street_types() | DIRECTIONS
    return {word.lower() for word in (*both, *both.values(), "the", "of", "and", "jr")}


def check_dates(reading: Reading) -> None:
    report = reading.report
    for found in reading.take(numbers.DATE):
        said, before = numbers.day_of(found), reading.before(found.start()).lower()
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


def check_address(reading: Reading) -> None:
    report = reading.report
    address = read_address(report.address, report.cross_street)
    own = street_words(f"{report.address} {report.cross_street} {address.street}") - {
        str(address.block)
    }
    withheld = "a protected report's street is withheld."
    if report.division:
        reading.hide_phrase(f"{report.division} Division")
    if not reading.grounds:
        reading.hide_phrase(str(address))
    _check_neighborhoods(reading)
    for pattern in (_BLOCK, _STREET):
        for found in reading.take(pattern):
            block = int(found[1].replace(",", "")) // 100 * 100 if found[1] else 0
            elsewhere = found[2] and own and own.isdisjoint(street_words(found[2]))
            if reading.grounds:
                reading.add(PRIVACY, "address", found, withheld, "address")
            elif (block and address.block and block != address.block) or (block and elsewhere):
                fix = (
                    str(address)
                    if pattern is _BLOCK and found[2] and not found[0].endswith(".")
                    else None
                )
                says = f"the report's address is {'the ' if address.block else ''}{address}."
                reading.add(CONTRADICTION, "address", found, says, "address", fix)
            elif elsewhere or not own or (block and not address.block):
                says = f"the report's address is {address or 'blank'}."
                reading.add(
                    UNSUPPORTED, "address", found, says, "address", fact=("detail", found[0])
                )
    neighborhood = neighborhood_of(report.own_neighborhood, report.district)
    for phrase in (in_a_sentence(neighborhood), neighborhood, "Los Angeles"):
        reading.hide_phrase(phrase)
    if reading.grounds:
        number = re.escape(report.id.lstrip("0"))
        for found in reading.take(rf"0*{number}|\d[\d-]{{6,}}\d|-?(?:3[34]|118)\.\d{{2,}}"):
            reading.add(PRIVACY, "number", found, "report numbers and coordinates are withheld.")
        names = street_words(f"{address.street} {address.cross_street}")
        for found in reading.take(r"\w{3,}", hide=False):
            # "Main" and "on main" name the street; "the main door" does not.
            named = not found[0].islower() or found[0][0].isdigit()
            placed = re.search(r"\b(on|at|near|off) $", reading.before(found.start()))
            if (named or placed) and street_words(found[0]) & names:
                reading.hide(*found.span())
                reading.add(PRIVACY, "address", found, withheld, "address")


@cache
def _neighborhood_pattern() -> re.Pattern[str]:
    names = sorted(neighborhood_names(), key=len, reverse=True)
    return re.compile(rf"(?<=\bin )(?:{'|'.join(map(re.escape, names))})\b(?! [A-Z])")


def _check_neighborhoods(reading: Reading) -> None:
    own = neighborhood_of(reading.report.own_neighborhood, reading.report.district)
    for found in reading.take(_neighborhood_pattern()):
        if found[0] != own:
            says = (
                f"the report's neighborhood is {own}."
                if own
                else "the report's district lies in more than one neighborhood."
            )
            fact = ("detail", found[0])
            reading.add(UNSUPPORTED, "neighborhood", found, says, "neighborhood", own or None, fact)


def check_places(reading: Reading) -> None:
    premise = reading.book.entry("premises", reading.report.premise)
    said = f"{premise.label} {premise.phrase} {reading.report.premise_text}".lower()
    streets = street_words(f"{reading.report.address} {reading.report.cross_street}")
    for found in reading.take(_PROPER_NAME, hide=False):
        start, name = found.start(), found[0]
        if not reading.before(start).strip("\"' "):  # the first word of a sentence is no name
            start += len(name.partition(" ")[0]) + 1
        name = reading.text[start : found.end()].lstrip(" ,")
        start = found.end() - len(name)
        is_known = name.lower() in said or street_words(name) <= streets
        if not _NOT_NAMES.sub("", name) or (is_known and not reading.grounds):
            continue
        is_source = reading.before(start).endswith("ccording to ")
        if is_source or re.match(r",? (said|told|confirmed)", reading.text[found.end() :]):
            reading.hide(start, found.end())
            continue
        reading.hide(start, found.end())
        if reading.grounds:
            says = "a name could point to a protected victim."
            reading.add(PRIVACY, "place", (start, found.end()), says, "premise")
        else:
            says = "the report has no names of people, businesses or buildings."
            reading.add(
                UNSUPPORTED, "name", (start, found.end()), says, "premise", fact=("place", name)
            )
    for term in terms("places"):
        for found in reading.take(term.pattern):
            if reading.grounds:
                says = "a protected report's kind of place is withheld."
                reading.add(PRIVACY, "place", found, says, "premise")
            elif not (
                premise.cluster in term.codes("places")
                or reading.supports(term)
                or found[0].lower() in said
            ):
                says = (
                    f"the report's place is “{premise.label}.”"
                    if reading.report.premise
                    else "the report gives no place."
                )
                reading.add(UNSUPPORTED, "place", found, says, "premise", fact=("detail", found[0]))
