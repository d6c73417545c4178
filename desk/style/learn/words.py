"""The stock words for people, from the ledes' own."""

import re
from collections.abc import Iterator, Sequence

from desk.drafting.acts import PLACEHOLDER
from desk.drafting.draft import draft_lede
from desk.drafting.people import fill
from desk.english.read import read
from desk.records.dossier import Dossier
from desk.records.report import Victim
from desk.style.changes import StyleChanges, restyled
from desk.style.learn.evidence import recurring, so_many_ledes
from desk.style.learn.examples import Example
from desk.style.learn.suggestions import Reword, Suggestion
from desk.style.learn.truth import describing_doubt
from desk.style.parts import StockWord

_TITLES = {
    "suspect": "Your word for the suspect",
    "suspects": "Your words for several suspects",
    "suspect_again": "Your word for the suspect, at a later mention",
    "victim": "Your way to describe the victim",
}
# Whom to describe is a choice with few options, so each is simply tried.
_OPTIONS = (
    ("descent", "racial", "Give descent only for a racial or ethnic bias"),
    ("descent", "hate", "Give descent in any hate crime"),
    ("belongings", "", "Do not describe the owner of damaged property"),
)
# These fit whoever committed any crime, as "attacker" and "thief" do not.
_NOUNS = ("suspect", "suspects", "perpetrator", "perpetrators", "offender", "person", "people")
_SEVERAL = "count.2-99"


def stock_words(examples: Sequence[Example]) -> Iterator[list[Suggestion]]:
    """For each stock word, its rivals."""
    said = [(name, words, each) for each in examples for name, words in _said(each)]
    for name, title in _TITLES.items():
        votes = [(words, each) for its, words, each in said if its == name]
        yield [
            Suggestion(
                Reword(StockWord(name), words),
                title,
                f"{so_many_ledes(count, len(votes))}.",
                describing_doubt(read(PLACEHOLDER.sub("", words)), " ".join(_NOUNS)),
            )
            for words, count in recurring(votes).items()
        ]
    for name, option, title in _OPTIONS:
        evidence = "The drafts then come nearer to the ledes."
        yield [Suggestion(Reword(StockWord(name), option), title, evidence)]


def undescribed_victim(examples: Sequence[Example], changes: StyleChanges) -> list[Suggestion]:
    """With no age, sex or descent to give, what is left is the span that all the ledes share."""
    part, shared = StockWord("any_person"), fill(changes.words.get("victim", ""), noun="person")
    reports = [each.dossier.report for each in examples if each.victim]
    if not (shared and reports) or part in changes.parts():
        return []
    nobody = Dossier(reports[0]._replace(victims=(Victim(None, "", ""),)))
    before, after = (
        draft_lede(nobody, restyled(each, check=False)).text or ""
        for each in (changes, changes.edited({part: shared}))
    )
    title = "Your words for a victim of whom nothing is known"
    evidence = f"This much is shared by {len(reports)} ledes."
    suggestion = Suggestion(Reword(part, shared), title, evidence, "", before, after)
    return [suggestion] if before != after else []


def _said(example: Example) -> Iterator[tuple[str, str]]:
    several = example.facts.several_suspects
    if subject := example.subject:
        start, end = example.with_article(subject)
        claims = {c.concept for c in example.parsed.claims if start <= c.start < end}
        words = example.text[start:end].lower()
        is_one = words == "someone" or re.match(r"(the|an?) .*[^s]$", words)
        if claims <= ({_SEVERAL} if several else set()) and several != bool(is_one):
            yield "suspects" if several else "suspect", words
    again = example.words_for("suspect_again").lower()
    if again and not (several or again.endswith("s")) and not read(again).claims:
        yield "suspect_again", again
    if form := _victim_form(example):
        yield "victim", form


def _victim_form(example: Example) -> str:
    """As "a {age} {descent} {noun}". Empty if the lede claims anything else of the victim."""
    if not example.victim:
        return ""
    start, end = example.with_article(example.victim)
    form, at = "", start
    for claim in (each for each in example.parsed.claims if start <= each.start < end):
        if claim.kind == "age" and claim.words.endswith("-year-old"):
            slot = "{age} {descent}"
        elif claim.kind == "sex":
            slot = "{sex}" if claim.words in ("male", "female") else "{noun}"
        elif claim.kind == "descent":
            slot = ""
        else:
            return ""
        if claim.start >= at:
            form, at = form + example.text[at : claim.start] + slot, claim.end
    form = re.sub("^an ", "a ", " ".join((form + example.text[at:end]).lower().split()))
    return form if re.match(r"(a|the) .*\{age\}.*(\{noun\}|victim)$", form) else ""
