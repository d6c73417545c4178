"""An edition: one week's approved pieces for the city or a neighborhood, under words of its own.

Its title and introduction are one piece, and its source note another, so both are saved, checked
and approved as a lede is. Its id is made of its week and place, so two laptops that each start
this week's edition are working on the same one.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, cached_property, partial
from typing import NamedTuple

from msgspec.structs import replace

from desk.claims import Finding
from desk.counts.in_ledes import passages_in
from desk.drafting.decoded import Line
from desk.drafting.style import Style
from desk.english.grammar import day_text
from desk.errors import DeskError
from desk.lapd.codebook import Codebook
from desk.newsroom.counting.figures import FigureSource
from desk.newsroom.events import Arranged, Basis, Body, Field
from desk.newsroom.history import Event, heads, histories, of_kind
from desk.newsroom.pieces.counted import CountedPiece
from desk.newsroom.pieces.edition_check import LeakFinder, check_edition_words, leak_finder
from desk.newsroom.pieces.lede_loading import load_ledes
from desk.newsroom.pieces.ledes import FOLLOW_UP, Lede, report_of
from desk.newsroom.pieces.piece import PieceDraft
from desk.newsroom.records.reports import day_key, ids_where
from desk.newsroom.records.rows import in_batches
from desk.newsroom.store import Store
from desk.newsroom.working_copies import copies_by_piece
from desk.records.places import in_a_sentence
from desk.resources import StockWords

EDITION, NOTE = "edition", "note"


class Beat(NamedTuple):
    """What an edition covers."""

    week: date  # its Monday
    neighborhood: str = ""  # empty for the whole city

    @property
    def place(self) -> str:
        return self.neighborhood or word("edition.city")

    def id_of(self, kind: str) -> str:
        return f"{kind}:{self.week}:{self.neighborhood}"


class EditionLedes(NamedTuple):
    told: Sequence[Lede]  # on the reports that the edition tells
    former: Sequence[Lede]  # on those that it once told, of which its words may still speak


@dataclass(frozen=True)
class EditionWords(CountedPiece):
    beat: Beat
    arrangement: Arranged
    # A city's edition has hundreds, which only its check and its approval need.
    load_ledes: Callable[[], EditionLedes] = field(compare=False)
    source: FigureSource = field(compare=False)

    @property
    def ledes(self) -> Sequence[Lede]:
        return self.load_ledes().told

    @property
    def former(self) -> Sequence[Lede]:
        return self.load_ledes().former

    @property
    def basis(self) -> Basis:
        return self._of_its_own

    @cached_property
    def _of_its_own(self) -> Basis:
        texts = [words for words in map(self.words, Field) if passages_in(words)]
        if not texts:
            return Basis(facts=self.fact_ids)
        from desk.newsroom.pieces.edition_figures import figures_of  # deferred: it loads NumPy

        figures = figures_of(texts, *self.beat, self.source.figures())
        return Basis(facts=self.fact_ids, figures=figures)

    @property
    def day(self) -> date:
        return self.beat.week

    @property
    def is_written(self) -> bool:
        """Until someone writes, the product's own words stand, and they need no approval."""
        return bool(self.in_conflict or any(self.words(each).strip() for each in Field))

    def about(self, style: Style) -> list[Line]:
        place = Line("place", self.beat.place, "", word("edition.week", week=day_text(self.day)))
        headlines = [(lede.id, lede.approval.body.headline) for lede in self.ledes if lede.approval]
        return [
            place,
            *(Line(number, f"Report {number}", "", words) for number, words in headlines),
        ]

    def check(self, words: str, field: Field, style: Style) -> list[Finding]:
        draft = self.draft(style)
        stock = draft.headline if field == Field.HEADLINE else draft.text
        stock += "\n" + word("edition.greetings")
        if (words, stock, style) not in self._checked:
            self._checked[words, stock, style] = check_edition_words(
                words, stock, self.ledes, self.former, self._outside, style, self._recount
            )
        return list(self._checked[words, stock, style])

    @cached_property
    def _checked(self) -> dict[tuple[str, str, Style], list[Finding]]:
        """Kept, since each sentence is read against every report, and a preview asks often."""
        return {}

    def _outside(self, sentence: str, style: Style) -> list[Finding]:
        return [leak for find in self._protected_outside for leak in find(sentence, style)]

    @cached_property
    def _protected_outside(self) -> list[LeakFinder]:
        """The protected reports of its week and place that it has never told.

        They are read in batches, since freeing a whole week at once would pause the window.
        """
        if not (store := self.source.store):
            return []
        inside, finders = {lede.id for lede in (*self.ledes, *self.former)}, []
        for batch in in_batches(_reports_of(store, self.beat)):
            ledes = load_ledes(store, [each for each in batch if each not in inside])
            finders.append(leak_finder(tuple(lede.dossier for lede in ledes if lede.grounds)))
        return finders

    def _recount(self, sentence: str, style: Style) -> list[Finding] | None:
        if not passages_in(sentence):
            return None
        from desk.newsroom.pieces.edition_figures import recount  # deferred: it loads NumPy

        return recount(sentence, *self.beat, self.source.figures(), style)


