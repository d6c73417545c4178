"""What a piece rests on, as plain facts for its writer: the gravest first, and codes second."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from desk.drafting.decoded import Line, decode
from desk.drafting.slots import ACT_CLUSTERS
from desk.drafting.style import Style
from desk.english.grammar import day_text
from desk.formats.text import join
from desk.lapd.codebook import NO_LEDE, Codebook
from desk.newsroom.pieces.ledes import Lede
from desk.newsroom.pieces.narration import fact_text
from desk.newsroom.pieces.piece import Piece, fact_entries
from desk.policy.newsworthiness import reasons
from desk.records.report import Report

_NOT_GIVEN = "Not given"
_KEEP_OUT = "Give only the week and the neighborhood. Leave out the victim’s age and descent."
_ABOUT_A_VICTIM = ("sex", "age", "descent", "shot")
_GRAVEST_FIRST = (
    *("Crime", "Hate", "Bias", "Marked", "Act", "Victim", "Weapon"),
    *("When", "Where", "Place", "Case"),
)
# The line that each kind of reported fact stands beside.
_BESIDE = {"age": "Victim", "sex": "Victim", "descent": "Victim", "weapon": "Weapon"}
_BESIDE |= {"place": "Where", "code": "Act", "detail": "Act"}


class PlainFact(NamedTuple):
    name: str
    text: str
    aside: str = ""  # its code, or who confirmed it
    sources: tuple[str, ...] = ()  # what a draft's spans, flags and findings call it
    confirmed: bool = False  # by a reporter, and not by the LAPD's file
    opens: bool = False  # it is a figure whose reports can be listed


def plain_facts(piece: Piece, style: Style, lead: Sequence[str] = ()) -> list[PlainFact]:
    """Nothing is withheld. `lead` says why a lead makes its report news."""
    book = style.codebook
    if not isinstance(piece, Lede):
        own = [
            PlainFact(e.name, e.meaning, e.code, (e.source,), opens=piece.can_list(e.source))
            for e in piece.about(style)
        ]
        return [*own, *_confirmed(piece, book)]
    report = piece.dossier.report
    facts = [*_of_report(report, book), *_confirmed(piece, book)]
    given = sorted((fact for fact in facts if fact.text), key=_rank)
    missing = [fact for fact in facts if not fact.text]
    if missing:
        names = join([fact.name.lower() for fact in missing]).capitalize()
        given.append(PlainFact(_NOT_GIVEN, names, "", sum((f.sources for f in missing), ())))
    given += [_of_a_joined(other, book) for other in piece.dossier.joined]
    if piece.grounds:
        given.insert(0, PlainFact("Protected", _KEEP_OUT))
    why = [*lead, *(each.text for each in sorted(reasons(report), reverse=True) if each.points > 0)]
    return [*given, *([PlainFact("Why it ranks", "; ".join(why))] if why else [])]


def _of_a_joined(report: Report, book: Codebook) -> PlainFact:
    """Its victims, and the gravest thing that was done."""
    facts = list(_of_report(report, book))
    victims = [fact.text for fact in facts if fact.name.startswith("Victim") and fact.text]
    worst = next((fact for fact in facts if fact.name == "Act"), facts[0])
    return PlainFact("Joined", ". ".join([*victims, worst.text]), f"Report {report.id}")


def _rank(fact: PlainFact) -> int:
    name = _BESIDE[fact.sources[0]] if fact.confirmed else fact.name.split()[0]
    return _GRAVEST_FIRST.index(name) if name in _GRAVEST_FIRST else len(_GRAVEST_FIRST)


def _of_report(report: Report, book: Codebook) -> Iterator[PlainFact]:
    offenses = sorted(report.offenses, key=lambda each: -book.crime(each).weight)
    for offense in offenses:
        is_aside = offense is not offenses[0] and book.crime(offense).cluster == NO_LEDE
        charge = offense.text.removesuffix(f" - {offense.code}")
        code = f"{offense.code} · {charge}" if charge else offense.code
        yield PlainFact(
            "Detail" if is_aside else "Crime", book.crime(offense).label, code, ("crime",)
        )
    lines = decode(report, book)
    one = {line.source: line for line in lines}
    coded = [line for line in lines if line.code in report.mo and line.source[:3] in ("mo:", "hat")]
    for line in sorted(coded, key=lambda line: -book.entry("mo", line.code).weight):
        cluster = book.entry("mo", line.code).cluster
        known = cluster in ("hate", "bias", *ACT_CLUSTERS)
        yield PlainFact(line.name if known else "Detail", line.meaning, line.code, (line.source,))
    yield from (PlainFact(e.name, e.meaning, "", (e.source,)) for e in lines if e.name == "Marked")
    yield from _victims([e for e in lines if e.name.startswith("Victim")])
    weapons = [_joined("Weapon", [line]) for line in lines if line.source == "weapon"]
    yield from weapons or [PlainFact("Weapon", "", "", ("weapon",))]
    when = _joined("When", [one["date"], one["time"]])
    filed = f"Reported {day_text(report.reported)}" if report.reported else ""
    yield when._replace(aside=filed, sources=(*when.sources, "reported_date"))
    where = _joined("Where", [one["address"], one["neighborhood"]])
    division = f"{report.division} Division" if report.division else ""
    district = f"district {report.district}" if report.district else ""
    aside = ", ".join(filter(None, [division, district]))
    if not where.text:
        where, aside = where._replace(text=division), district
    yield where._replace(aside=aside, sources=(*where.sources, "division"))
    yield _joined("Place", [one["premise"]])
    case, status = _joined("Case", [one["status"]]), book.tables["statuses"].get(report.status)
    yield case._replace(text=status.label) if status else case


def _victims(lines: Sequence[Line]) -> Iterator[PlainFact]:
    """Each victim's lines begin with the age."""
    starts = [at for at, line in enumerate(lines) if line.source == "age"]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        own = sorted(lines[start:end], key=lambda line: _ABOUT_A_VICTIM.index(line.source))
        fact = _joined(lines[start].name.removesuffix(" age"), own)
        lacks = [line.source for line in own if line.meaning.startswith(_NOT_GIVEN)]
        aside = f"No {join(lacks, 'or')} given" if lacks else ""
        text = fact.text.replace("Was shot", "was shot").replace(f"{_NOT_GIVEN} ", "")
        yield fact._replace(text=text, aside=aside)
    if not starts:
        yield PlainFact("Victim", "", "", _ABOUT_A_VICTIM)


def _joined(name: str, lines: Sequence[Line]) -> PlainFact:
    text = ", ".join(line.meaning for line in lines if line.meaning != _NOT_GIVEN)
    code = lines[0].code if len(lines) == 1 else ""
    return PlainFact(name, text, code, tuple(line.source for line in lines))


def _as_a_day(recorded: str) -> str:
    """Format 1 kept the day of a call as it was typed."""
    try:
        return day_text(date.fromisoformat(recorded))
    except ValueError:
        return recorded


def _confirmed(piece: Piece, book: Codebook) -> Iterator[PlainFact]:
    own = [fact for entry in fact_entries(piece.events) for fact in entry.body.facts]
    for fact in piece.dossier.reported if isinstance(piece, Lede) else own:
        by = f"By {fact.confirmed_by}, {_as_a_day(fact.confirmed_on)}"
        yield PlainFact("Confirmed", fact_text(fact, book), by, (fact.kind,), True)
