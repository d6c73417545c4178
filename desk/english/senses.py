"""Finding the lexicon's phrases in a sentence, and choosing among their senses."""

from collections.abc import Iterator

from desk.english.claim import Range
from desk.english.inflection import BASE, ING, PAST, PRESENT
from desk.english.lexicon import GAP, Key, Lexicon
from desk.english.units import BE, DETERMINERS, Unit, at, lead_of

VERB_FORMS = frozenset((BASE, PRESENT, PAST, ING))
PEOPLE = ("person", "age", "sex", "descent", "job", "tie", "identity", "count")
_LONGEST_GAP = 7
_ENDS_A_GAP = frozenset(("and", "but", "when", "after", "while", "who", "that", "by", "in", "at"))
_WHERE = frozenset(("in", "inside", "aboard", "at", "on", "near", "outside", "riding", "rode"))
_WITH = frozenset(("with", "used", "using", "use", "uses", "by"))
_HELPERS = BE | {"had", "has", "have", "also", "not", "then", "were", "reported", "went"}


def find_phrases(words: list[Unit], lexicon: Lexicon) -> list[Unit]:
    """At each place, the phrase with the most words wins."""
    units, used = [], set[int]()
    for index, word in enumerate(words):
        if index in used:
            continue
        matches = () if word.concepts else _matches(words, index, (), (), lexicon)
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


def _matches(
    words: list[Unit], index: int, key: Key, places: tuple[int, ...], lexicon: Lexicon
) -> Iterator[tuple[Key, tuple[int, ...]]]:
    if index >= len(words) or words[index].concepts:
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
            _choose_act(units, index, lexicon)
        if (
            unit.of("descent")
            and not unit.of("sex")
            and at(units, index + 1).of("thing", "weapon", "detail")
        ):
            unit.concepts.clear()  # a color, as in "a white van"
    for index, unit in enumerate(units):
        if len({each.partition(".")[0] for each in unit.of("thing", "place", "weapon")}) > 1:
            _choose_noun(units, index)


def _give_range(unit: Unit) -> None:
    """A concept such as "age.13-19" or "time.0500-1159" names its own range."""
    for concept in unit.of("age", "time", "amount", "delay", "count"):
        kind, _, name = concept.partition(".")
        if name[:1].isdigit():
            ends = name.split("-")
            low, high = (int(e[:2]) * 60 + int(e[2:]) if kind == "time" else int(e) for e in ends)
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


def object_of(units: list[Unit], index: int) -> Unit | None:
    """The noun that a verb acts on: the one after it or, in the passive, the one before."""
    if not is_passive(units, index) and (found := _noun_after(units, index)):
        return found
    if not units[index].forms & VERB_FORMS:
        before = at(units, index - 1)
        return before if before.of("thing", "place") else None
    return _noun_before(units, index) if PAST in units[index].forms else None


def is_passive(units: list[Unit], index: int) -> bool:
    """Whether a verb follows "was", alone or at the end of a list of verbs."""
    unit = units[index]
    if "cue.suffered" in unit.concepts:
        return not unit.of("act") or not _noun_after(units, index)
    if PAST not in unit.forms:
        return False
    for before in reversed(units[max(index - 8, 0) : index]):
        if before.word in BE:
            return True
        listed = before.word in (",", "and", "or", "but", "not") or PAST in before.forms
        if not (listed or "word.adverb" in before.concepts or "cue.not" in before.concepts):
            break
    return at(units, index + 1).word == "by"


def _noun_after(units: list[Unit], index: int) -> Unit | None:
    found = None
    for place, unit in enumerate(units[index + 1 : index + 11], index + 1):
        following = at(units, place + 1)
        if unit.of("thing", "place", "weapon", "amount") and not unit.of("act"):
            return following if following.of("thing", "place") else unit
        if unit.of(*PEOPLE):
            found = unit
        elif unit.word == "'s" or not (unit.concepts or unit.is_punctuation):
            found = found if found and found.of("age") else unit
        elif found is None and (unit.word in ("and", "or", "of") or unit.of("act")):
            if unit.word == "of" and units[index].forms & VERB_FORMS:
                break
        elif not (
            unit.word in DETERMINERS
            or unit.of("area", "street", "name")
            or "word.describing" in unit.concepts
        ):
            break
    return found


