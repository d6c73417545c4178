"""A report's own claims, in the lexicon's concepts.

A code means what its label and phrase in the shipped codebook say, and what `codes.list` adds.
The newsroom's wording is never read here, so that new wording cannot make a claim true.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from desk.english.claim import DENIED, DONE, FEIGNED, IMPLIED, TRIED
from desk.english.lexicon import Lexicon, entries, shipped_lexicon
from desk.english.read import read
from desk.formats.text import uncapitalized
from desk.lapd.codebook import CRIME_TABLES, UNKNOWN, Entry, shipped_codebook
from desk.policy.facts import Facts, facts_of
from desk.records.dossier import Dossier
from desk.records.report import Report, Victim

_FILLERS = {"victim": "the victim", "weapon": "a weapon", "gun": "a gun", "goods": "property"}
_DEEDS = ("act", "detail", "thing", "weapon", "harm", "job", "tie")
_KINDS_READ = {
    "premises": ("place",),
    "weapons": ("weapon",),
    "descents": ("descent",),
    "victims": ("place",),
    "mo": (*_DEEDS, "bias", "place", "identity"),
}
# Their labels tell of things that did not happen, or that happened somewhere else.
_UNREAD_CLUSTERS = ("watch", "sexual", "motive", "hate", "restraint")
# An attempt on someone's life or purse is an attack all the same.
_DONE_EVEN_IF_TRIED = ("act.assault", "act.aggravated", "act.threat")
_IN_A_CHARGE = {
    "grade.felony": r" - f - |\bfelony\b",
    "grade.misdemeanor": r" - m - |\bmisde?a?meanor\b",
    "act.grand_theft": r"\bgrand\b(?!.*attempt)",
    "act.petty_theft": r"\bpetty\b(?!.*attempt)",
}
_MARKS = {
    "shot": "that a victim was shot",
    "domestic": "the case as domestic violence",
    "gang": "the case as gang-related",
    "transit": "the case as related to transit",
}


class Evidence(NamedTuple):
    """One thing that the report says, and where it says it."""

    concept: str
    mode: str
    source: str
    why: str
    role: str = ""


@dataclass(frozen=True, eq=False)
class Record:
    """All that a report says. `stated` lists it, and the dictionaries file it by concept."""

    dossier: Dossier
    report: Report
    facts: Facts
    lexicon: Lexicon
    crimes: tuple[Entry, ...]
    victims: tuple[Victim, ...]
    stated: tuple[Evidence, ...]
    evidence: dict[str, Evidence] = field(default_factory=dict)  # under each broader concept too
    denied: dict[str, Evidence] = field(default_factory=dict)
    own_words: dict[str, Evidence] = field(default_factory=dict)  # those that the lexicon lacks

    def has(self, concept: str) -> Evidence | None:
        """Where the report says that this was so, and not only tried."""
        found = self.evidence.get(concept)
        return found if found and found.mode == DONE else None

    def of(self, kind: str) -> list[Evidence]:
        return [
            each
            for each in self.stated
            if each.concept.startswith(f"{kind}.") and each.mode != DENIED
        ]

    def could_be(self, concept: str, among: Iterable[Evidence]) -> Evidence | None:
        """A statement that is broader than a concept, where the report has none narrower."""
        stated = list(among)
        broader = {
            b for each in stated for b in self.lexicon.broader(each.concept) - {each.concept}
        }
        wanted = self.lexicon.broader(concept) - broader
        return next((each for each in stated if each.concept in wanted), None)

    def hints_at(self, concept: str) -> Evidence | None:
        return next(filter(None, map(self.has, sorted(self.lexicon.near.get(concept, ())))), None)

    @property
    def crime_names(self) -> str:
        return " and ".join(dict.fromkeys(uncapitalized(crime.label) for crime in self.crimes))


@lru_cache(maxsize=64)
def record_of(dossier: Dossier) -> Record:
    book, lexicon = shipped_codebook(), shipped_lexicon()
    report, facts = dossier.amended(), facts_of(dossier, book)
    reports = (report, *dossier.joined)
    crimes = tuple(book.crime(offense) for each in reports for offense in each.offenses)
    victims = tuple(v for each in reports for v in each.victims if v.kind != "organization")
    listed = [*crimes, *filter(None, [facts.owner])]
    for each in reports:
        listed += [book.entry("mo", code) for code in each.mo]
        listed += [book.entry("weapons", code) for code in each.weapons]
        listed += [book.entry("premises", each.premise), book.entry("statuses", each.status)]
    stated = [evidence for entry in listed for evidence in meanings(entry)]
    marks = {mark for each in reports for mark in each.marks}
    stated += marked(marks | ({"shot"} if any(victim.shot for victim in victims) else set()))
    stated += _spelled_out(report)
    if all(crime.attempted for crime in crimes):  # a stray code cannot complete an attempt
        stated = [
            each._replace(mode=TRIED) if lexicon.is_a(each.concept, "act.steal") else each
            for each in stated
        ]
    record = Record(dossier, report, facts, lexicon, crimes, victims, tuple(stated))
    for evidence in sorted(stated, key=lambda each: each.mode != DONE):
        if evidence.mode == DENIED:
            record.denied.setdefault(evidence.concept, evidence)
        elif evidence.concept.startswith("word."):
            record.own_words.setdefault(evidence.concept.removeprefix("word."), evidence)
        else:
            for concept in lexicon.broader(evidence.concept):
                record.evidence.setdefault(concept, evidence)
    return record


def marked(marks: Iterable[str]) -> Iterator[Evidence]:
    """What NIBRS's yes-or-no columns say."""
    for mark in sorted(marks):
        for concept in _implied().get(("marks", mark), ()):
            yield Evidence(concept, DONE, mark, f"the report marks {_MARKS[mark]}.")


