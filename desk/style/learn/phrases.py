"""Each code's phrase, in the words of the ledes that tell it."""

import re
from collections.abc import Iterator, Sequence

from desk.claims.differences import says
from desk.claims.record import concepts_of, meanings
from desk.drafting.acts import PLACEHOLDER, alternatives
from desk.drafting.slots import ACT_CLUSTERS
from desk.drafting.style import Style
from desk.english.claim import DENIED, DONE, Claim, ParsedText
from desk.english.inflection import PAST
from desk.english.lexicon import shipped_lexicon
from desk.english.read import read
from desk.lapd.codebook import CRIME_TABLES, Entry, shipped_codebook
from desk.style.learn.evidence import USUAL, is_rare, recurring, so_many_ledes
from desk.style.learn.examples import Example
from desk.style.learn.rules import learning_rules
from desk.style.learn.suggestions import Reword, Suggestion
from desk.style.learn.truth import describing_doubt, news_doubt, unread_doubt
from desk.style.overlap import tokens
from desk.style.parts import Code

_STRANGER = Code("mo", "1822")
# A phrase is read in a sentence like the one that it will be printed in.
_FRAMES = {
    "premises": "It happened {}.",
    "language": "The suspect used {}.",
    "motive": "The victim was targeted because of {}.",
    "bias": "It was an {} case.",
}
_FILLERS = {"victim": "the victim", "weapon": "a weapon", "gun": "a gun"}
_AN_ASIDE = re.compile(r", but not \w+,")
_AN_OBJECT = re.compile(r" (?:the|an?|his|her|him|them|property)\b|,| and ")


def codes_of(example: Example) -> list[Code]:
    facts = example.facts
    return [Code(e.table, e.code) for e in (facts.crime, facts.premise, *facts.mo) if e]


def phrases(examples: Sequence[Example], style: Style) -> Iterator[list[Suggestion]]:
    """For each code, the rival phrases."""
    having: dict[Code, list[Example]] = {}
    for example in examples:
        for code in codes_of(example):
            having.setdefault(code, []).append(example)
    for code, own in having.items():
        entry = style.codebook.entry(code.table, code.code)
        if not entry.phrase:
            continue
        title = f"Code {entry.code}: {entry.label}"
        votes = [(phrase, each) for each in own for phrase in sorted(_said_for(entry, each))]
        # A phrase with a hyphen and without it is one phrase, spelled with it.
        spelled = {phrase.replace("-", " "): phrase for phrase in sorted(p for p, _ in votes)}
        counts = recurring((spelled[phrase.replace("-", " ")], each) for phrase, each in votes)
        rivals = []
        for phrase, count in counts.items():
            if phrase != entry.phrase and (doubt := phrase_doubt(entry, phrase)) is not None:
                doubt = doubt or _minority_doubt(entry, phrase, count, own)
                evidence = f"{so_many_ledes(count, len(own))}."
                rivals.append(Suggestion(Reword(code, phrase), title, evidence, doubt))
        giving = sum(each.tells("relationship") for each in own)
        if code == _STRANGER and is_rare(giving, len(own)):
            evidence = f"{so_many_ledes(giving, len(own))} give it."
            rivals.append(
                Suggestion(Reword(code, ""), "Leave out that they were strangers", evidence)
            )
        yield rivals


def phrase_doubt(entry: Entry, phrase: str) -> str | None:
    """None for a phrase that claims more than its code does, which would be a fact learned."""
    lexicon, shipped = shipped_lexicon(), shipped_codebook().entry(entry.table, entry.code)
    old, new = _read(entry, entry.phrase), _read(entry, phrase)
    meant = {(c, each.mode) for each in meanings(shipped) for c in lexicon.broader(each.concept)}
    for claim in new.claims:
        is_known = any(says(each, claim, lexicon) for each in old.claims)
        if not (is_known or (claim.concept, claim.mode) in meant or _label_denies(shipped, claim)):
            return None
    if {each.words for each in new.loose} - {each.words for each in old.loose}:
        return None
    unread = {each.words for each in new.unread} - {each.words for each in old.unread}
    usual = "" if entry.table == "premises" else learning_rules().true_of_every_report
    return (
        unread_doubt(sorted(unread))
        or describing_doubt(new, f"{old.text} {usual}")
        or news_doubt(old.text, new.text)
        or _exactness_doubt(old, new)
        or _one_half_doubt(shipped, phrase)
    )


def _minority_doubt(entry: Entry, phrase: str, count: int, own: Sequence[Example]) -> str:
    """The check takes a mansion for a house, but only most ledes can make it the word for one."""
    lapds = own[0].dossier.report.premise_text if entry.table == "premises" else ""
    known = {*tokens(f"{entry.label} {entry.phrase} {lapds}"), *learning_rules().small_words}
    new = [word for word in dict.fromkeys(tokens(phrase)) if word not in known]
    if not new or count >= len(own) * USUAL:
        return ""
    return f"“{' '.join(new)}” is in only some ledes, and may be true of only their reports."


