"""Sending out: from the gate, into files or onto the clipboard, and onto the record."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError, Progress, no_progress
from desk.export.formats import FORMATS, WORDPRESS, pictures_beside, rendered
from desk.export.gate import Cleared, clear
from desk.export.publication import Publication, clean, publication_of
from desk.export.tables import table_path, tables_of
from desk.formats.files import replacing
from desk.newsroom.events import STORY, Exported
from desk.newsroom.history import Event, Person
from desk.newsroom.pieces.piece import Piece
from desk.newsroom.store import Store, refuse_to_replace_work
from desk.newsroom.work.publishing import (
    Leaving,
    has_left,
    post_titles,
    record_export,
    record_failure,
)

CLIPBOARD = "the clipboard"


class Parcel(NamedTuple):
    """A publication, with the piece behind each of its items."""

    publication: Publication
    pieces: Sequence[Piece]

    def keeping(self, wanted: Sequence[bool]) -> "Parcel":
        places = [place for place, keep in enumerate(wanted) if keep]
        items = [self.publication.items[place] for place in places]
        return Parcel(replace(self.publication, items=items), [self.pieces[at] for at in places])


@dataclass
class Shipment:
    """Files that wait under other names until all of them are written and recorded."""

    store: Store
    person: Person
    waiting: ExitStack
    recorded: dict[Path, list[Event[Exported]]] = field(default_factory=dict)
    appeared: list[Path] = field(default_factory=list)
    others_pictures: list[str] = field(default_factory=list)  # that had the names of ours
    _pictures: set[Path] = field(default_factory=set)
    _tables: dict[tuple[Path, str, bytes], Path] = field(default_factory=dict)

    def add(self, parcel: Parcel, form: str, path: Path, progress: Progress = no_progress) -> None:
        refuse_to_replace_work(self.store, path)
        publication = replace(parcel.publication, stem=path.stem)

        def note_success(failure: object, *_: object) -> None:
            if failure is None:
                self.appeared.append(path)

        # They leave the stack last first, so a file's pictures are in place before it is.
        self.waiting.push(note_success)
        self._write(path, rendered(publication, form))
        for done, (name, content) in enumerate(pictures_beside(publication, form)):
            progress(min(done / len(parcel.pieces), 1), "Drawing pictures")
            self._add_picture(path.with_name(name), content)
        for title, content in tables_of(publication):
            self._add_table(path, title, content)
        self.recorded[path] = record(self.store, self.person, parcel, form, path.name)

    def _add_picture(self, path: Path, content: bytes) -> None:
        from desk.charts.render import is_our_picture  # loaded by now

        if path in self._pictures:
            return
        self._pictures.add(path)
        if path.exists() and not is_our_picture(path):
            self.others_pictures.append(path.name)
        else:
            self._write(path, content)

    def _add_table(self, export: Path, title: str, content: bytes) -> None:
        """Once in a folder, however many formats carry its story."""
        key = export.parent, title, content
        if key not in self._tables:
            self._tables[key] = path = table_path(export, title, content, self._tables.values())
            if not path.exists():
                self._write(path, content)

    def _write(self, path: Path, content: bytes) -> None:
        self.waiting.enter_context(replacing(path)).write_bytes(content)


@contextmanager
def shipping(store: Store, person: Person) -> Iterator[Shipment]:
    """The record is made before any file appears, so nothing ever leaves unrecorded."""
    shipment, committed = Shipment(store, person, ExitStack()), False
    try:
        with shipment.waiting:
            with store.transaction():
                yield shipment
            committed = True
    except DeskError as error:
        # A file could not take its place, as when Word has the old one open.
        missing = [path for path in shipment.recorded if path not in shipment.appeared]
        if committed:
            record_failure(store, person, [e for path in missing for e in shipment.recorded[path]])
        if shipment.appeared:
            why = str(error).removesuffix(" Nothing was changed.")
            names = ", ".join(path.name for path in missing)
            raise DeskError(f"{why} These were not written, and the rest were: {names}.") from error
        raise


def export_file(
    store: Store,
    person: Person,
    ids: Sequence[str],
    form: str,
    path: Path,
    first_number: int | None = None,
    progress: Progress = no_progress,
    *,
    again: bool = False,
) -> Cleared:
    """WordPress gets only what it has not had, unless `again`. Returns what left."""
    refuse_to_replace_work(store, path)
    with shipping(store, person) as shipment:
        cleared = _cleared(store, ids, first_number, progress)
        parcel = as_it_leaves(store, parcel_of(store, cleared), form, again=again)
        if not parcel.pieces:
            raise DeskError(why_empty(form))
        shipment.add(parcel, form, path)
    left = {piece.id for piece in parcel.pieces}
    return cleared._replace(pieces=[each for each in cleared.pieces if each[1].id in left])


def export_to_clipboard(
    store: Store, person: Person, ids: Sequence[str], *, with_cards: bool
) -> tuple[str, Cleared]:
    """The text for the caller to copy. It is recorded as having left, like any export."""
    with store.transaction():
        cleared = _cleared(store, ids, None, no_progress)
        parcel = parcel_of(store, cleared)
        record(store, person, parcel, "text", CLIPBOARD)
    texts = (
        text for outgoing, _ in cleared.pieces for text in (outgoing.text, *outgoing.paragraphs)
    )
    bare = "\n\n".join(clean(text).strip() for text in texts)
    return rendered(parcel.publication, "text").decode() if with_cards else bare, cleared


def parcel_of(store: Store, cleared: Cleared) -> Parcel:
    outgoing, pieces = [each for each, _ in cleared.pieces], [each for _, each in cleared.pieces]
    publication = publication_of(outgoing, invented=store.is_sample)
    if any(each.kind == STORY for each in outgoing):
        from desk.export.illustration import with_exhibits  # deferred: it loads NumPy

        items = [
            with_exhibits(store, *each) for each in zip(publication.items, pieces, strict=True)
        ]
        publication = replace(publication, items=items)
    return Parcel(publication, pieces)


def as_it_leaves(store: Store, parcel: Parcel, form: str, *, again: bool = False) -> Parcel:
    """With only the pieces that this format carries."""
    if FORMATS[form].numbered:
        return parcel.keeping([bool(item.piece.card) for item in parcel.publication.items])
    if form != WORDPRESS:
        return parcel
    from desk.export.wordpress import titled  # deferred, as every writer is

    new = parcel.keeping([again or not has_left(piece, form) for piece in parcel.pieces])
    items = titled(new.publication.items, post_titles(store), [piece.id for piece in new.pieces])
    return new._replace(publication=replace(new.publication, items=items))


def why_empty(form: str) -> str:
    if form == WORDPRESS:
        return (
            "All of this has gone to WordPress already, and a second import would duplicate it. "
            "If that file was lost, choose to include what was sent before (in a script, --again)."
        )
    return "A card sheet holds only ledes, and there is none here."


def record(
    store: Store, person: Person, parcel: Parcel, form: str, destination: str
) -> list[Event[Exported]]:
    numbered = FORMATS[form].numbered
    left = [
        Leaving(piece, item.piece.number if numbered else None, item.post_title)
        for item, piece in zip(parcel.publication.items, parcel.pieces, strict=True)
    ]
    return record_export(store, person, left, form, destination)


def _cleared(
    store: Store, ids: Sequence[str], first_number: int | None, progress: Progress
) -> Cleared:
    cleared = clear(store, ids, first_number, progress)
    if not cleared.pieces:
        why = next(iter(cleared.stopped.values()), "An editor has to approve a lede first.")
        raise DeskError(f"There is no approved lede to export. {why}")
    return cleared
