"""A report's draft: its text, where each phrase came from, its card and its flags."""

from dataclasses import dataclass

from desk.drafting.card import Card, card_of
from desk.drafting.headline import HEADLINE_TEMPLATE, headline_from
from desk.drafting.sandbox import Compiled
from desk.drafting.slots import FUNCTIONS, SLOTS, Slots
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
    text, headline, spans = None, None, list[Span]()
    if not facts.no_lede and not facts.held:
        text, spans = unmark(polish(render(compiled, facts, style)))
        headline = headline_from(render(style.template_for(HEADLINE_TEMPLATE), facts, style))
    flags = flags_of(dossier, facts, style.codebook, compiled.clusters)
    return Draft(text, spans, card_of(facts), flags, facts.protected, headline)


def lede_text(dossier: Dossier, style: Style) -> str:
    """The text alone, of a report that is known to have a draft."""
    facts = facts_of(dossier, style.codebook)
    return plain(polish(render(style.template_for(facts.crime.cluster), facts, style)))


def render(compiled: Compiled, facts: Facts, style: Style) -> str:
    slots = Slots(facts, style.words)
    return compiled.template.render(
        {
            name: getattr(slots, name) if name in FUNCTIONS else SLOTS[name](slots)
            for name in compiled.slots
        }
    )
