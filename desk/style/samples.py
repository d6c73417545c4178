"""A change of wording as an editor reads it: one draft before, and the same draft after."""

from collections.abc import Iterator, Sequence
from itertools import islice

from desk.drafting.draft import headline_text, lede_text
from desk.drafting.sandbox import COUNTS
from desk.drafting.style import Style
from desk.policy.facts import facts_of
from desk.records.dossier import Dossier
from desk.style.parts import Code, Part, Template
from desk.style.previews import preview_template

_MOST_TRIED = 500


def before_and_after(
    old: Style, new: Style, dossiers: Sequence[Dossier], part: Part | None = None
) -> tuple[str, str] | None:
    """None if no report here is drafted differently. `part` is what changed, where it is one."""
    if isinstance(part, Template) and part.name.startswith(COUNTS):
        before, after = (
            preview_template(part.name, style, ())[0].text if part.name in style.templates else ""
            for style in (old, new)
        )
        return before, after
    for dossier in islice(_likely(dossiers, part, new), _MOST_TRIED):
        for text_of in (lede_text, headline_text):
            before, after = text_of(dossier, old), text_of(dossier, new)
            if before != after:
                return before, after
    return None


def _likely(dossiers: Sequence[Dossier], part: Part | None, style: Style) -> Iterator[Dossier]:
    for dossier in dossiers:
        facts = facts_of(dossier, style.codebook)
        match part:
            case Code("mo", code):
                uses_it = code in dossier.report.mo
            case Template(name) if "/" not in name:
                uses_it = facts.crime.cluster == name
            case _:
                uses_it = True
        if uses_it and not (facts.no_lede or facts.held):
            yield dossier
