"""What a lede says of days and times, and whether each is of the crime or of its report."""

import re
from datetime import date, timedelta

from desk.claims.calendar import holiday_in, sunrise_and_sunset
from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record
from desk.english.claim import EITHER, HAPPENED, REPORTED, SAID, Claim, Day, ParsedText, Range
from desk.english.grammar import day_text, time_text
from desk.formats.dates import DAY_NAMES, minutes_after_midnight
from desk.formats.text import counted
from desk.policy.approval import UNCHECKED
from desk.records.report import monday_of

_DAY = 24 * 60
_ELAPSED = re.compile(
    "later|earlier|after|before|passed|went|waited|took|until|within|unreported|delay|next"
    "|following|same|that day|promptly|right away|immediately|reach|day was|straight|once"
)
_SEASONS = {
    "spring": (3, 4, 5, 6),
    "summer": (6, 7, 8, 9),
    "autumn": (9, 10, 11, 12),
    "winter": (12, 1, 2, 3),
}
_PARTS_OF_MONTH = {
    "early_month": Range(1, 12),
    "mid_month": Range(10, 21),
    "late_month": Range(19, 31),
    "first_of_month": Range(1, 1),
    "first_week": Range(1, 8),
}


def _both_days(record: Record) -> str:
    report = record.report
    days = [
        f"{DAY_NAMES[day.weekday()]}, {day_text(day)}" if day else ""
        for day in (report.occurred, report.reported)
    ]
    return f"it happened on {days[0]}" + (f", and was reported on {days[1]}." if days[1] else ".")


