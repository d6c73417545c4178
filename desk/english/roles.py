"""Who did what to whom."""

from desk.english.claim import FEIGNED, POLICE, SUSPECT, VICTIM, Range
from desk.english.inflection import PAST, PLURAL, PRESENT
from desk.english.lexicon import Lexicon
from desk.english.mentions import Mention, mentions_in
from desk.english.units import BE, DETERMINERS, Unit, at, lead_of
from desk.english.verbs import PEOPLE, VERB_FORMS, is_passive

_SUBJECTS, _OWNERS = ("he", "she"), ("his", "her")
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
_BEFORE_AN_OBJECT = DETERMINERS | {"and", "or", "at", "on", "against", "from", "'s", "own", ","}
_BEFORE_A_VERB = BE | {"had", "has", "have", "did", "not", "would"}
_IN_MIND = 8  # how many people, on each side, a pronoun may stand for

Parties = dict[Unit, tuple[Mention | None, Mention | None]]


def assign_roles(sentences: list[list[Unit]], lexicon: Lexicon) -> tuple[list[Mention], Parties]:
    """Gives each unit that describes someone their role. Returns who did each act, and to whom."""
    everyone: list[Mention] = []
    parties: Parties = {}
    for units in sentences:
        mentions = mentions_in(units)
        for index, unit in enumerate(units):
            if unit.forms & VERB_FORMS and (unit.of("act") or "cue.accused" in unit.concepts):
                parties[unit] = _cast_verb(units, index, mentions, lexicon)
        everyone += mentions
    for mention in everyone:
        if not mention.is_pronoun:
            mention.cast(_default_role(mention))
    named = [each for each in everyone if not each.is_pronoun and each.role in (VICTIM, SUSPECT)]
    passed = 0
    for mention in everyone:
        if mention.is_pronoun:
            earlier = named[max(passed - _IN_MIND, 0) : passed]
            _resolve(mention, earlier, named[passed : passed + _IN_MIND])
        passed += passed < len(named) and mention is named[passed]
        _describe(mention)
    return everyone, parties


def _subject(units: list[Unit], index: int, mentions: list[Mention]) -> Mention | None:
    """The first person of the verb's clause, or the one that a "who" stands for."""
    earlier = {each.first: each for each in mentions if each.last < index}
    found = None
    for place in reversed(range(index)):
        unit, mention = units[place], earlier.get(place)
        if unit.word == "who":
            named = [each for each in earlier.values() if each.last < place and not each.is_pronoun]
            return found or (named[-1] if named else None)
        opens_a_clause = unit.concepts & {"cue.clause", "cue.says"}
        if opens_a_clause and (found or unit.word not in ("but", "then", "before")):
            break
        if mention and _could_be_subject(mention) and not (found and mention.called == POLICE):
            found = mention
            if _begins_a_clause(mention):
                break
    return found


def _could_be_subject(mention: Mention) -> bool:
    lead, following = mention.lead, at(mention.sentence, mention.last + 1)
    is_object = lead.word in _PREPOSITIONS or lead.of("act", "status")
    only_knows = mention.is_pronoun and following.of("tie")  # "someone he knew"
    return not (is_object or only_knows or mention.owns or mention.units[0].word in ("him", "her"))


def _begins_a_clause(mention: Mention) -> bool:
    lead, units = mention.lead, mention.sentence
    if lead.word not in ("and", ",") or len(mention.same) > 1:
        return False
    return lead.word == "and" or not at(units, units.index(lead) - 1).of("act")


def _object(units: list[Unit], index: int, mentions: list[Mention]) -> Mention | None:
    """The next person, if nothing but small words and more verbs stand before them."""
    mention = next((each for each in mentions if each.first > index and not each.owns), None)
    if mention is None or mention.units[0].word in _SUBJECTS:
        return None
    for place in range(index + 1, mention.first):
        unit = units[place]
        describes = unit.of("act", "weapon", "area", "person") or "word.describing" in unit.concepts
        before_a_noun = place + 1 == mention.first or units[place + 1].word in DETERMINERS
        new_clause = unit.word in ("and", ",") and before_a_noun
        # The words of "threatened to kill" are all one verb.
        in_a_verb = any(u.reach >= unit.end and u.of("act") for u in units[index:place])
        if new_clause or not (describes or in_a_verb or unit.word in _BEFORE_AN_OBJECT):
            return None
    return mention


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
    no_object = target is None and _lacks_an_object(units, index)
    # A headline drops "was", as in "Woman hit in parking lot".
    could_suffer = on_person and not (subject and subject.called == SUSPECT)
    drops_was = no_object and (could_suffer or not verb.of("act"))
    # In "had her purse taken" and "has gun pointed at her", the verb belongs to the thing.
    was_had = PAST in verb.forms and lead_of(units, index - 1) in ("has", "had", "have")
    of_a_thing = (no_object or was_had) and at(units, index - 1).of("thing", "place", "weapon")
    passive = is_passive(units, index) or drops_was or of_a_thing or "cue.suffered" in verb.concepts
    if "cue.accused" in verb.concepts:
        if held := (subject if passive else target):
            is_officer = passive and "job.officer" in held.concepts
            held.cast(SUSPECT if held.called != POLICE or is_officer else POLICE)
        return None, None
    if passive:
        doer = _agent(units, index, mentions)
        target = (target if of_a_thing else subject) if on_person else None
    else:
        doer = subject if subject and _has_this_subject(units, index, subject) else None
    # Police are the subject of many a verb, and are accused only by violence against someone.
    if doer and doer.called == POLICE and not (on_person and (target or passive)):
        doer = None
    if doer:
        doer.cast(SUSPECT)
    if target and (target.called != POLICE or (on_person and "job.officer" in target.concepts)):
        target.cast(VICTIM)
    return doer, target


def _lacks_an_object(units: list[Unit], index: int) -> bool:
    verb, following = units[index], at(units, index + 1)
    threatens_to = following.word == "to" and "cue.threatened" in verb.concepts
    noun_follows = following.word in DETERMINERS or following.of("thing", "amount", *PEOPLE)
    return PAST in verb.forms and not (noun_follows or threatens_to)


def _has_this_subject(units: list[Unit], index: int, subject: Mention) -> bool:
    """In "a woman was hit by someone using slurs", she is not the one who used them."""
    verb, before = units[index], at(units, index - 1)
    helped = "cue.tried" in before.concepts or before.word in _BEFORE_A_VERB
    return bool(verb.forms & {PAST, PRESENT}) or helped or subject.last == index - 1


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
    named = [*reversed(earlier), *later]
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
