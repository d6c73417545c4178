"""Which report a card is about. A match is made only when the evidence leaves no doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from rapidfuzz.distance import OSA

from desk.cards.written import Written
from desk.claims.patterns import numbers
from desk.claims.patterns.mentions import age_text, descent_codes, find_mentions, sex_of
from desk.claims.streets import street_words
from desk.formats.tables import column_key
from desk.lapd.codebook import shipped_codebook
from desk.records.address import read_address
from desk.records.places import neighborhood_of
from desk.records.report import Report

# Points are set so that a sure match needs the date, and the time or the street, and more.
SURE = 8.5
_WORTH_OFFERING = 4
_CLEAR_LEAD = 0.2
_MOST_CANDIDATES = 5
_LEAP_YEAR = 2000
_NOT_A_STREET = {"block", "intersection", "between", "corner", "near", "at", "address", "ca"}


class Evidence(NamedTuple):
    points: float
    text: str


class Candidate(NamedTuple):
    report: Report
    points: float
    evidence: list[Evidence]

    @property
    def reasons(self) -> str:
        return ", ".join(each.text for each in self.evidence if each.text)


@dataclass
class Match:
    written: Written
    candidates: list[Candidate] = field(default_factory=list)  # the best first
    report: Report | None = None  # None when no match is sure


class Clues(NamedTuple):
    day: numbers.Day | None
    time: str
    block: int
    streets: set[str]
    neighborhood: str
    crime: set[str]
    weapon: set[str]
    ages: list[int]
    sexes: set[str]
    descents: str


def clues_of(written: Written) -> Clues:
    fields, lede = written.fields, written.lede
    when = f"{fields.get('date', '')} {fields.get('time', '')}".strip() or lede
    day, time = numbers.DATE.search(when), numbers.TIME.search(re.sub(r"(?<=\d)T(?=\d)", " ", when))
    where = fields.get("location") or " ".join(re.findall(r"\d+ block of (?:[A-Z\d]\w* ?)+", lede))
    where = re.sub(r"(?i)(?<!north )(?<!south ),? ?\blos angeles\b(?! st)", "", where)
    number = re.match(r"\s*(\d{1,6})\b", where)
    victims = [each for each in find_mentions(lede.replace("‑", "-")) if each.is_victim]
    return Clues(
        numbers.day_of(day) if day else None,
        numbers.time_of(time) if time else "",
        int(number[1]) // 100 * 100 if number else 0,
        street_words(where[number.end() if number else 0 :]) - _NOT_A_STREET,
        column_key(fields.get("neighborhood", "")),
        _stems(fields.get("crime", "")),
        _stems(fields.get("weapon", "")),
        [numbers.number_of(age_text(age)[0]) for each in victims for age in each.ages],
        {sex_of(found[0]) for each in victims for found in each.sexes},
        "".join(descent_codes(found[0]) for each in victims for found in each.descents),
    )


def match_ledes(ledes: Sequence[Written], reports: Sequence[Report]) -> list[Match]:
    """A match for each lede, in order. No two cards get one report, unless by its number."""
    by_id = {report.id.lstrip("0"): report for report in reports}
    index = _Index(reports)
    matches, open_matches = [], []
    for written in ledes:
        match = Match(written)
        matches.append(match)
        numbered = by_id.get(written.report_id.lstrip("0")) if written.report_id else None
        has_card = any(written.fields.get(name) for name in ("date", "location"))
        if numbered and not has_card:
            match.report = numbered
            continue
        clues = clues_of(written)
        match.candidates = index.candidates(clues)
        # A typed number is trusted unless the rest of the card is about something else.
        if numbered and _weigh(clues, numbered).points >= 0:
            match.report = numbered
        elif has_card or not written.report_id:
            open_matches.append(match)
    taken = {match.report.id for match in matches if match.report}
    open_matches = _uncontested(open_matches)
    # The surest first, so that a card with an age claims its report before one without. The
    # sort is stable, which gives twins their reports in file order.
    for match in sorted(open_matches, key=lambda m: -m.candidates[0].points if m.candidates else 0):
        match.report = _sure_choice(match, taken)
        if match.report:
            taken.add(match.report.id)
    for match in matches:
        del match.candidates[_MOST_CANDIDATES:]
    return matches


def _uncontested(matches: list[Match]) -> list[Match]:
    """Without the cards that fit one report equally well, where it has no twin for each."""
    rivals: dict[tuple[str, float], list[Match]] = {}
    for match in matches:
        if match.candidates:
            best = match.candidates[0]
            rivals.setdefault((best.report.id, best.points), []).append(match)
    contested = set[int]()
    for group in rivals.values():
        best, *others = group[0].candidates
        twins = 1 + sum(_are_twins(best.report, each.report) for each in others)
        if len({match.written.lede for match in group}) > twins:
            contested.update(map(id, group))
    return [match for match in matches if id(match) not in contested]


def _sure_choice(match: Match, taken: set[str]) -> Report | None:
    free = [each for each in match.candidates if each.report.id not in taken]
    best = next(iter(free), None)
    if best is None or best.points < SURE or best.points < match.candidates[0].points - 2:
        return None
    others = [each for each in free[1:] if not _are_twins(each.report, best.report)]
    if others and best.points - others[0].points < _CLEAR_LEAD:
        return None
    doubts = {each.text for each in best.evidence if each.points < 0}
    # The victim's age is what singles a report out. Without it, a doubt weighs more.
    same_age = any(each.text == "same age" for each in best.evidence)
    rivalled = bool(others) and others[0].points >= SURE and "another age" not in doubts
    if len(doubts) > 1 or (not same_age and ("another year" in doubts or (doubts and rivalled))):
        return None
    if "another age" in doubts:
        # Either a slip of the pen, or another victim of the incident whose report is not loaded.
        shared = any(
            each.report.incident == best.report.incident for each in free if each is not best
        )
        if shared:
            return None
    # A card that gives the number of a report that is not loaded needs every other clue to fit.
    return None if match.written.report_id and doubts else best.report


def _are_twins(first: Report, second: Report) -> bool:
    return (first.incident, first.victims, first.offenses[0].code) == (
        second.incident,
        second.victims,
        second.offenses[0].code,
    )


class _Index:
    """Reports by day; and by street with time or block, for a card whose date is mistyped."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._reports = reports
        self._found: dict[object, list[int]] = {}
        for position, report in enumerate(reports):
            day = (report.occurred.month, report.occurred.day)
            streets = _streets(report)
            block = read_address(report.address).block
            keys = [
                (day, report.time),
                *((block, word) for word in streets if block),
                *((day, word) for word in streets),
            ]
            for key in (*keys, *((report.time, word) for word in streets)):
                self._found.setdefault(key, []).append(position)
            self._found.setdefault(day, []).append(position)

    def candidates(self, clues: Clues) -> list[Candidate]:
        keys: list[object] = [(key, w) for w in clues.streets for key in (clues.time, clues.block)]
        if clues.day:
            day = (clues.day.month, clues.day.day)
            keys += [(day, clues.time), *((day, word) for word in clues.streets)]
            if len(self._found.get(day, ())) < 100 or not (clues.time or clues.streets):
                keys.append(day)
        positions = sorted({position for key in keys for position in self._found.get(key, ())})
        weighed = [_weigh(clues, self._reports[position]) for position in positions]
        return sorted((c for c in weighed if c.points >= _WORTH_OFFERING), key=lambda c: -c.points)


