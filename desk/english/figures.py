"""Ages, sums, dates, times, spans of time and addresses, however they are written."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from math import inf

from desk.english.claim import Day, Range, Value
from desk.english.numerals import NTH, ONE, SPELLED, TEN, TENS, number_of
from desk.english.units import Unit, without_overlaps
from desk.formats.dates import DAY_NAMES, MONTHS, full_year

_DAYS_IN = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30.4, "year": 365, "decade": 3652}

_NUMBER = rf"(?:\d{{1,3}}|{SPELLED})"
_MONTH = "|".join(f"{name}|{name[:3]}\\b\\.?" for name in MONTHS) + r"|Sept\b\.?"
# These hedge only a sum: "did not hit the 44-year-old" is no age.
_NEVER = r"(?:(?:did|does|will) not|didn't|doesn't|won't|never|failed to)(?: quite| even)?"
_BEFORE_A_SUM = r"(?: the)?(?= \$)"
_MORE = (
    r"more than|over|above|upwards? of|in excess of|exceed\w*|top\w+|north of|older than"
    r"|greater than"
    rf"|(?:over|above|better than|surpass\w+|passed|crossed|cleared|past|beyond){_BEFORE_A_SUM}"
)
_LESS = (
    r"less than|under|below|(?:(?:fell|falls|came up|stopped) )?(?:just )?(?:shy|short) of"
    r"|younger than|not quite"
    rf"|(?:south of|under|below|beneath|(?:shy|short|low side) of"
    rf"|{_NEVER} (?:reach|reached|hit|come to|amount to|rise to)){_BEFORE_A_SUM}"
)
_AT_LEAST = r"at least|no less than|not less than|a minimum of"
_AT_MOST = (
    r"no more than|not more than|at most|up to|no higher than|capped at"
    rf"|{_NEVER} (?:top|exceed|pass|cross|clear)\w*{_BEFORE_A_SUM}"
)
_ABOUT = r"about|around|roughly|approximately|nearly|almost|close to|some|an estimated"
_HEDGE = (
    rf"(?:(?:(?P<least>{_AT_LEAST})|(?P<most>{_AT_MOST}|a maximum of|not exceeding)"
    rf"|(?:just |well )?(?:(?P<more>{_MORE})|(?P<less>{_LESS}))|(?P<about>{_ABOUT})) )?"
)
_OR_SO = (
    r"(?:,? (?:or|and) (?:(?P<up>more|over|above|higher|up|older)|(?P<down>less|under"
    r"|below|lower|younger))\b(?! than))"
)
_WORTH = (
    r"(?:'? worth)?(?: (?:of|in) (?:property )?(?:damages?|property|goods|merchandise"
    r"|losses|items))?"
)
_NAME = (
    r"(?:(?!(?:The|An?|On|In|At|Near|And|LAPD|Police)\b)[A-Z][\w'-]*|(?:[NSEW]|St|Jr)\."
    r"|\d+(?:st|nd|rd|th))"
)
_ROAD = (
    "Street|Avenue|Boulevard|Drive|Place|Road|Way|Lane|Court|Highway|Terrace|Parkway|Freeway"
    r"|Circle|Trail|(?:St|Ave|Av|Blvd|Dr|Pl|Rd|Hwy|Fwy)\b(?:\.(?= [a-z]|,))?"
)

_Reader = Callable[[re.Match[str]], tuple[str, Value] | None]


def figures_in(text: str, headline_case: bool) -> list[Unit]:
    """Where two figures overlap, the longer one stands."""
    found = [
        Unit(*match.span(), match[0].lower(), {figure[0]}, figure[1])
        for pattern, reader in _patterns(headline_case)
        for match in pattern.finditer(text)
        if (figure := reader(match))
    ]
    found.sort(key=lambda unit: unit.start)
    return without_overlaps(found, lambda unit: range(unit.start, unit.end))


def _hedged(found: re.Match[str], number: float, slack: float = 0.0) -> Range:
    said = {name for name, words in found.groupdict().items() if words}
    if said & {"least", "up"}:
        return Range(number, inf)
    if said & {"most", "down"}:
        return Range(0, number)
    if "more" in said:
        return Range(number + 1, inf)
    if "less" in said:
        return Range(0, number - 1)
    slack = max(slack, number * 0.2) if "about" in said else slack
    return Range(number - slack, number + slack)


def _age(found: re.Match[str]) -> tuple[str, Value]:
    return "age", _hedged(found, number_of(found["n"]))


def _infant(found: re.Match[str]) -> tuple[str, Value]:
    years = number_of(found["n"]) * _DAYS_IN[found["unit"].lower()] // 364
    return "age", Range(years, years)


def _decade(found: re.Match[str]) -> tuple[str, Value]:
    decade = number_of(found["n"])
    part = (found.groupdict().get("part") or "").lower()
    low, high = {"early": (0, 4), "mid": (3, 7), "late": (6, 9)}.get(part, (0, 9))
    return "age", Range(decade + low, decade + high)


def _age_beside(found: re.Match[str]) -> tuple[str, Value]:
    years = number_of(found["n"]) * (1 if found["side"].lower() == "past" else -1)
    return "age", Range(int(found["edge"]) + years, int(found["edge"]) + years)


def _nearly(found: re.Match[str]) -> tuple[str, Value]:
    return "age", Range(int(found["n"]) - 4, int(found["n"]) - 1)


def _past(found: re.Match[str]) -> tuple[str, Value]:
    return "age", Range(int(found["n"]), inf)


def _nth_decade(found: re.Match[str]) -> tuple[str, Value]:
    end = number_of(found["n"]) * 10
    return "age", Range(end - 10, end - 1)


def _grade(found: re.Match[str]) -> tuple[str, Value]:
    grade = number_of(found["n"])
    return "age.grade", Range(grade + 5, grade + 7)


def _amount(found: re.Match[str]) -> tuple[str, Value]:
    return "amount", _hedged(found, number_of(found["n"]))


def _span_of_time(found: re.Match[str]) -> tuple[str, Value]:
    unit = _DAYS_IN[found["unit"].lower()]
    count = (found["n"] or "").lower()
    if not count or re.search("few|several|many", count):
        return "delay", Range(unit * 1.5 if unit >= 1 else 0, unit * 14)
    days = number_of(count) * unit
    if found["more"] or found["least"]:
        return "delay", Range(days, days * 2 + unit)
    slack = unit * 0.5 if unit > 1 else 0.0 if unit == 1 else 0.99
    return "delay", _hedged(found, days, slack)


def _date(found: re.Match[str]) -> tuple[str, Value] | None:
    parts = found.groupdict()
    month, day, year = (parts.get(name) or "" for name in ("month", "day", "year"))
    if month in ("may", "march", "mar") and not (day[:1].isdigit() or year):
        return None
    if month and not (day or year) and month.capitalize() not in MONTHS:
        return None  # "Mar Vista" and "Jan" are names
    names = [name[:3].lower() for name in MONTHS]
    if month and not month.isdigit() and month[:3].lower() not in names:
        return None
    number = (
        int(month) if month.isdigit() else names.index(month[:3].lower()) + 1 if month else None
    )
    in_full = full_year(year) if len(year) == 2 else int(year) if year else None
    return "day", Day(in_full, number, int(number_of(day)) if day else None)


def _weekday(found: re.Match[str]) -> tuple[str, Value] | None:
    names = [name[:3].lower() for name in DAY_NAMES]
    name = found[0][:3].lower()
    return ("day", Day(weekday=names.index(name))) if name in names else None


def _clock(found: re.Match[str]) -> tuple[str, Value] | None:
    parts = {name: words.lower() for name, words in found.groupdict().items() if words}
    named = {"noon": 12, "midday": 12, "midnight": 0}
    hour = named.get(parts["hour"], number_of(parts["hour"]))
    minutes = number_of(parts.get("minutes", ""))
    if hour > 24 or minutes > 59:
        return None
    if half := parts.get("half"):
        hour = hour % 12 + (12 if half.startswith("p") else 0)
    time = hour * 60 + minutes
    gap = parts.get("gap", "")
    before = parts.get("side") in ("before", "to", "till", "shy of")
    if re.search("half|quarter|minute|hour", gap) and not re.search("few|^minutes|^hours", gap):
        size = 30 if "half" in gap else 15 if "quarter" in gap else number_of(gap)
        size *= 60 if "hour" in gap and "half" not in gap else 1
        time += -size if before else size
        span = Range(time - 12, time + 12)
    elif "side" in parts:
        size = 45 if gap and gap != "hours" else 240
        span = Range(time - size, time) if before else Range(time, time + size)
    else:
        slack = 90 if parts["hour"] == "midday" else 35 if "about" in parts else 0
        span = Range(time - slack, time + slack)
    sure = half or parts["hour"] in named or hour > 12 or parts["hour"].startswith("0")
    return "time" if sure else "time.either_half", span


def _block(found: re.Match[str]) -> tuple[str, Value]:
    return "block", int(number_of(found["n"])) // 100 * 100


def _street(found: re.Match[str]) -> tuple[str, Value]:
    return "street", found[0]


def _as(concept: str) -> _Reader:
    return lambda found: (concept, found[0])


def _ages() -> Iterator[tuple[str, _Reader]]:
    age = rf"(?P<n>{_NUMBER})"
    yield rf"{_HEDGE}{age}[- ]?(?:(?:years?|yrs?\.?)[- ](?:olds?|of age)|y\.?/?o\b){_OR_SO}?", _age
    yield (
        r"(?:(?P<less>under)|(?P<more>over)|at)? ?(?:the )?\b(?:age[ds]?(?: of)?|turn"
        rf"(?:ed|s|ing)) {age}{_OR_SO}?",
        _age,
    )
    yield rf"{age} (?:or|and) (?:(?P<up>older)|(?P<down>younger))", _age
    yield (
        r"(?:(?P<less>under|younger than|not yet)|(?P<more>over|older than))[- ]"
        r"(?P<n>\d\d)(?![\d,:-]\d| (?:day|week|month|hour|minute))",
        _age,
    )
    yield rf"{age}[- ](?P<unit>month|week|day)s?[- ]olds?(?! when)", _infant
    decades = "|".join(f"{word[:-1]}ies" for word in TENS.split())
    yield (
        r"in (?:his|her|their) (?:(?P<part>early|mid|late)[- ]?)?(?P<n>[1-9]0(?='?s)"
        rf"|{decades})(?:'?s)?",
        _decade,
    )
    yield rf"(?P<n>[1-9]0|{TEN})[- ]?something", _decade
    yield rf"(?P<n>{_NUMBER}) years? (?P<side>shy of|short of|past) (?P<edge>\d0)", _age_beside
    yield r"(?P<n>a) year (?P<side>shy of|short of|past) (?P<edge>\d0)", _age_beside
    yield rf"in (?:his|her|their) (?P<n>{NTH}) decade", _nth_decade
    yield r"(?:nearing|approaching|closing in on|going on|on the cusp of) (?P<n>[2-9]0)", _nearly
    yield r"(?:on the (?:far|other|wrong) side of|well past) (?P<n>[2-9]0)", _past
    yield rf"(?P<n>{NTH})[- ]grade(?:rs?)?", _grade
    yield rf"grade (?P<n>{_NUMBER})", _grade
    yield (
        rf"(?:{_NUMBER}|a|a few) (?:year|month|week|day)s? (?:shy|short) of (?:\d\d"
        rf"|adulthood)|born in \d{{4}}|{NTH} birthday",
        _as("age.hint"),
    )


def _sums() -> Iterator[tuple[str, _Reader]]:
    scale = "(?: ?(?:hundred|thousand|million|k))"
    yield (
        rf"{_HEDGE}\$ ?(?P<n>\d[\d,]{{0,14}}(?<!,)(?:\.\d\d?)?{scale}?)(?: dollars)?"
        rf"(?:(?P<plus>\+|-plus)|{_WORTH}{_OR_SO})?",
        _dollar_amount,
    )
    yield (
        rf"{_HEDGE}(?P<n>(?:\d[\d,]{{0,14}}|a|{SPELLED}){scale}{{0,2}}(?: "
        rf"(?:and )?{SPELLED})?)[- ](?:dollars?|bucks)(?:{_WORTH}{_OR_SO})?",
        _amount,
    )


def _spans_of_time() -> Iterator[tuple[str, _Reader]]:
    count = rf"(?P<n>{_NUMBER}|an?|a couple(?: of)?|a few|several|many|a dozen)"
    yield (
        rf"{_HEDGE}{count}[- ](?:full )?(?P<unit>hour|day|week|month|year|decade)s?"
        r"(?![- ]old| into)",
        _span_of_time,
    )
    yield (
        rf"{_HEDGE}(?P<n>)(?P<unit>hour|day|week|month|year)s(?= (?:later|after|before"
        r"|passed|went))(?! before (?:dawn|sunrise))",
        _span_of_time,
    )


def _dates() -> Iterator[tuple[str, _Reader]]:
    year = r"(?:,? (?P<year>(?:19|20)\d\d)(?! block| hours))?"
    day = rf"(?P<day>{NTH}|\d\d?)"
    yield rf"(?P<month>{_MONTH}) ?(?:the )?{day}(?!:?\d|-y| ?[ap]\.?m\b){year}", _date
    yield rf"(?<![:,]){day}(?: day)?(?: of |[ -])(?P<month>{_MONTH}){year}", _date
    yield rf"(?P<month>{_MONTH})(?: of)?{year}", _date
    yield r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)", _date
    yield r"(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}|\d\d))?", _date
    yield r"(?P<year>(?:19|20)\d\d)", _date
    yield r"(?<=the )(?P<day>\d\d?(?:st|nd|rd|th))(?=[.,]| (?:in|at|on|of the month)\b)", _date
    yield r"(?<=day the )(?P<day>\d\d?(?:st|nd|rd|th))", _date
    yield rf"(?:{'|'.join(DAY_NAMES)})s?|(?-i:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat)\.", _weekday


def _times_of_day() -> Iterator[tuple[str, _Reader]]:
    gap = (
        "just|shortly|soon|right|not long|moments|(?:a few )?minutes|hours|half an hour"
        rf"|a half[- ]hour|(?:{_NUMBER}|an) (?:minute|hour)s?"
    )
    side = rf"(?:(?P<gap>{gap}) )?(?P<side>before|after|past|shy of) "
    near = rf"(?:(?P<about>{_ABOUT}|near) )?(?:{side})?"
    hour = rf"(?P<hour>\d\d?|{ONE})"
    yield rf"{near}{hour}(?:[:.]?(?P<minutes>\d\d))? ?(?P<half>[ap])(?:\. ?m\b\.?|m\b)", _clock
    yield rf"{near}(?:12 )?(?P<hour>noon|midnight|midday)", _clock
    yield (
        rf"{near}{hour}(?::(?P<minutes>\d\d)| o'clock|(?= in the (?:morning|afternoon"
        r"|evening)| at night))",
        _clock,
    )
    yield r"(?P<about>(?<=at )about|around) (?P<hour>1?\d)(?= (?:on|that)\b)", _clock
    yield r"(?P<hour>[012]\d)(?P<minutes>\d\d) ?(?:hours|hrs)", _clock
    yield (
        rf"(?P<gap>(?:a )?quarter|half|{_NUMBER} minutes) (?P<side>past|to|till"
        rf"|after) (?P<hour>\d\d?|{ONE}|noon|midnight)(?: ?(?P<half>[ap])\.?m\b\.?)?",
        _clock,
    )


def _other_numbers() -> Iterator[tuple[str, _Reader]]:
    yield r"(?P<n>\d[\d,]{0,6})[- ](?:block|blk\b\.?)", _block
    yield (
        r"(?:1[-. ])?(?:\(\d{3}\) ?|\d{3}[-. ])(?-i:[\dA-Z]{3,4}[-. ][\dA-Z]{2,4}"
        r"(?:-[A-Z\d]+)?)(?: \(\d{4}\))?",
        _as("phone"),
    )
    yield (
        r"-?(?:3[34]|11[78])\.\d{2,}|[A-Z]?\d[\d-]{5,}\d|(?:apt\.?|unit|room|apartment) #?\d+\w?",
        _as("number"),
    )


def _dollar_amount(found: re.Match[str]) -> tuple[str, Value]:
    return ("amount", Range(number_of(found["n"]), inf)) if found["plus"] else _amount(found)


@cache
def _patterns(headline_case: bool) -> list[tuple[re.Pattern[str], _Reader]]:
    kinds = (_ages, _sums, _spans_of_time, _dates, _times_of_day, _other_numbers)
    patterns = [
        (re.compile(rf"(?<![\w$])(?! )(?:{source})(?:(?<!\w)|(?!\w))", re.I | re.A), reader)
        for source, reader in chain.from_iterable(kind() for kind in kinds)
    ]
    # Where every word has a capital, capitals cannot show where a street's name begins.
    names = (
        rf"(?:(?:North|South|East|West) )?{_NAME} "
        if headline_case
        else rf"(?:{_NAME} (?:(?:de|del|la) )?){{1,5}}"
    )
    numbered = r"(?:North |South |East |West )?Avenue \d+"
    not_a_street = r"[\w-]| (?:Patrick|Division|[Ss]tation|[Aa]rea|Community)"
    street = rf"(?<![\w$])(?:{numbered}|{names}(?:{_ROAD}))(?!{not_a_street})"
    number = rf"(?<![\w$:,.])(?P<n>\d{{3,5}})(?= (?:{_NAME} ){{1,4}}(?:{_ROAD}))"
    return [(re.compile(number), _house_number), *patterns, (re.compile(street), _street)]


def _house_number(found: re.Match[str]) -> tuple[str, Value]:
    return "block.exact", _block(found)[1]
