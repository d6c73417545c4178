"""The facts that a student recorded: sentences for those left over, and where they came from."""

import re

from desk.drafting import acts as verbs
from desk.drafting.people import Words, fill
from desk.drafting.slots import ACT_CLUSTERS, Slots
from desk.drafting.sources import attributed, is_police
from desk.english.marks import CONTROLS, OPEN, TEXT, mark, plain
from desk.lapd.codebook import Entry
from desk.policy.facts import Facts, fits
from desk.records.dossier import ReportedFact

_SOURCE = "reported"
_A_THING = re.compile(r"(?i)(?:an?|the|two|three|four|five|several|\d+)(?: \S+){1,2}$")
_A_VERB = (
    r"(?:was|were|is|are|has|have|had|did|does|do|will|would|could|can)(?:n['’]t)?|said|told|fled"
    r"|ran|took|stole|knew|left|went|got|saw|came|drove|gave|made|found|lost|broke|threw|wore|fell"
    r"|remains?|lives?|works?"
)
# "A parked car" and "with tinted windows" have no verb, so one in -ed needs a subject before it.
_A_CLAUSE = re.compile(
    r"(?i)(?:he|she|they|it|there|police|officers|detectives|witnesses|someone|no one|nobody) "
    rf"|(?:(?! (?:who|that|which|where|when) ).)+ (?:{_A_VERB})\b"
    r"|(?:an?|the|his|her|their) \w+ \w{2,}ed(?:$| (?:an?|the|his|her|him|to|at|in|on|up|911)\b)"
)
_CAPITAL_ARTICLE = re.compile(r"^(?:An?|The)\b")


def with_reporting(lede: str, facts: Facts, words: Words) -> str:
    """Facts holds only what may be said, so a fact that must be withheld finds no words here."""
    slots, last_source = Slots(facts, words), None
    woven_in = [fact for fact in facts.reported if _is_woven_in(fact, lede, facts)]
    for fact in facts.reported:
        if sentence := _sentence(fact, lede, facts, slots, words):
            if fact.confirmed_by != last_source:
                sentence = attributed(sentence, fact.confirmed_by, words)
            lede, last_source = f"{lede} {sentence}", fact.confirmed_by
    if woven_in:  # or the reader would take them to be from the data, as the rest is
        by_police = all(is_police(fact.confirmed_by) for fact in woven_in)
        lede += " " + words["some_from_police" if by_police else "some_from_reporting"]
    return lede


def _is_woven_in(fact: ReportedFact, lede: str, facts: Facts) -> bool:
    """Whether the template has told it among the report's own facts."""
    if fact.kind == "place":
        return bool(facts.place_name) and facts.place_name in plain(lede)
    if fact.kind == "weapon":
        return any(e.code == fact.value and e.phrase and e.phrase in lede for e in facts.weapons)
    return _cites(lede, fact.kind) or _cites(lede, f"mo:{fact.value}")


def _sentence(fact: ReportedFact, lede: str, facts: Facts, slots: Slots, words: Words) -> str:
    if fact.kind == "detail":
        return _detail(CONTROLS.sub("", fact.value).strip(), lede, words)
    if fact.kind == "place":
        unsaid = facts.place_name and facts.place_name not in plain(lede)
        return fill(words["reported_place"], name=mark(facts.place_name, _SOURCE)) if unsaid else ""
    if fact.kind in ("age", "sex", "descent"):
        person = slots.person() or slots.victim()
        unsaid_of_victim = _cites(person, fact.kind) and not _cites(lede, fact.kind)
        return fill(words["reported_victim"], person=person) if unsaid_of_victim else ""
    act = _act(fact, lede, facts, slots)
    return fill(words["reported_act"], suspect=slots.one_suspect(), act=act) if act else ""


def _act(fact: ReportedFact, lede: str, facts: Facts, slots: Slots) -> str:
    if fact.kind == "weapon":
        phrase = next((each.phrase for each in facts.weapons if each.code == fact.value), "")
        return f"used {mark(phrase, 'weapon')}" if phrase and phrase not in lede else ""
    entry = next((each for each in facts.mo if each.code == fact.value and each.phrase), None)
    if entry is None or _cites(lede, verbs.source_of(entry)):
        return ""
    if entry.cluster in ACT_CLUSTERS:
        return _coded_act(entry, slots) if fits(entry, facts) else ""
    phrase = mark(entry.phrase, verbs.source_of(entry))
    return {"language": f"used {phrase}", "relationship": phrase}.get(entry.cluster, "")


def _coded_act(entry: Entry, slots: Slots) -> str:
    values = {"victim": slots.him(), "their": slots.his(), "weapon": "a weapon", "gun": "a gun"}
    return verbs.clause(verbs.acts_of([entry], frozenset(values)), values, slots.him())


def _detail(detail: str, lede: str, words: Words) -> str:
    # One word, such as "nightclub", tells a reader nothing outside the student's own sentence.
    if " " not in detail or detail.lower() in plain(lede).lower():
        return ""
    if re.fullmatch(r"[A-Z“\"].* .*[.!?][”\"]?", detail):  # a sentence already
        return mark(detail, _SOURCE)
    detail = detail.rstrip(".")
    if _A_CLAUSE.match(detail):
        return f"{mark(detail, _SOURCE)}."
    # Any other fragment would need a subject or a verb, and the draft could only guess at one.
    form = "reported_thing" if _A_THING.match(detail) else "reported_detail"
    detail = _CAPITAL_ARTICLE.sub(lambda found: found[0].lower(), detail)
    return fill(words[form], detail=mark(detail, _SOURCE))


def _cites(marked: str, source: str) -> bool:
    return f"{OPEN}{source}{TEXT}" in marked
