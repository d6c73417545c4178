"""A report's draft: its text and headline, where each phrase came from, its card and its flags."""

from dataclasses import dataclass, replace

from desk.drafting.card import Card, card_of
from desk.drafting.headline import HEADLINE_TEMPLATE, MAX_HEADLINE, headline_of
from desk.drafting.news.planning import clusters_planned
from desk.drafting.people import fill
from desk.drafting.reporting import with_reporting
from desk.drafting.sandbox import Compiled
from desk.drafting.slots import FUNCTIONS, Slots
from desk.drafting.slots_after_news import SlotsAfterNews
from desk.drafting.style import Style
from desk.english.grammar import polish
from desk.english.marks import Span, plain, unmark
from desk.policy.facts import Facts, facts_of
from desk.policy.flags import Flag, flags_of
from desk.records.dossier import Dossier


@dataclass(frozen=True, slots=True)
class Draft:
    text: str | None  # None when nothing may be drafted; a flag says why
    spans: list[Span]
    card: Card
    flags: list[Flag]
    protected: bool
    headline: str | None = None  # None with the text


def draft_lede(dossier: Dossier, style: Style) -> Draft:
    facts = facts_of(dossier, style.codebook)
    compiled = style.template_for(facts.crime.cluster)
    text, headline, spans, usable = None, None, list[Span](), compiled.clusters
    if not facts.no_lede and not facts.held:
        slots = _slots_for(compiled, facts, style)
        text, spans = unmark(_lede(compiled, slots, facts, style))
        headline = _headline(slots, facts, style)
        if compiled.tells_news:
            usable |= clusters_planned(facts.crime.cluster)
    flags = flags_of(dossier, facts, style.codebook, usable)
    return Draft(text, spans, card_of(facts), flags, facts.protected, headline)


def draft_follow_up(dossier: Dossier, style: Style) -> Draft:
    """An arrest leads, if there is one, and the crime is then told again as background."""
    draft, facts = draft_lede(dossier, style), facts_of(dossier, style.codebook)
    if not (facts.arrest and draft.text):
        return draft
    facts.arrest = False  # so that the background does not end with it too
    compiled = style.template_for(facts.crime.cluster)
    slots = _slots_for(compiled, facts, style)
    news = polish(fill(style.words["follow_up"], offense=slots.offense()))
    text, spans = unmark(f"{news} {_lede(compiled, slots, facts, style)}")
    headline = plain(fill(style.words["follow_up_headline"], offense=slots.offense()))
    fits = len(headline) <= MAX_HEADLINE
    return replace(draft, text=text, spans=spans, headline=headline if fits else draft.headline)


def lede_text(dossier: Dossier, style: Style) -> str:
    """The text alone, of a report that is known to have a draft."""
    facts = facts_of(dossier, style.codebook)
    compiled = style.template_for(facts.crime.cluster)
    return plain(_lede(compiled, _slots_for(compiled, facts, style), facts, style))


def headline_text(dossier: Dossier, style: Style) -> str:
    """The headline alone, of a report that is known to have a draft."""
    facts = facts_of(dossier, style.codebook)
    return _headline(None, facts, style)


def _slots_for(compiled: Compiled, facts: Facts, style: Style) -> Slots:
    if compiled.tells_news:
        return SlotsAfterNews(facts, style.words, compiled.slots)
    return Slots(facts, style.words)


def _lede(compiled: Compiled, slots: Slots, facts: Facts, style: Style) -> str:
    lede = polish(compiled.render(_values(compiled, slots)))
    return polish(with_reporting(lede, facts, style.words)) if facts.reported else lede


def _headline(slots: Slots | None, facts: Facts, style: Style) -> str:
    compiled = style.template_for(HEADLINE_TEMPLATE)
    if slots is None or isinstance(slots, SlotsAfterNews) != compiled.tells_news:
        slots = _slots_for(compiled, facts, style)
    return headline_of(compiled, _values(compiled, slots)) or facts.crime.label


def _values(compiled: Compiled, slots: Slots) -> dict[str, object]:
    return {
        name: getattr(slots, name) if name in FUNCTIONS else getattr(slots, name)()
        for name in compiled.slots
    }
