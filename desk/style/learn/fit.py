"""Learning a style from people's ledes, and saying how well it will do on new ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from desk.drafting.draft import lede_text
from desk.drafting.style import SHIPPED_STYLES, shipped_style
from desk.errors import DeskError, Progress, no_progress
from desk.records.dossier import Dossier
from desk.style.changes import StyleChanges, restyled
from desk.style.learn.examples import Example, example_of
from desk.style.learn.search import suggestions_from
from desk.style.learn.suggestions import Suggestion, applied
from desk.style.overlap import Overlap, mean_overlap, overlap

MatchedLede = tuple[Dossier, str]
FOLDS = 4
FEWEST_LEDES = 4
# More would add time and little else. They are taken evenly from the crime types.
MOST_LEDES = 160
_NOTHING_TO_LEARN = 0.99


@dataclass(frozen=True)
class Learned:
    start: StyleChanges  # what the suggestions are laid over
    suggestions: list[Suggestion]
    used: int
    skipped: int  # protected, or with no draft
    before: Overlap
    cross_validated: Overlap  # each lede scored by a style that was learned without its incident

    def changes(self) -> StyleChanges:
        """With the suggestions that are ticked."""
        return _with_ticked(self.start, self.suggestions)


def learn(
    pairs: Sequence[MatchedLede],
    starts: Sequence[StyleChanges] = (),
    progress: Progress = no_progress,
) -> Learned:
    """Builds on whichever of `starts` is nearest to the ledes; by default, either shipped style."""
    starts = starts or [StyleChanges(base) for base in SHIPPED_STYLES]
    examples, skipped = _examples(pairs, progress)
    before, start = max(
        ((mean_overlap(_scores(each, examples)), each) for each in starts),
        key=lambda pair: pair[0].f1,
    )
    if before.f1 > _NOTHING_TO_LEARN:
        return Learned(start, [], len(examples), skipped, before, before)
    incidents = list(dict.fromkeys(example.incident for example in examples))
    fold_of = {incident: number % FOLDS for number, incident in enumerate(incidents)}
    held_out = []
    for fold in range(FOLDS):
        progress((fold + 1) / (FOLDS + 2), "Testing on ledes that it has not seen")
        found = suggestions_from([e for e in examples if fold_of[e.incident] != fold], start)
        unseen = [each for each in examples if fold_of[each.incident] == fold]
        held_out += _scores(_with_ticked(start, found), unseen)
    progress((FOLDS + 1) / (FOLDS + 2), "Learning from all of them")
    found = suggestions_from(examples, start)
    return Learned(start, found, len(examples), skipped, before, mean_overlap(held_out))


def _with_ticked(start: StyleChanges, suggestions: list[Suggestion]) -> StyleChanges:
    return applied(start, [each for each in suggestions if each.ticked])


def _scores(changes: StyleChanges, examples: Sequence[Example]) -> list[Overlap]:
    style = restyled(changes, check=False)
    return [overlap(lede_text(each.dossier, style), each.lede) for each in examples]


def _examples(pairs: Sequence[MatchedLede], progress: Progress) -> tuple[list[Example], int]:
    style = shipped_style()
    by_kind: dict[str, list[MatchedLede]] = {}
    for pair in pairs:
        kind = style.codebook.crime(pair[0].report.offenses[0]).cluster
        by_kind.setdefault(kind, []).append(pair)
    examples, skipped = list[Example](), 0
    for dossier, lede in filter(None, chain.from_iterable(zip_longest(*by_kind.values()))):
        if len(examples) == MOST_LEDES:
            break
        progress(0, "Reading the ledes")
        if example := example_of(dossier, lede):
            examples.append(example)
        else:
            skipped += 1
    if len(examples) < FEWEST_LEDES:
        raise DeskError(
            f"Learning needs at least {FEWEST_LEDES} ledes that are matched to a report and not "
            f"protected, and there are {len(examples)}. Open the LAPD files for their dates."
        )
    return examples, skipped
