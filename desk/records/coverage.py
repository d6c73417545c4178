"""Coverage: where a file lacks no report, by date, by division and by kind of crime."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from desk.formats.text import join
from desk.records.places import division_names

HATE = "hate"  # among the kinds: hate crimes, of whatever crime type
# LAPD began to file reports in NIBRS on the next day, so the old system is never whole after it.
LAST_DAY_OF_OLD_SYSTEM = date(2024, 3, 6)
_DAY = timedelta(days=1)

Cut = Literal["reported", "occurred"]
DaySpan = tuple[date, date]  # both days are included


@dataclass(frozen=True, order=True)
class DivisionDays:
    division: str
    first: date
    last: date


@dataclass(frozen=True)
class Coverage:
    """With no spans, the file is only a sample."""

    by: Cut = "reported"  # the date that the file was cut by
    spans: tuple[DivisionDays, ...] = ()
    kinds: tuple[str, ...] = ()  # crime types, or HATE; empty for every kind

    @classmethod
    def of(
        cls,
        first: date,
        last: date,
        divisions: Sequence[str] = (),
        by: Cut = "reported",
        kinds: Sequence[str] = (),
    ) -> "Coverage":
        """One period, in some divisions or, with none, in the whole city."""
        spans = (DivisionDays(name, first, last) for name in divisions or division_names())
        return cls(by, tuple(sorted(spans)), tuple(kinds))

    def holds(self, division: str, occurred: date, reported: date | None) -> bool:
        day = occurred if self.by == "occurred" else reported
        return day is not None and any(
            span.division == division and span.first <= day <= span.last for span in self.spans
        )

    @property
    def period(self) -> DaySpan:
        return min(span.first for span in self.spans), max(span.last for span in self.spans)

    def __str__(self) -> str:
        if not self.spans:
            return "Only some reports: it is not known to be complete for any dates"
        names = [
            "hate crime reports" if kind == HATE else f"{kind.replace('_', ' ')} reports"
            for kind in self.kinds
        ]
        verb = "filed" if self.by == "reported" else "with a date of the crime"
        periods = _by_period((span.division, (span.first, span.last)) for span in self.spans)
        return f"All {join(names) or 'reports'} {verb} {'; '.join(map(str, periods))}"


class Holding(NamedTuple):
    """What one load lets a count rely on."""

    coverage: Coverage
    as_of: date
    nibrs: bool
    name: str = ""  # of its file
    marks_hate: bool = True  # it has the column that tells hate crimes


class Gap(NamedTuple):
    first: date
    last: date
    divisions: tuple[str, ...]

    def __str__(self) -> str:
        days = f"from {day_in_words(self.first)} to {day_in_words(self.last)}"
        if self.first == self.last:
            days = f"on {day_in_words(self.first)}"
        return f"{days} in {_places(self.divisions)}"


def gaps(
    holdings: Iterable[Holding],
    first: date,
    last: date,
    divisions: Sequence[str] = (),
    kinds: Sequence[str] = (),
    late_days: int = 14,
) -> list[Gap]:
    """The days and divisions for which crimes of these kinds are not wholly loaded.

    Crimes are reported late, so a day is whole only once the reports of the next `late_days`
    days are loaded too.
    """
    late = timedelta(days=late_days)
    whole: dict[str, list[DaySpan]] = {name: [] for name in divisions or division_names()}
    filed: dict[str, list[DaySpan]] = {name: [] for name in whole}
    for each in holdings:
        if not _serves(each, kinds):
            continue
        for span in (span for span in each.coverage.spans if span.division in whole):
            if each.coverage.by == "reported":
                filed[span.division].append((span.first, min(span.last, each.as_of)))
            else:
                whole[span.division].append((span.first, min(span.last, each.as_of - late)))
    for name, periods in filed.items():
        whole[name] += [(start, end - late) for start, end in _joined(periods)]
    return _by_period(
        (name, period) for name in whole for period in _outside(whole[name], first, last)
    )


def day_in_words(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def _serves(holding: Holding, kinds: Sequence[str]) -> bool:
    if HATE in kinds and not holding.marks_hate:
        return False
    held = holding.coverage.kinds
    return not held or (bool(kinds) and set(kinds) <= set(held))


def _joined(periods: Iterable[DaySpan]) -> list[DaySpan]:
    joined: list[DaySpan] = []
    for first, last in sorted(period for period in periods if period[0] <= period[1]):
        if joined and first - joined[-1][1] <= _DAY:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _outside(periods: Iterable[DaySpan], first: date, last: date) -> list[DaySpan]:
    missing = []
    for start, end in _joined(periods):
        if end < first or start > last:
            continue
        if start > first:
            missing.append((first, start - _DAY))
        if end >= last:
            return missing
        first = end + _DAY
    return [*missing, (first, last)]


def _by_period(found: Iterable[tuple[str, DaySpan]]) -> list[Gap]:
    divisions: dict[DaySpan, list[str]] = {}
    for name, period in found:
        divisions.setdefault(period, []).append(name)
    return [Gap(*period, tuple(sorted(names))) for period, names in sorted(divisions.items())]


def _places(divisions: Sequence[str]) -> str:
    others = sorted(set(division_names()) - set(divisions))
    if not others:
        return "the whole city"
    if len(others) < len(divisions) / 3:
        return f"every division but {join(others)}"
    return f"the {join(divisions)} {'Division' if len(divisions) == 1 else 'divisions'}"
