"""What the days and times in a sentence mean together, and what each day belongs to."""

from desk.english.claim import EITHER, HAPPENED, REPORTED, SAID, Day, Range
from desk.english.units import Unit, at
from desk.english.verbs import VERB_FORMS

DAYS = ("day", "holiday", "calendar")
_EARLY, _LATE = Range(0, 9 * 60), Range(20 * 60, 24 * 60)
_A_DAY_APART = ("before", "after", "earlier", "prior")
_A_DAY = ("day", "night", "morning", "evening", "afternoon")
_LINKS = frozenset(
    (
        "on",
        "it",
        "the",
        "a",
        "an",
        "until",
        "in",
        "of",
        "to police",
        "was",
        ",",
        "that",
        "early",
        "late",
        "last",
        "this",
        "police",
        "by",
        "with",
    )
)


def settle_times(units: list[Unit]) -> None:
    for index, unit in enumerate(units):
        if unit.word in ("early", "late", "earlier", "mid"):
            _early_or_late(units, index)
        elif "cue.week" in unit.concepts:
            _week(units, index)
        elif unit.of("holiday"):
            _around_a_holiday(units, index)
        elif unit.word in ("day", "night") and at(units, index + 1).word in _A_DAY_APART:
            _a_day_apart(units, index)
    for index, unit in enumerate(units):
        if unit.of(*DAYS, "week", "time", "delay"):
            unit.role = _belongs_to(units, index)


def _early_or_late(units: list[Unit], index: int) -> None:
    unit = units[index]
    ahead = [each for each in units[index + 1 : index + 6] if each.word not in _LINKS]
    first = at(ahead, 0)
    part = next((each for each in ahead[:3] if each.of("time")), None)
    is_month = isinstance(first.value, Day) and first.value.day is first.value.weekday is None
    if is_month and isinstance(first.value, Day):
        span = "month" if first.value.month else "year"
        unit.concepts = {f"calendar.{'early' if unit.word == 'earlier' else unit.word}_{span}"}
    elif part and (first is part or first.of(*DAYS)) and isinstance(part.value, Range):
        middle = (part.value.low + part.value.high) / 2
        is_late = unit.word == "late"
        unit.concepts = {"time.part"}
        unit.value = (
            Range(middle - 60, part.value.high) if is_late else Range(part.value.low, middle + 180)
        )
    elif first.of(*DAYS):
        unit.concepts, unit.value = {"time.part"}, _LATE if unit.word == "late" else _EARLY


def _a_day_apart(units: list[Unit], index: int) -> None:
    """In "stolen the day before", a day lies between the crime and its report."""
    unit, side, anchor = units[index], units[index + 1], at(units, index + 2)
    if anchor.is_punctuation or anchor.word in ("in", "at", "on", "near", "by"):
        side.concepts, side.value, side.opening = {"delay.1-1"}, Range(1, 1), unit.start


def _week(units: list[Unit], index: int) -> None:
    """ "The week of June 3" is a week, and gives no day."""
    for unit in units[index + 1 : index + 5]:
        if isinstance(unit.value, Day) and unit.value.day:
            unit.concepts = {"week"}
            return
        if isinstance(unit.value, Day) and unit.value.weekday is not None:
            unit.concepts = {"word.plain"}
        elif unit.of("holiday"):
            unit.value = Range(-6, 6)
            return


def _around_a_holiday(units: list[Unit], index: int) -> None:
    """A holiday's value is how many days after it the words allow."""
    unit, side, anchor = units[index], at(units, index - 1), at(units, index - 2)
    if at(units, index + 1).word in ("weekend", "week"):
        unit.value = Range(-4, 4)
        units[index + 1].concepts = {"word.plain"}
    elif side.word in ("before", "after", "ahead of", "following", "eve of"):
        if anchor.of("delay") and isinstance(anchor.value, Range):
            days = Range(int(anchor.value.low), max(round(anchor.value.high), 1))
            anchor.concepts = {"word.plain"}
        elif side.word == "eve of" or anchor.word in _A_DAY:
            days = Range(1, 1)
        else:
            days = Range(1 if anchor.of("day") else 0, 7)
        after = side.word in ("after", "following")
        unit.value = days if after else Range(-days.high, -days.low)
        side.concepts = {"word.plain"}
    elif unit.value is None:
        unit.value = Range(0, 0)


def _belongs_to(units: list[Unit], index: int) -> str:
    """A day goes with the nearest word before it that tells of the crime or of its reporting."""
    for later in units[index + 1 : index + 3]:  # "an April 22 report", "Monday's attack"
        if at(units, index - 1).word in ("a", "an", "the") or at(units, index + 1).word == "'s":
            if "cue.report" in later.concepts:
                return REPORTED if at(units, index + 1).word != "'s" else EITHER
            if later.of("act"):
                return HAPPENED
    following = units[index + 1 : index + 6]
    if at(following, 0).word == "before" and any("cue.report" in u.concepts for u in following):
        return EITHER  # "It was July before police took a report"
    adjacent, crime_noun = True, False
    for unit in reversed(units[:index]):
        if "cue.report" in unit.concepts:
            is_verb = unit.forms & VERB_FORMS or unit.word.endswith(("police", "taken"))
            return REPORTED if adjacent and is_verb else EITHER
        if "cue.says" in unit.concepts and adjacent:
            return SAID
        if unit.of("status") and not crime_noun:
            return EITHER if unit.of("status") != ["status.open"] else SAID
        if "cue.happened" in unit.concepts or (unit.of("act", "harm") and unit.forms & VERB_FORMS):
            return HAPPENED
        crime_noun = crime_noun or bool(unit.of("act"))
        adjacent = adjacent and bool(
            unit.word in _LINKS or unit.of(*DAYS, "time", "week") or "cue.week" in unit.concepts
        )
    for unit in units[index + 1 :]:
        if "cue.report" in unit.concepts and not crime_noun:
            return EITHER
        if unit.of("act", "harm"):
            return HAPPENED
    return HAPPENED if crime_noun or units[index].of("time") else EITHER
