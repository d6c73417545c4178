"""A person's lede as claims, each with the slot or the code that explains it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from desk.claims.compare import compare
from desk.claims.finding import SUPPORTED
from desk.claims.record import record_of
from desk.drafting.slots import SLOTS, Slots
from desk.drafting.style import shipped_style
from desk.english.claim import DONE, SUSPECT, VICTIM, Claim, ParsedText, Someone
from desk.english.lexicon import shipped_lexicon
from desk.english.marks import plain
from desk.english.read import MAX_LENGTH, read
from desk.english.units import PLAIN
from desk.policy.facts import Facts, facts_of
from desk.records.dossier import Dossier
from desk.style.learn.patterns import ROLES
from desk.style.overlap import Bigrams, bigrams

_SLOT_OF_KIND = {"place": "place", "block": "street", "street": "street", "area": "area"}
_ITS_PREPOSITION = re.compile(r"(?i)\b(?:at|in|on) (?:(?:an?|the) (?:[\w-]+ ){0,2})?$")
_ITS_ARTICLE = re.compile(r"(?i)\b(?:the|an?) (?:unknown |unidentified )?$")
_BETWEEN_TWO_OF_A_SLOT = re.compile(r",? (?:and |of )?")
_SUM = re.compile(r"\$[\d,]*\d")
_WHY = re.compile(r"(?:because of|due to|based on|over|for) (?P<whose>his |her |their |an? )?\"?")


class SlotSpan(NamedTuple):
    """Words of a lede that a slot could stand for."""

    start: int
    end: int
    slot: str


@dataclass(frozen=True, eq=False)
class Example:
    dossier: Dossier
    lede: str
    facts: Facts
    parsed: ParsedText

    @property
    def text(self) -> str:
        return self.parsed.text

    @property
    def kind(self) -> str:
        return self.facts.crime.cluster

    @property
    def incident(self) -> object:
        return self.dossier.report.incident or self.dossier.report.id

    @cached_property
    def bigrams(self) -> Bigrams:
        return bigrams(self.lede)

    @cached_property
    def values(self) -> dict[str, str]:
        """What each slot holds for this report."""
        slots = Slots(self.facts, shipped_style().words)
        return {name: plain(SLOTS[name](slots)) for name in (*ROLES, "place_kind")}

    @cached_property
    def supported(self) -> list[Claim]:
        record = record_of(self.dossier)
        claims = self.parsed.claims
        return [each for each in claims if compare(each, record, self.parsed).level == SUPPORTED]

    @cached_property
    def filled(self) -> list[SlotSpan]:
        """In order, and with none inside another."""
        found: list[SlotSpan] = []
        every = [*(f for claim in self.supported for f in _filled_by(claim, self)), *_people(self)]
        for each in sorted(every, key=lambda each: (each.start, -each.end)):
            last = found[-1] if found else SlotSpan(0, 0, "")
            goes_on = last.slot == each.slot or (last.slot, each.slot) == ("when", "day")
            between = self.text[last.end : each.start]
            if goes_on and (not between or _BETWEEN_TWO_OF_A_SLOT.fullmatch(between)):
                found[-1] = last._replace(end=max(last.end, each.end))
            elif each.start >= last.end and self.values.get(each.slot, True):
                found.append(each)
        return found

    @cached_property
    def subject(self) -> Someone | None:
        """The suspect, in a lede that opens with what the suspect did."""
        people = [each for each in self.parsed.people if each.role in (VICTIM, SUSPECT)]
        opens = people and people[0].role == SUSPECT and people[0].start < self.first_act
        return people[0] if opens else None

    @cached_property
    def victim(self) -> Someone | None:
        """As the first sentence names them."""
        end = self.parsed.sentences[0][1]
        return next((p for p in self.parsed.people if p.role == VICTIM and p.end <= end), None)

    @property
    def first_act(self) -> int:
        """Where the first verb of the crime is, or a word that may be one."""
        verbs = [claim.start for claim in self.parsed.of("act") if not claim.role]
        return min(verbs or [each.start for each in self.parsed.unread] or [0])

    def with_article(self, person: Someone) -> tuple[int, int]:
        article = _ITS_ARTICLE.search(self.text, 0, person.start)
        return article.start() if article else person.start, person.end

    def words_for(self, slot: str) -> str:
        return next((self.text[f.start : f.end] for f in self.filled if f.slot == slot), "")

    def could_tell(self, role: str) -> bool:
        slots = [slot for slot, its in ROLES.items() if its == role]
        return not slots or any(self.values[slot] for slot in slots)

    def tells(self, role: str) -> bool:
        if role in ("relationship", "occupation"):
            kind = "tie" if role == "relationship" else "job"
            return any(claim.kind == kind for claim in self.supported)
        return any(ROLES.get(each.slot) == role for each in self.filled)


def example_of(dossier: Dossier, lede: str) -> Example | None:
    """None for a report that has no draft, and for a protected one, whose lede is never read."""
    facts = facts_of(dossier, shipped_style().codebook)
    text = " ".join(re.sub("[{}|]", "", lede[:MAX_LENGTH].translate(PLAIN)).split())
    if facts.protected or facts.no_lede or facts.held or not read(text).sentences:
        return None
    return Example(dossier, lede, facts, read(text))


def _filled_by(claim: Claim, example: Example) -> Iterator[SlotSpan]:
    if claim.mode != DONE:
        return
    if claim.kind == "amount":
        yield from _sum(claim, example)
    elif claim.kind == "bias":
        yield from _bias(claim, example)
    elif claim.concept in ("hate.crime", "hate.incident"):
        yield SlotSpan(claim.start, claim.end, "hate")
    elif claim.concept != "act.utter" and shipped_lexicon().is_a(claim.concept, "act.language"):
        yield SlotSpan(claim.start, claim.end, "language")
    elif claim.concept == "time":
        yield SlotSpan(claim.start, claim.end, "time")
    elif claim.kind in (*_SLOT_OF_KIND, "day", "time"):
        # These slots bring their own preposition.
        slot = _SLOT_OF_KIND.get(claim.kind, "day" if claim.kind == "day" else "when")
        before = example.text[: claim.start]
        if preposition := _ITS_PREPOSITION.search(before):
            yield SlotSpan(preposition.start(), claim.end, slot)
        elif claim.kind in ("street", "day") and before.endswith(" of "):
            yield SlotSpan(claim.start, claim.end, slot)


def _sum(claim: Claim, example: Example) -> Iterator[SlotSpan]:
    """A sum is a bound, so it is a slot only together with the words that say which."""
    if not (dollars := _SUM.search(example.text, claim.start, claim.end)):
        return
    bound = re.compile(r"\bor (?:more|less)\b").search(example.text, dollars.end(), claim.end)
    if bound and dollars.start() == claim.start:
        yield from (SlotSpan(*dollars.span(), "dollars"), SlotSpan(*bound.span(), "or_more"))
    elif dollars.start() > claim.start and not bound:
        yield SlotSpan(claim.start, dollars.end(), "amount")


def _bias(claim: Claim, example: Example) -> Iterator[SlotSpan]:
    text = example.text
    if claim.words.lower().startswith("anti"):
        is_quoted = text[claim.start - 1 : claim.start] == '"'
        end = claim.end + text.startswith(")", claim.end)
        yield SlotSpan(claim.start - is_quoted, end, "bias_label" if is_quoted else "bias")
    elif why := _WHY.match(text, claim.start, claim.end):
        # "Because of her orientation" would turn a bias into an identity, so "her" is not kept.
        rest = re.compile(r"(?:(?:, | or )(?:ethnicity|ancestry))*").match(text, claim.end)
        start = why.start("whose") if why["whose"] else why.end()
        yield SlotSpan(start, rest.end() if rest else claim.end, "motive")


def _people(example: Example) -> Iterator[SlotSpan]:
    """Those whom a later sentence names."""
    for person in example.parsed.people:
        if person.start >= example.parsed.sentences[0][1]:
            start, end = example.with_article(person)
            is_described = any(start <= each.start < end for each in example.parsed.of("age"))
            if person.role == VICTIM and is_described:
                yield SlotSpan(start, end, "person")
            elif person.called == SUSPECT and re.fullmatch(r"[Tt]he \w+", example.text[start:end]):
                yield SlotSpan(start, end, "suspect_again")
