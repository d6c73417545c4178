"""Victims in a house style's words."""

from collections.abc import Mapping

from desk.drafting.acts import with_values
from desk.drafting.rules import news_rules
from desk.english.grammar import number_word
from desk.english.marks import mark
from desk.formats.text import join
from desk.policy.facts import DescribedVictim, Facts
from desk.policy.protection import codes

Words = Mapping[str, str]
_MOST_DESCRIBED = 2
_AGES_OF_OFFICERS = range(21, 70)  # any other is more likely a slip than a fact
_GUN_POINTED = "0302"
_RACIAL_MOTIVE = "motives.2055"


def fill(pattern: str, **values: str) -> str:
    return " ".join(with_values(pattern, values).split())


def victims_text(facts: Facts, words: Words, form: str = "victim") -> str:
    """Everyone that the leading crime was against. `form` is "victim" or "person"."""
    people = facts.people
    if facts.uncounted and len(people) < 2:
        return words["some_victims"]
    if not people:
        hurt = any(each.cluster == "force" or each.code == _GUN_POINTED for each in facts.mo)
        return words["any_person" if hurt or facts.crime.against == "person" else "any_victim"]
    each = [_describe(person, facts, words, form) for person in people]
    if len(each) == 1:
        return each[0]
    if len(set(each)) == len(each) == _MOST_DESCRIBED and not (facts.uncounted or facts.protected):
        return join(each)
    count = number_word(len(each)) + " or more" * facts.uncounted
    return mark(fill(words["victims"], count=count), "age")


def at_work(facts: Facts, words: Words) -> str:
    """The victim by occupation, as "a 40-year-old bus driver"; empty if the report gives none."""
    people = facts.people
    if not people or facts.uncounted:
        return ""
    if len(people) > 1:
        officers = fill(words["officers"], count=number_word(len(people)))
        return mark(officers, "age") if all(each.officer for each in people) else ""
    if not (role := _role(facts, words)):
        return ""
    years = _likely_age(people[0], role)
    age = mark(f"{years}-year-old" if years else "", "age")
    descent = mark(_descent(people[0], facts, words), "descent")
    return fill(words["worker"], age=age, descent=descent, occupation=role)


def in_a_headline(facts: Facts, words: Words) -> str:
    """The victim in few words: "woman, 44,"."""
    people = facts.people
    if len(people) > 1 and not facts.uncounted:
        return at_work(facts, words) or fill(words["victims"], count=number_word(len(people)))
    if len(people) != 1 or facts.uncounted:
        return victims_text(facts, words)
    person = people[0]
    noun = _role(facts, words) or (_noun(person, words) if person.stage == "adult" else "")
    if noun and _likely_age(person, noun):
        return fill(words["headline_person"], noun=noun, age=str(person.age))
    return noun or words["minor" if person.stage == "minor" else "any_person"]


def pronouns(facts: Facts, words: Words) -> tuple[str, str]:
    """How the victim is named a second time, plain and possessive."""
    if len(facts.people) > 1:
        return "them", "their"
    sex = facts.people[0].sex if facts.people else ""
    again = words["victim_again"]
    return {"F": ("her", "her"), "M": ("him", "his")}.get(sex, (again, f"{again}'s"))


def _describe(person: DescribedVictim, facts: Facts, words: Words, form: str) -> str:
    if person.age is None and person.stage == "minor":
        return mark(words["minor"], "age")
    descent = _descent(person, facts, words)
    if not (person.age or person.sex or descent):
        return words["any_person"]
    sex = words.get({"F": "female", "M": "male"}.get(person.sex, ""), "")
    return fill(
        # Without an age, "man" would claim more than the report does.
        words[form if person.stage else "victim_of_unknown_age"],
        age=mark(f"{person.age}-year-old" if person.age else "", "age"),
        descent=mark(descent, "descent"),
        sex=mark(sex, "sex"),
        noun=_noun(person, words),
    )


def _likely_age(person: DescribedVictim, role: str) -> int | None:
    return None if "officer" in role and person.age not in _AGES_OF_OFFICERS else person.age


def _noun(person: DescribedVictim, words: Words) -> str:
    nouns = {"F": "woman", "M": "man"} if person.stage == "adult" else {"F": "girl", "M": "boy"}
    return mark(words[nouns[person.sex]], "sex") if person.sex else words["no_sex"]


def _descent(person: DescribedVictim, facts: Facts, words: Words) -> str:
    if person.descent is None:
        return ""
    racial = any(entry.code in codes(_RACIAL_MOTIVE) for entry in facts.mo)
    return person.descent.phrase if racial or words["descent"] == "hate" else ""


def _role(facts: Facts, words: Words) -> str:
    if facts.crime.table == "crimes" and (role := news_rules()["roles"].get(facts.crime.code)):
        return mark(role, "crime")
    if facts.people[0].officer:
        return mark(words["officer"], "age")
    for entry in facts.of("occupation"):
        if entry.phrase.startswith(("a ", "an ")):
            return mark(entry.phrase.partition(" ")[2], f"mo:{entry.code}")
    return ""
