"""What is unusual in a week. All tests are one family, so a quiet week gives an empty list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from desk.counts import signals
from desk.counts.archive import Archive, CountedReport
from desk.counts.chance import BASELINE_WEEKS, FEWEST_WEEKS, most_believed
from desk.counts.completeness import ALWAYS, Completeness, gaps_in_count
from desk.counts.crimes import ALL, Crime, crimes
from desk.counts.periods import DAY, Period
from desk.counts.places import CITY, Place
from desk.counts.signals import Kind, Signal
from desk.counts.tags import HATE
from desk.counts.tally import spans_of
from desk.counts.weeks import Weekly, Weeks
from desk.counts.words import word
from desk.records.places import division_names

_LEVELS = ("neighborhood", "division", "city")
_LEAST_PLACING_SHIFT = 0.05  # of a division's reports


@dataclass(frozen=True)
class Wider:
    """The same week in the city, or in the division where the city is not loaded."""

    place: Place
    count: int
    expected: float


@dataclass(frozen=True)
class Lead:
    kind: Kind
    crime: Crime
    place: Place
    period: Period  # the week or, for a streak, its weeks
    reports: tuple[CountedReport, ...]
    expected: float  # for the period, from the average of the baseline
    baseline_weeks: int
    weeks: tuple[int, ...]  # the reports of each week, oldest first, up to the period's last
    chance: float  # of a count this high, had nothing changed
    within: tuple[str, ...] = ()  # if only part of the place is loaded: the divisions that are
    at_least: bool = False  # some reports may be still to come, or could not be placed
    blocks: tuple[str, ...] = ()  # of a run, as a newspaper writes them
    wider: Wider | None = None

    @property
    def count(self) -> int:
        return len(self.reports)

    @property
    def id(self) -> str:
        """The same on every laptop, and when a later load changes the count or the kind."""
        where = self.blocks[0] if self.blocks else self.place.name
        return f"{self.period.first}/{self.crime.key}/{self.place.level}/{where}"

    @property
    def at_one_block(self) -> int:
        """How many came from one block, if that is half or more."""
        most = max(Counter(each.block for each in self.reports if each.block).values(), default=0)
        return most if 2 * most >= self.count and not self.crime.protected else 0


@dataclass(frozen=True)
class Leads:
    week: Period
    leads: tuple[Lead, ...]  # the least likely to be chance first
    tests: int
    divisions: tuple[str, ...]  # those that were tested
    refused: str | None = None  # why none could be
    dismissed: int = 0  # how many more there were


def newest_complete_week(archive: Archive) -> Period | None:
    """The last week that is wholly loaded for any division: of all crimes, or of hate crimes."""
    ends = [
        gap.first - DAY
        for key in (ALL, HATE)
        for name in division_names()
        for gap in _joined_gaps(archive, crimes()[key], name)
    ]
    return Period.week_of(max(ends) - 6 * DAY) if ends else None


def _joined_gaps(archive: Archive, crime: Crime, division: str) -> Iterator[Period]:
    """The gaps that follow at least a week of loaded days."""
    reached = ALWAYS.first
    for gap in sorted(gaps_in_count(archive.holdings(), crime, [division])):
        if Period.week_of(gap.first - 7 * DAY).first > reached:
            yield Period(gap.first, gap.last)
        reached = max(reached, gap.last)


def leads_of(archive: Archive, day: date) -> Leads:
    """For the week, from Monday, that holds the day."""
    week, tally = Period.week_of(day), archive.tally()
    weeks = Weeks(tally, archive.holdings(), week)
    tested = [crime for crime in crimes().values() if crime.gives_leads and weeks.loaded(crime)]
    if not tested:
        return Leads(week, (), 0, (), _why_untested(archive, week))
    reports = archive.listed(tally.field("key", week).tolist())
    tests, found = Counter[str](), list[Signal]()
    areas: dict[tuple[Crime, Place], Weekly] = {}
    for crime in tested:
        for weekly in weeks.of(crime):
            areas[crime, weekly.place] = weekly
            found += signals.in_an_area(weekly, tests)
        if crime.is_kind and not crime.protected:
            found += signals.on_blocks(weeks, crime, [r for r in reports if crime.counts(r.tags)])
    tests["run"] = weeks.busy_blocks(BASELINE_WEEKS + 1)
    needs = sorted(((signal.need(tests), signal) for signal in found), key=lambda each: each[0])
    passed = needs[: most_believed([need for need, _ in needs])]
    leads = [(need, lead) for need, each in passed if (lead := _lead(archive, week, each, areas))]
    divisions = sorted({name for crime in tested for name in weeks.loaded(crime)})
    return Leads(week, tuple(_distinct(leads)), tests.total(), tuple(divisions))


def _distinct(leads: Sequence[tuple[float, Lead]]) -> list[Lead]:
    """Several leads from one burst are one finding, and must not lower the bar for others."""
    company = len(leads)
    while (
        len(kept := _without_repeats([lead for need, lead in leads if need <= company])) < company
    ):
        company = len(kept)
    return kept


def _why_untested(archive: Archive, week: Period) -> str:
    """The reason is given for one loaded division, or for the city if none or all are."""
    needed = Period(week.stepped(-FEWEST_WEEKS).first, week.last)
    held = {span.division for each in archive.holdings() for span in each.coverage.spans}
    place = Place("division", min(held)) if 0 < len(held) < len(division_names()) else CITY
    completeness = Completeness(archive.tally(), archive.holdings(), crimes()[ALL], place)
    why = completeness.why_not(week) or completeness.why_not(needed)
    return word("refused.leads", weeks=FEWEST_WEEKS, why=why or "").strip()


def _lead(
    archive: Archive, week: Period, signal: Signal, areas: dict[tuple[Crime, Place], Weekly]
) -> Lead | None:
    """None where it could not be published safely, or comes of how the reports were placed."""
    weekly, tally = signal.weekly, archive.tally()
    crime, place = weekly.crime, weekly.place
    period = Period(week.stepped(1 - signal.weeks).first, week.last)
    rows = tally.rows(crime, CITY if signal.blocks else place)
    reports = archive.listed(tally.values("key", rows, period).tolist())
    if signal.blocks:
        reports = [report for report in reports if report.block in signal.blocks]
    elif place != CITY:
        reports = [report for report in reports if report.division in weekly.divisions]
    lead = Lead(
        signal.kind,
        crime,
        place,
        period,
        tuple(reports),
        signal.expected,
        len(signal.baseline),
        tuple(weekly.reports.tolist()),
        signal.chance,
    )
    completeness = Completeness(tally, archive.holdings(), crime, place)
    loaded = [name for name in completeness.divisions if name in weekly.divisions]
    late = bool(gaps_in_count(archive.holdings(), crime, loaded, period))
    if signal.blocks:
        return _on_its_blocks(archive, replace(lead, at_least=late))
    if _placed_differently(archive, lead, loaded):
        return None
    if len(loaded) < len(completeness.divisions):
        seen = {report.division for report in reports}
        lead = replace(lead, within=tuple(sorted(seen.union(loaded) if place.districts else seen)))
    unplaced = tally.count(completeness.unplaced, period)
    return replace(lead, at_least=late or unplaced > 0, wider=_wider(signal, reports, areas))


def _on_its_blocks(archive: Archive, lead: Lead) -> Lead | None:
    """A run names its block, so there is none for a protected report or a withheld street."""
    if archive.any_protected([report.id for report in lead.reports]):
        return None
    in_order = sorted(lead.reports, key=lambda report: (len(report.block), report.block))
    names = {report.id: archive.address_of(report.id) for report in in_order}
    blocks = {report.block: names[report.id] for report in in_order}
    return replace(lead, blocks=tuple(blocks.values())) if all(names.values()) else None


def _placed_differently(archive: Archive, lead: Lead, divisions: Sequence[str]) -> bool:
    """Whether more of these weeks' reports have a neighborhood than those before them did."""
    if lead.place.level != "neighborhood":
        return False
    tally, everything = archive.tally(), crimes()[ALL]
    baseline = Period(lead.period.first - 7 * lead.baseline_weeks * DAY, lead.period.first - DAY)
    near = tally.having("division", tally.unplaced, divisions)
    periods = spans_of([baseline, lead.period])
    totals = [
        tally.counts(tally.rows(everything, Place("division", d)), periods) for d in divisions
    ]
    then, now = (
        unplaced / max(sum(each), 1)
        for unplaced, *each in zip(tally.counts(near, periods), *totals, strict=True)
    )
    return bool(now < _LEAST_PLACING_SHIFT < then - now)