@lru_cache(maxsize=4096)
def meanings(entry: Entry) -> tuple[Evidence, ...]:
    """What one code says. A word of its own that the lexicon lacks is given as "word.stem"."""
    if entry.cluster == UNKNOWN and not entry.unlisted:
        return ()
    is_crime = entry.table in CRIME_TABLES
    source, why = _source(entry), _why(entry)
    found = []
    keys = [(entry.table, entry.code), ("kind" if is_crime else "cluster", entry.cluster)]
    for key in keys if is_crime or entry.table == "premises" else keys[:1]:
        for concept in _implied().get(key, ()):
            tried = (
                entry.attempted
                and concept.startswith(("act", "harm"))
                and concept not in _DONE_EVEN_IF_TRIED
            )
            mode = DENIED if concept[0] == "!" else TRIED if tried else DONE
            found.append(Evidence(concept.lstrip("!"), mode, source, why))
    if "injury" in entry.harm and "death" not in entry.harm:
        found.append(Evidence("harm.injury", DONE, source, why))
    kinds = (*_DEEDS, "hate", "identity") if is_crime else _KINDS_READ.get(entry.table, ())
    for text in _wordings(entry):
        parsed = read(text)
        for claim in parsed.of(*kinds):
            if claim.mode in (DONE, TRIED, FEIGNED, IMPLIED) and claim.concept != "detail.other":
                if entry.table == "mo" and not entry.phrase and claim.kind == "act":
                    continue
                tried = (
                    is_crime
                    and entry.attempted
                    and claim.kind == "act"
                    and claim.concept not in _DONE_EVEN_IF_TRIED
                )
                mode = TRIED if tried else DONE if claim.mode == IMPLIED else claim.mode
                found.append(Evidence(claim.concept, mode, source, why, claim.role))
        words = [each.words for each in parsed.unread]
        words += [claim.words for claim in parsed.of("name", "street", "area")]
        found += [Evidence(f"word.{stem}", DONE, source, why) for stem in stems(" ".join(words))]
    return tuple(found)


def concepts_of(*entries: Entry) -> set[str]:
    """All that these codes say, with all that is broader."""
    said = (evidence.concept for entry in entries for evidence in meanings(entry))
    return set[str]().union(*map(shipped_lexicon().broader, said))


def codes_meaning(concept: str, table: str) -> list[Entry]:
    """The codes of one table that mean this concept and nothing else."""
    listed = shipped_codebook().tables[table].values()
    return [entry for entry in listed if {each.concept for each in meanings(entry)} == {concept}]


def stems(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text.lower().replace("’s", "").replace("'s", ""))
    return [re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word) for word in words]


def _wordings(entry: Entry) -> Iterator[str]:
    if entry.cluster in _UNREAD_CLUSTERS or entry.table == "statuses":
        return
    is_deed = entry.table in CRIME_TABLES or (
        entry.table == "mo" and entry.cluster not in ("bias", "occupation")
    )
    fillers = _FILLERS | ({"goods": entry.thing} if entry.thing else {})
    for option in filter(None, entry.phrase.split(" | ")):
        phrase = re.sub(r"\{(\w+)\}", lambda found: fillers.get(found[1], "it"), option)
        yield (
            f"The suspect {'used ' * (entry.cluster == 'language')}{phrase}." if is_deed else phrase
        )
    if not (
        entry.table == "mo"
        and entry.phrase
        and entry.cluster not in ("relationship", "bias", "occupation")
    ):
        yield (
            entry.label
            if entry.cluster == "bias" or entry.table == "descents"
            else entry.label.lower()
        )


def _spelled_out(report: Report) -> Iterator[Evidence]:
    """NIBRS names its places, weapons and charges in words, which may say more than their codes."""
    book = shipped_codebook()
    if report.premise_text and book.entry("premises", report.premise).cluster == UNKNOWN:
        for claim in read(report.premise_text.lower()[:200]).of("place"):
            yield Evidence(
                claim.concept,
                DONE,
                "premise",
                f"the report's place is “{report.premise_text.capitalize()}.”",
            )
    for name in report.weapons:
        if book.entry("weapons", name).cluster == UNKNOWN:
            concepts = [claim.concept for claim in read(name.lower()[:200]).of("weapon")]
            for concept in concepts or ["weapon.unsure"]:
                yield Evidence(
                    concept, DONE, "weapon", f"the report's weapon is “{name.capitalize()}.”"
                )
    for offense in report.offenses:
        text = offense.text.lower()
        for concept, pattern in _IN_A_CHARGE.items():
            if re.search(pattern, text):
                yield Evidence(concept, DONE, "crime", f"the report's charge is “{offense.text}.”")


def _source(entry: Entry) -> str:
    if entry.table in CRIME_TABLES:
        return "crime"
    fields = {
        "premises": "premise",
        "weapons": "weapon",
        "statuses": "status",
        "descents": "descent",
    }
    return f"mo:{entry.code}" if entry.table == "mo" else fields.get(entry.table, "victim")


def _why(entry: Entry) -> str:
    if entry.table == "mo":
        return f"the report has code {entry.code} ({entry.label})."
    field_name = {"premise": "place"}.get(_source(entry), _source(entry))
    return f"the report's {field_name} is “{entry.label}.”"


@cache
def _implied() -> dict[tuple[str, str], list[str]]:
    found: dict[tuple[str, str], list[str]] = {}
    for left, concepts in entries("codes.list"):
        table, *codes = left.split()
        for code in codes:
            found.setdefault((table, code), []).extend(concepts.split())
    return found
