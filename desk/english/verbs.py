"""A verb's voice and object, and the sense that they give it."""

from desk.english.inflection import BASE, ING, PAST, PRESENT
from desk.english.lexicon import Lexicon
from desk.english.units import BE, DETERMINERS, Unit, at, lead_of

VERB_FORMS = frozenset((BASE, PRESENT, PAST, ING))
# The kinds of concept that name or describe someone.
PEOPLE = ("person", "age", "sex", "descent", "job", "tie", "identity", "count")
WHERE = frozenset(("in", "inside", "aboard", "at", "on", "near", "outside", "riding", "rode"))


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
            if lead_of(units, place) not in WHERE | {"of", "to", "from", "with", "armed with"}:
                break
    return found


def choose_act(units: list[Unit], index: int, lexicon: Lexicon) -> None:
    """Hitting a woman is violence, and hitting a store is not."""
    unit, target = units[index], object_of(units, index)
    on_people = {act for act in unit.of("act") if lexicon.is_a(act, "act.on_person")}
    on_things = {act for act in unit.of("act") if lexicon.is_a(act, "act.on_thing")}
    on_people, on_things = on_people - on_things, on_things - on_people
    sort = _sort_of(target)
    if "act.aim" in unit.concepts and _is_of_words(units, index, lexicon):
        unit.concepts = {"word.plain"}
    elif on_people and on_things and at(units, index + 1).word == "it":
        unit.concepts -= on_people  # nobody is called "it"
    elif sort == "body" and "act.damage" in on_things and not on_people:
        unit.concepts = {"harm.serious"}  # "broke her jaw"
    elif sort == "weapon" and target and _is_used_on_someone(units, index, target):
        unit.concepts = (unit.concepts - on_things) if on_people else {"act.assault"}
    elif target and sort in ("thing", "weapon"):
        _on_a_thing(units, index, sort, on_people if on_things else set(), lexicon)
        _take_object(units, index, target, lexicon)
    elif "cue.needs_thing" in unit.concepts:
        # With no thing in sight, "took" is theft only in "took it" and "took from her".
        of_something = at(units, index + 1).word in (
            "from",
            "it",
            "what",
            "something",
            "whatever",
        ) or at(units, index - 2).word in ("it", "something")
        if not of_something or (sort in ("person", "body") and at(units, index + 1).word != "it"):
            unit.concepts -= {"cue.needs_thing", "cue.suffered", *on_things}
    elif on_people and on_things:
        # In "a thief struck", nobody was struck.
        is_subject = target is None or (
            "person.suspect" in target.concepts and target.start < unit.start
        )
        nobody = "act.target" in on_things and is_subject and not is_passive(units, index)
        unit.concepts -= on_people if nobody else on_things
    is_wielded = sort == "weapon" or unit.word.startswith("brandish")
    if "cue.wields" in unit.concepts and not is_wielded and (target or on_things):
        unit.concepts -= {"cue.wields", *on_people}


def _is_of_words(units: list[Unit], index: int, lexicon: Lexicon) -> bool:
    """As in "slurs were aimed at him", where there is no weapon to aim."""
    beside = (act for unit in units[max(index - 4, 0) : index + 4] for act in unit.of("act"))
    are_words = any(lexicon.is_a(act, "act.language", "act.threat") for act in beside)
    return are_words and not any(unit.of("weapon") for unit in units)


def _sort_of(target: Unit | None) -> str:
    if target is None:
        return ""
    if "thing.body" in target.concepts:
        return "body"
    if target.of("thing", "place", "amount"):
        return "thing"
    return "person" if target.of(*PEOPLE) else "weapon" if target.of("weapon") else ""


def _is_used_on_someone(units: list[Unit], index: int, weapon: Unit) -> bool:
    """As in "pulled a gun" and "took a bat to him", where the weapon is no loot."""
    verb, after = units[index], at(units, units.index(weapon) + 1)
    return "cue.wields" in verb.concepts or (verb.word in ("took", "takes") and after.word == "to")


def _on_a_thing(
    units: list[Unit], index: int, sort: str, ruled_out: set[str], lexicon: Lexicon
) -> None:
    """A verb that can be done only to a body means something else here: "kicked a tire"."""
    unit = units[index]
    of_a_body = all(lexicon.is_a(act, "act.on_body") for act in unit.of("act"))
    shares_object = at(units, index + 2).of("act")  # "bit and threw a bottle at her"
    takes_a_thing = sort == "weapon" or "act.swing" in unit.concepts
    if of_a_body and unit.forms & VERB_FORMS and not (shares_object or takes_a_thing):
        unit.concepts = {"detail.other"}
    unit.concepts -= ruled_out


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
        narrower = "act.building_burglary" if target.of("place") else "act.break_in"
        if "thing.vehicle" in things:
            narrower = "act.vehicle_burglary"
        elif "thing.computer" in things:
            narrower = "act.hack"
        unit.concepts.remove("act.break_in")
        unit.concepts.add(narrower)