@dataclass(frozen=True)
class Edition(EditionWords):
    """Its headline is the title, and its text the introduction."""

    noun = "edition"

    @cached_property
    def basis(self) -> Basis:
        """An editor confirms its words from the reports as they then are."""
        ledes = (*self.ledes, *self.former)
        versions = {number: each for lede in ledes for number, each in lede.versions.items()}
        return replace(self._of_its_own, versions=versions)

    def still_rests_on(self, then: Basis, *, published: bool = False) -> bool:
        # A piece that has joined it since takes nothing from what its words say.
        with_new_pieces = replace(then, versions=self.basis.versions)
        return not self._revised_since(then) and super().still_rests_on(with_new_pieces)

    def changes_since(self, then: Basis, book: Codebook) -> list[str]:
        revised = [f"The LAPD revised report {each}." for each in self._revised_since(then)]
        return revised + super().changes_since(then, book)

    def _revised_since(self, then: Basis) -> list[str]:
        now = self.basis.versions
        return [number for number, was in then.versions.items() if now.get(number, was) != was]

    def draft(self, style: Style) -> PieceDraft:
        place, week = self.beat.place, day_text(self.beat.week)
        return PieceDraft(
            word("edition.introduction", place=in_a_sentence(place), week=week),
            word("edition.title", place=place),
        )


@dataclass(frozen=True)
class SourceNote(EditionWords):
    noun = "source note"

    def draft(self, style: Style) -> PieceDraft:
        return PieceDraft(word("edition.note"), word("page.note"))


word = StockWords("editions/words.toml").word


def beat_of(piece_id: str) -> Beat:
    try:
        _, week, neighborhood = piece_id.split(":", 2)
        return Beat(date.fromisoformat(week), neighborhood)
    except ValueError as error:
        raise DeskError(f"There is no edition called “{piece_id}”.") from error


def load_edition(store: Store, beat: Beat) -> tuple[EditionWords, EditionWords]:
    """The edition, and its source note."""
    edition, note = load_edition_words(store, [beat.id_of(EDITION), beat.id_of(NOTE)])
    return edition, note


def load_edition_words(store: Store, ids: Collection[str]) -> list[EditionWords]:
    beats = {each: beat_of(each) for each in ids}
    events = histories(store, {*ids, *(beat.id_of(EDITION) for beat in beats.values())})
    arranged = {beat: arrangement_in(events[beat.id_of(EDITION)]) for beat in beats.values()}
    ledes = {
        beat: cache(partial(_ledes_of, store, events[beat.id_of(EDITION)])) for beat in arranged
    }
    copies = copies_by_piece(store, ids)
    return [
        (SourceNote if each.startswith(NOTE) else Edition)(
            each,
            events[each],
            copies[each],
            beat,
            arranged[beat],
            ledes[beat],
            FigureSource(store, events[each]),
        )
        for each, beat in beats.items()
    ]


def arrangement_in(events: Sequence[Event[Body]]) -> Arranged:
    """Of two made apart, every piece is kept unless one of them left it out."""
    latest = of_kind(heads(events, Arranged.register), Arranged)
    if not latest:
        return Arranged(discarded=True)
    # An order that someone chose goes before one that nobody did.
    rivals = [each.body for each in sorted(latest, key=lambda e: (not e.body.by_hand, e.id))]
    left_out = {piece for each in rivals for piece in each.left_out}
    pieces = dict.fromkeys(piece for each in rivals for piece in each.pieces)
    return replace(
        rivals[0],
        pieces=[piece for piece in pieces if piece not in left_out],
        left_out=sorted(left_out),
        pictured={p: shown for each in reversed(rivals) for p, shown in each.pictured.items()},
        bylines=all(each.bylines for each in rivals),
        discarded=all(each.discarded for each in rivals),
    )


def _ledes_of(store: Store, events: Sequence[Event[Body]]) -> EditionLedes:
    told = arrangement_in(events).pieces
    ever = {piece for event in of_kind(events, Arranged) for piece in event.body.pieces}
    return EditionLedes(_ledes_among(store, told), _ledes_among(store, sorted(ever - {*told})))


def _reports_of(store: Store, beat: Beat) -> list[str]:
    """Those that were filed in its week, or that happened in it."""
    week = day_key(beat.week), day_key(beat.week + timedelta(weeks=1)) - 1
    condition = "(key BETWEEN ? AND ? OR incident BETWEEN ? AND ?) AND ? IN ('', neighborhood)"
    return ids_where(store, condition, *week, *week, beat.neighborhood)


def _ledes_among(store: Store, pieces: Sequence[str]) -> list[Lede]:
    """Only of reports that are here: a sync's spare store holds an edition without them."""
    numbers = {report_of(each) if each.startswith(f"{FOLLOW_UP}:") else each for each in pieces}
    here = sorted(row["id"] for row in store.select_among("reports", "id", numbers, "id"))
    return load_ledes(store, here) if here else []
