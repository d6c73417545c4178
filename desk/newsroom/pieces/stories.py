"""A piece that rests on counts. It is counted afresh wherever the archive is loaded."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from weakref import WeakKeyDictionary

from desk.claims import Finding
from desk.counts.checking.check import check_numbers
from desk.counts.figures import Question
from desk.counts.known import ArchiveFigures, Figures, Spot, asked_by, described
from desk.counts.revisions import resting_on
from desk.counts.snapshot import Known, Snapshot, Subject
from desk.counts.stories import Exhibits, exhibits_of, story_headline, story_text
from desk.counts.story_slots import question_of, snapshot_of
from desk.counts.words import word
from desk.drafting.decoded import Line
from desk.drafting.style import Style, shipped_style
from desk.errors import DeskError
from desk.formats.text import capitalized
from desk.newsroom.counting.archive import outlines_of
from desk.newsroom.counting.figures import FigureSource
from desk.newsroom.events import STORY, Basis, Field, Recounted, StoryStarted
from desk.newsroom.history import histories, of_kind
from desk.newsroom.pieces.counted import CountedPiece
from desk.newsroom.pieces.piece import PieceDraft
from desk.newsroom.store import Store
from desk.newsroom.working_copies import copies_by_piece
from desk.policy.approval import CONTRADICTION, PRIVACY

_FIGURES_BESIDE = 40
# A story is loaded again at each save. These go when a load replaces their archive.
_SNAPSHOTS: WeakKeyDictionary[ArchiveFigures, dict[Subject, Snapshot]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Story(CountedPiece):
    noun = STORY

    subject: Subject
    source: FigureSource = field(compare=False)

    @property
    def question(self) -> Question:
        return question_of(self.subject)

    @property
    def day(self) -> date:
        return self.subject.last

    @property
    def neighborhood(self) -> str:
        """Empty for a story of the city or of a division."""
        return self.subject.place if self.subject.level == "neighborhood" else ""

    @property
    def snapshot(self) -> Snapshot:
        return self._standing[0]

    @cached_property
    def _standing(self) -> tuple[Snapshot, str]:
        """The newest snapshot and, if it can no longer be stood behind, why not."""
        found = [each.snapshot for each in self.source.carried() if each.snapshot]
        why = word("refused.not_carried")
        if counted := self.source.counted():
            try:
                found.append(_remembered_snapshot(counted, self.subject))
            except DeskError as error:
                why = str(error)
        if found:
            return max(reversed(found), key=lambda snapshot: snapshot.as_of or date.min), ""
        return self.last_recorded, why

    @property
    def last_recorded(self) -> Snapshot:
        return [event.body.snapshot for event in self.of_kind(Recounted) if event.body.snapshot][-1]

    def draft(self, style: Style) -> PieceDraft:
        if style not in self._drafts:
            given = self.subject, self.snapshot, style
            self._drafts[style] = PieceDraft(story_text(*given), story_headline(*given))
        return self._drafts[style]

    def exhibits(self, style: Style) -> Exhibits:
        store = self.source.store
        has_a_map = any(chart.shape == "map" for chart in self.snapshot.charts)
        return exhibits_of(self.snapshot, outlines_of(store) if store and has_a_map else {}, style)

    def check(self, words: str, field: Field, style: Style) -> list[Finding]:
        return self._check(words, field, style, self.source.figures())

    def _check(self, words: str, field: Field, style: Style, figures: Figures) -> list[Finding]:
        draft = self.draft(style)
        drafted = draft.text if field == Field.TEXT else draft.headline
        return check_numbers(words, self.question, figures, style, drafted)

    @property
    def cautions(self) -> list[Finding]:
        found = super().cautions
        if self._on_blocks and self.source.figures().get(self.question, "protected").value:
            found = [Finding(PRIVACY, "count", word("story.block_protected"), 0, 0)]
        if why := self._standing[1]:
            found.append(Finding(CONTRADICTION, "count", word("story.fallen", why=why), 0, 0))
        return found

    @property
    def drafted_figures(self) -> dict[str, str]:
        return {key: self.basis.figures.get(key, "") for key in self.snapshot.rests_on}

    @property
    def _on_blocks(self) -> bool:
        return isinstance(place := self.question.place, Spot) and bool(place.blocks)

    @cached_property
    def figures(self) -> dict[str, Known]:
        """Those of its draft and its charts, and those that its writer's words were checked by."""
        figures = self.source.figures()
        figures.note(*self.snapshot.rests_on)
        if self._on_blocks:
            figures.get(self.question, "protected")
        for each in Field:
            if self.words(each).strip():
                self._check(self.words(each), each, shipped_style(), figures)
        return figures.asked

    @cached_property
    def basis(self) -> Basis:
        return Basis(facts=self.fact_ids, figures=resting_on(self.figures))

    def to_carry(self) -> Recounted:
        snapshot = None if self._standing[1] else self.snapshot
        return Recounted(
            figures=self.source.now(self.basis, self.reviewed_basis), snapshot=snapshot
        )

    def about(self, style: Style) -> list[Line]:
        lines = []
        for key, value in self.basis.figures.items():
            if (asked := asked_by(key)) and asked[1] in ("count", "rank"):
                counted = capitalized(described(asked[0]))
                lines.append(Line(key, capitalized(asked[1]), "", f"{counted}: {value}"))
        return lines[:_FIGURES_BESIDE]

    def can_list(self, source: str) -> bool:
        """Not a carried figure that this store has only some of the reports for."""
        asked, counted, given = asked_by(source), self.source.counted(), self.figures.get(source)
        if not (asked and counted and given):
            return False
        own = counted.figure(*asked)
        return own.value == given.value and bool(own.refused) <= bool(given.refused)

    @cached_property
    def _drafts(self) -> dict[Style, PieceDraft]:
        """Kept, since each keystroke is checked beside the draft."""
        return {}


def _remembered_snapshot(counted: ArchiveFigures, subject: Subject) -> Snapshot:
    snapshots = _SNAPSHOTS.setdefault(counted, {})
    if subject not in snapshots:
        snapshots[subject] = snapshot_of(counted, subject)
    return snapshots[subject]


def story_titles(store: Store, stories: Sequence[Story], style: Style) -> dict[str, str]:
    """For a list of them, by id. Nothing is counted: a title is as its history last had it."""
    rows = store.select_among("statuses", "id", [story.id for story in stories])
    statuses = {row["id"]: row["status"].lower() for row in rows}
    return {
        story.id: f"{story.headline().strip() or _drafted_headline(story, style)} "
        f"({statuses[story.id]})"
        for story in stories
    }


def _drafted_headline(story: Story, style: Style) -> str:
    return story_headline(story.subject, story.last_recorded, style)


def load_stories(store: Store, ids: Collection[str]) -> list[Story]:
    events, copies = histories(store, ids), copies_by_piece(store, ids)
    stories = []
    for each in ids:
        own = events[each]
        starts = of_kind(own, StoryStarted)
        if not starts or not any(event.body.snapshot for event in of_kind(own, Recounted)):
            raise DeskError(f"That story is not in {store.path.name}.")
        question_of(starts[0].body.subject)  # refuses what cannot be counted
        stories.append(
            Story(each, own, copies[each], starts[0].body.subject, FigureSource(store, own))
        )
    return stories
