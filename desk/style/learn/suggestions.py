"""What learning offers an editor, and the edits that the ticked ones come to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.formats.text import join
from desk.style.changes import CodeChange, PartEdits, PartValue, StyleChanges
from desk.style.learn.choices import Choice, Tell, chosen
from desk.style.learn.jinja import templates_of
from desk.style.learn.layout import layout_of
from desk.style.parts import Code, Part, Template


@dataclass(frozen=True)
class Reword:
    """New text for a code's phrase or a stock word, or a template with a few words changed."""

    part: Part
    text: str


@dataclass(frozen=True)
class Suggestion:
    change: Choice | Reword
    title: str
    evidence: str
    doubt: str = ""  # why it is not ticked
    before: str = ""  # one report's draft without it, and with it
    after: str = ""

    @property
    def ticked(self) -> bool:
        return not self.doubt


def words_of(suggestion: Suggestion) -> str:
    """The words that an editor may alter, with [brackets] for what the report fills in."""
    match suggestion.change:
        case Tell(_, pattern):
            words = pattern.text
        case Reword(Code(), text):
            words = text
        case _:
            words = ""
    return words.translate(str.maketrans("{}", "[]"))


def in_other_words(suggestion: Suggestion, words: str) -> Suggestion:
    """The report must fill in the same things as before, so that none of its facts is lost."""
    old, new = (sorted(re.findall(r"\[\w+\]", each)) for each in (words_of(suggestion), words))
    if old != new or not words.strip() or re.search("[{}]", words):
        kept = f"Keep {join(list(dict.fromkeys(old)))} as they are" if old else "Type some words"
        raise DeskError(f"{kept}, and add no other brackets.")
    text = re.sub(r"\[(\w+)\]", r"{\1}", " ".join(words.split()))
    match suggestion.change:
        case Tell(_, pattern) as change:
            pattern = replace(pattern, text=text.rstrip("."))
            return replace(suggestion, change=replace(change, pattern=pattern))
        case Reword(part):
            return replace(suggestion, change=Reword(part, text))
    return suggestion


def applied(start: StyleChanges, suggestions: Iterable[Suggestion]) -> StyleChanges:
    return start.edited(edits_of(start, suggestions))


def edits_of(start: StyleChanges, suggestions: Iterable[Suggestion]) -> PartEdits:
    """Any of the suggestions can be taken without the others."""
    changes = [each.change for each in suggestions]
    edits = {each.part: value_of(each, start) for each in changes if isinstance(each, Reword)}
    templates = {**shipped_style(start.base).templates, **start.edited(edits).templates}
    layout = first = layout_of(templates)
    for change in changes:
        layout = layout if isinstance(change, Reword) else chosen(layout, change)
    return edits | {Template(name): text for name, text in templates_of(layout, first).items()}


def value_of(reword: Reword, start: StyleChanges) -> PartValue:
    if not isinstance(part := reword.part, Code):
        return reword.text
    entry = shipped_style(start.base).codebook.entry(part.table, part.code)
    shipped = CodeChange(entry.cluster, "", entry.weight)
    return start.codes.get((part.table, part.code), shipped)._replace(phrase=reword.text)
