"""The people in a text, and who did what to whom."""

import itertools
from dataclasses import dataclass, field

from desk.english.claim import FEIGNED, POLICE, SOURCE, SUSPECT, VICTIM, Person, Range
from desk.english.figures import is_number, number_of
from desk.english.inflection import BASE, ING, PAST, PLURAL, PRESENT
from desk.english.lexicon import Lexicon
from desk.english.senses import PEOPLE, VERB_FORMS, is_passive
from desk.english.units import BE, DETERMINERS, Unit, at, lead_of

_SUBJECTS, _OWNERS = ("he", "she"), ("his", "her")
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
_PREPOSITIONS = frozenset(
    (
        "of",
        "to",
        "by",
        "with",
        "at",
        "on",
        "from",
        "for",
        "against",
        "near",
        "behind",
        "toward",
        "according to",
    )
)
_BEFORE_A_VERB = BE | {"had", "has", "have", "did", "not", "would"}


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

    def person(self) -> Person:
        ages = [unit.value for each in self.same for unit in each.units if unit.of("age")]
        age = min(
            (each for each in ages if isinstance(each, Range)),
            key=lambda r: r.high - r.low,
            default=None,
        )
        units = self.units
        return Person(
            self.role,
            self.called,
            units[0].start,
            units[-1].end,
            age,
            self.sex,
            frozenset(self.concepts),
        )


Parties = dict[Unit, tuple[Mention | None, Mention | None]]


def assign_roles(sentences: list[list[Unit]], lexicon: Lexicon) -> tuple[list[Mention], Parties]:
    """Gives each unit that describes someone their role. Returns who did each act, and to whom."""
    everyone: list[Mention] = []
    parties: Parties = {}
    for units in sentences:
        _read_numbers(units)
        mentions = _mentions(units)
        for index, unit in enumerate(units):
            if unit.forms & VERB_FORMS and (unit.of("act") or "cue.accused" in unit.concepts):
                parties[unit] = _cast_verb(units, index, mentions, lexicon)
        everyone += mentions
    for mention in everyone:
        if not mention.is_pronoun:
            mention.cast(_default_role(mention))
    for place, mention in enumerate(everyone):
        if mention.is_pronoun:
            _resolve(mention, everyone[:place], everyone[place + 1 :])
        _describe(mention)
    return everyone, parties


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
            or (before.word in BE and PAST in after.forms)
        )
        of_someone = earlier.of(*PEOPLE, "name") or not earlier.concepts
        follows = (before.word in (",", "of") and of_someone) or before.word in BE | {
            "just",
            "only",
        }
        if ends and (
            follows
            or (before.word in ("and", ",") and earlier.of("age"))
            or (before.of("person", "sex") and after.is_punctuation)
        ):
            unit.concepts, unit.value = {"age"}, Range(number, number)
        elif any(each.of(*PEOPLE) for each in units[index + 1 : index + 3]) and after.word != "of":
            least = before.word == "at least"
            unit.concepts, unit.value = {"count"}, Range(number, 99 if least else number)


def _mentions(units: list[Unit]) -> list[Mention]:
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
    for first, second in itertools.pairwise(mentions):
        if _is_same(first, second):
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


def _subject(units: list[Unit], index: int, mentions: list[Mention]) -> Mention | None:
    """The first person of the verb's clause, or the one that a "who" stands for."""
    earlier = [each for each in mentions if each.last < index]
    found = None
    for place in range(index - 1, -1, -1):
        unit = units[place]
        if unit.word == "who":
            return found or next(
                (each for each in reversed(earlier) if each.last < place and not each.is_pronoun),
                None,
            )
        opens_a_clause = unit.concepts & {"cue.clause", "cue.says"}
        if opens_a_clause and (found or unit.word not in ("but", "then", "before")):
            break
        mention = next((each for each in earlier if each.first == place), None)
        if (
            mention is None
            or mention.owns
            or unit.word in ("him", "her")
            or mention.lead.word in _PREPOSITIONS
            or mention.lead.of("act", "status")
        ):
            continue
        knows = at(units, mention.last + 1).of("tie") and mention.is_pronoun
        if not knows and not (found and mention.called == POLICE):
            found = mention
            after_a_verb = (
                at(units, units.index(mention.lead) - 1).of("act") if mention.lead in units else []
            )
            if (
                mention.lead.word in ("and", ",")
                and len(mention.same) == 1
                and not (mention.lead.word == "," and after_a_verb)
            ):
                break
    return found


def _object(units: list[Unit], index: int, mentions: list[Mention]) -> Mention | None:
    for mention in mentions:
        if mention.first > index and not mention.owns:
            between = units[index + 1 : mention.first]
            direct = all(
                u.word
                in DETERMINERS | {"and", "or", "at", "on", "against", "from", "'s", "own", ","}
                or u.of("act", "weapon", "area", "person")
                or "word.describing" in u.concepts
                for u in between
            )
            ends_clause = (between and between[-1].word in ("and", ",")) or any(
                u.word in ("and", ",") and at(between, n + 1).word in DETERMINERS
                for n, u in enumerate(between)
            )
            return (
                mention
                if direct and not ends_clause and mention.units[0].word not in _SUBJECTS
                else None
            )
    return None


