"""Protection only ratchets: what any version or row of an incident showed, all its reports keep."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from desk.loads.versions import History, Ledger, Standing
from desk.policy.protection import lasting_grounds
from desk.records.address import place_key
from desk.records.report import Offense, Report, Victim

_CRIME_FIELDS = ("crime", "crime_1", "crime_2", "crime_3", "crime_4")


@dataclass(frozen=True)
class UnreadRow:
    """A row that was set aside. It may have shown that its incident's victim was a child."""

    load: str
    part: str
    readable: str  # as JSON, the fields that could be read

    @cached_property
    def fields(self) -> dict[str, str]:
        return dict(json.loads(self.readable))

    @property
    def id(self) -> str:
        return self.fields.get("id", "")

    @property
    def occurred(self) -> str:
        return self.fields.get("occurred", "")

    def may_belong_with(self, incident: tuple[date, str, str], district: str) -> bool:
        """Whether at least two of its day, time and place can be read, and all that can agree."""
        day, time, place = incident
        read = self.fields
        own_place = place_key(read.get("address", ""), read.get("cross_street", ""))
        agree = [read[n] == own for n, own in (("occurred", str(day)), ("time", time)) if n in read]
        if own_place:
            agree.append(own_place == place or own_place in place.split(" & "))
        elif "district" in read and district:
            agree.append(read["district"] == district)
        return len(agree) >= 2 and all(agree)

    @cached_property
    def grounds(self) -> frozenset[str]:
        """Those that its readable cells show by themselves. They outlast its correction."""
        read = self.fields
        offenses = [Offense(read[name]) for name in _CRIME_FIELDS if name in read]
        if text := read.get("charge") or read.get("charges"):
            offenses.append(Offense(read.get("offense", text[-3:]), text, nibrs=True))
        report = Report(
            self.id,
            date.min,
            offenses=tuple(offenses),
            mo=tuple(read.get("mo", "").split()),
            victims=(Victim(int(read["age"])),) if "age" in read else (),
            premise=read.get("premise", "unread"),
            marks=frozenset(read.keys() & {"domestic"}),
        )
        return lasting_grounds(report)

    def is_answered(self, history: History, ledger: Ledger) -> bool:
        """Whether the row has been read since, in a file that is no older."""
        own = ledger.loads.get(self.load)
        return any(
            not own or load.as_of > own.as_of or (load.as_of == own.as_of and own.id in after)
            for version in history
            if version.part == self.part or not own  # format 1 kept neither load nor part
            for load in map(ledger.loads.__getitem__, version.loads)
            for after in [load.came_after]
        )


def ratcheted(
    standings: Sequence[Standing],
    recorded: Mapping[str, frozenset[str]],
    unread: Iterable[UnreadRow],
    is_answered: Callable[[UnreadRow], bool],
) -> list[Report]:
    """The reports, each with the grounds that it keeps. Pass whole incidents, former ones too.

    `recorded` holds the grounds that ledes and reported facts have shown, by report.
    """
    reports = {each.report.id: each.report for each in standings}

    def keep(number: str, grounds: frozenset[str]) -> None:
        kept = reports[number].kept_grounds
        reports[number] = reports[number]._replace(kept_grounds=kept | grounds)

    for number in recorded.keys() & reports.keys():
        keep(number, recorded[number])
    for row, numbers in _touched(standings, list(unread)):
        waiting = frozenset(() if is_answered(row) else ["sibling"])
        for number in numbers:
            keep(number, row.grounds)
            reports[number] = reports[number]._replace(lacks=reports[number].lacks | waiting)
    for group in _once_together(standings):
        shared = frozenset().union(*(lasting_grounds(reports[number]) for number in group))
        for number in group:
            keep(number, shared)
    return list(reports.values())


def incidents_of(standing: Standing) -> set[tuple[date, str, str]]:
    """Every incident that the report has been part of."""
    return {each for each in (standing.report.incident, *standing.former_incidents) if each}


def _touched(
    standings: Sequence[Standing], unread: list[UnreadRow]
) -> Iterator[tuple[UnreadRow, set[str]]]:
    if not unread:
        return
    ids = {each.report.id for each in standings}
    # By day, by time and by both, so that no row is compared with every report.
    near: dict[tuple[str, str], list[tuple[tuple[date, str, str], Report]]] = {}
    for each in standings:
        for incident in incidents_of(each):
            day, time = str(incident[0]), incident[1]
            for key in {(day, time), (day, ""), ("", time)}:
                near.setdefault(key, []).append((incident, each.report))
    for row in unread:
        numbers = ids & {row.id} | {
            report.id
            for incident, report in near.get((row.occurred, row.fields.get("time", "")), ())
            if row.may_belong_with(incident, report.district)
        }
        if numbers:
            yield row, numbers


def _once_together(standings: Sequence[Standing]) -> Iterator[set[str]]:
    """The groups of reports that are linked by one which moved from an incident to another."""
    moved = [each for each in standings if each.former_incidents]
    if not moved:
        return
    members: dict[tuple[date, str, str], list[Standing]] = {}
    for each in standings:
        for incident in incidents_of(each):
            members.setdefault(incident, []).append(each)
    for start in moved:
        group, waiting = set[str](), list(incidents_of(start))
        while waiting:
            for each in members.pop(waiting.pop(), ()):
                group.add(each.report.id)
                waiting += incidents_of(each)
        yield group
