"""A piece that rests on no report and no count, such as an edition's own text."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from desk.claims import Finding, check_text
from desk.drafting.style import Style
from desk.errors import DeskError
from desk.newsroom.events import Basis, Field, Started
from desk.newsroom.history import histories, of_kind
from desk.newsroom.ledes import copies_by_piece
from desk.newsroom.pieces import Piece, PieceDraft
from desk.newsroom.store import Store

OWN_TEXT = "text"


@dataclass(frozen=True)
class OwnText(Piece):
    noun = "text"

    started: Started

    @property
    def basis(self) -> Basis:
        return Basis(facts=self.fact_ids)

    @property
    def day(self) -> date:
        return self.started.day

    def draft(self, style: Style) -> PieceDraft:
        return PieceDraft(headline=self.started.title, why_none="Write something first.")

    def check(self, words: str, field: Field, style: Style) -> list[Finding]:
        return check_text(words, style)


def new_id(kind: str) -> str:
    """An id for a piece of one of the kinds in `loading.py`."""
    return f"{kind}:{uuid.uuid4().hex}"


def load_texts(store: Store, ids: Collection[str]) -> list[OwnText]:
    events, copies = histories(store, ids), copies_by_piece(store, ids)
    starts = {each: of_kind(events[each], Started) for each in ids}
    if not all(starts.values()):
        raise DeskError(f"That text is not in {store.path.name}.")
    return [OwnText(each, events[each], copies[each], starts[each][0].body) for each in ids]
