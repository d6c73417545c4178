"""The slots of a template that opens with the news, which leave out what the news has said."""

from collections.abc import Collection

from desk.drafting import acts as verbs
from desk.drafting.people import Words, at_work
from desk.drafting.slots import Slots, names_of
from desk.english.marks import mark
from desk.formats.text import join
from desk.policy.facts import Facts


class SlotsAfterNews(Slots):
    """`used` names the slots that the template prints: a fact is left only to one of those."""

    def __init__(self, facts: Facts, words: Words, used: Collection[str]) -> None:
        super().__init__(facts, words)
        self._used = used
        self._opens_with_the_suspect = "deed" in used and "news" not in used
        self._plan = self._news.plan

    def acts(self, *clusters: str) -> str:
        if not self._facts.mo:
            return ""
        found = verbs.acts_in(self._facts, clusters, self._known)
        unsaid = [act for act in found if act.source not in self._plan.spent]
        return self._clause(unsaid, again=self._news.tells_victim)

    def person(self) -> str:
        return "" if self._news.tells_victim else super().person()

    def owner(self) -> str:
        return "" if self._plan.owner_mentioned else super().owner()

    def occupation(self) -> str:
        mentioned = (
            "news" in self._used and self._news.tells_victim and self._facts.of("occupation")
        )
        return "" if mentioned and at_work(self._facts, self._words) else super().occupation()

    def victim_count(self) -> str:
        return super().victim_count() if self._described() else ""

    def language(self) -> str:
        said = self._facts.of("language")
        if self._opens_with_the_suspect:
            return super().language()
        mentioned = [
            each for each in said if each.phrase and verbs.is_worth_telling(each, self._facts)
        ]
        return join([mark(each.phrase, verbs.source_of(each)) for each in mentioned])

    def other_offenses(self) -> str:
        mentioned = self._plan.crimes_mentioned
        return names_of(each for each in self._facts.other_crimes if each not in mentioned)

    def armed(self) -> str:
        left_out = self._opens_with_the_suspect and self._news.weapon_left_out()
        return self.weapon() if left_out else ""

    def other_weapon(self) -> str:
        return "" if self._plan.weapon_mentioned else self.weapon()

    def shot(self) -> str:
        return ""

    def damage(self) -> str:
        facts = self._facts
        proven = facts.crime.cluster == "vandalism" and facts.amount and facts.amount.is_floor
        return self._values["amount"] if proven and not facts.crime.attempted else ""

    def amount(self) -> str:
        mentioned = self._news.tells_amount or ("damage" in self._used and self.damage())
        return "" if mentioned else self._values["amount"]

    def place(self) -> str:
        return self._news.place(self._place())

    def _described(self) -> int:
        mentioned = self._news.tells_victim or ("person" in self._used and self.person())
        return super()._described() + self._facts.others_shot if mentioned else 0
