"""Trying suggestions one by one, and keeping those that help and stay true."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from desk.drafting.style import Style
from desk.errors import DeskError
from desk.style.changes import StyleChanges, restyled
from desk.style.learn.choices import Voice, chosen
from desk.style.learn.drafter import Drafter
from desk.style.learn.examples import Example
from desk.style.learn.layout import BlockOrder, layout_of, leaves
from desk.style.learn.phrases import codes_of, phrases
from desk.style.learn.sentences import own_sentences, shared_sentences, voices
from desk.style.learn.suggestions import Reword, Suggestion, value_of
from desk.style.learn.truth import check_doubt, news_doubt
from desk.style.learn.words import stock_words, undescribed_victim
from desk.style.overlap import bigrams, overlap_of
from desk.style.parts import Code

_CHECKED_ON = 4
_LEAST_GAIN = 1e-9
# Words that a student must delete from a draft count for more than words that she must add.
_PRECISION_COUNTS = 2


@dataclass(frozen=True)
class _Wording:
    """The style as it stands, with the suggestions that have been kept so far."""

    changes: StyleChanges
    style: Style
    layout: BlockOrder


@dataclass(frozen=True)
class _Tried:
    suggestion: Suggestion
    wording: _Wording
    drafts: dict[Example, str]  # those that it changes
    gain: float


def suggestions_from(examples: Sequence[Example], start: StyleChanges) -> list[Suggestion]:
    """The ticked ones first, in the order in which they apply."""
    search = _Search(examples, start)
    search.choose(voices(examples))
    search.choose(stock_words(examples))
    search.offered += undescribed_victim(examples, search.wording.changes)
    search.choose(phrases(examples, search.wording.style))
    search.choose(shared_sentences(examples, search.wording.layout))
    search.choose(own_sentences(examples))
    return sorted(search.offered, key=lambda each: not each.ticked)


class _Search:
    def __init__(self, examples: Sequence[Example], start: StyleChanges) -> None:
        style = restyled(start)
        self.wording = _Wording(start, style, layout_of(style.templates))
        self.offered: list[Suggestion] = []
        self._drafter = Drafter(style)
        self._drafts = {each: self._draft(each, self.wording) for each in examples}

    def choose(self, questions: Iterable[list[Suggestion]]) -> None:
        """Of each list of rivals, the best that can be ticked; and a better one, unticked."""
        for rivals in questions:
            helpful = [t for t in map(self._try, rivals) if t and t.gain > _LEAST_GAIN]
            has_unticked = False
            for tried in sorted(helpful, key=lambda each: -each.gain):
                suggestion = self._judged(tried)
                if suggestion and suggestion.ticked:
                    self.offered.append(suggestion)
                    self.wording = tried.wording
                    self._drafts |= tried.drafts
                    break
                if suggestion and not has_unticked:
                    self.offered.append(suggestion)
                    has_unticked = True

    def _draft(self, example: Example, wording: _Wording) -> str:
        return self._drafter.draft(example.dossier, wording.layout, wording.style)

    def _try(self, suggestion: Suggestion) -> _Tried | None:
        change, now = suggestion.change, self.wording
        if isinstance(change, Reword):
            changes = now.changes.edited({change.part: value_of(change, now.changes)})
            try:
                wording = _Wording(changes, restyled(changes, check=False), now.layout)
            except DeskError:  # such as a phrase that is too long, or a code that is locked
                return None
            is_a_code = isinstance(change.part, Code)
            affected = [e for e in self._drafts if not is_a_code or change.part in codes_of(e)]
        else:
            wording = replace(now, layout=chosen(now.layout, change))
            kinds = {e.kind for e in self._drafts if e.kind in now.layout}
            kinds = {kind for kind in kinds if _blocks(kind, now) != _blocks(kind, wording)}
            affected = [each for each in self._drafts if each.kind in kinds]
        drafts = {each: self._draft(each, wording) for each in affected}
        drafts = {each: draft for each, draft in drafts.items() if draft != self._drafts[each]}
        gain = sum(_score(new, e) - _score(self._drafts[e], e) for e, new in drafts.items())
        return _Tried(suggestion, wording, drafts, gain)

    def _judged(self, tried: _Tried) -> Suggestion | None:
        """With its doubt and an example. None if the fact check finds against it."""
        pairs = [(self._drafts[each], draft, each) for each, draft in tried.drafts.items()]
        doubts = [(tried.suggestion.doubt, *pairs[0][:2])]
        for before, after, example in islice(pairs, _CHECKED_ON):
            doubt = check_doubt(before, after, example.dossier, tried.wording.style)
            if doubt is None:
                return None
            # A change of voice brings no words but the product's own.
            if not isinstance(tried.suggestion.change, Voice):
                doubts.append((doubt, before, after))
        doubts += [(news_doubt(before, after), before, after) for before, after, _ in pairs]
        doubt, before, after = next((each for each in doubts if each[0]), doubts[0])
        return replace(tried.suggestion, doubt=doubt, before=before, after=after)


def _blocks(kind: str, wording: _Wording) -> list[object]:
    return list(leaves(wording.layout[kind], wording.layout))


def _score(draft: str, example: Example) -> float:
    precision, recall, _ = overlap_of(bigrams(draft), example.bigrams)
    weighed = precision + _PRECISION_COUNTS * recall
    return (1 + _PRECISION_COUNTS) * precision * recall / weighed if weighed else 0