def _wider(
    signal: Signal, reports: Sequence[CountedReport], areas: dict[tuple[Crime, Place], Weekly]
) -> Wider | None:
    crime, place = signal.weekly.crime, signal.weekly.place
    if crime.protected or place == CITY:  # the one count less the other could be a small one
        return None
    divisions = {report.division for report in reports}
    around = [CITY, *(Place("division", name) for name in divisions if len(divisions) == 1)]
    for other in around:
        if other != place and (weekly := areas.get((crime, other))):
            if weekly.reports.size < signal.weeks + len(signal.baseline):
                continue
            usual = weekly.reports[: -signal.weeks][-len(signal.baseline) :].mean()
            count = int(weekly.reports[-signal.weeks :].sum())
            return Wider(other, count, float(usual) * signal.weeks)
    return None


def _breadth(lead: Lead) -> tuple[bool, int, bool, bool]:
    """A crime type in a neighborhood is plainest, then a run, then groups and larger places."""
    level = _LEVELS.index(lead.place.level)
    reach = 1 if lead.kind == "run" else 0 if level == 0 and lead.crime.is_kind else 2 + level
    return lead.kind == "streak", reach, not lead.crime.is_kind, lead.kind != "spike"


def _without_repeats(leads: Sequence[Lead]) -> list[Lead]:
    """One burst shows in its block, neighborhood, division and group. The plainest lead stays."""
    kept: list[Lead] = []
    for lead in sorted(leads, key=_breadth):
        own = {report.id for report in lead.reports}
        explained = sum(
            len(own & {report.id for report in other.reports}) * (1 - other.expected / other.count)
            for other in kept
        )
        if explained < (lead.count - lead.expected) / 2:
            kept.append(lead)
    return [lead for lead in leads if any(lead is other for other in kept)]