def judge_day(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    report, says = record.report, _both_days(record)
    reported = [report.reported] if report.reported else []
    days = {HAPPENED: [report.occurred], REPORTED: reported, SAID: reported}.get(
        claim.role, [report.occurred, *reported]
    )
    source = "reported_date" if claim.role == REPORTED else "date"
    fits = [_fits(claim, day, record) for day in days]
    if any(fits):
        return supported(says, source)
    if None in fits or not days or claim.role == SAID or (claim.role == EITHER and not reported):
        return unsupported(f"the report says only that {says}", source)
    if claim.role == HAPPENED and _may_be_of_the_report(claim, record, parsed):
        return Verdict(UNCHECKED, f"the check cannot tell what this is the day of: {says}", source)
    # People say "Saturday night" of the small hours of Sunday.
    at_night = any("night" in each.words for each in parsed.around(claim, "time"))
    if (
        at_night
        and "" < report.time < "0500"
        and _fits(claim, report.occurred - timedelta(days=1), record)
    ):
        return unsupported(f"{says[:-1]}. The time was after midnight.", source)
    alone = len(parsed.of("day", "holiday", "calendar", sentence=claim.sentence)) == 1
    return contradicted(
        says, source, _day_fix(claim, days[0]) if alone and len(set(days)) == 1 else None
    )


def _may_be_of_the_report(claim: Claim, record: Record, parsed: ParsedText) -> bool:
    """Whether the day is the report's, and follows something unread that police did."""
    reported = record.report.reported
    earlier = [unit for unit in parsed.units[claim.sentence] if unit.start < claim.start]
    return bool(reported and _fits(claim, reported, record)) and any(
        "person.police" in unit.concepts and not all(u.concepts for u in earlier[at + 1 : at + 4])
        for at, unit in enumerate(earlier)
    )


def _fits(claim: Claim, day: date, record: Record) -> bool | None:
    """None, where the words give nothing to compare."""
    said, name = claim.value, claim.concept.partition(".")[2]
    if isinstance(said, Day):
        return said.could_be(day)
    if isinstance(said, Range):
        years = [
            year
            for year in range(day.year - 1, day.year + 2)
            if date.min.year < year < date.max.year
        ]
        dates = list(filter(None, (holiday_in(name, year) for year in years)))
        return any(said.holds((day - each).days) for each in dates) if dates else None
    if name in _SEASONS:
        return day.month in _SEASONS[name]
    if name in _PARTS_OF_MONTH:
        return _PARTS_OF_MONTH[name].holds(day.day)
    report = record.report
    months_later = (
        (report.filed.year - report.occurred.year) * 12 + report.filed.month - report.occurred.month
    )
    days_left = 7 if re.search("week|days|end", claim.words) else 1
    return {
        "weekend": day.weekday() >= 5 or (day.weekday() == 4 and report.time >= "1700"),
        "midweek": 1 <= day.weekday() <= 3,
        "weekday": day.weekday() < 5,
        "last_of_month": (day + timedelta(days=days_left)).month != day.month,
        "early_year": day.month <= 4,
        "mid_year": 5 <= day.month <= 8,
        "late_year": day.month >= 9,
        "same_month": months_later == 0,
        "next_month": months_later == 1,
    }.get(name)


def _day_fix(claim: Claim, day: date) -> str | None:
    said = claim.value
    if claim.words in DAY_NAMES:
        return DAY_NAMES[day.weekday()]
    if (
        isinstance(said, Day)
        and said.month
        and said.day
        and not claim.words.endswith(("st", "nd", "rd", "th"))
        and claim.words[0].isalpha()
    ):
        return day_text(day, with_year=bool(said.year))
    return None


def judge_week(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    report, said = record.report, claim.value
    assert isinstance(said, Day)
    weeks = {HAPPENED: [monday_of(report.occurred)], REPORTED: [report.week]}.get(
        claim.role, [report.week, monday_of(report.occurred)]
    )
    says = (
        f"it {'was reported' if report.reported else 'happened'} in the week of "
        f"{day_text(report.week)}."
    )
    for week in (*weeks, report.week):
        for offset in range(-1, 7):
            day = week + timedelta(days=offset)
            if (said.month, said.day) == (day.month, day.day) and said.year in (None, day.year):
                if week in weeks:
                    return supported(says, "reported_date")
                return unsupported(f"{says[:-1]}, and happened earlier.", "reported_date")
    return contradicted(says, "reported_date")


def judge_delay(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    """The only span of time that a report gives is from the crime to its reporting."""
    report, said = record.report, claim.value
    assert isinstance(said, Range)
    others = parsed.of("status", sentence=claim.sentence)
    of_an_arrest = any(each.concept == "status.arrest" for each in others)
    around = parsed.text[max(claim.start - 60, 0) : claim.end + 60].lower()
    of_reporting = re.search(r"report|police|lapd", around) and _ELAPSED.search(around)
    if not report.reported or not _ELAPSED.search(around):
        return unsupported("the report gives no such span of time.")
    days = (report.reported - report.occurred).days
    gap = f"{counted(days, 'day')} after" if days else "on the day that"
    says = f"it was reported {gap} it happened."
    if of_an_arrest and not re.search("report(ed| (made|filed|taken))", around):
        return unsupported("the report does not say when the arrest was made.", "status")
    if said.holds(days):
        return supported(says, "reported_date")
    is_sure = (of_reporting and claim.role != HAPPENED) or re.search(
        "unreported|reported|(told|to) police|report (was )?(made|filed|taken)", around
    )
    return (contradicted if is_sure else unsupported)(says, "reported_date")


def judge_time(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    report = record.report
    if not report.time:
        return unsupported("the report gives no time.", "time")
    if claim.role in (REPORTED, SAID):
        return unsupported("the report does not say at what time it was made.", "time")
    says = f"the report gives the time as {time_text(report.time)}".removesuffix(".") + "."
    minutes = minutes_after_midnight(report.time)
    span = _span(claim, report.occurred)
    step = _DAY // 2 if claim.concept == "time.either_half" else _DAY
    miss = min(
        max(span.low - each, each - span.high, 0)
        for each in range(minutes - _DAY, minutes + _DAY + 1, step)
    )
    is_clock = claim.concept in ("time", "time.either_half")
    if miss > (15 if is_clock else 59):
        exact = (
            is_clock
            and span.low == span.high
            and report.sure_time
            and claim.words.endswith("m.")
            and time_text(report.time).endswith("m.")
        )
        return contradicted(says, "time", time_text(report.time) if exact else None)
    if not report.sure_time:
        return unsupported(f"{says} The LAPD often enters that for an unknown time.", "time")
    return unsupported(says, "time") if miss else supported(says, "time")


def _span(claim: Claim, day: date) -> Range:
    if isinstance(claim.value, Range):
        return claim.value
    sunrise, sunset = sunrise_and_sunset(day)
    return {
        "time.daylight": Range(sunrise, sunset),
        "time.dark": Range(sunset, sunrise + _DAY),
        "time.before_dawn": Range(0, sunrise),
        "time.dawn": Range(sunrise - 60, sunrise + 45),
        "time.dusk": Range(sunset - 45, sunset + 60),
    }[claim.concept]
