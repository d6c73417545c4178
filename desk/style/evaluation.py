"""How near a style's drafts come to people's ledes, and where they differ most often."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Prefix

from desk.claims.diff import FACT, PUNCTUATION, diff
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.english.units import PLAIN
from desk.errors import Progress, no_progress
from desk.policy.facts import facts_of
from desk.records.dossier import Dossier
from desk.style.overlap import Overlap, mean_overlap, overlap, tokens

SORTS = ("grammar", "phrasing", "fact")
_SMALL_WORDS = {
    *("a", "an", "the", "and", "or", "also", "then", "was", "were", "is", "are", "of", "at", "in"),
    *("on", "to", "his", "her", "their", "him", "them", "who", "that", "it"),
}


@dataclass(frozen=True)
class Evaluation:
    by_kind: dict[str, list[Overlap]]
    differences: dict[str, Counter[tuple[str, str]]]  # by sort: the draft's words and the lede's
    left_out: int  # protected, or with no draft

    @property
    def count(self) -> int:
        return sum(map(len, self.by_kind.values()))

    @property
    def mean(self) -> Overlap:
        return mean_overlap([score for scores in self.by_kind.values() for score in scores])


def evaluate(
    pairs: list[tuple[Dossier, str]], style: Style, progress: Progress = no_progress
) -> Evaluation:
    by_kind: dict[str, list[Overlap]] = {}
    differences: dict[str, Counter[tuple[str, str]]] = {sort: Counter() for sort in SORTS}
    for done, (dossier, lede) in enumerate(pairs):
        progress(done / len(pairs), "Comparing drafts with ledes")
        draft = draft_lede(dossier, style)
        if draft.protected or draft.text is None:
            continue
        kind = facts_of(dossier, style.codebook).crime.cluster
        by_kind.setdefault(kind, []).append(overlap(draft.text, lede))
        for change in diff(draft.text, lede):
            ours, theirs = draft.text[slice(*change.left)], lede[slice(*change.right)]
            if ours.translate(PLAIN) == theirs.translate(PLAIN):  # curly against straight
                continue
            grammar = change.kind == PUNCTUATION or _only_grammar(tokens(ours), tokens(theirs))
            sort = "fact" if change.kind == FACT else "grammar" if grammar else "phrasing"
            differences[sort][ours, theirs] += 1
    by_kind = dict(sorted(by_kind.items(), key=lambda item: -len(item[1])))
    return Evaluation(by_kind, differences, len(pairs) - sum(map(len, by_kind.values())))


def _only_grammar(ours: Iterable[str], theirs: Iterable[str]) -> bool:
    """Small words, and endings such as "knocked" against "knocking"."""
    first, second = ([word for word in side if word not in _SMALL_WORDS] for side in (ours, theirs))
    return len(first) == len(second) and all(
        Prefix.similarity(a, b) >= max(3, min(len(a), len(b)) - 2)
        for a, b in zip(first, second, strict=True)
    )
