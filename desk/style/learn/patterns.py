"""A clause or a sentence whose claims are all slots: "while shouting {language}"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from desk.drafting.acts import PLACEHOLDER

# What each slot is there to tell. A pattern's role is that of the first of these that it holds.
ROLES = {
    **dict.fromkeys(("bias_label", "bias"), "bias"),
    **dict.fromkeys(("amount", "dollars", "damage"), "amount"),
    **dict.fromkeys(("when", "day"), "date"),
    **{name: name for name in ("motive", "hate", "language", "relationship", "occupation")},
    **{name: name for name in ("person", "time", "street", "area", "place")},
}
STANDING = "standing"  # the role of words with no slot, such as a source
HATE_INCIDENT = 'has("0921")'
_ALWAYS_FILLED = ("suspect_again", "one_suspect")
# Where one of these holds, words that were written round the slot would be untrue or not read.
_UNLESS = {
    "person": "several_victims",
    "bias_label": "several_biases",
    "amount": "attempted",
    "dollars": "attempted",
}


@dataclass(frozen=True)
class Pattern:
    text: str
    is_sentence: bool = False
    leads: bool = False  # a clause that comes before the subject
    skipped_places: frozenset[str] = frozenset()
    also_unless: tuple[str, ...] = ()
    unread: tuple[str, ...] = field(default=(), compare=False)  # its words that were not understood

    @cached_property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(PLACEHOLDER.findall(self.text)))

    @cached_property
    def role(self) -> str:
        return next((role for slot, role in ROLES.items() if slot in self.slots), STANDING)

    @cached_property
    def needs(self) -> list[str]:
        return [slot for slot in self.slots if slot not in _ALWAYS_FILLED]

    @cached_property
    def unless(self) -> list[str]:
        found = [_UNLESS[slot] for slot in self.slots if slot in _UNLESS]
        if re.search(r"again\} (?:\w+ly )?(was|is|has)\b", self.text):
            found.append("several_suspects")
        # A hate incident is not a crime, and must be told as what it is.
        if self.role in ("bias", "hate") and ("crime" in self.text or "hate" not in self.slots):
            found.append(HATE_INCIDENT)
        return [*found, *self.also_unless]

    @property
    def punctuated(self) -> str:
        is_set_off = self.leads or self.text.startswith(",")
        return self.text + ("." if self.is_sentence else "," * is_set_off)

    def fits(self, value_of: Callable[[str], object]) -> bool:
        """Whether it is printed for a report whose slots have these values."""
        return (
            all(map(value_of, self.needs))
            and not any(map(value_of, self.unless))
            and not (self.skipped_places and value_of("place_kind") in self.skipped_places)
        )