def _one_half_doubt(shipped: Entry, phrase: str) -> str:
    """The shipped phrase for "Synagogue or temple" is true of both, and a learned one must be."""
    new = set(tokens(phrase)) - set(tokens(shipped.phrase))
    for either in re.finditer(r"(\w+) or (\w+)", shipped.label.lower()):
        if len(new.intersection(either.groups())) == 1 and either[0] not in phrase:
            return f"The code means “{either[0]}”, and does not say which."
    return ""


def _exactness_doubt(old: ParsedText, new: ParsedText) -> str:
    if (how := re.search(learning_rules().says_how, new.text)) and how[0] not in old.text:
        return "It says how the thing was done, and the report does not."
    for either in re.finditer(r"(\w+) or (\w+)", old.text):
        if not all(word in new.text for word in either.groups()):
            return f"The code means “{either[0]}”, and does not say which."
    for act in old.of("act"):
        if not any(says(each, act, shipped_lexicon()) for each in new.claims):
            return f"It says less than “{act.words}”."
    return ""


def _label_denies(entry: Entry, claim: Claim) -> bool:
    """As “threat of harm short of killing” does."""
    return claim.mode == DENIED and f"short of {claim.words.split()[-1]}" in entry.label


def _read(entry: Entry, phrase: str) -> ParsedText:
    frame = _FRAMES.get(entry.table) or _FRAMES.get(entry.cluster, "The suspect {}.")
    first = alternatives(phrase)[0][0]
    return read(frame.format(PLACEHOLDER.sub(lambda f: _FILLERS.get(f[1], "it"), first)))


def _said_for(entry: Entry, example: Example) -> set[str]:
    if entry.table == "premises":
        return set(_places(entry, example))
    if entry.table in CRIME_TABLES or entry.cluster in ACT_CLUSTERS:
        return set(_verbs(entry, example))
    if len(example.facts.of(entry.cluster)) != 1:
        return set()
    if entry.cluster == "relationship":
        return set(_ties(example))
    words = re.sub(r'^(?:his|her|their) |"', "", example.words_for(entry.cluster))
    words = words if entry.cluster == "bias" else words.lower()
    return {words} if words and " and " not in words else set()


def _verbs(entry: Entry, example: Example) -> Iterator[str]:
    """The phrase, with a verb of the lede's in place of its own."""
    text = example.text
    own = next((c for c in _read(entry, entry.phrase).of("act") if c.mode == DONE), None)
    if own is None or not entry.phrase.startswith(f"{own.words} "):
        return
    next_word = entry.phrase.removeprefix(own.words).split()[0]
    means = concepts_of(entry) | {own.concept}
    verbs = [(c.start, c.end) for c in example.parsed.of("act") if c.concept in means]
    if not example.parsed.of("act"):  # a word that was not understood may be the verb
        verbs = [(each.start, each.end) for each in example.parsed.unread]
    for start, end in verbs:
        if aside := _AN_ASIDE.match(text, end):
            end = aside.end()
        words = text[start:end]
        is_followed_alike = (
            _AN_OBJECT.match(text, end)
            if "{" in next_word
            else text.startswith(f" {next_word} ", end)
        )
        is_passive = not example.subject and "{" in next_word and re.fullmatch(r"\w+ed", words)
        if is_passive or (example.subject and is_followed_alike and _is_past(words)):
            options = (option for option, _ in alternatives(entry.phrase))
            yield " | ".join(
                words + each.removeprefix(own.words) if each.startswith(own.words) else each
                for each in options
            )


def _is_past(words: str) -> bool:
    verb = words.split()[0]
    sense = shipped_lexicon().senses.get((verb,))
    return verb.endswith("ed") or bool(sense and PAST in sense.forms)


def _places(entry: Entry, example: Example) -> Iterator[str]:
    if said := example.words_for("place"):
        yield said[0].lower() + said[1:]
    for claim in example.supported:
        # As the thing that was damaged, a place has no preposition, and keeps its code's.
        described = re.search(r"(?<=ed )an? (?:[\w-]+ ){0,2}$", example.text[: claim.start])
        if claim.kind == "place" and described:
            yield f"{entry.phrase.partition(' ')[0]} {described[0]}{claim.words}"


def _ties(example: Example) -> Iterator[str]:
    for claim in example.supported:
        start, end = example.parsed.sentences[claim.sentence]
        said = re.fullmatch(r"The suspect (.+)\.", example.text[start:end])
        if claim.kind == "tie" and claim.sentence and said and not said[1].startswith("and "):
            yield said[1]
