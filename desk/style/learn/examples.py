"""A person's lede taken apart: what its report explains becomes slots, and the rest is wording."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from desk.claims.patterns.mentions import Mention, find_mentions
from desk.claims.patterns.sentences import PLAIN, SENTENCE_END
from desk.claims.patterns.vocabulary import any_of, terms, words
from desk.drafting.slots import SLOTS, Slots
from desk.drafting.style import Style
from desk.english.marks import plain
from desk.policy.facts import Facts, facts_of
from desk.records.dossier import Dossier
from desk.style.overlap import Bigrams, bigrams

# What each slot is there to tell. A sentence's role is that of the first of these that it holds.
ROLES = {
    **dict.fromkeys(("bias_label", "bias"), "bias"),
    **dict.fromkeys(("amount", "dollars"), "amount"),
    **dict.fromkeys(("when", "day"), "date"),
    **dict.fromkeys(("weapon", "other_weapon"), "weapon"),
    **{name: name for name in ("motive", "hate", "language", "relationship", "occupation")},
    **{name: name for name in ("other_offenses", "offense", "arrest", "person", "time")},
    **{name: name for name in ("street", "area", "place")},
}
# Found by their exact words. The longer of two that overlap comes first.
_VERBATIM = ("street", "when", "day", "area", "place", "time", "amount", "occupation", "arrest")
_DROPPED = "dropped"
_OWN_PREPOSITION = "place|street|area|when|day"
_CLAUSE = re.compile(
    rf"(?=,)|(?= (?:while|after|before|when|as|by|and|using|causing|resulting|according)\b)"
    rf"|(?= \{{(?:{_OWN_PREPOSITION})\}})"
)
_HEAD_END = re.compile(r"[,.]| (?:while|after|before|when|as|using|causing|resulting|according)\b")
_PLACE = re.compile(
    r"\b(?:at|in|on|inside) (?:an?|the)(?: [a-z][a-z-]*){1,4}?(?=[,.]|$| (?:while|and|in"
    r"|on|at|near)\b)"
)


class Piece(NamedTuple):
    """A clause of the main sentence, or a later sentence, with slots written as {name}."""

    text: str
    is_sentence: bool
    position: int  # below zero, it comes before the subject

    @property
    def slots(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.text)

    @property
    def role(self) -> str:
        """Empty for words that are the same whatever the report."""
        return next((role for slot, role in ROLES.items() if slot in self.slots), "")


@dataclass
class Example:
    dossier: Dossier
    lede: str
    facts: Facts
    values: dict[str, str]  # what each slot holds for this report
    bigrams: Bigrams
    pieces: list[Piece] = field(default_factory=list)
    told: set[str] = field(default_factory=set)  # the roles that the lede gives, in any form
    # The writer's own words for a slot, such as "subject", "verbs", "victim" or "place".
    fillers: dict[str, str] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        return self.facts.crime.cluster

    @property
    def incident(self) -> object:
        return self.dossier.report.incident or self.dossier.report.id

    def could_tell(self, role: str) -> bool:
        if role == "hate" and self.values["bias"]:
            return False
        return not role or any(self.values[slot] for slot, its in ROLES.items() if its == role)


def example_of(dossier: Dossier, lede: str, style: Style) -> Example | None:
    """None for a report that has no draft, and for a protected one, whose lede is never read."""
    facts = facts_of(dossier, style.codebook)
    if facts.protected or facts.no_lede or facts.held:
        return None
    slots = Slots(facts, style.words)
    values = {name: plain(SLOTS[name](slots)).rstrip(",") for name in (*ROLES, "place_kind")}
    example = Example(dossier, lede, facts, values, bigrams(lede))
    text = " ".join(lede.translate(PLAIN).split())
    starts = [0, *(found.end() for found in SENTENCE_END.finditer(text))]
    sentences = [text[a:b].strip() for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
    for number, sentence in enumerate(sentences):
        _Sentence(example, sentence, number).take_apart()
    return example


class _Sentence:
    def __init__(self, example: Example, text: str, number: int) -> None:
        self._example, self._number = example, number
        self._text = re.sub(r'[.!?"]+$', "", text)
        self._claims: list[tuple[int, int, str]] = []

    def take_apart(self) -> None:
        self._claim_what_the_report_explains()
        mentions = [m for m in find_mentions(self._text) if self._is_free(m.start, m.end)]
        if self._number:
            self._later_sentence(mentions)
        else:
            self._main_sentence(mentions)

    def _is_free(self, start: int, end: int) -> bool:
        return all(end <= a or b <= start for a, b, _ in self._claims)

    def _claim(self, span: tuple[int, int], slot: str) -> None:
        if self._is_free(*span):
            self._claims.append((*span, slot))
            self._example.told.add(ROLES.get(slot, slot))
            self._example.fillers.setdefault(slot, self._text[slice(*span)].strip('"'))

    def _claim_words(self, expression: str, slot: str) -> None:
        for found in words(expression).finditer(self._text):
            self._claim(found.span(), slot)

    def _claim_verbatim(self, slot: str) -> None:
        value = self._example.values[slot].translate(PLAIN).lower()
        start = self._text.lower().find(value) if value else -1
        if start >= 0 and not self._text[start + len(value) :][:1].isalnum():
            self._claim((start, start + len(value)), slot)

    def _claim_what_the_report_explains(self) -> None:
        values, text = self._example.values, self._text
        mo = {entry.code for entry in self._example.facts.mo}
        for slot in _VERBATIM:
            self._claim_verbatim(slot)
        if values["bias"] and "anti" in text.lower():
            for term in terms("biases"):
                if mo.intersection(term.codes("mo")):
                    self._claim_words(f'"anti[- ](?:{term.settings["words"]})"?', "bias_label")
                    self._claim_words(f"anti[- ](?:{term.settings['words']})", "bias")
        if values["hate"]:
            self._claim_words(r"hate (?:crime|incident)(?! material)", "hate")
        if values["dollars"] and re.search(r"\bor (more|less)\b", text):
            self._claim_words(re.escape(values["dollars"]), "dollars")
            self._claim_words("or more|or less", "or_more")
        motive = rf"(?:{any_of('motives')})(?:(?:/|, |,? or )(?:{any_of('motives')}))*"
        reason = words(
            r"(?:because of|due to|based on|over) (?P<whose>(?:his|her|their"
            rf"|the victim's) )?\"?(?P<what>{motive})"
        )
        if values["motive"] and (found := reason.search(text)):
            self._claim(found.span("what"), "motive")
            # "Because of her orientation" would turn a bias into an identity, so the word goes.
            if found["whose"]:
                self._claim(found.span("whose"), _DROPPED)
        if values["language"]:
            self._claim_words(
                rf"(?:{any_of('language')})(?:(?:,|,? and) (?:{any_of('language')}))*", "language"
            )
        if values["place"]:
            for place in _PLACE.finditer(text):
                if words(any_of("places")).search(place[0]):
                    self._claim(place.span(), "place")
        if values["relationship"] and words(any_of("relationships")).search(text):
            subject = re.match(r"The suspects? ", text)
            self._example.told.add("relationship")
            if subject and self._number:
                self._claim((0, subject.end() - 1), "one_suspect")
                self._claim((subject.end(), len(text)), "relationship")
        if self._number:
            for slot in ("other_offenses", "weapon", "offense"):
                self._claim_verbatim(slot)

    def _with_article(self, mention: Mention) -> tuple[int, int]:
        article = re.search(r"(?i)\b(?:the|an?|multiple|several) $", self._text[: mention.start])
        return article.start() if article else mention.start, mention.end

    def _later_sentence(self, mentions: list[Mention]) -> None:
        for mention in mentions:
            span = self._with_article(mention)
            if mention.is_victim and mention.ages:
                self._claim(span, "person")
            elif not mention.is_victim and re.fullmatch(r"(?i)the \w+", self._text[slice(*span)]):
                self._claim(span, "suspect_again")
        self._example.pieces.append(Piece(self._worded(0, len(self._text)), True, self._number))

    def _main_sentence(self, mentions: list[Mention]) -> None:
        example, text = self._example, self._text
        if not mentions:
            return
        start, subject_end = self._with_article(mentions[0])
        victim = next((each for each in mentions if each.is_victim), None)
        if not mentions[0].is_victim:
            example.fillers["subject"] = text[start:subject_end]
            if victim:
                span = self._with_article(victim)
                example.fillers["victim"] = text[slice(*span)]
                example.fillers["verbs"] = text[subject_end : span[0]].strip()
        # The head runs from the subject through the victim to the first word that starts a clause.
        after = victim.end if victim else subject_end
        stop = _HEAD_END.search(text, after)
        claimed = [first for first, _, _ in self._claims if first >= after]
        end = min([stop.start() if stop else len(text), *claimed])
        example.fillers["predicate"] = text[subject_end:end].strip()
        before = list(self._clauses(self._worded(0, start)))
        example.pieces += [Piece(each, False, n - len(before)) for n, each in enumerate(before)]
        tail = " " + self._worded(end, len(text))
        # A "who" clause would dangle behind a place, so it is learned as a sentence of its own.
        tail, _, relative = tail.partition(", who ")
        if relative and victim:
            example.pieces.append(Piece(f"The victim {relative}", True, 0))
        example.pieces += [Piece(each, False, n) for n, each in enumerate(self._clauses(tail))]

    def _worded(self, start: int, end: int) -> str:
        """Part of the sentence, with each claimed stretch as its slot."""
        parts, at = [], start
        for first, last, slot in sorted(self._claims):
            if start <= first and last <= end:
                parts += [
                    re.sub("[{}]", "", self._text[at:first]),
                    "" if slot == _DROPPED else f"{{{slot}}}",
                ]
                at = last
        text = "".join([*parts, re.sub("[{}]", "", self._text[at:end])]).replace('"', "")
        return re.sub(r"\b([Aa])n (?=\{)", r"\1 ", text).strip()

    @staticmethod
    def _clauses(text: str) -> Iterator[str]:
        """Words that lead up to a slot stay with it."""
        clause = ""
        for part in _CLAUSE.split(text):
            if clause.strip(" ,") and ("{" in clause or part.startswith((",", " {"))):
                yield clause.strip().rstrip(",")
                clause = ""
            clause += part
        if clause.strip(" ,"):
            yield clause.strip().rstrip(",")
