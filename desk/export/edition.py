"""An edition as its readers will see it, and writing it out in several formats at once."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from desk.drafting.style import Style
from desk.errors import DeskError, Progress, no_progress
from desk.export.formats import FORMATS, WORDPRESS, rendered
from desk.export.gate import clear, why_held_back
from desk.export.illustration import illustrated
from desk.export.placing import venue_of
from desk.export.publication import Publication, item_of, one_line, split_paragraphs
from desk.export.send import CLIPBOARD, Parcel, as_it_leaves, record, shipping, why_empty
from desk.formats.files import make_folder
from desk.formats.text import counted
from desk.newsroom.events import Arranged
from desk.newsroom.history import Person
from desk.newsroom.pieces.editions import Beat, EditionWords, load_edition, word
from desk.newsroom.pieces.loading import load_pieces
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.store import Store
from desk.newsroom.work.arranging import (
    awaits_approval,
    in_order,
    nothing_approved,
    open_doubts,
    pieces_here,
    place_of,
)
from desk.newsroom.work.publishing import edition_has_left, record_edition
from desk.newsroom.work.repeats import retellings
from desk.newsroom.work.styles import load_style

_HOW_TO_JOIN = "For one lede on every victim, choose Confirm one incident in the Ledes tab."
_MISSING = "It is not in this newsroom file."


class Composed(NamedTuple):
    parcel: Parcel
    stopped: dict[str, str]  # why each piece that stays behind does, by its id
    refusal: str  # why the edition itself may not leave
    words: tuple[EditionWords, EditionWords]  # the edition, and its source note


@dataclass(frozen=True)
class EditionFiles:
    files: list[Path]
    notices: list[str]


def compose(store: Store, beat: Beat, progress: Progress = no_progress) -> Composed:
    """Its own words are as they stand, for a preview. Nothing may leave while it has a refusal."""
    edition, note = load_edition(store, beat)
    arrangement, style = edition.arrangement, load_style(store)
    here = pieces_here(store, arrangement)
    cleared = clear(store, here, None, progress, lambda pieces: in_order(pieces, arrangement))
    missing = dict.fromkeys(sorted({*arrangement.pieces} - {*here}), _MISSING)
    pieces = [piece for _, piece in cleared.pieces]
    fitted, unfitted = [], []
    for outgoing, piece in cleared.pieces:
        own = replace(
            outgoing,
            writers=outgoing.writers if arrangement.bylines else (),
            is_correction=outgoing.is_correction and arrangement.marks_corrections,
        )
        # The title names a neighborhood's edition. A police division is no place to a reader.
        place = "" if beat.neighborhood else place_of(piece)
        drafted = bool(piece.approval and piece.approval.body.headline_is_drafted)
        drafted |= not own.headline
        fitted.append(item_of(own, place, drafted=drafted, venue=venue_of(piece)))
        unfitted.append(item_of(own, place) if place else fitted[-1])
    # Headlines that would read alike without their neighborhoods keep them.
    said = Counter(item.headline for item in fitted)
    items = [a if said[a.headline] == 1 else b for a, b in zip(fitted, unfitted, strict=True)]
    top, foot = verdict_on(edition, style), verdict_on(note, style)
    publication = Publication(
        one_line(top.headline),
        illustrated(store, items, pieces, arrangement.pictured),
        beat.week,
        split_paragraphs(f"{top.text}\n{top.paragraphs}"),
        one_line(foot.headline),
        split_paragraphs(f"{foot.text}\n{foot.paragraphs}"),
        word("page.invented") * store.is_sample,
    )
    refusal = _why_not(edition, style) or _why_not(note, style)
    if not pieces:
        refusal = " ".join([str(nothing_approved(beat)), *list(cleared.stopped.values())[:1]])
    stopped = cleared.stopped | missing
    return Composed(Parcel(publication, pieces), stopped, refusal, (edition, note))


def _why_not(words: EditionWords, style: Style) -> str:
    whose = f"The {words.noun}’s own words, for {words.beat.place},"
    if awaits_approval(words, style):
        doubts = map(str, open_doubts(words, style)[:3])
        return " ".join([f"{whose} need an editor’s approval in the Editions tab.", *doubts])
    why = why_held_back(words, style) if words.is_written else ""
    return f"{whose} stay behind. {why}" if why else ""


def file_stem(beat: Beat) -> str:
    plain = unicodedata.normalize("NFKD", beat.place).casefold()
    return "-".join([*re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", plain)), str(beat.week)])


def files_in(folder: Path, beat: Beat, forms: Sequence[str]) -> dict[str, Path]:
    """Where each format goes. An earlier WordPress file is kept, as the next holds other posts."""
    paths = {}
    for form in forms:
        name, suffix = file_stem(beat) + FORMATS[form].label, FORMATS[form].suffix
        names = chain([name], (f"{name}-{number}" for number in count(2)))
        choices = (folder / (each + suffix) for each in names)
        paths[form] = next(path for path in choices if form != WORDPRESS or not path.exists())
    return paths


def own_folder(chosen: Path, beats: Sequence[Beat]) -> Path:
    """A folder inside the chosen one, which keeps an export's many files together."""
    name = file_stem(beats[0]) if len(beats) == 1 else f"editions-{beats[0].week}"
    return chosen if chosen.name == name else chosen / name


