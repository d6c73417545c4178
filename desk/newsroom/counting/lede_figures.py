"""The counts that a lede gives, as in "the third robbery there this month"."""

from collections.abc import Sequence

from desk.claims import Finding
from desk.counts.checking.check import as_findings, rule_on
from desk.counts.checking.meaning import TextContext
from desk.counts.crimes import ALL, crimes
from desk.counts.figures import Question
from desk.counts.in_ledes import passages_in
from desk.counts.known import Figures, Spot
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.revisions import resting_on
from desk.counts.tags import HATE
from desk.lapd.codebook import shipped_codebook
from desk.newsroom.counting.archive import listed_report
from desk.newsroom.pieces.ledes import Lede
from desk.policy.approval import IDENTITY, LEVELS, PRIVACY, STYLE
from desk.policy.facts import facts_of

_ALSO_AN_ATTACK = (HATE, "assault")


def figures_of(lede: Lede, texts: Sequence[str]) -> dict[str, str]:
    """As its basis records them."""
    figures = lede.source.figures()
    for text in texts:
        recount(lede, text, [], figures)
    return resting_on(figures.asked)


def recount(lede: Lede, text: str, findings: Sequence[Finding], figures: Figures) -> list[Finding]:
    """The report's findings, with the counts' own in place of those on a count's words."""
    context = _context_of(lede)
    if context is None:
        return list(findings)
    found, counted = [], set[int]()
    for start, words, statements in passages_in(text):
        verdicts, _ = rule_on(statements, context, context.subject, figures)
        for each in as_findings(words, verdicts):
            # On a protected report, even the right figure would narrow down the day or the place.
            each = each._replace(fix=None) if lede.grounds else each
            found.append(each.moved(start))
        for term in (term for each in statements for term in each.terms if term.concepts):
            counted.update(range(start + term.start - 1, start + term.end + 1))
    kept = [
        each
        for each in findings
        if lede.grounds
        or each.level in (PRIVACY, IDENTITY, STYLE)
        or each.start == each.end
        or not counted.issuperset(range(each.start, each.end))
    ]
    return sorted([*kept, *found], key=lambda each: (LEVELS.index(each.level), each.start))


def _context_of(lede: Lede) -> TextContext | None:
    if not lede.source.store:
        return None
    report, named = listed_report(lede.source.store, lede.report_id), crimes()
    crime = named.get(facts_of(lede.dossier, shipped_codebook()).crime.cluster, named[ALL])
    known = [Place("neighborhood", report.neighborhood), Place("division", report.division), CITY]
    places = tuple(place for place in known if place.name)
    on_its_block = Spot(CITY.level, CITY.name, (report.division,), (report.block,))
    return TextContext(
        Question(crime, Period.month_of(report.occurred), places[0]),
        report.occurred,
        report.tags,
        places,
        on_its_block if report.block and report.division else None,
        tuple(named[key] for key in _ALSO_AN_ATTACK if named[key].counts(report.tags)),
    )
