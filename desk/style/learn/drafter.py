"""Drafts from a layout, so that a choice can be tried without writing a template."""

from collections.abc import Callable
from functools import cache

from desk.drafting.acts import PLACEHOLDER
from desk.drafting.sandbox import Compiled, compile_template
from desk.drafting.slots import FUNCTIONS, NEWS_SLOTS, Slots
from desk.drafting.slots_after_news import SlotsAfterNews
from desk.drafting.style import FALLBACK, Style
from desk.english.grammar import polish
from desk.english.marks import plain
from desk.policy.facts import facts_of
from desk.records.dossier import Dossier
from desk.style.learn.layout import BlockOrder, KeptBlock, Leaf, leaves
from desk.style.learn.patterns import HATE_INCIDENT

_ONE_BLOCK = "parts/block"


class Drafter:
    """It is given the stock words and phrases with each draft, since those are tried too."""

    def __init__(self, start: Style) -> None:
        self._templates = start.templates
        self._compiled: dict[KeptBlock, Compiled] = {}

    def draft(self, dossier: Dossier, layout: BlockOrder, style: Style) -> str:
        facts = facts_of(dossier, style.codebook)
        blocks = list(leaves(layout.get(facts.crime.cluster, layout[FALLBACK]), layout))
        used = {slot for block in blocks for slot in self._slots(block)}
        slots = (
            Slots(facts, style.words)
            if NEWS_SLOTS.isdisjoint(used)
            else SlotsAfterNews(facts, style.words, used)
        )

        @cache
        def value_of(name: str) -> object:
            if name == HATE_INCIDENT:
                return slots.has("0921")
            return getattr(slots, name) if name in FUNCTIONS else getattr(slots, name)()

        return plain(polish("".join(self._text(block, value_of) for block in blocks)))

    def _slots(self, block: Leaf | None) -> tuple[str, ...]:
        if isinstance(block, KeptBlock):
            return self._compile(block).slots if "{" in block.source else ()
        return (*block.pattern.slots, *self._slots(block.otherwise)) if block else ()

    def _text(self, block: Leaf | None, value_of: Callable[[str], object]) -> str:
        if block is None:
            return ""
        if isinstance(block, KeptBlock):
            if "{" not in block.source:
                return block.source
            compiled = self._compile(block)
            return compiled.render({name: value_of(name) for name in compiled.slots})
        if not block.pattern.fits(value_of):
            return f" {self._text(block.otherwise, value_of)} "
        words = PLACEHOLDER.sub(lambda slot: str(value_of(slot[1])), block.pattern.punctuated)
        return " " if block.is_printed_elsewhere else f" {words} "

    def _compile(self, block: KeptBlock) -> Compiled:
        if block not in self._compiled:
            sources = {**self._templates, _ONE_BLOCK: block.source}
            self._compiled[block] = compile_template(_ONE_BLOCK, sources)
        return self._compiled[block]
