"""What the template editor shows: drafts of real reports, and each slot with an example."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from desk.drafting.draft import headline_text, lede_text
from desk.drafting.headline import HEADLINE_TEMPLATE
from desk.drafting.sandbox import COUNTS, YES_OR_NO, compile_template, count_slots
from desk.drafting.slots import ACT_CLUSTERS, SLOTS, Slots
from desk.drafting.style import Style
from desk.english.grammar import polish
from desk.english.marks import plain
from desk.formats.text import join
from desk.policy.facts import Facts, facts_of
from desk.records.dossier import Dossier
from desk.resources import shipped_toml

_CONSIDERED, _SHOWN = 150, 12
_CALLS = {"acts": '{{ acts("force", "threat") }}', "has": '{% if has("0903") %}{% endif %}'}


class TemplatePreview(NamedTuple):
    report_id: str
    text: str
    lacks: str


class SlotHelp(NamedTuple):
    name: str
    meaning: str
    example: str
    markup: str  # what to put in a template
    is_test: bool


def preview_template(name: str, style: Style, dossiers: Sequence[Dossier]) -> list[TemplatePreview]:
    """Reports with missing fields come first, since that is where a sentence breaks."""
    compiled = compile_template(name, style.templates)
    if name.startswith(COUNTS):
        example = shipped_toml("counts/example.toml")
        text = compiled.template.render(dict.fromkeys(count_slots(), "") | example)
        return [TemplatePreview("Invented", polish(text), "")]
    # One report stands for all that lack the same things, as most protected ones do.
    using = [(_lacks(facts), dossier) for dossier, facts in _using(name, style, dossiers)]
    by_lack = {tuple(lacks) or each.report.id: (lacks, each) for lacks, each in reversed(using)}
    found = list(by_lack.values())
    found.sort(key=lambda each: -len(each[0]))
    # A few of the sparsest, and then a few of the fullest.
    shown = found if len(found) <= _SHOWN else found[: _SHOWN - 4] + found[-4:]
    text_of = headline_text if name == HEADLINE_TEMPLATE else lede_text
    return [
        TemplatePreview(d.report.id, text_of(d, style), join(lacks, "or")) for lacks, d in shown
    ]


def slot_guide(name: str, style: Style, dossiers: Sequence[Dossier]) -> list[SlotHelp]:
    if name.startswith(COUNTS):
        slots = count_slots().items()
        return [SlotHelp(slot, meaning, "", f"{{{{ {slot} }}}}", False) for slot, meaning in slots]
    others = (facts_of(dossier, style.codebook) for dossier in dossiers[:_CONSIDERED])
    own = [facts for _, facts in _using(name, style, dossiers)]
    filled = [Slots(facts, style.words) for facts in (*own, *others)]
    guide = []
    for slot, value_of in SLOTS.items():
        is_test, meaning = slot in (*YES_OR_NO, "place_kind"), value_of.__doc__ or ""
        arguments = {"acts": ("force", "threat"), "has": ("0903",)}.get(slot, ())
        values = (value_of(slots, *arguments) for slots in filled)
        example = "" if slot in YES_OR_NO else plain(next(filter(None, values), ""))
        test = 'place_kind == "home"' if slot == "place_kind" else slot
        markup = f"{{% if {test} %}}{{% endif %}}" if is_test else f"{{{{ {slot} }}}}"
        if slot == "acts":
            meaning += f" Clusters: crime, {', '.join(ACT_CLUSTERS)}."
        guide.append(SlotHelp(slot, meaning, example, _CALLS.get(slot, markup), is_test))
    return guide


def _using(name: str, style: Style, dossiers: Sequence[Dossier]) -> list[tuple[Dossier, Facts]]:
    """Reports whose draft comes from this template, or includes it."""

    def uses(kind: str) -> bool:
        return name in (kind, HEADLINE_TEMPLATE) or (
            "/" in name and name in style.template_for(kind).parts
        )

    book = style.codebook
    likely = (d for d in dossiers if any(uses(book.crime(o).cluster) for o in d.report.offenses))
    found = [(dossier, facts_of(dossier, book)) for dossier in islice(likely, _CONSIDERED)]
    return [(d, f) for d, f in found if uses(f.crime.cluster) and not f.no_lede and not f.held]


def _lacks(facts: Facts) -> list[str]:
    present = {
        "age": any(person.age for person in facts.people),
        "place": facts.premise,
        "street": facts.address.street,
        "time": facts.time,
        "MO code": facts.mo,
    }
    return [name for name, value in present.items() if not value]
