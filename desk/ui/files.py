"""Files coming into the window and leaving it: exports, ledes, hand-offs and backups."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QWidget

from desk.cards.files import read_ledes, read_pasted
from desk.cards.written import WrittenLede
from desk.english.grammar import day_text
from desk.errors import Cancelled, DeskError, Progress
from desk.formats.text import counted
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom import sample
from desk.newsroom.finding import queue
from desk.newsroom.finding.queue import Filters
from desk.newsroom.pieces.statuses import count_conflicts
from desk.newsroom.records import neighborhoods
from desk.newsroom.records.halves import about_halves
from desk.newsroom.records.imports import ImportSummary, import_exports
from desk.newsroom.records.neighborhoods import Moves
from desk.newsroom.sharing import handoff
from desk.newsroom.store import Store
from desk.newsroom.work import inbox
from desk.ui import forms, preferences
from desk.ui.messages import Offer, confirm, offer_folder, tell
from desk.ui.session import Session

EXPORTS = "LAPD files (*.csv *.xlsx *.xls *.tsv *.txt *.json *.geojson *.zip *.gz)"
LEDES = "Card sheets and write-ups (*.csv *.xlsx *.txt *.docx *.rtf)"
HANDOFFS = f"Hand-offs (*{handoff.SUFFIX})"
BOUNDARIES_DUE = "boundaries_due"  # a preference, from the welcome until the question is asked
_MOST_ROWS_LISTED = 500


def load_exports(parent: QWidget, session: Session, paths: Sequence[Path], shown: Filters) -> None:
    def work(store: Store, progress: Progress) -> tuple[ImportSummary, str]:
        summary = import_exports(store, open_exports(paths), progress)
        return summary, about_halves(store, mark)

    mark = queue.load_mark(session.store)
    summary, halves = session.run(parent, "Loading reports", work)
    if summary.new or summary.revised or summary.withdrawn:
        session.reports_loaded.emit(
            queue.what_is_new(session.store, mark, summary.main_week, shown)
        )
    session.ledes_changed.emit()
    _rank_by_leads(parent, session)
    _tell_of_load(parent, session, summary, halves)
    if summary.disputes and session.person.is_editor:
        show_loads(parent, session)


def _tell_of_load(parent: QWidget, session: Session, summary: ImportSummary, halves: str) -> None:
    """In the window's corner, unless something needs attention."""

    def correct_date() -> None:
        from desk.ui.loads.forms import DownloadDayForm  # deferred, to start quickly

        DownloadDayForm(parent, session, summary.loads).ask()

    as_of = day_text(max(load.as_of for load in summary.loads))
    news = f"{_loaded(summary)} The data is as of {as_of}."
    offer = Offer("Correct the date…", correct_date)
    attention = [*summary.notices, *filter(None, [halves]), *summary.needing_attention(most=3)]
    if summary.set_aside:
        rows = counted(len(summary.set_aside), "row was", "rows were")
        attention.append(f"{rows} set aside. Choose Show Details to see which, and why.")
    if attention:
        details = "\n".join(map(str, summary.set_aside[:_MOST_ROWS_LISTED]))
        tell(parent, "\n\n".join([news, *attention]), details, offer)
    else:
        session.offered.emit(news, offer)


def _loaded(summary: ImportSummary) -> str:
    sentences = [
        f"Loaded {counted(summary.new, 'new report')}." if summary.new else "No report is new.",
        f"{counted(summary.revised, 'was', 'were')} revised." * bool(summary.revised),
        f"{counted(summary.unchanged, 'was', 'were')} already here." * bool(summary.unchanged),
    ]
    return " ".join(filter(None, sentences))


def _rank_by_leads(parent: QWidget, session: Session) -> None:
    """A report that is part of one of the week's leads goes higher in the queue."""

    def work(store: Store, progress: Progress) -> bool:
        from desk.newsroom.counting import leads  # deferred: it loads NumPy

        return leads.leads_are_stale(store) and leads.refresh_leads(store, progress)

    with suppress(Cancelled):
        if session.run(parent, "Looking for leads", work):
            session.reports_changed.emit()


def show_loads(parent: QWidget, session: Session) -> None:
    from desk.ui.loads.dialog import LoadsDialog  # deferred, to start quickly

    dialog = LoadsDialog(parent, session)
    dialog.exec()
    dialog.deleteLater()