def _agent(units: list[Unit], index: int, mentions: list[Mention]) -> Mention | None:
    """Who follows the "by" of a passive verb, unless it belongs to a verb such as "logged"."""
    for mention in mentions:
        if mention.first > index and mention.lead.word == "by" and not mention.owns:
            between = units[index + 1 : mention.first]
            other_verb = any(unit.of("word") and PAST in unit.forms for unit in between)
            return None if other_verb and mention.called == POLICE else mention
    return None


def _cast_verb(
    units: list[Unit], index: int, mentions: list[Mention], lexicon: Lexicon
) -> tuple[Mention | None, Mention | None]:
    verb = units[index]
    subject, target = _subject(units, index, mentions), _object(units, index, mentions)
    on_person = any(lexicon.is_a(act, "act.on_person") for act in verb.of("act"))
    # A headline drops "was": in "Woman hit in parking lot", nobody follows the verb.
    accused = bool(subject and subject.called == SUSPECT)
    following = at(units, index + 1)
    has_object = target or following.word in DETERMINERS or following.of("thing", "amount", *PEOPLE)
    no_object = (
        PAST in verb.forms
        and not has_object
        and (following.word != "to" or "cue.threatened" not in verb.concepts)
    )
    bare = no_object and ((on_person and not accused) or not verb.of("act"))
    # In "had her purse taken" and "has gun pointed at her", the verb belongs to the thing.
    was_had = lead_of(units, index - 1) in ("has", "had", "have") and PAST in verb.forms
    thing_first = (no_object or was_had) and at(units, index - 1).of("thing", "place", "weapon")
    passive = is_passive(units, index) or bare or thing_first or "cue.suffered" in verb.concepts
    if "cue.accused" in verb.concepts:
        if held := (subject if passive else target):
            held.cast(
                SUSPECT
                if held.called != POLICE or (passive and "job.officer" in held.concepts)
                else POLICE
            )
        return None, None
    if passive:
        doer = _agent(units, index, mentions)
        target = (target if thing_first else subject) if on_person else None
    else:
        before = at(units, index - 1)
        finite = (
            verb.forms & {PAST, PRESENT}
            or "cue.tried" in before.concepts
            or before.word in _BEFORE_A_VERB
        )
        attached = subject and subject.last == index - 1 and verb.forms & {BASE, ING}
        doer = subject if finite or attached else None
    if doer and (doer.called != POLICE or (on_person and (target or passive))):
        doer.cast(SUSPECT)
    else:
        doer = None
    if target and (target.called != POLICE or (on_person and "job.officer" in target.concepts)):
        target.cast(VICTIM)
    return doer, target


def _default_role(mention: Mention) -> str:
    concepts, units = mention.concepts, mention.sentence
    if mention.called == POLICE:
        return VICTIM if "age" in concepts else POLICE
    if mention.called:
        return mention.called
    is_tie = any(unit.of("tie") for unit in mention.units) and (
        not mention.sex or at(units, mention.first - 1).word in (*_OWNERS, "own", "'s")
    )
    by_whom = mention.lead.word == "by" and not any(
        "cue.report" in u.concepts for u in units[max(mention.first - 4, 0) : mention.first]
    )
    return SUSPECT if by_whom or is_tie else VICTIM


def _resolve(pronoun: Mention, earlier: list[Mention], later: list[Mention]) -> None:
    """A pronoun says something new only if nobody of its sex has been named."""
    unit = pronoun.units[0]
    named = [
        each
        for each in (*reversed(earlier), *later)
        if not each.is_pronoun and each.role in (VICTIM, SUSPECT)
    ]
    match = next((each for each in named if pronoun.sex and each.sex == pronoun.sex), None)
    if match and pronoun.role in ("", match.role):
        pronoun.cast(match.role)
        pronoun.same = [*match.same, pronoun]
        unit.forget("sex")
        return
    victims = [each for each in named if each.role == VICTIM]
    suspects = [each for each in earlier if each.role == SUSPECT]
    following = pronoun.sentence[pronoun.last + 1 : pronoun.last + 3]
    own_means = pronoun.owns and any(
        u.of("weapon") or "cue.own_means" in u.concepts for u in following[:1]
    )
    partner_of = pronoun.owns and any(
        m.role == VICTIM and m.sentence is pronoun.sentence and m.first == pronoun.last + 1
        for m in later
    )
    taken = bool(victims) and all(each.sex and each.sex != pronoun.sex for each in victims)
    is_object = not pronoun.owns and unit.word in ("him", "her")
    own_means = own_means or unit.word.endswith("self")
    is_suspect = partner_of or (
        suspects
        and (
            own_means
            or (taken and not is_object)
            or (not victims and unit.word in _SUBJECTS and not at(following, 0).of("tie"))
        )
    )
    pronoun.cast(SUSPECT if is_suspect else VICTIM)


def _describe(mention: Mention) -> None:
    """Hands a mention's role to its units, and notes when it is of several people."""
    units = mention.units
    for unit in units:
        unit.role = unit.role or mention.role
        if mention.role == POLICE and unit.mode != FEIGNED:
            unit.forget("job", "count", "sex")
        if unit.of("tie") and mention.role == SUSPECT:
            unit.forget("sex")  # "her son" says no more than the tie does
    head = units[-1]
    counted = any(unit.of("count") for each in mention.same for unit in each.units)
    if (
        PLURAL in head.forms
        and not counted
        and mention.role == SUSPECT
        and not head.of("tie")
        and head.mode != FEIGNED
    ):
        head.concepts.add("count.2-99")
        head.value = Range(2, 99)
