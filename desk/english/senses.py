"""Finding the lexicon's phrases in a sentence, and choosing among their senses."""

from collections.abc import Iterator

from desk.english.claim import Range
from desk.english.inflection import BASE, ING, PAST, PRESENT
from desk.english.lexicon import GAP, Key, Lexicon
from desk.english.units import DETERMINERS, Unit, at, lead_of
from desk.english.verbs import PEOPLE, VERB_FORMS, WHERE, choose_act
from desk.formats.dates import minutes_after_midnight

_LONGEST_GAP = 7
_ENDS_A_GAP = frozenset(("and", "but", "when", "after", "while", "who", "that", "by", "in", "at"))
_BEFORE_A_TIME = ("came at", "comes at", "come at", "turned on", "following", "came on")
_WITH = frozenset(("with", "used", "using", "use", "uses", "by"))


def find_phrases(words: list[Unit], lexicon: Lexicon) -> list[Unit]:
    """At each place, the phrase with the most words wins."""
    units, used = [], set[int]()
    for index, word in enumerate(words):
        if index in used:
            continue
        # A month or a weekday may be part of a longer phrase, as in "Good Friday".
        matches = (m for m in _matches(words, index, (), (), lexicon) if m[1][1:] or not word.value)
        matches = (m for m in matches if not _ends_in_a_street(m, words, lexicon))
        best = max(matches, key=lambda m: (len(m[1]), -m[1][-1], m[0]), default=None)
        if best is None or not used.isdisjoint(best[1]):
            units.append(word)
            continue
        key, places = best
        used.update(places)
        joined = key.index(GAP) if GAP in key else len(key)
        sense = lexicon.senses[key]
        unit = Unit(word.start, words[places[joined - 1]].end, " ".join(key[:joined]))
        unit.concepts, unit.forms, unit.proper = set(sense.concepts), sense.forms, sense.proper
        unit.capital, unit.reach = word.capital, words[places[-1]].end
        units.append(unit)
    return units


def _ends_in_a_street(
    match: tuple[Key, tuple[int, ...]], words: list[Unit], lexicon: Lexicon
) -> bool:
    """ "At Sunset" is no time of day."""
    key, places = match
    last = lexicon.senses.get(key[-1:])
    is_road = bool(last and "road" in last.concepts and words[places[-1]].capital)
    return is_road and not lexicon.senses[key].proper


def _matches(
    words: list[Unit], index: int, key: Key, places: tuple[int, ...], lexicon: Lexicon
) -> Iterator[tuple[Key, tuple[int, ...]]]:
    if index >= len(words) or (words[index].concepts and not words[index].word.isalpha()):
        return
    key, places = (*key, words[index].word), (*places, index)
    if key in lexicon.senses:
        yield key, places
    if key in lexicon.beginnings:
        yield from _matches(words, index + 1, key, places, lexicon)
    if (*key, GAP) in lexicon.beginnings:
        for later in range(index + 1, min(index + 2 + _LONGEST_GAP, len(words))):
            yield from _matches(words, later, (*key, GAP), places, lexicon)
            if words[later].is_punctuation or words[later].word in _ENDS_A_GAP:
                break


def choose_senses(units: list[Unit], lexicon: Lexicon) -> None:
    """Settle each word that has several senses, by the words around it."""
    for index, unit in enumerate(units):
        if (
            unit.word in ("minor", "senior")
            and at(units, index + 1).of("act", "harm", "thing")
            and not at(units, index + 1).forms & {PAST, PRESENT}
        ):
            unit.concepts = {"word.describing"}  # "minor damage"
        _give_range(unit)
        _settle_small_words(units, index)
        if unit.forms & VERB_FORMS and _is_noun(units, index):
            unit.forms -= VERB_FORMS
            if "word.noun" in unit.concepts:
                unit.forget("act", "detail", "status")
            if unit.of("thing", "place", "weapon", "person", "job", "tie"):
                unit.forget("act")
        elif unit.forms & VERB_FORMS and unit.of("act", "word"):
            unit.forget("thing", "place")
    for index, unit in enumerate(units):
        if unit.of("act"):
            choose_act(units, index, lexicon)
        if (
            unit.of("descent")
            and not unit.of("sex")
            and at(units, index + 1).of("thing", "weapon", "detail")
        ):
            unit.concepts.clear()  # a color, as in "a white van"
    for index, unit in enumerate(units):
        if len({each.partition(".")[0] for each in unit.of("thing", "place", "weapon")}) > 1:
            _choose_noun(units, index)


def _settle_small_words(units: list[Unit], index: int) -> None:
    unit, after = units[index], at(units, index + 1)
    noun = at(units, index + 2) if after.word in ("of", "a", "the", "about") else after
    if unit.word in _BEFORE_A_TIME and noun.of("time", "day", "holiday", "calendar"):
        unit.concepts = {"word.plain"} if unit.word == "following" else {"cue.happened"}
    elif unit.word in ("hour", "hours") and at(units, index - 1).of("time"):
        unit.concepts = {"word.plain"}  # "the predawn hours"
    elif unit.word == "would be" and not after.of("person", "act"):
        unit.concepts = {"word.plain"}
    elif unit.of("count") and not unit.of("person") and after.word not in ("a", "the"):
        # "A pair of shoes" and "several blocks" count no people.
        counts_things = noun.of("thing", "weapon", "place", "act") or "word.noun" in noun.concepts
        is_verb = noun is after and noun.forms & {PAST}
        if counts_things and not (is_verb or noun.of(*PEOPLE) or unit.forms):
            unit.concepts = {"detail.other"}


def _give_range(unit: Unit) -> None:
    """A concept such as "age.13-19" or "time.0500-1159" names its own range."""
    for concept in unit.of("age", "time", "amount", "delay", "count"):
        kind, _, name = concept.partition(".")
        if name[:1].isdigit():
            low, high = map(minutes_after_midnight if kind == "time" else int, name.split("-"))
            unit.value = Range(low, high + 24 * 60 if high < low else high)


def _is_noun(units: list[Unit], index: int) -> bool:
    unit, before = units[index], at(units, index - 1)
    if before.word in DETERMINERS - {"her"} or before.word == "'s":
        return PAST not in unit.forms or BASE in unit.forms
    if unit.forms & {PAST, ING}:
        return ING in unit.forms and bool(
            before.of("area", "day", "time", "bias", "cue")
            and before.word.split()[-1] not in ("to", "of", "without")
        )
    follows_subject = before.of(*PEOPLE) or before.word in (",", "who", "and", "or", "not", "would")
    return not (follows_subject or before.word.split()[-1] == "to")


def _choose_noun(units: list[Unit], index: int) -> None:
    """A car is a weapon after "with", a place after "in", and otherwise a thing."""
    unit, lead = units[index], lead_of(units, index)
    later = [each.word for each in units[index + 1 : index + 5]]
    as_weapon = (
        lead in _WITH
        or "weapon" in later
        or any(u.word == lead and u.of("act") and "cue.wields" in u.concepts for u in units[:index])
    )
    if unit.of("weapon") and (as_weapon or not unit.of("thing", "place")):
        unit.forget("thing", "place")
    elif unit.of("place") and (lead in WHERE or not unit.of("thing")):
        unit.forget("thing", "weapon")
    else:
        unit.forget("place", "weapon")