def _weigh(clues: Clues, report: Report) -> Candidate:
    evidence = [*_when(clues, report), *_where(clues, report), *_what(clues, report)]
    return Candidate(report, sum(each.points for each in evidence), evidence)


def _when(clues: Clues, report: Report) -> Iterator[Evidence]:
    if clues.day:
        said, day = (clues.day.month, clues.day.day), report.occurred.replace(year=_LEAP_YEAR)
        near: list[date] = [day - timedelta(1), day + timedelta(1), report.filed]
        if said == (day.month, day.day):
            yield Evidence(4, "same date")
        elif said in [(each.month, each.day) for each in near]:
            yield Evidence(1, "nearly the same date")
        else:
            yield Evidence(-3, "another date")
        if clues.day.year not in (None, report.occurred.year):
            yield Evidence(-4, "another year")
    if clues.time and report.time:
        apart = numbers.minutes_apart(clues.time, report.time)
        if apart <= 1:
            yield Evidence(3 - apart / 2, "same time")
        elif apart == 12 * 60:
            yield Evidence(1.5, "a.m. and p.m. swapped")
        else:
            yield (
                Evidence(1, "nearly the same time") if apart <= 15 else Evidence(-2, "another time")
            )


def _streets(report: Report) -> set[str]:
    address = read_address(report.address, report.cross_street)
    return street_words(f"{address.street} {report.cross_street}")


def _where(clues: Clues, report: Report) -> Iterator[Evidence]:
    theirs = _streets(report)
    if clues.streets and theirs:
        same = any(
            a == b or (a.isalpha() and len(a) > 4 and OSA.distance(a, b) <= 1)
            for a in clues.streets
            for b in theirs
        )
        # A business's own address may be on the street round the corner.
        yield Evidence(3, "same street") if same else Evidence(-1, "another street")
        block = read_address(report.address, report.cross_street).block
        if same and block and clues.block:
            yield (
                Evidence(1, "same block")
                if block == clues.block
                else Evidence(-0.5, "another block")
            )
    neighborhood = column_key(neighborhood_of(report.own_neighborhood, report.district))
    if (
        neighborhood
        and clues.neighborhood
        and (neighborhood in clues.neighborhood or clues.neighborhood in neighborhood)
    ):
        yield Evidence(1, "same neighborhood")


def _what(clues: Clues, report: Report) -> Iterator[Evidence]:
    book = shipped_codebook()
    if clues.crime:
        theirs = _stems(
            " ".join(
                f"{o.text} {book.crime(o).label}"
                for o in report.offenses[: None if report.nibrs else 1]
            )
        )
        share = len(clues.crime & theirs) / len(clues.crime)
        yield Evidence(0.5 + share, "same crime") if share else Evidence(-1, "another crime")
    if clues.weapon & _stems(
        " ".join(book.entry("weapons", code).label for code in report.weapons)
    ):
        yield Evidence(0.5, "same weapon")
    ages = [victim.age for victim in report.victims if victim.age]
    if clues.ages and ages:
        fits = [age for age in clues.ages if age in ages]
        # Of two victims named in one lede, the card is about the first.
        yield (
            Evidence(3 if fits[0] == clues.ages[0] else 2.5, "same age")
            if fits
            else Evidence(-3, "another age")
        )
    elif clues.ages or ages:
        yield Evidence(-0.5 if clues.ages else 0, "no age in the report" if clues.ages else "")
    else:
        yield Evidence(0.5, "no age in either")
    sexes = {victim.sex for victim in report.victims} - {""}
    if clues.sexes and sexes:
        yield Evidence(0.5, "same sex") if clues.sexes & sexes else Evidence(-1, "another sex")
    if any(victim.descent and victim.descent in clues.descents for victim in report.victims):
        yield Evidence(0.5, "same descent")


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())} - {"weapo", "used", "with"}
