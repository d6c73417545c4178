"""The words that name or describe someone."""

from dataclasses import dataclass, field
from itertools import pairwise

from desk.english.claim import POLICE, SOURCE, SUSPECT, VICTIM, Range, Someone
from desk.english.inflection import PAST
from desk.english.numerals import is_number, number_of
from desk.english.units import BE, DETERMINERS, Unit, at
from desk.english.verbs import PEOPLE, VERB_FORMS

_SAME_PERSON = BE | {
    ",",
    "who",
    "also",
    "described",
    "listed",
    "identified",
    "as",
    "a",
    "an",
    "the",
    "only",
    "named",
    "—",
    "said",
    "to",
    "reportedly",
    "herself",
    "himself",
}
_MOST_DESCRIPTIONS = 5  # of one person, in a row


@dataclass(eq=False)
class Mention:
    """The words that name someone once, as indexes into a sentence."""

    sentence: list[Unit]
    first: int
    last: int
    role: str = ""
    same: list["Mention"] = field(default_factory=list)  # itself, and others that describe it

    @property
    def units(self) -> list[Unit]:
        return self.sentence[self.first : self.last + 1]

    @property
    def concepts(self) -> set[str]:
        return {c for each in self.same for unit in each.units for c in unit.concepts}

    @property
    def is_pronoun(self) -> bool:
        return "person.pronoun" in self.sentence[self.first].concepts

    @property
    def owns(self) -> bool:
        following = at(self.sentence, self.last + 1)
        if self.sentence[self.last].word == "her":
            return (
                not (following.is_punctuation or following.of("word", "cue", "day", "time"))
                or following.word == "own"
            )
        return following.word == "'s" or self.sentence[self.last].word in ("his", "their")

    @property
    def lead(self) -> Unit:
        index = self.first - 1
        while (
            at(self.sentence, index).word in DETERMINERS | {"'s", "own"}
            or at(self.sentence, index).of("area", "person")
            or "word.describing" in at(self.sentence, index).concepts
        ):
            index -= 1
        return at(self.sentence, index)

    @property
    def called(self) -> str:
        concepts = self.concepts
        names = {
            "person.victim": VICTIM,
            "person.suspect": SUSPECT,
            "person.police": POLICE,
            "person.witness": SOURCE,
        }
        return next((role for concept, role in names.items() if concept in concepts), "")

    @property
    def sex(self) -> str:
        return next((sex.upper() for sex in "fm" if f"sex.{sex}" in self.concepts), "")

    def cast(self, role: str) -> None:
        for each in self.same:
            each.role = each.role or role

    def person(self) -> Someone:
        ages = [unit.value for each in self.same for unit in each.units if unit.of("age")]
        age = min(
            (each for each in ages if isinstance(each, Range)),
            key=lambda r: r.high - r.low,
            default=None,
        )
        units = self.units
        return Someone(
            self.role,
            self.called,
            units[0].start,
            units[-1].end,
            age,
            self.sex,
            frozenset(self.concepts),
        )


def _read_numbers(units: list[Unit]) -> None:
    """A bare number is an age after a person, as in "a man, 44," and a count before people."""
    for index, unit in enumerate(units):
        if not is_number(unit.word) or unit.word == "one" or unit.concepts:
            continue
        before, earlier, after = at(units, index - 1), at(units, index - 2), at(units, index + 1)
        number = number_of(unit.word)
        ends = (
            after.is_punctuation
            or after.word in {"and", "who", "at", "when", *BE}
            or (before.word in BE | {"of"} and PAST in after.forms)
        )
        of_someone = earlier.of(*PEOPLE, "name") or not earlier.concepts
        follows = (before.word in (",", "of") and of_someone) or before.word in BE | {
            "just",
            "only",
        }
        if ends and (
            follows
            or (index == 1 and before.word == "at" and at(units, index + 2).of(*PEOPLE))
            or (before.word in ("and", ",") and earlier.of("age"))
            or (before.of("person", "sex") and after.is_punctuation)
        ):
            unit.concepts, unit.value = {"age"}, Range(number, number)
        elif any(each.of(*PEOPLE) for each in units[index + 1 : index + 3]) and after.word not in (
            "of",
            *BE,
        ):
            least = before.word == "at least"
            unit.concepts, unit.value = {"count"}, Range(number, 99 if least else number)


def mentions_in(units: list[Unit]) -> list[Mention]:
    _read_numbers(units)
    mentions: list[Mention] = []
    for index, unit in enumerate(units):
        if not (unit.of(*PEOPLE) or "name.person" in unit.concepts) or unit.forms & VERB_FORMS:
            continue
        last = mentions[-1] if mentions else None
        between = units[last.last + 1 : index] if last else []
        alone = "person.pronoun" in unit.concepts or (
            last and (last.is_pronoun or "person.someone" in units[last.last].concepts)
        )
        is_inside = all(
            u.of("area")
            or "word.describing" in u.concepts
            or (u.word == "of" and at(units, index - 2).of("count"))
            for u in between
        )
        if (
            last
            and is_inside
            and not alone
            and not ("person.police" in unit.concepts and not unit.of("job"))
        ):
            last.last = index
            continue
        mention = Mention(units, index, index)
        mention.same = [mention]
        mentions.append(mention)
    for first, second in pairwise(mentions):
        if len(first.same) < _MOST_DESCRIPTIONS and _is_same(first, second):
            first.same.append(second)
            second.same = first.same
    return mentions


def _is_same(first: Mention, second: Mention) -> bool:
    """ "The victim, a 30-year-old man," and "the suspect was a man" each name one person."""
    units = first.sentence
    between = [unit.word for unit in units[first.last + 1 : second.first]]
    if second.is_pronoun:
        return False
    if between == ["and"]:
        return (
            all(unit.concepts == {"age"} for unit in (units[first.last], *second.units))
            and units[second.last].word.isdigit()
        )
    if (
        not between
        or not _SAME_PERSON.issuperset(between)
        or (first.called == POLICE and "said" in between)
    ):
        return False
    if second.called == POLICE and "job.officer" not in second.concepts:
        return False
    following = at(units, second.last + 1)
    return not BE.isdisjoint(between) or (
        between[0] in ",—" and (following.is_punctuation or following.word in ("who", "and", "of"))
    )
