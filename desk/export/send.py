"""Exporting: through the gate, into one format, and onto the record."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError, Progress, no_progress
from desk.export.gate import Cleared, clear
from desk.export.layout import clean
from desk.formats.files import replacing
from desk.newsroom.events import Exported
from desk.newsroom.history import Event, Person
from desk.newsroom.publishing import record_export, record_failure
from desk.newsroom.store import Store, refuse_to_replace_work


class Format(NamedTuple):
    title: str
    suffix: str
    writer: str  # "module:function" in this package, loaded when it is used
    numbered: bool = False  # it gives cards their running numbers


FORMATS = {
    "text": Format("Plain text", ".txt", "text:write"),
    "cards": Format("Card sheet (CSV)", ".csv", "cards:write", numbered=True),
    "indesign": Format(
        "Card sheet for InDesign", ".txt", "cards:write_for_indesign", numbered=True
    ),
    "markdown": Format("Markdown", ".md", "markdown:write"),
    "html": Format("Web page", ".html", "html:write"),
    "docx": Format("Word document", ".docx", "word:write"),
    "json": Format("JSON", ".json", "json:write"),
    "wordpress": Format("WordPress import file (drafts)", ".xml", "wordpress:write"),
}


def rendered(cleared: Cleared, form: str) -> bytes:
    module, _, function = FORMATS[form].writer.partition(":")
    writer = getattr(import_module(f"desk.export.{module}"), function)
    return bytes(writer([outgoing for outgoing, _ in cleared.pieces]))


def preview(cleared: Cleared, form: str) -> str:
    """What the file will say. A Word document is shown as its text."""
    content = rendered(cleared, "text" if form == "docx" else form)
    return content.decode("utf-16" if form == "indesign" else "utf-8-sig")


def export_file(
    store: Store,
    person: Person,
    ids: Sequence[str],
    form: str,
    path: Path,
    first_number: int | None = None,
    progress: Progress = no_progress,
) -> Cleared:
    """The record is made before the file appears, so nothing ever leaves unrecorded."""
    refuse_to_replace_work(store, path)
    recorded: list[Event[Exported]] = []
    try:
        with replacing(path) as scratch:
            with store.transaction():
                cleared = _cleared(store, ids, first_number, progress)
                scratch.write_bytes(rendered(cleared, form))
                events = _record(store, person, cleared, form, path.name)
            recorded = events
    except DeskError:
        # The file could not take its place, as when a spreadsheet has the old one open.
        if recorded:
            record_failure(store, person, recorded)
        raise
    return cleared


def export_to_clipboard(
    store: Store, person: Person, ids: Sequence[str], *, with_cards: bool
) -> tuple[str, Cleared]:
    """The text for the caller to copy. It is recorded as having left, like any export."""
    with store.transaction():
        cleared = _cleared(store, ids, None, no_progress)
        _record(store, person, cleared, "text", "the clipboard")
    bare = "\n\n".join(clean(outgoing.text).strip() for outgoing, _ in cleared.pieces)
    return preview(cleared, "text") if with_cards else bare, cleared


def _cleared(
    store: Store, ids: Sequence[str], first_number: int | None, progress: Progress
) -> Cleared:
    cleared = clear(store, ids, first_number, progress)
    if not cleared.pieces:
        why = next(iter(cleared.stopped.values()), "An editor has to approve a lede first.")
        raise DeskError(f"There is no approved lede to export. {why}")
    return cleared


def _record(
    store: Store, person: Person, cleared: Cleared, form: str, destination: str
) -> list[Event[Exported]]:
    numbered = FORMATS[form].numbered
    left = [(piece, (out.number or None) if numbered else None) for out, piece in cleared.pieces]
    return record_export(store, person, left, form, destination)
