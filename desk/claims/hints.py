"""The words of a protected lede that make no claim it may make, and what they may give away.

No list could hold every way to hint at a place, a time, an age or a tie. So a word is doubted
unless `protected.list` has it, and its place in the sentence decides how gravely.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from desk.claims.finding import Finding, Verdict, finding_at
from desk.claims.privacy import sayable
from desk.claims.record import Record, stems
from desk.claims.vouched import Drafted
from desk.english.claim import DONE, POLICE, SOURCE, ParsedText
from desk.english.inflection import ING, PAST
from desk.english.lexicon import Lexicon, build_lexicon, entries
from desk.english.units import BE, DETERMINERS, Unit, at
from desk.english.verbs import PEOPLE, VERB_FORMS
from desk.policy.approval import PRIVACY, UNCHECKED

Units = Sequence[Unit]

_MAY_HINT = Verdict(UNCHECKED, "in a protected lede, this may hint at a place, a time or a tie.")
_PLACES_OR_TIMES = Verdict(
    PRIVACY, "this seems to say where, when or by whom, which protection withholds."
)
_DESCRIBES = Verdict(
    PRIVACY, "this seems to say more of those involved than a protected lede may. Leave it out."
)
_OF_THE_CASE = ("act", "harm", "status", "hate", "bias", "grade", "week", "division", "field")
_THEY = ("they", "them", "their", "the two")
_MEANS = ("by", "from", "into", "over", "through")
_OWNERS = ("his", "her", "their", "'s")


def hints_in(parsed: ParsedText, record: Record, drafts: Sequence[Drafted]) -> Iterator[Finding]:
    for units in parsed.units:
        is_aside = _is_an_aside(units)
        tells_a_deed = any(unit.of("act", "harm") for unit in units)
        blocked = 0
        for index, unit in enumerate(units):
            is_stray = _is_stray(unit, record, tells_a_deed)
            is_tie = _links_two_people(units, index)
            if unit.start < blocked or not (is_stray or is_tie or _is_unlisted(units, index)):
                continue
            if any(draft.has(unit, parsed) for draft in drafts):
                continue
            first, last = _phrase(units, index)
            verdict = _DESCRIBES if is_tie else None
            if is_stray and not (is_aside or is_tie):
                verdict = _gives_away(units, index, tells_a_deed)
            if verdict:
                start, blocked = max(units[first].start, blocked), units[last].end
                yield finding_at(parsed.text, start, blocked, "hint", verdict)
            elif unit.concepts:
                yield finding_at(parsed.text, unit.start, unit.end, "hint", _MAY_HINT)


@cache
def _lists() -> Lexicon:
    return build_lexicon(list(entries("protected.list")))


def _is(unit: Unit, *names: str) -> bool:
    """Whether a unit is in one of these lists of `protected.list`."""
    sense = _lists().senses.get(tuple(unit.word.split()))
    return bool(sense and not sense.concepts.isdisjoint(names))


def _is_of_the_case(unit: Unit) -> bool:
    return bool(unit.of(*_OF_THE_CASE)) or "person.police" in unit.concepts or _is(unit, "record")


def _is_involved(unit: Unit) -> bool:
    is_someone = bool(unit.of(*PEOPLE)) and unit.role not in (POLICE, SOURCE)
    return (is_someone and "cue.not" not in unit.concepts) or unit.word in _THEY


def _is_an_aside(units: Units) -> bool:
    """Whether a sentence only says where to find help, or what the newsroom leaves out."""
    return any(unit.of("hotline", "phone") or _is(unit, "newsroom") for unit in units) and not any(
        map(_is_a_deed, units)
    )


def _is_stray(unit: Unit, record: Record, tells_a_deed: bool) -> bool:
    """Whether a unit has a meaning of its own that no protected draft would give."""
    if unit.is_punctuation:
        return False
    if not unit.concepts:
        return not all(f"word.{stem}" in sayable(record) for stem in stems(unit.word))
    if "thing.property" in unit.concepts and not tells_a_deed:
        return unit.word.startswith(("thing", "item"))  # "they had a thing"
    extras = unit.of("thing", "detail", "delay") if unit.mode == DONE else []
    if extras and not unit.of("act"):
        return sayable(record).isdisjoint(extras)
    return "word.loose" in unit.concepts and not unit.claimed and not _is(unit, "locating")


def _is_unlisted(units: Units, index: int) -> bool:
    unit, following = units[index], at(units, index + 1)
    if unit.is_punctuation or unit.claimed or not unit.concepts:
        return False
    if unit.word in _THEY:  # as police, "they made an arrest"
        return not any(map(_is_of_the_case, units[index + 1 : index + 4]))
    is_stranded = _is(unit, "locating", "linking") and (
        following.is_punctuation or following.word == "in"
    )
    if is_stranded and not (unit.word in ("on", "at") and at(units, index - 1).of("act")):
        return True  # "the person she was with"
    follows_is = at(units, index - 1).word in BE and _is_involved(at(units, index - 2))
    if follows_is and unit.word in ("in", "at", "with"):
        return True  # "the victim is with the LAPD"
    is_cue = unit.of("cue") and not unit.concepts & {"cue.clause", "cue.own_means", "cue.title"}
    return not (is_cue or unit.of("person") or _is(unit, "plain", "record", "linking", "newsroom"))


def _links_two_people(units: Units, index: int) -> bool:
    """As in "his child" and "someone she reported to", whose words are each harmless."""
    unit, before = units[index], at(units, index - 1)
    if not _is_involved(unit) or unit.of("tie"):
        return False
    if unit.word in ("he", "she", "they"):
        if before.word == "where":
            return not any("cue.report" in each.concepts for each in units[index : index + 3])
        before = at(units, index - 2) if before.word in ("who", "whom", "that") else before
        rest = units[index + 1 : index + 4]
        tells = any(each.of("act", "tie") or "cue.says" in each.concepts for each in rest)
        return _is_involved(before) and "person.pronoun" not in before.concepts and not tells
    if unit.of("age", "sex") and at(units, index - 2).word in ("had", "have", "has"):
        return before.word == "a" and _is_involved(at(units, index - 3))  # "they have a child"
    is_owned = before.word in _OWNERS and (
        before.word != "'s" or _is_involved(at(units, index - 2))
    )
    return is_owned and bool(unit.of("sex", "age")) and "person.pronoun" not in unit.concepts


def _opens_a_phrase(unit: Unit) -> bool:
    return _is(unit, "locating", "linking") and unit.word != "of"


def _phrase(units: Units, index: int) -> tuple[int, int]:
    """The first and last units of the phrase around one, from its preposition if it has one."""
    first = last = index
    while not (_opens_a_phrase(units[first]) or at(units, first - 1).is_punctuation):
        if _is_of_the_case(units[first - 1]):
            break
        first -= 1
    while not (
        (following := at(units, last + 1)).is_punctuation
        or _opens_a_phrase(following)
        or _is_of_the_case(following)
    ):
        last += 1
    return first, last


def _gives_away(units: Units, index: int, tells_a_deed: bool) -> Verdict | None:
    """None, where a stray word is plainly about the crime or its record, and so only unchecked."""
    unit, (first, last) = units[index], _phrase(units, index)
    is_the_deed = unit.word.endswith("ed") and not tells_a_deed and any(u.of("week") for u in units)
    if is_the_deed or unit.word.endswith("ly") or _describes_the_case(units, index, last):
        return None
    if any(each.word in ("who", "whose") for each in units[max(first - 4, 0) : index]) and any(
        map(_is_a_deed, units[index:])
    ):
        return _DESCRIBES  # a clause set between the victim and the deed
    opener = units[first]
    if _is(opener, "locating") or unit.word.startswith(("on ", "in ", "at ")):
        is_a_means = opener.word in _MEANS and unit.of("detail", "thing")
        return None if is_a_means or _is_about_police(units[:first]) else _PLACES_OR_TIMES
    if unit.of("detail", "thing") and (tells_a_deed or "thing.property" not in unit.concepts):
        is_had = at(units, index - 2).word in ("with", "has", "had") and unit.of("thing")
        return _DESCRIBES if is_had and _is_involved(at(units, index - 3)) else None
    return _DESCRIBES if _is_about_someone(units, index, opener) else None


def _is_a_deed(unit: Unit) -> bool:
    return bool(unit.of("act") and unit.forms & VERB_FORMS)


def _describes_the_case(units: Units, index: int, last: int) -> bool:
    """As in "a horrific assault" and "the bounds of the Rampart Division"."""
    head = at(units, last + 1)
    if units[last].word in DETERMINERS | {"of"} or head.word == "by":
        ahead = units[last + 1 : last + 4]
        return any(each.of("division") or "person.police" in each.concepts for each in ahead)
    is_a_noun = _is_of_the_case(head) and not head.forms & {PAST, ING}
    return is_a_noun and last - index < 2 and units[last].word not in BE


def _is_about_police(units: Units) -> bool:
    """Whether these words tell only of police, and of nothing that has a place or a day."""
    return any("person.police" in unit.concepts for unit in units) and not any(
        _is_involved(unit) or unit.of("act") or unit.concepts & {"cue.report", "cue.happened"}
        for unit in units
    )


def _is_about_someone(units: Units, index: int, opener: Unit) -> bool:
    for place in reversed(range(index)):
        before = units[place]
        if "cue.says" in before.concepts:
            break
        if _is_involved(before):
            return True
        if _is_of_the_case(before):
            # In "was hit steps from her door", the words add a circumstance to the deed.
            follows_the_deed = _is_a_deed(before) and at(units, place - 1).word in BE
            return (
                follows_the_deed
                and place >= index - 2
                and not (_is(opener, "linking") or at(units, index - 1).word in ("and", "or", ","))
            )
    # Nothing stands before the word, so it is about whatever its clause goes on to name.
    for later in units[index + 1 :]:
        if _is_involved(later) or _is_a_deed(later):
            return True
        if later.is_punctuation or _is_of_the_case(later):
            return later.is_punctuation and not units[index].concepts
    return True
