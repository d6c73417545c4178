"""All that the desk knows about one report: the record, its incident and what people added."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from desk.records.report import Report, Victim

# What a reported fact can be. "code" is an MO code, such as a bias or an act; "detail" is any
# words.
FACT_KINDS = ("age", "sex", "descent", "place", "weapon", "code", "detail")
# A gender-identity code, or one that accuses an officer, on any one report must shape a lede for
# all of them.
_KEPT_FROM_ANY = {"1239", "1509", "1510", "1539", "2010", "2058"}


@dataclass(frozen=True, slots=True)
class ReportedFact:
    """Something a student confirmed that the report lacks."""

    kind: str
    value: str
    confirmed_by: str
    confirmed_on: str


@dataclass(frozen=True, slots=True)
class Dossier:
    report: Report
    incident: tuple[Report, ...] = ()  # the other reports with its date, time and address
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
                victim._replace(charges=victim.charges or " ".join(o.code for o in each.offenses))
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
    incidents: dict[object, list[Report]] = {}
    for report in reports:
        if report.address:
            incidents.setdefault(report.incident, []).append(report)
    for report in reports:
        others = incidents.get(report.incident, ())
        yield Dossier(report, tuple(other for other in others if other is not report))
