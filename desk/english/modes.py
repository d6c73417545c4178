"""Whether each thing in a sentence is said to be done, tried, threatened, denied or unknown."""

from desk.english.claim import DENIED, DONE, FEIGNED, IMPLIED, OPEN, THREATENED, TRIED, UNLISTED
from desk.english.inflection import BASE, PAST
from desk.english.lexicon import Lexicon
from desk.english.units import Unit, at, lead_of
from desk.english.verbs import VERB_FORMS

# What a denial can be about. A day, a street or a victim inside a denial is still asserted.
_DENIABLE = (
    "act",
    "weapon",
    "tie",
    "hate",
    "bias",
    "motive",
    "status",
    "harm",
    "detail",
    "field",
    "grade",
)
_ENDS_A_DENIAL = frozenset(
    (
        "but",
        "though",
        "although",
        "according to",
        "when",
        "after",
        "while",
        "who",
        "because",
        "other than",
        "beyond",
        "besides",
        "except",
        "and",
        "during",
        "until",
        "before",
        "only",
    )
)
_QUESTIONS = frozenset(("what", "which", "how", "who", "why", "where", "when", "kind", "type"))
_WHO_SOMEONE_IS = frozenset(("detail.owner", "detail.resident"))
_SCENE = frozenset(("in", "at", "during", "from"))


def mark_modes(units: list[Unit], lexicon: Lexicon) -> None:
    for unit in units:
        if unit.of("person") and unit.of("act"):
            unit.mode = IMPLIED
        if "cue.denied" in unit.concepts:
            unit.mode = DENIED
    for index, unit in enumerate(units):
        if "cue.tried" in unit.concepts:
            _tried(units, index)
        if "cue.threatened" in unit.concepts:
            _threatened(units, index, lexicon)
        if "cue.feigned" in unit.concepts:
            for each in _clause_after(units, index)[:3]:
                each.mode = FEIGNED if each.of("job", "person", "identity") else each.mode
    for index, unit in enumerate(units):
        if unit.mode in (UNLISTED, OPEN):
            continue
        if "cue.unknown" in unit.concepts:
            _unknown(units, index)
        elif "cue.not" in unit.concepts:
            _denied(units, index)


def _acts_after(units: list[Unit], index: int) -> list[Unit]:
    """The next act, and any more in the same list: "to grab and kick her"."""
    found: list[Unit] = []
    for place, unit in enumerate(units[index + 1 : index + 12], index + 1):
        following = at(units, place + 1)
        goes_on = following.of("act") or (not found and following.word == "to")  # "failed, to"
        if unit.word in (",", ";", "but", "when", "while", "after") and not goes_on:
            break
        if unit.of("act", "harm") or (not found and unit.of("detail")):
            listed = BASE in unit.forms and at(units, place - 1).word in ("and", "or", ",")
            if (
                found
                and not (listed and PAST not in unit.forms - found[0].forms)
                and at(units, place - 1) is not found[-1]
            ):
                break
            found.append(unit)
        elif not found and place > index + 4:
            break
    return found


def _tried(units: list[Unit], index: int) -> None:
    before = at(units, index - 1)
    if units[index].of("act"):  # "but did not succeed", "an attempt on her life"
        units[index].mode = TRIED
        return
    if before.of("act") and not before.forms & VERB_FORMS and not units[index].word.endswith(" to"):
        acts = [before]  # "a robbery attempt"
    else:
        acts = _acts_after(units, index)
    for unit in acts:
        unit.mode = TRIED
    if acts and acts[0] is not before:
        acts[0].opening = units[index].start
    if not acts:  # "the attempt", of a crime named elsewhere
        units[index].concepts, units[index].mode = {"act.any"}, TRIED


def _threatened(units: list[Unit], index: int, lexicon: Lexicon) -> None:
    """A threat of death or harm is an act of its own, and what was threatened did not happen."""
    cue = units[index]
    is_whole = cue.word.endswith((" to", " would")) or cue.reach > cue.end
    for place, unit in enumerate(units[index + 1 : index + 9], index + 1):
        if unit.is_punctuation or unit.word in ("and", "by", "when", "after", "while"):
            return
        if unit.word in ("to", "would", "with", "of") or is_whole:
            acts = _acts_after(units, place - (unit.word not in ("to", "would", "with", "of")))
            if unit.word in ("with", "of") and acts[:1] != units[place + 1 : place + 2]:
                continue
            for act in acts:
                act.mode = THREATENED
                if any(lexicon.is_a(each, "act.kill", "harm.death") for each in act.concepts):
                    cue.concepts.add("act.death_threat")
                    cue.reach, act.concepts = act.end, {"word.plain"}
                elif act.concepts & {
                    "act.hurt",
                    "act.assault",
                    "act.strike",
                    "act.beat",
                    "harm.injury",
                }:
                    cue.concepts.add("act.harm_threat")
                    cue.reach, act.concepts = act.end, {"word.plain"}
            if len(cue.of("act")) > 1:
                cue.concepts.discard("act.threat")
            return


