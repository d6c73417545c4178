"""Victims in a house style's words."""

from collections.abc import Mapping

from desk.drafting.acts import PLACEHOLDER
from desk.english.grammar import join, number_word
from desk.english.marks import mark
from desk.policy.facts import DescribedVictim, Facts
from desk.policy.protection import codes

Words = Mapping[str, str]
_MOST_DESCRIBED = 2
_RACIAL_MOTIVE = "motives.2055"


def fill(pattern: str, **values: str) -> str:
    return " ".join(PLACEHOLDER.sub(lambda found: values.get(found[1], ""), pattern).split())


def victims_text(facts: Facts, words: Words, form: str = "victim") -> str:
    """Everyone that the leading crime was against. `form` is "victim" or "person"."""
    people = facts.people
    if facts.uncounted and len(people) < 2:
        return words["some_victims"]
    if not people:
        return words["any_person" if facts.crime.against == "person" else "any_victim"]
    each = [_describe(person, facts, words, form) for person in people]
    if len(each) == 1:
        return each[0]
    if len(set(each)) == len(each) == _MOST_DESCRIBED and not (facts.uncounted or facts.protected):
        return join(each)
    count = number_word(len(each)) + " or more" * facts.uncounted
    return mark(fill(words["victims"], count=count), "age")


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
    shows_descent = words["descent"] == "hate" or any(
        entry.code in codes(_RACIAL_MOTIVE) for entry in facts.mo
    )
    descent = person.descent.phrase if person.descent and shows_descent else ""
    if not (person.age or person.sex or descent):
        return words["any_person"]
    sex = words.get({"F": "female", "M": "male"}.get(person.sex, ""), "")
    nouns = {"F": "woman", "M": "man"} if person.stage == "adult" else {"F": "girl", "M": "boy"}
    noun = mark(words[nouns[person.sex]], "sex") if person.sex else words["no_sex"]
    return fill(
        # Without an age, "man" would claim more than the report does.
        words[form if person.stage else "victim_of_unknown_age"],
        age=mark(f"{person.age}-year-old" if person.age else "", "age"),
        descent=mark(descent, "descent"),
        sex=mark(sex, "sex"),
        noun=noun,
    )