def _noun_before(units: list[Unit], index: int) -> Unit | None:
    """The head of the subject, passing over phrases such as "on Vine Street"."""
    found = None
    for place in range(index - 1, max(index - 22, -1), -1):
        unit = units[place]
        if "cue.clause" in unit.concepts and found:
            break
        if (
            unit.of("thing", "place", "weapon", "amount", *PEOPLE)
            and at(units, place + 1).word != "'s"
        ):
            found = found if found and at(units, place + 1) is found else unit
            if lead_of(units, place) not in _WHERE | {"of", "to", "from", "with", "armed with"}:
                break
    return found


def _choose_act(units: list[Unit], index: int, lexicon: Lexicon) -> None:
    """Hitting a woman is violence, and hitting a store is not."""
    unit, target = units[index], object_of(units, index)
    acts = unit.of("act")
    on_people = {act for act in acts if lexicon.is_a(act, "act.on_person")}
    on_things = {act for act in acts if lexicon.is_a(act, "act.on_thing")}
    is_person = bool(target and target.of(*PEOPLE) and not target.of("thing", "place"))
    is_thing = bool(target and target.of("thing", "place", "amount", "weapon")) and not is_person
    if is_thing and target and "thing.body" in target.concepts:
        is_thing, is_person = False, True
        if on_things and not on_people and "act.damage" in on_things:
            unit.concepts = {"harm.serious"}  # "broke her jaw"
            return
    on_people, on_things = on_people - on_things, on_things - on_people
    if (
        unit.word in ("took", "takes")
        and target
        and target.of("weapon")
        and at(units, units.index(target) + 1).word == "to"
    ):
        unit.concepts = {"act.assault"}  # "took a bat to him"
        return
    if "act.swing" in unit.concepts:
        return
    if "cue.wields" in unit.concepts:
        if target and target.of("weapon") and not target.of("thing"):
            unit.concepts -= on_things
            return
        if on_things or (target and not target.of("weapon")):
            unit.concepts -= {"cue.wields", *on_people}
    if "cue.needs_thing" in unit.concepts and not is_thing:
        of_something = (
            at(units, index + 1).word in ("from", "it") or at(units, index - 2).word == "it"
        )
        if is_person or not of_something:
            unit.concepts -= {"cue.needs_thing", "cue.suffered", *on_things}
    elif is_thing and on_things:
        unit.concepts -= on_people - on_things
    elif on_people and on_things:
        no_object = target is None and "act.target" in on_things and not is_passive(units, index)
        no_object = no_object or (
            target is not None
            and "person.suspect" in target.concepts
            and not is_passive(units, index)
            and target.start < unit.start
        )
        unit.concepts -= on_people if no_object else on_things
    elif (
        is_thing
        and not ((target and target.of("weapon")) or at(units, index + 2).of("act"))
        and unit.forms & VERB_FORMS
        and all(lexicon.is_a(act, "act.on_body") for act in acts)
    ):
        unit.concepts = {"detail.other"}
    if is_thing and target:
        _take_object(units, index, target, lexicon)


def _take_object(units: list[Unit], index: int, target: Unit, lexicon: Lexicon) -> None:
    """Some crimes are named by what was done to what: stealing a car, or stealing from one."""
    unit = units[index]
    things = {broad for thing in target.of("thing") for broad in lexicon.broader(thing)}
    if "act.steal" in unit.concepts:
        if target.of("weapon") and not things:
            target.concepts.add("thing.other")
        if target.of("thing"):
            target.forget("weapon", "place")
            target.role = "loot"
        if "cue.emptied" in unit.concepts:  # what is looted stays where it is
            target.role = ""
        elif "thing.vehicle" in things or "thing.bicycle" in things:
            unit.concepts.remove("act.steal")
            unit.concepts.add(
                "act.steal_vehicle" if "thing.vehicle" in things else "act.steal_bicycle"
            )
    elif "act.break_in" in unit.concepts:
        narrower = (
            "act.vehicle_burglary"
            if "thing.vehicle" in things
            else "act.hack"
            if "thing.computer" in things
            else "act.building_burglary"
            if target.of("place")
            else "act.break_in"
        )
        unit.concepts.remove("act.break_in")
        unit.concepts.add(narrower)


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
    elif unit.of("place") and (lead in _WHERE or not unit.of("thing")):
        unit.forget("thing", "weapon")
    else:
        unit.forget("place", "weapon")
