"""One thing that a sentence says of a count.

A statement's parts are its `crime`, `place`, `when` and `number`; the same four, beginning with
`base_`, for what it is compared with; and the claims in `CLAIMS`, with what qualifies them.
"""

from dataclasses import dataclass, field

from desk.english.of_counts.terms import NOTHING, Term

CLAIMS = frozenset(
    ("number", "base_number", "way", "size", "top", "ordinal", "nth", "run", "places", "tied")
) | {"after", "within", "ahead", "residents", "ranked", "all_along"}
SETTING = ("crime", "place", "when")
QUALIFIERS = (
    "all_along",
    "stays",
    "strong",
    "slight",
    "ever",
    "loaded",
    "alone",
    "rank",
    "straight",
    "average",
    "rate",
)


@dataclass
class Statement:
    parts: dict[str, Term] = field(default_factory=dict)
    terms: list[Term] = field(default_factory=list)
    is_aside: bool = False  # as "when there were 100": what follows does not go on from it
    is_unsettled: bool = False  # a word changes its meaning in a way that is not worked out
    is_doubtful: bool = False  # a word that is not known may be what it is about
    ends_on_base: bool = False
    others: list[Term] = field(default_factory=list)  # further places that it is said of

    def __contains__(self, part: str) -> bool:
        return part in self.parts

    def __getitem__(self, part: str) -> Term:
        return self.parts.get(part, NOTHING)

    @property
    def claims(self) -> list[Term]:
        return [term for part, term in self.parts.items() if part in CLAIMS]

    def fits(self, part: str, term: Term) -> bool:
        own = self.parts.get(part)
        if own is None or part in (*QUALIFIERS, "among") or _is_vague(own) or _is_vague(term):
            return True
        if part == "way":
            return own.named("way") == term.named("way") and "base_when" not in self
        return part not in CLAIMS and (own.concepts, own.value) == (term.concepts, term.value)

    def put(self, part: str, term: Term) -> None:
        if part not in self or _is_vague(self[part]) or (part == "among" and term.has(*OF_PLACES)):
            self.parts[part] = term


OF_PLACES = ("among.place", "among.division")


def _is_vague(term: Term) -> bool:
    """As "the month" or "the city", which a more exact term in the same statement replaces."""
    if term.has("when"):
        return term.when.how == "this" and term.when.unit != "year"
    return term.has("place.city", "crime.all", "same")
