"""What lists, counts and the search need of each report, worked out without the store."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import compress
from typing import NamedTuple
from zlib import crc32

from desk.counts.tags import tags_of
from desk.lapd.boundaries import Boundaries
from desk.lapd.codebook import NO_LEDE, shipped_codebook
from desk.lapd.records import to_reports
from desk.loads.versions import History, at_face_value, needs_dates
from desk.newsroom.finding.search import term, terms_of
from desk.policy.newsworthiness import scores
from desk.records.address import place_key
from desk.records.places import neighborhood_of
from desk.records.report import HATE_CODES, Offense, Report
from desk.speed import Memo

DAY_SHIFT = 32
NO_BIAS = "-"  # in the bias column: a hate crime or incident with no bias code
_PLACE_BITS = 0xFFFFF


class Entries(NamedTuple):
    """Some reports, column by column, which takes half the time of row by row."""

    filed: list[int]  # the key of the day
    terms: list[str]  # for the search index
    # The rest are the columns of `reports` that have these names.
    id: list[str]
    incident: list[int]
    occurred: list[str]
    division: list[str]
    district: list[str]
    neighborhood: list[str]
    block: list[str]
    latitude: list[float | None]
    longitude: list[float | None]
    kind: list[str]
    crime: list[str]
    bias: list[str]
    counted: list[str]
    score: list[int]


def day_key(day: date) -> int:
    return day.toordinal() << DAY_SHIFT


def day_of(key: int) -> date:
    return date.fromordinal(key >> DAY_SHIFT)


def incident_key(occurred: date, time: str, place: str) -> int:
    """Keys sort by the day and time of the crime, and are equal across an incident."""
    return (
        occurred.toordinal() << DAY_SHIFT | _TIME_KEYS[time] | crc32(place.encode()) & _PLACE_BITS
    )


def entries_of(reports: Sequence[Report], boundaries: Boundaries | None) -> Entries:
    reports = boundaries.placed(reports) if boundaries else reports
    crimes = list(_CRIMES.each([report.offenses for report in reports]))
    areas = [neighborhood_of(r.own_neighborhood, r.district) for r in reports]
    biases = [_biases(r) if r.marks or not HATE_CODES.isdisjoint(r.mo) else "" for r in reports]
    blocks = [place_key(report.address, report.cross_street) for report in reports]
    return Entries(
        filed=[day_key(report.filed) for report in reports],
        terms=terms_of(reports, [crime.terms for crime in crimes], areas, biases),
        id=[report.id for report in reports],
        incident=[
            incident_key(report.occurred, report.time, block or report.id)
            for report, block in zip(reports, blocks, strict=True)
        ],
        occurred=[_DAY_TEXTS[report.occurred] for report in reports],
        division=[report.division for report in reports],
        district=[report.district for report in reports],
        neighborhood=areas,
        block=blocks,
        # LAPD's 0 is no place.
        latitude=[float(report.latitude or 0) or None for report in reports],
        longitude=[float(report.longitude or 0) or None for report in reports],
        kind=[crime.kind for crime in crimes],
        crime=[crime.label for crime in crimes],
        bias=biases,
        counted=["" if report.withdrawn else tags_of(report) for report in reports],
        score=scores(reports),
    )


class Prepared(NamedTuple):
    """Reports that are new to a store, taken at face value."""

    entries: Entries
    undecided: list[str]  # those that the dates of their loads may decide otherwise

    def without(self, ids: Collection[str]) -> "Prepared":
        if not ids:
            return self
        kept = [number not in ids for number in self.entries.id]
        entries = Entries._make(list(compress(column, kept)) for column in self.entries)
        return Prepared(entries, [number for number in self.undecided if number not in ids])


def prepared(histories: Sequence[History], boundaries: Boundaries | None) -> Prepared:
    reports = to_reports(at_face_value(histories))
    pairs = zip(histories, reports, strict=True)
    undecided = [report.id for history, report in pairs if needs_dates(history, report)]
    return Prepared(entries_of(reports, boundaries), undecided)


class _Described(NamedTuple):
    kind: str  # of the leading crime, as the label is
    label: str
    terms: str  # for searching by any of the crimes


def _described(offenses: tuple[Offense, ...]) -> _Described:
    crimes = list(map(shipped_codebook().crime, offenses))
    if offenses[0].nibrs:
        crimes.sort(key=lambda crime: -crime.weight)
    lead = next((crime for crime in crimes if crime.cluster != NO_LEDE), crimes[0])
    kinds = {lead.cluster, *(crime.cluster for crime in crimes if offenses[0].nibrs)}
    terms = [term("kind", kind) for kind in sorted(kinds)]
    terms += [term(crime.table, crime.code) for crime in crimes]
    return _Described(lead.cluster, lead.label, " ".join(terms))


def _biases(report: Report) -> str:
    if not (report.is_hate_crime or report.is_hate_incident):
        return ""
    book = shipped_codebook()
    return (
        " ".join(code for code in report.mo if book.entry("mo", code).cluster == "bias") or NO_BIAS
    )


_DAY_TEXTS = Memo(date.isoformat)
_TIME_KEYS = Memo[str, int](lambda time: int(time or 0) * (_PLACE_BITS + 1))
_CRIMES = Memo(_described)
