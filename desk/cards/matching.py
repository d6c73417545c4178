"""Which report a card is about. A match is made only when the evidence leaves no doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from desk.cards.clues import Clues, clues_of
from desk.cards.distance import Candidate, candidate_for, limits, minute_of, streets_of
from desk.cards.written import WrittenLede
from desk.records.address import read_address
from desk.records.report import Report

_MOST_CANDIDATES = 5
_A_BUSY_DAY = 100  # reports


@dataclass
class Match:
    written: WrittenLede
    candidates: list[Candidate] = field(default_factory=list)  # the best first
    report: Report | None = None  # None when no match is sure


def match_ledes(ledes: Sequence[WrittenLede], reports: Sequence[Report]) -> list[Match]:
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
        if numbered and candidate_for(clues, numbered).distance <= limits().numbered:
            match.report = numbered
        elif has_card or not written.report_id:
            open_matches.append(match)
    taken = {match.report.id for match in matches if match.report}
    open_matches = _uncontested(open_matches)
    # The surest first, so that a card with an age claims its report before one without. The
    # sort is stable, which gives twins their reports in file order.
    for match in sorted(
        open_matches, key=lambda m: m.candidates[0].distance if m.candidates else 0
    ):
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
            rivals.setdefault((best.report.id, best.distance), []).append(match)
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
    if best is None or best.distance > min(
        limits().sure, match.candidates[0].distance + limits().second_choice
    ):
        return None
    others = [each for each in free[1:] if not _are_twins(each.report, best.report)]
    if others and others[0].distance - best.distance < limits().clear_lead:
        return None
    doubts = best.doubts
    # The victim's age is what singles a report out. Without it, a doubt weighs more.
    age = best.outcomes["age"].name
    same_age = age in ("same", "second")
    rivalled = bool(others) and others[0].distance <= limits().sure and age != "other"
    if len(doubts) > 1 or (not same_age and ("year" in doubts or (doubts and rivalled))):
        return None
    if age == "other":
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
            streets, minute = streets_of(report), minute_of(report)
            block = read_address(report.address).block
            keys = [
                (day, minute),
                *((("block", block), word) for word in streets if block),
                *((day, word) for word in streets),
            ]
            for key in (*keys, *((minute, word) for word in streets)):
                self._found.setdefault(key, []).append(position)
            self._found.setdefault(day, []).append(position)

    def candidates(self, clues: Clues) -> list[Candidate]:
        spots = (clues.minute, ("block", clues.block))
        keys: list[object] = [(spot, word) for word in clues.streets for spot in spots]
        if clues.day:
            day = (clues.day.month, clues.day.day)
            keys += [(day, clues.minute), *((day, word) for word in clues.streets)]
            if len(self._found.get(day, ())) < _A_BUSY_DAY or (
                clues.minute is None and not clues.streets
            ):
                keys.append(day)
        positions = sorted({position for key in keys for position in self._found.get(key, ())})
        measured = [candidate_for(clues, self._reports[position]) for position in positions]
        near = [each for each in measured if each.distance <= limits().worth_offering]
        return sorted(near, key=lambda each: each.distance)
