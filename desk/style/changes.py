"""A newsroom's own style, kept as changes over a shipped one so that upgrades improve the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from desk.drafting.acts import PLACEHOLDER
from desk.drafting.sandbox import COUNTS, compile_template
from desk.drafting.slots import ACT_CLUSTERS, PLACEHOLDERS
from desk.drafting.style import Style, shipped_style
from desk.english.lexicon import why_not_teachable
from desk.errors import DeskError
from desk.lapd.codebook import (
    CRIME_TABLES,
    NO_LEDE,
    TABLES,
    UNKNOWN,
    VICTIM,
    Codebook,
    Entry,
    shipped_codebook,
)
from desk.policy.protection import codes
from desk.style.parts import Code, Part, StockWord, TaughtWord, Template

MAX_PHRASE = 200
MAX_WEIGHT = 100
MAX_TEMPLATES = 300
_TEMPLATE_NAME = re.compile(r"(parts/|counts/)?[a-z][a-z0-9_]{0,60}")
# Which of these a code is in decides what is true of a report, not how it is worded.
_FIXED_CLUSTERS = ("hate", "bias", "motive")


class CodeChange(NamedTuple):
    cluster: str
    phrase: str
    weight: int
    label: str = ""  # only for a code that is in no shipped list


PartValue = str | CodeChange  # a CodeChange for a Code, and text for any other part
PartEdits = Mapping[Part, PartValue | None]  # None goes back to the shipped default


@dataclass(frozen=True)
class StyleChanges:
    base: str
    templates: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    codes: dict[tuple[str, str], CodeChange] = field(default_factory=dict)  # by table and code
    taught: dict[str, str] = field(default_factory=dict)  # the concept that each word means

    def parts(self) -> dict[Part, PartValue]:
        found: dict[Part, PartValue] = {
            Template(name): text for name, text in self.templates.items()
        }
        found |= {StockWord(name): text for name, text in self.words.items()}
        found |= {Code(*key): change for key, change in self.codes.items()}
        found |= {TaughtWord(word): concept for word, concept in self.taught.items()}
        return found

    def edited(self, edits: PartEdits) -> "StyleChanges":
        changes = StyleChanges(self.base)
        for part, value in {**self.parts(), **edits}.items():
            match part, value:
                case _, None:
                    continue
                case Template(name), str(source):
                    changes.templates[name] = source
                case StockWord(name), str(text):
                    changes.words[name] = text
                case Code(table, code), CodeChange() as change:
                    changes.codes[table, code] = change
                case TaughtWord(word), str(concept):
                    changes.taught[word] = concept
                case _:
                    raise TypeError(f"{value!r} is no value for {part}")
        return changes


def restyled(changes: StyleChanges, *, check: bool = True) -> Style:
    """The style with its changes. Any mistake is refused here, so that none reaches a draft.

    Without `check`, a mistake in a template is found only when that template is used.
    """
    base = shipped_style(changes.base)
    if changes == StyleChanges(changes.base):
        return base
    if len(changes.templates) > MAX_TEMPLATES:
        raise DeskError(f"A style can have at most {MAX_TEMPLATES} templates.")
    for name, text in changes.words.items():
        _check_word(base, name, text)
    for word, meaning in changes.taught.items() if check else ():
        if reason := why_not_teachable(word, meaning):
            raise DeskError(f"“{word}” cannot be taught. {reason}")
    entries = [
        changed_entry(table, code, change) for (table, code), change in changes.codes.items()
    ]
    templates = {**base.templates, **changes.templates}
    for name in changes.templates if check else ():
        if not _TEMPLATE_NAME.fullmatch(name) or (name not in base.templates and "/" not in name):
            raise DeskError(
                f"“{name}” is not a crime type. A shared part's name starts with parts/."
            )
        compile_template(name, templates)
    style = Style(
        changes.base,
        templates,
        {**base.words, **changes.words},
        Codebook(entries) if entries else base.codebook,
        changes.taught,
    )
    if check and any("/" in name for name in changes.templates):
        for name in (*crime_types(), *(each for each in templates if each.startswith(COUNTS))):
            style.template_for(name)
    return style


def crime_types() -> list[str]:
    return [name for name in shipped_style().templates if "/" not in name]


def clusters_of(table: str) -> list[str]:
    if table in CRIME_TABLES:
        return [name for name in crime_types() if name != UNKNOWN]
    found = {entry.cluster for entry in shipped_codebook().tables[table].values()}
    return sorted(found - set(_FIXED_CLUSTERS))


def why_locked(table: str, code: str) -> str:
    """Why a code cannot be edited; empty if it can."""
    if code in codes(f"never_drafted.{table}"):
        return "Protection keeps this code out of every draft."
    if table == "statuses" or shipped_codebook().entry(table, code).cluster in (NO_LEDE, "hate"):
        return "This code decides what may be drafted, so it cannot be changed."
    if table == "descents" and not shipped_codebook().entry(table, code).phrase:
        return "This code names no descent, so it is never printed."
    return ""


def cluster_is_fixed(table: str, code: str) -> bool:
    return shipped_codebook().entry(table, code).cluster in (*_FIXED_CLUSTERS, "descent")


def changed_entry(table: str, code: str, change: CodeChange) -> Entry:
    if table not in TABLES or not code or not code.isprintable():
        raise DeskError(f"There is no code “{code}” in “{table}”. Tables are {', '.join(TABLES)}.")
    entry = shipped_codebook().entry(table, code)
    if problem := why_locked(table, code) or _problem(entry, change):
        raise DeskError(f"Code {code}: {problem}")
    if entry.cluster == UNKNOWN:
        against = "either" if table in CRIME_TABLES else ""
        entry = replace(entry, label=change.label.strip() or f"Code {code}", against=against)
    return replace(
        entry, cluster=change.cluster, phrase=change.phrase.strip(), weight=change.weight
    )


def _problem(entry: Entry, change: CodeChange) -> str:
    allowed = (
        [entry.cluster] if cluster_is_fixed(entry.table, entry.code) else clusters_of(entry.table)
    )
    is_crime = entry.table in CRIME_TABLES
    if change.cluster not in allowed:
        return f"Its cluster cannot be “{change.cluster}”."
    if not 0 <= change.weight <= MAX_WEIGHT:
        return f"Its weight must be from 0 to {MAX_WEIGHT}."
    if is_crime and not change.phrase.strip(" |") and change.cluster != "miscellaneous":
        return "A crime needs a phrase, such as “assaulted {victim}”."
    if (
        entry.table == "premises"
        and change.phrase
        and change.cluster != "online"
        and " " not in change.phrase.strip()
        and change.phrase != entry.phrase
    ):
        return "A place's phrase starts with its preposition, as in “at a bakery”."
    is_act = is_crime or change.cluster in ACT_CLUSTERS
    keeps_cluster = change.cluster == entry.cluster and change.phrase.strip()
    if keeps_cluster and VICTIM in entry.phrase and "{" not in change.phrase:
        return f"Put {VICTIM} where the victim goes, as in “{entry.phrase}”."
    return _phrase_problem(change.phrase, PLACEHOLDERS if is_act else ()) or _phrase_problem(
        change.label, ()
    )


def _phrase_problem(text: str, placeholders: tuple[str, ...]) -> str:
    if len(text) > MAX_PHRASE or re.search("[\x00-\x1f]", text):
        return f"Keep it to one line of at most {MAX_PHRASE} characters."
    unknown = set(PLACEHOLDER.findall(text)) - set(placeholders)
    if unknown or re.search("[{}]", PLACEHOLDER.sub("", text)):
        names = ", ".join(f"{{{name}}}" for name in placeholders)
        return (
            f"Only these can stand in braces here: {names}." if names else "It cannot have braces."
        )
    return ""


def _check_word(base: Style, name: str, text: str) -> None:
    if name not in base.words:
        raise DeskError(f"There is no stock word called “{name}”.")
    # Either shipped style's placeholders will do: they share every name but not every form.
    known = " ".join(shipped_style(each).words[name] for each in ("crosstown", "ap"))
    problem = _phrase_problem(text, tuple(dict.fromkeys(PLACEHOLDER.findall(known))))
    if name == "descent" and text not in ("hate", "racial"):
        problem = "It must be “hate” or “racial”."
    if not text.strip() and name != "belongings":
        problem = "It cannot be empty."
    if problem:
        raise DeskError(f"Stock word “{name}”: {problem}")