def offer_boundaries(parent: QWidget, session: Session) -> None:
    """A step of first start. Someone who starts with the sample is asked on leaving it."""
    if session.store.is_sample or not preferences.recall(BOUNDARIES_DUE, False):
        return
    if not session.person.is_editor and not queue.weeks(session.store, most=1):
        return  # she may be about to open a hand-off that brings them
    preferences.remember(BOUNDARIES_DUE, False)
    if not neighborhoods.has_boundaries(session.store):
        form = forms.Form(
            parent,
            "Choose your neighborhoods",
            "Without a boundaries file, about one report in five can be placed only in a police "
            "division. Choose your newsroom's GeoJSON file. The Los Angeles Times publishes one "
            "free, as datadesk/mapping-la-data on GitHub.\n\nYou can also do this later "
            "from the File menu. A hand-off from someone who has chosen one brings it too.",
            "Choose a file…",
        )
        form.cancel.setText("Not now")
        if form.ask():
            choose_boundaries(parent, session)


def choose_boundaries(parent: QWidget, session: Session) -> None:
    def keep(store: Store, progress: Progress) -> Moves:
        boundaries = Boundaries.read(paths[0])
        return neighborhoods.choose_boundaries(store, boundaries, session.person.name, progress)

    if paths := forms.pick_files(parent, "Neighborhood boundaries", "GeoJSON (*.geojson *.json)"):
        moves = session.run(parent, "Placing reports", keep)
        session.reports_changed.emit()
        session.ledes_changed.emit()
        tell(parent, f"Neighborhoods now follow {paths[0].name}. {moves}".strip())


def load_written_ledes(parent: QWidget, session: Session, paths: Sequence[Path]) -> bool:
    return _bring_in(parent, session, lambda: [each for path in paths for each in read_ledes(path)])


def paste_ledes(parent: QWidget, session: Session) -> bool:
    field, ledes = forms.text_field("Ledes"), list[WrittenLede]()
    field.setMinimumSize(620, 260)
    advice = (
        "Paste rows of a card sheet with their header, cards from a write-up, or one lede a "
        "paragraph."
    )
    form = forms.Form(
        parent,
        "Paste ledes",
        advice,
        "Find their reports",
        field,
        on_accept=lambda: ledes.extend(read_pasted(field.toPlainText())),
    )
    return form.ask() and _bring_in(parent, session, lambda: ledes)


def _bring_in(parent: QWidget, session: Session, read: Callable[[], list[WrittenLede]]) -> bool:
    """Whether any lede was added."""
    # Deferred, to start quickly.
    from desk.newsroom.work.imported_cards import match_in_store
    from desk.ui.ledes.written_form import WrittenForm

    matches = session.run(
        parent, "Reading ledes", lambda store, progress: match_in_store(store, read(), progress)
    )
    form = WrittenForm(parent, session, matches)
    if not form.ask():
        return False
    left_out = sum(match.report is None for match in matches)
    conflicts = count_conflicts(session.store)
    session.announced.emit(
        f"Added {counted(form.added, 'lede')}."
        + f" {counted(left_out, 'was', 'were')} left out." * bool(left_out)
        + f" {counted(conflicts, 'has', 'have')} two versions to choose from." * bool(conflicts)
    )
    return form.added > 0


def save_handoff(parent: QWidget, session: Session) -> None:
    question = f"A hand-off carries all of your work to another laptop.\n\n{handoff.WARNING}"
    if not confirm(parent, question, "Save hand-off…"):
        return
    who = "".join(filter(str.isalnum, session.person.name))
    if session.store.is_sample:
        who = f"{sample.NAME} {who}"
    if path := forms.pick_target(parent, "Save hand-off", f"{who}-{date.today()}{handoff.SUFFIX}"):
        count = session.run(
            parent,
            "Saving the hand-off",
            lambda store, progress: handoff.save_handoff(store, path, progress),
        )
        session.ledes_changed.emit()
        reports = counted(count, "report")
        news = f"Saved {path.name}, with {reports}. Send it to the other laptop."
        session.offered.emit(news, offer_folder(path))


def merge_handoff(parent: QWidget, session: Session, path: Path) -> None:
    summary, arrivals = session.run(
        parent,
        "Opening the hand-off",
        lambda store, progress: inbox.receive_handoff(store, path, progress),
    )
    session.reload_style()
    session.reports_changed.emit()
    session.ledes_changed.emit()
    if arrivals:
        session.arrived.emit(path.name, arrivals)
    session.announced.emit(f"Opened {path.name}." if arrivals else str(summary))
    moved = summary.moves and any(before for before, _ in summary.moves.counts)
    if moved or (summary.events and (summary.conflicts or summary.wording)):
        tell(parent, str(summary))


def holds_ledes(path: Path) -> bool:
    """Tells a dropped card sheet or write-up from an export, which has the first claim."""
    try:
        open_exports([path])
    except DeskError:
        try:
            return bool(read_ledes(path)[0].fields)
        except DeskError:
            return False
    return False
