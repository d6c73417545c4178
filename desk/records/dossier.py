"""All that the desk knows about one report: the record, its incident and what people added."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from desk.records.report import Report, Victim

# What a reported fact can be. "code" is an MO code, such as a bias or an act; "detail" is any
# words.
FACT_KINDS = ("age", "sex", "descent", "place", "weapon", "code", "detail")
# A gender-identity code, or one that accuses an officer, on any one report must shape a lede for
# all of them.
_KEPT_FROM_ANY = {"1239", "1509", "1510", "1539", "2010", "2058"}
_SHOT, _SHOT_AT, _SHOTS_FIRED = "0430", "0450", "1100"


@dataclass(frozen=True, slots=True)
class ReportedFact:
    """Something a student confirmed that the report lacks."""

    kind: str
    value: str
    confirmed_by: str
    confirmed_on: str


@dataclass(frozen=True, eq=False)
class Incident:
    """Its reports share this one object, so what is true of them all is worked out once."""

    reports: Sequence[Report]


@dataclass(frozen=True, slots=True, eq=False)
class Others(Sequence[Report]):
    """An incident's reports but one. It copies nothing, as an incident can have thousands."""

    incident: Incident
    left_out: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __len__(self) -> int:
        return len(self.incident.reports) - 1

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return tuple(self)[at]
        place = range(len(self))[at]
        return self.incident.reports[place + (place >= self.left_out)]


@dataclass(frozen=True, slots=True)
class Dossier:
    report: Report
    incident: tuple[Report, ...] | Others = ()  # the other reports with its date, time and place
    joined: tuple[Report, ...] = ()  # those of them that a person confirmed its lede speaks for
    lifted: frozenset[str] = frozenset()  # grounds of protection that an editor has lifted
    released: bool = False  # an editor has released a report that accuses an officer
    reported: tuple[ReportedFact, ...] = ()

    def confirmed(self, kind: str) -> list[str]:
        return [fact.value for fact in self.reported if fact.kind == kind]

    def amended(self) -> Report:
        """The report with its gaps filled by reported facts. They never overrule it."""
        report = self.report
        if not self.reported:
            return report
        if len(report.victims) <= 1:
            victim = report.victims[0] if report.victims else Victim()
            age, sex, descent = (
                next(iter(self.confirmed(kind)), "") for kind in ("age", "sex", "descent")
            )
            if age or sex or descent:
                victim = victim._replace(
                    age=victim.age or (int(age) if age else None),
                    sex=victim.sex or sex,
                    descent=descent or victim.descent if victim.descent in "OX" else victim.descent,
                )
                report = report._replace(victims=(victim,))
        weapons = tuple(dict.fromkeys([*report.weapons, *self.confirmed("weapon")]))
        return report._replace(
            mo=tuple(sorted({*report.mo, *self.confirmed("code")})), weapons=weapons
        )

    def combined(self) -> Report:
        """The report that the lede tells. Of joined reports, only what is true of them all."""
        report = self.amended()
        if not self.joined:
            return report
        group = (report, *self.joined)
        shared = set.intersection(*(set(each.mo) for each in group))
        shared.update(_KEPT_FROM_ANY.intersection(chain.from_iterable(each.mo for each in group)))
        # Gunfire is the news even if it was aimed at, or hit, only some of them.
        gunfire = {_SHOT, _SHOT_AT, _SHOTS_FIRED}
        if shared.isdisjoint(gunfire) and any(gunfire.intersection(each.mo) for each in group):
            shared.add(_SHOTS_FIRED)
        same = {
            name: getattr(report, name)
            if len({getattr(each, name) for each in group}) == 1
            else blank
            for name, blank in (
                ("weapons", ()),
                ("premise", ""),
                ("status", ""),
                ("status_text", ""),
            )
        }
        return report._replace(
            offenses=tuple(dict.fromkeys(o for each in group for o in each.offenses)),
            victims=tuple(
                victim._replace(
                    charges=victim.charges or " ".join(o.code for o in each.offenses),
                    shot=victim.shot or (_SHOT in each.mo and _SHOT not in shared),
                )
                for each in group
                for victim in each.victims
            ),
            victim_count=sum(each.victim_count for each in group),
            mo=tuple(sorted(shared)),
            marks=frozenset.intersection(*(each.marks for each in group)),
            lacks=frozenset().union(*(each.lacks for each in group)),
            **same,  # type: ignore[arg-type]
        )


def dossiers(reports: Sequence[Report]) -> Iterator[Dossier]:
    """Each report with the others of its incident. Filter afterwards, or protection is missed."""
    keys = [report.incident for report in reports]
    members: dict[object, list[Report]] = {}
    places = []
    for key, report in zip(keys, reports, strict=True):
        places.append(len(members.setdefault(key, [])))
        members[key].append(report)
    shared = {key: Incident(group) for key, group in members.items() if key and len(group) > 1}
    for key, report, place in zip(keys, reports, places, strict=True):
        yield Dossier(report, Others(shared[key], place) if key in shared else ())