def files_in_the_way(folder: Path, beats: Sequence[Beat], forms: Sequence[str]) -> list[Path]:
    paths = [path for beat in beats for path in files_in(folder, beat, forms).values()]
    return [path for path in paths if path.exists()]


def write_editions(
    store: Store,
    person: Person,
    files: Mapping[Beat, Mapping[str, Path]],
    progress: Progress = no_progress,
    *,
    again: bool = False,
) -> EditionFiles:
    """Each edition to its files, by format. If any is refused, none is written."""
    notices, sent = [], []
    with shipping(store, person) as shipment:
        for done, (beat, paths) in enumerate(files.items()):

            def stepped(share: float, step: str, done: int = done) -> None:
                progress((done + share) / len(files), step)

            composed = _ready(store, beat, stepped)
            notices += [f"Left out {each}: {why}" for each, why in composed.stopped.items()]
            notices += _repeats(composed.parcel.publication) + _retold(store, composed)
            for form, path in paths.items():
                stepped(0, f"Writing {path.name}")
                parcel = _for_format(store, beat, composed.parcel, form, again)
                if parcel.pieces or parcel.publication.whole:
                    shipment.add(parcel, form, path, stepped)
                    sent.append((beat, form, path.name))
                else:
                    notices.append(f"{path.name} was not written. {why_empty(form)}")
        if not sent:
            raise DeskError(" ".join(notices[-1:]) or "Choose a format.")
    with store.transaction():
        for each in sent:
            record_edition(store, person, *each)
    if kept := shipment.others_pictures:
        notices.append(f"These pictures were already there, and were kept: {', '.join(kept)}.")
    return EditionFiles(list(shipment.recorded), notices)


def write_to_folder(
    store: Store,
    person: Person,
    beats: Sequence[Beat],
    forms: Sequence[str],
    folder: Path,
    progress: Progress = no_progress,
    *,
    again: bool = False,
) -> EditionFiles:
    make_folder(folder)
    files = {beat: files_in(folder, beat, forms) for beat in beats}
    return write_editions(store, person, files, progress, again=again)


def copy_edition(store: Store, person: Person, beat: Beat) -> tuple[str, str]:
    """Its HTML and its plain text, for the caller to copy. It is recorded as having left."""
    with store.transaction():
        parcel = _ready(store, beat, no_progress).parcel
        record(store, person, parcel, "email", CLIPBOARD)
        record_edition(store, person, beat, "email", CLIPBOARD)
        html, text = (rendered(parcel.publication, form).decode() for form in ("email", "text"))
    return html, text


def _ready(store: Store, beat: Beat, progress: Progress) -> Composed:
    composed = compose(store, beat, progress)
    if composed.refusal:
        raise DeskError(composed.refusal)
    return composed


def _repeats(publication: Publication) -> list[str]:
    said = Counter(item.sameness for item in publication.items)
    return [
        f"{times} pieces under “{headline}” have the same words. Leave one out, or join them."
        for (headline, *_), times in said.items()
        if times > 1
    ]


def _retold(store: Store, composed: Composed) -> list[str]:
    left_out = composed.words[0].arrangement.left_out
    here = load_pieces(store, pieces_here(store, Arranged(pieces=left_out)))
    spared = [p for p in retellings([*composed.parcel.pieces, *here]) if p.id in left_out]
    how_many = counted(len(spared), "lede")
    notice = f"Left out {how_many} on an incident that the edition already tells. {_HOW_TO_JOIN}"
    return [notice] if spared else []


def _for_format(store: Store, beat: Beat, whole: Parcel, form: str, again: bool) -> Parcel:
    parcel = as_it_leaves(store, whole, form, again=again)
    if form != WORDPRESS:
        return parcel
    first_time = again or not edition_has_left(store, beat, form)
    post = whole.publication.items if first_time else ()
    return parcel._replace(publication=replace(parcel.publication, whole=post))
