"""Learning a style: suggestions are tried one by one, and kept if they help and stay true."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from statistics import fmean

from desk.claims import check_wording
from desk.drafting.draft import lede_text
from desk.drafting.style import SHIPPED_STYLES, Style, shipped_style
from desk.errors import DeskError, Progress, no_progress
from desk.policy.approval import STYLE
from desk.records.dossier import Dossier
from desk.style.changes import CodeChange, Edits, StyleChanges, Value, crime_types, restyled
from desk.style.learn.evidence import Suggestion
from desk.style.learn.examples import Example, example_of
from desk.style.learn.phrases import suggest_phrases, suggest_words
from desk.style.learn.templates import family_of, suggest_parts, suggest_templates
from desk.style.overlap import bigrams, overlap_of
from desk.style.parts import Code, Part, StockWord, Template

Pair = tuple[Dossier, str]
FOLDS = 4
FEWEST_LEDES = 4
# More would add time and little else. They are taken evenly from the crime types.
MOST_LEDES = 160
_TRIED_ON = 80
_NOTHING_TO_LEARN = 0.99
_CHECKED_ON = 4
_LEAST_GAIN = 1e-9
# A crime type with no ledes of its own changes only if its family writes quite differently.
_GAIN_TO_LEND = 0.2


@dataclass(frozen=True)
class Learned:
    start: StyleChanges  # what the suggestions are laid over
    suggestions: list[Suggestion]
    used: int
    skipped: int  # protected, or with no draft
    before: float
    cross_validated: float  # each lede scored by a style that was learned without its incident

    def changes(self) -> StyleChanges:
        return applied(self.start, self.suggestions)


def applied(start: StyleChanges, suggestions: Iterable[Suggestion]) -> StyleChanges:
    return start.edited(edits_of(start, suggestions))


def edits_of(start: StyleChanges, suggestions: Iterable[Suggestion]) -> Edits:
    edits: dict[Part, Value] = {}
    for part, text, _ in suggestions:
        if isinstance(part, Code):
            entry = shipped_style(start.base).codebook.entry(part.table, part.code)
            shipped = CodeChange(entry.cluster, "", entry.weight)
            edits[part] = start.codes.get((part.table, part.code), shipped)._replace(phrase=text)
        else:
            edits[part] = text
    return edits


def learn(
    pairs: Sequence[Pair], starts: Sequence[StyleChanges] = (), progress: Progress = no_progress
) -> Learned:
    """Builds on whichever of `starts` is nearest to the ledes; by default, either shipped style."""
    starts = starts or [StyleChanges(base) for base in SHIPPED_STYLES]
    examples, skipped = _examples(pairs, progress)
    before, start = max(
        ((fmean(_Trial(each, {}).scores(examples)), each) for each in starts),
        key=lambda pair: pair[0],
    )
    if before > _NOTHING_TO_LEARN:
        return Learned(start, [], len(examples), skipped, before, before)
    incidents = list(dict.fromkeys(example.incident for example in examples))
    fold_of = {incident: number % FOLDS for number, incident in enumerate(incidents)}
    verdicts: dict[tuple[str, str], bool] = {}
    held_out = []
    for fold in range(FOLDS):
        progress((fold + 1) / (FOLDS + 2), "Testing on ledes that it has not seen")
        trial = _Trial(start, verdicts)
        trial.fit([each for each in examples if fold_of[each.incident] != fold], lend=False)
        held_out += trial.scores([each for each in examples if fold_of[each.incident] == fold])
    progress((FOLDS + 1) / (FOLDS + 2), "Learning from all of them")
    trial = _Trial(start, verdicts)
    trial.fit(examples, lend=True)
    return Learned(
        start, list(trial.kept.values()), len(examples), skipped, before, fmean(held_out)
    )


def _examples(pairs: Sequence[Pair], progress: Progress) -> tuple[list[Example], int]:
    style = shipped_style()
    by_kind: dict[str, list[Pair]] = {}
    for pair in pairs:
        by_kind.setdefault(style.codebook.crime(pair[0].report.offenses[0]).cluster, []).append(
            pair
        )
    examples, skipped = list[Example](), 0
    for dossier, lede in filter(None, chain.from_iterable(zip_longest(*by_kind.values()))):
        if len(examples) == MOST_LEDES:
            break
        progress(0, "Reading the ledes")
        if example := example_of(dossier, lede, style):
            examples.append(example)
        else:
            skipped += 1
    if len(examples) < FEWEST_LEDES:
        raise DeskError(
            f"Learning needs at least {FEWEST_LEDES} ledes that are matched to a report and not "
            f"protected, and there are {len(examples)}. Load the exports for their dates."
        )
    return examples, skipped


class _Trial:
    def __init__(self, start: StyleChanges, verdicts: dict[tuple[str, str], bool]) -> None:
        self._start, self._verdicts = start, verdicts
        self.kept: dict[Part, Suggestion] = {}
        self._style = restyled(start)
        self._drafts: dict[int, str] = {}

    def scores(self, examples: Sequence[Example]) -> list[float]:
        return [_score(self._draft(example), example) for example in examples]

    def fit(self, examples: Sequence[Example], lend: bool) -> None:
        for suggestion in suggest_words(examples):
            part = suggestion.part
            fallback = isinstance(part, StockWord) and part.name.startswith("any")
            self._try(suggestion, examples, even=fallback)
        for suggestion in suggest_phrases(examples, self._style):
            self._try(suggestion, [each for each in examples if _has(each, suggestion.part)])
        for suggestion in suggest_parts(examples, self._templates):
            self._try(suggestion, examples)
        book = self._style.codebook
        kinds = {kind: [each for each in examples if each.kind == kind] for kind in crime_types()}
        families = {kind: family_of(kind, book) for kind, own in kinds.items() if own or lend}
        gains: dict[str, float] = {}
        for kind in sorted(families, key=lambda kind: -len(kinds[kind])):
            family = [each for each in examples if families[each.kind] == families[kind]]
            lends = gains.get(families[kind], 0) > _GAIN_TO_LEND
            if not kinds[kind] and not lends:
                continue
            gain = 0.0
            for found in suggest_templates(kind, kinds[kind], family, self._templates):
                # With nothing to try them on, only the likeliest form of each role is taken.
                taken = self.kept.get(found.part, found._replace(evidence={})).evidence
                if kinds[kind] or taken.keys().isdisjoint(found.evidence):
                    gain += self._try(found, kinds[kind], even=not kinds[kind])
            gains.setdefault(families[kind], gain)

    def _templates(self) -> Mapping[str, str]:
        return self._style.templates

    def _draft(self, example: Example) -> str:
        if id(example) not in self._drafts:
            self._drafts[id(example)] = lede_text(example.dossier, self._style)
        return self._drafts[id(example)]

    def _try(
        self, suggestion: Suggestion, examples: Sequence[Example], even: bool = False
    ) -> float:
        """Keeps a suggestion that raises the overlap, or with `even` does not lower it."""
        if _is_current(suggestion, self._style):
            return 0
        tried = examples[:_TRIED_ON]
        try:
            style = restyled(applied(self._start, [*self.kept.values(), suggestion]), check=False)
            drafts = [(lede_text(each.dossier, style), each) for each in tried]
        except DeskError:
            return 0
        changed = [(draft, each) for draft, each in drafts if draft != self._draft(each)]
        gain = sum(_score(draft, each) - _score(self._draft(each), each) for draft, each in changed)
        if gain < 0 or not (gain > _LEAST_GAIN or even):
            return 0
        if not all(
            self._is_true(draft, each, style) for draft, each in islice(changed, _CHECKED_ON)
        ):
            return 0
        earlier = self.kept.get(suggestion.part, suggestion).evidence
        self.kept[suggestion.part] = suggestion._replace(evidence=earlier | suggestion.evidence)
        self._style = style
        for example in examples[_TRIED_ON:]:
            self._drafts.pop(id(example), None)
        self._drafts.update((id(each), draft) for draft, each in changed)
        return gain / max(len(tried), 1)

    def _is_true(self, draft: str, example: Example, style: Style) -> bool:
        """However much overlap it wins, wording that the fact check doubts is not learned."""
        key = (example.dossier.report.id, draft)
        if key not in self._verdicts:
            findings = check_wording(draft, example.dossier, style)
            self._verdicts[key] = all(each.level == STYLE and not each.fix for each in findings)
        return self._verdicts[key]


def _score(draft: str, example: Example) -> float:
    return overlap_of(bigrams(draft), example.bigrams).f1


def _has(example: Example, part: Part) -> bool:
    facts = example.facts
    return any(Code(e.table, e.code) == part for e in (facts.crime, facts.premise, *facts.mo) if e)


def _is_current(suggestion: Suggestion, style: Style) -> bool:
    return suggestion.text == current_text(suggestion.part, style)


def current_text(part: Part, style: Style) -> str:
    match part:
        case Code(table, code):
            return style.codebook.entry(table, code).phrase
        case Template(name):
            return style.templates.get(name, "")
        case StockWord(name):
            return style.words.get(name, "")
    return ""