def _clause_after(
    units: list[Unit], index: int, ends: frozenset[str] = _ENDS_A_DENIAL
) -> list[Unit]:
    clause = []
    for place, unit in enumerate(units[index + 1 :], index + 1):
        in_a_list = unit.word == "," and at(units, place + 1).of("field", "weapon")
        if (unit.is_punctuation and not in_a_list) or unit.word in ends:
            break
        clause.append(unit)
    return clause


def _focus(clause: list[Unit], verb_first: bool) -> list[Unit]:
    """What a denial is about: the first deniable thing, and any joined to it by "or"."""
    found = [
        unit
        for unit in clause
        if unit.of(*_DENIABLE) and unit.mode != IMPLIED and not unit.concepts & _WHO_SOMEONE_IS
    ]
    verbs = [
        unit
        for unit in found
        if (unit.forms & VERB_FORMS or unit.word.endswith("ed"))
        and unit.of("act", "status", "harm")
    ]
    first = (verbs if verb_first and verbs else found)[:1]
    joined = [u for u in found if lead_of(clause, clause.index(u)) in ("or", "nor", ",")]
    return [*first, *joined]


def _denied(units: list[Unit], index: int) -> None:
    cue, clause = units[index], _clause_after(units, index)
    # "The report lists no gun" is about the record. "Police said no gun was used" is not.
    recent = [unit for unit in units[max(index - 1, 0) : index] if "cue.says" not in unit.concepts]
    of_the_record = any("cue.lists" in unit.concepts for unit in (*recent, *clause[:4]))
    if of_the_record and any(
        unit.word.split()[0] in _QUESTIONS for unit in units[index + 1 : index + 5]
    ):
        _leave_open(
            _clause_after(units, index, frozenset(("but", "though", "although"))), whether=False
        )
        return
    if any("cue.report" in unit.concepts for unit in clause[:4]) and any(
        unit.word in ("until", "till") or unit.of("delay") for unit in units[index:]
    ):
        return  # "It was not reported until Monday" gives the day of the report.
    is_determiner = cue.word in ("no", "without", "neither")
    focus = _focus(clause, verb_first=not is_determiner)
    if not focus and of_the_record:  # "an arrest is not listed"
        focus = [unit for unit in units[max(index - 5, 0) : index] if unit.of("field")][-1:]
    if not focus:
        if not (of_the_record and all(unit.of("word", "cue", "person") for unit in clause)):
            cue.concepts.clear()  # nothing here is understood to be denied
        return
    if "cue.denied" in focus[0].concepts and not of_the_record:  # "not empty-handed"
        focus[0].mode, focus[0].opening = DONE, cue.start
        return
    for unit in clause:
        if unit.word in _SCENE and unit.start > focus[0].start:
            break
        # In "no gun was fired", neither the gun nor the firing is asserted.
        is_verb = unit.forms & VERB_FORMS or unit.word.endswith("ed") or of_the_record
        if (
            unit.of("thing", "weapon") or (unit.of(*_DENIABLE) and is_verb)
        ) and unit.mode != IMPLIED:
            unit.mode = OPEN
    for unit in focus:
        is_class = bool(unit.of("hate")) and not any(each.word == "whether" for each in clause)
        unit.mode = UNLISTED if of_the_record and not is_class else DENIED
    focus[0].opening = min(cue.start, focus[0].start)


def _unknown(units: list[Unit], index: int) -> None:
    """After "it is unclear whether", nothing is asserted."""
    clause = _clause_after(units, index, frozenset(("but", "though", "although", "after")))
    words = [units[index].word.split()[-1], *(unit.word for unit in clause[:1])]
    _leave_open(clause, whether=_QUESTIONS.isdisjoint(words))


def _leave_open(clause: list[Unit], whether: bool) -> None:
    """To ask why someone was stabbed still says that they were. To ask whether does not."""
    for unit in clause:
        is_asked = unit.of("thing", "count", "field", "weapon") or "hate.any" in unit.concepts
        if is_asked or (whether and unit.of(*_DENIABLE)):
            unit.mode = OPEN
