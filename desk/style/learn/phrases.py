"""Each code's phrase, and the stock words for people, from the ledes where they occur."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from rapidfuzz.distance import LCSseq

from desk.claims.patterns.mentions import AGE
from desk.claims.patterns.vocabulary import any_of, section, terms, words
from desk.drafting.acts import alternatives
from desk.drafting.people import fill
from desk.drafting.style import Style
from desk.lapd.codebook import VICTIM, Entry
from desk.style.learn.evidence import Suggestion, is_only_wording, is_rare, ledes, tally
from desk.style.learn.examples import Example
from desk.style.parts import Code, StockWord

_Key = tuple[str, str]  # a table and a code
_SLOT_OF_CLUSTER = ("motive", "bias", "language", "relationship")
_SEVERAL_SUSPECTS = "0342"
# A report says that there was graffiti or damage, and never how it was made.
_METHOD = re.compile("spray|paint|etch|scratch|carv|key|slash|wrote|drew")
_CHOICES = (
    ("descent", "racial", "The ledes give descent only where the bias is racial or ethnic."),
    ("descent", "hate", "The ledes give descent in any hate crime."),
    ("belongings", "", "The ledes do not describe the owner of damaged property."),
)


def suggest_phrases(examples: Sequence[Example], style: Style) -> Iterator[Suggestion]:
    votes: dict[_Key, list[tuple[str, Example]]] = {}
    occurs: dict[_Key, list[Example]] = {}
    for example in examples:
        facts = example.facts
        for entry in filter(None, (facts.crime, facts.premise, *facts.mo)):
            occurs.setdefault((entry.table, entry.code), []).append(example)
        for entry, phrase in (*_verbs(example), *_damage(example), *_nouns(example)):
            if not re.search(r"\d|(?<![\w-])[A-Z]", phrase):
                votes.setdefault((entry.table, entry.code), []).append((phrase, example))
    for (table, code), having in occurs.items():
        entry, part = style.codebook.entry(table, code), Code(table, code)
        told = sum("relationship" in each.told for each in having)
        if entry.cluster == "relationship" and is_rare(told, len(having)):
            yield Suggestion(part, "", {"": f"Only {ledes(told, len(having))} give this."})
        elif best := next(iter(tally(votes.get((table, code), ()))), ""):
            count = sum(phrase == best for phrase, _ in votes[table, code])
            # A crime's fallbacks, for a report with no victim to name, stay behind the new phrase.
            rest = [option for option, _ in alternatives(entry.phrase)[1:] if "|" not in best]
            yield Suggestion(part, " | ".join([best, *rest]), {"": ledes(count, len(having)) + "."})


def _verbs(example: Example) -> Iterator[tuple[Entry, str]]:
    """The verbs before the victim, each with the code that it tells."""
    said = re.split(r",? and |, (?!but\b)", example.fillers.get("verbs", ""))
    acts = [entry for entry in example.facts.mo if entry.phrase.endswith(VICTIM)]
    unexplained = []
    for verb in filter(None, said):
        term = next((each for each in terms("acts") if each.pattern.match(verb)), None)
        found = term.pattern.match(verb) if term else None
        if term is None or found is None:
            unexplained.append(verb)
            continue
        meant = [entry for entry in acts if entry.code in term.codes("mo")]
        acts = [entry for entry in acts if entry not in meant]
        if not is_only_wording(verb[found.end() :]):
            continue
        if example.facts.crime.cluster in term.codes("kinds") and len(term.codes("kinds")) > 1:
            meant = [example.facts.crime]  # a general word, such as "assaulted"
        if len(meant) == 1 and _takes_a_victim(meant[0]):
            yield meant[0], f"{verb} {VICTIM}"
    # A verb that the vocabulary does not know can only be the one act that is left over.
    left = acts or ([] if len(said) > 1 else [example.facts.crime])
    if len(unexplained) == len(left) == 1 and _takes_a_victim(left[0]):
        verb = unexplained[0]
        if is_only_wording(verb) and re.fullmatch(r"[a-z-]+ed(?: [a-z]+)?", verb):
            yield left[0], f"{verb} {VICTIM}"


def _damage(example: Example) -> Iterator[tuple[Entry, str]]:
    """The verb and the thing in a lede such as "defaced a local store"."""
    said = re.match(r"(.+?) ((?:an?|the) .*)", example.fillers.get("predicate", ""))
    facts = example.facts
    entry = next((e for e in (*facts.mo, facts.crime) if "{target}" in e.phrase), None)
    if said is None or entry is None:
        return
    verb, thing = said.groups()
    term = next((each for each in terms("acts") if each.pattern.match(verb)), None)
    if term and (entry.code in term.codes("mo") or entry.cluster in term.codes("kinds")):
        old = entry.phrase.partition(" {")[0]
        only_the_act = re.fullmatch(r"(?: (?:on|at|into))?", term.pattern.sub("", verb, 1))
        if only_the_act and not _METHOD.search(verb):
            yield entry, entry.phrase.replace(f"{old} {{", f"{verb} {{")
    if facts.premise and re.fullmatch(r"an?( [a-z-]+){1,3}", thing):
        yield facts.premise, f"{facts.premise.phrase.partition(' ')[0]} {thing}"


def _takes_a_victim(entry: Entry) -> bool:
    options = alternatives(entry.phrase)
    return bool(options) and options[0][1] == {"victim"} and options[0][0].endswith(VICTIM)


def _nouns(example: Example) -> Iterator[tuple[Entry, str]]:
    facts, fillers = example.facts, example.fillers
    if facts.premise and "place" in fillers:
        yield facts.premise, fillers["place"]
    for cluster in _SLOT_OF_CLUSTER:
        entries = facts.of(cluster)
        if len(entries) == 1 and cluster in fillers and " and " not in fillers[cluster]:
            yield entries[0], fillers[cluster]


def suggest_words(examples: Sequence[Example]) -> Iterator[Suggestion]:
    nouns = section("people")["suspect"]
    for name, several in (("suspect", False), ("suspects", True)):
        able = [e for e in examples if (_SEVERAL_SUSPECTS in e.dossier.report.mo) == several]
        plain = (
            rf"(?:multiple|several) (?:{nouns}|people)"
            if several
            else rf"(?:the|an?) (?:unknown |unidentified )?(?:{nouns})|someone"
        )
        said = [(e.fillers["subject"].lower(), e) for e in able if "subject" in e.fillers]
        for subject in list(tally(v for v in said if re.fullmatch(plain, v[0])))[:1]:
            count = sum(subject == each for each, _ in said)
            yield Suggestion(StockWord(name), subject, {"": ledes(count, len(able)) + "."})
    again = [
        (e.fillers["suspect_again"].lower(), e) for e in examples if "suspect_again" in e.fillers
    ]
    for name, plural in (("suspect_again", False), ("suspects_again", True)):
        for said_again, count in list(
            tally(v for v in again if v[0].endswith("s") == plural).items()
        )[:1]:
            yield Suggestion(StockWord(name), said_again, {"": ledes(count, len(again)) + "."})
    # Whom to describe is a choice with few options, so each is simply tried.
    for name, option, why in _CHOICES:
        yield Suggestion(StockWord(name), option, {"": why})
    forms = [(_victim_form(e.fillers["victim"]), e) for e in examples if "victim" in e.fillers]
    forms = [
        (form, example) for form, example in forms if "{age}" in form and is_only_wording(form)
    ]
    if not (counts := tally(forms)):
        return
    # Descent is given only in some reports, so the commonest form may lack a place for it.
    form = next(iter(counts))
    fuller = next((each for each in counts if each.replace("{descent} ", "") == form != each), form)
    form = fuller if "{descent}" in fuller else form.replace("{age}", "{age} {descent}")
    count = sum(each in (form, form.replace("{descent} ", "")) for each, _ in forms)
    yield Suggestion(StockWord("victim"), form, {"": ledes(count, len(forms)) + "."})
    # With no age, sex or descent to give, what is left is the span that all the forms share.
    shared = fill(" ".join(reduce(_common_span, (each.split() for each in counts))), noun="person")
    if re.fullmatch(r"(the|an?) [a-z]+", shared):
        for name in ("any_victim", "any_person"):
            yield Suggestion(
                StockWord(name), shared, {"": f"The longest span shared by {len(forms)} ledes."}
            )


def _victim_form(mention: str) -> str:
    people = section("people")
    form = words(any_of("descents")).sub("{descent}", AGE.sub("{age}", mention))
    form = words("male|female").sub("{sex}", form)
    form = words(f"{people['male']}|{people['female']}|person").sub("{noun}", form)
    return re.sub(r"^an ", "a ", form.lower())


def _common_span(first: list[str], second: list[str]) -> list[str]:
    blocks = LCSseq.editops(first, second).as_matching_blocks()
    return [word for block in blocks for word in first[block.a : block.a + block.size]]
