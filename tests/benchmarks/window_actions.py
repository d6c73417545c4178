"""What people do in the window, in the order of a week's work. Each yields names and actions."""

import gc
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget

from desk.cards.written import WrittenLede
from desk.errors import DeskError
from desk.newsroom.finding import queue
from desk.newsroom.history import STUDENT, Person
from desk.newsroom.records.loads import correct_load, listed_loads
from desk.newsroom.sharing import handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review
from desk.newsroom.work.imported_cards import add_ledes
from desk.records.coverage import Coverage
from desk.ui import files, forms, help
from desk.ui.tabs import LEDES, TOPICS
from tests.benchmarks.window_watch import wait

LEDE = (
    "A stranger shoved and threatened to kill a 45-year-old Latina woman outside a bakery on "
    "Tuesday evening, while yelling racial slurs."
)
INTRODUCTION = "Robberies rose this week, and police made 12 arrests in Hollywood. "
ANA = Person("Ana", STUDENT)
LAST_DAY = date(2024, 3, 10)
AT_ONCE = 500  # ledes that are submitted, approved and gathered
_LATER = timedelta(days=120)  # by when late reports are in
_BETWEEN_KEYS_MS = 25


def type_in(editor, text):
    for key in text:
        QTest.keyClicks(editor, key)
        wait(_BETWEEN_KEYS_MS)


def saving_to(path, action):
    with (
        patch.object(forms, "pick_target", return_value=path),
        patch.object(forms, "pick_folder", return_value=path),
    ):
        action()


def select_rows(pieces, first, count):
    while len(pieces.pieces.rows) < first + count and pieces.pieces.canFetchMore():
        pieces.pieces.fetchMore()
    pieces.select_row(first)
    selection = pieces.selectionModel().selection()
    last = min(first + count, len(pieces.pieces.rows)) - 1
    selection.select(pieces.pieces.index(first, 0), pieces.pieces.index(last, 0))
    flags = pieces.selectionModel().SelectionFlag
    pieces.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)


def finding(window, _folder):
    ledes, view = window.ledes, window.ledes.queue
    scroll = view.list.verticalScrollBar()

    def changed(**changes):
        view.bar.change(**changes)
        return lambda: not view.pending  # of millions, the count comes after the first rows

    yield "Show all dates", partial(changed, week=None, loaded_after=0)
    yield "Next report", partial(view.list.step, 1)
    yield "Scroll to the next page", lambda: scroll.setValue(scroll.maximum())
    for sort in reversed(queue.SORTS):
        yield f"Sort: {sort}", partial(changed, sort=sort)
    yield "Reverse the list", partial(changed, reverse=True)
    for name, value in (
        *(("kind", "battery"), ("neighborhood", "Venice"), ("weapon", "Gun")),
        *(("arrest", "no"), ("status", "New"), ("hate_only", True), ("mine", "Ana")),
        *(("text", "knife"), ("text", "stabbing in a parking lot"), ("text", "main street")),
        ("text", "robberies in March 2024"),
    ):
        cleared = {**vars(queue.Filters()), name: value}
        yield f"Filter by {name}: {value}", partial(changed, **cleared)
    yield "Clear the filters", partial(changed, **vars(queue.Filters()))
    yield "List the weeks", view.bar.dates.opened.emit
    yield "Table", ledes.show_table.trigger
    yield "Select all", view.list.selectAll
    yield "Week at a glance", ledes.show_glance.trigger
    yield "Back to a report", lambda: (ledes.show_glance.trigger(), view.list.select_row(0))
    yield "Choose a week", partial(changed, week=queue.weeks(window.session.store, most=1)[0])


def writing(window, _folder):
    bench, pieces = window.ledes.workbench, window.ledes.queue.list
    commands, texts = bench.commands, bench.texts
    yield "Type a lede", partial(type_in, texts.editor, LEDE)
    yield "Add paragraphs", texts.open_paragraphs
    yield "Paste 9,000 characters", lambda: texts.paragraphs.insertPlainText(f"{LEDE}\n\n" * 68)
    yield "Type after them", partial(type_in, texts.paragraphs, LEDE[:30])
    yield "Leave that report", partial(pieces.step, 1)
    yield "Paste 9,000 as the lede", lambda: texts.editor.insertPlainText(f"{LEDE} " * 68)
    yield "Type after that", partial(type_in, texts.editor, LEDE[:30])
    yield "Leave it too", partial(pieces.step, 1)
    for number in reversed(range(texts.right_tabs.count())):
        if texts.right_tabs.isTabVisible(number):
            name = texts.right_tabs.tabText(number)
            yield f"Side tab: {name}", partial(texts.right_tabs.setCurrentIndex, number)
    for name in ("use_draft", "shortlist", "watch", "comment", "submit", "send_back", "approve"):
        command = getattr(commands, name)
        yield command.text(), command.trigger
    yield "Open the form for a call", partial(_cancelling, commands.call.trigger)
    yield "Open the form to assign", partial(_cancelling, commands.assign.trigger)
    yield "Open the form for a follow-up", partial(_cancelling, commands.follow_up.trigger)
    yield "Larger text", partial(texts.resize_text, 1)
    yield "Dark appearance", partial(window.set_appearance, "dark")
    yield "Light appearance", partial(window.set_appearance, "light")


def _cancelling(open_form):
    with patch.object(forms.Form, "accept", forms.Form.reject):
        open_form()


def reviewing(window, folder):
    session, ledes = window.session, window.ledes
    keys = queue.matching_keys(session.store, ledes.queue.filters)
    ids = queue.ids_at(session.store, keys[-2 * AT_ONCE :])
    files_sent = folder / "ana.handoff"
    with Store(folder / "ana.ledes", create=True) as hers:
        with hers.transaction():
            handoff.merge_reports(session.store, hers, ids[::2])
            for each in ids[::2]:
                with suppress(DeskError):  # a few reports get no lede
                    review.submit(hers, ANA, each, session.style)
        handoff.save_handoff(hers, files_sent)
    gc.collect()  # what her laptop left behind is not the window's to pay for
    cards = [(each, WrittenLede(1, "The suspect hit the victim.")) for each in ids[1::10]]

    def add_cards():
        session.run(window, "Adding", lambda store, tell: add_ledes(store, ANA, cards, tell))
        session.ledes_changed.emit()

    yield "Open a hand-off of 500", partial(window.open_files, [files_sent])
    yield "Show the whole inbox", ledes.inbox.back.click
    yield "Approve, and move on", ledes.workbench.commands.approve.trigger
    yield "Select the inbox", ledes.inbox.list.selectAll
    yield "Approve 500 submitted", partial(approving, ledes)
    yield "Go to the watch list", partial(ledes.go_to, ledes.watching)
    yield "Go to the reports", partial(ledes.go_to, ledes.queue)
    yield "Select 500", partial(select_rows, ledes.queue.list, 10, AT_ONCE)
    yield "Approve 500 drafts", partial(approving, ledes)
    yield "Add 100 students' ledes", add_cards
    yield "Export the approved", partial(saving_to, folder / "ledes.csv", ledes.export)
    yield "Save the list as CSV", partial(saving_to, folder / "list.csv", ledes.queue.save_sheet)
    save = partial(files.save_handoff, window, session)
    yield "Save a hand-off", partial(saving_to, folder / "mine.handoff", save)


def approving(ledes):
    ledes.several.approve.click()
    return lambda: True


def editions(window, folder):
    yield "Open Editions", partial(window.show_tab, "Editions")
    tab = window.show_tab("Editions")
    pieces = tab.arrangement.pieces
    yield "Make the city's edition", tab.new.trigger
    yield "Choose one of its pieces", partial(pieces.setCurrentRow, 3)
    yield "Move it down", tab.arrangement.down.trigger
    yield "Leave it out", lambda: pieces.ticked.emit(pieces.chosen().id, False)
    yield "Turn bylines off", tab.arrangement.bylines.click
    yield "Copy it for an email", tab.copy.trigger
    (folder / "edition").mkdir()
    yield "Export it", partial(saving_to, folder / "edition", tab.export.trigger)
    yield "Show its words", partial(tab.sides.setCurrentWidget, tab.words)
    yield "Type its introduction", partial(type_in, tab.words.introduction, INTRODUCTION)
    yield "Approve its words", tab.words.settle.click
    yield "Turn bylines on", tab.arrangement.bylines.click
    yield "Back to Ledes", partial(window.show_tab, LEDES)


def trends(window, _folder):
    session = window.session

    def vouch_for_loads(store, person):
        """Made-up exports have too odd a mix of crimes to pass as whole by themselves."""
        for load in listed_loads(store):
            if not load.coverage.spans:
                whole = Coverage.of(load.first_day, load.last_day)
                correct_load(store, person, load.id, as_of=load.last_day + _LATER, coverage=whole)

    yield "Correct the loads", partial(session.act_on_thread, window, "Loads", vouch_for_loads)
    yield "Open Trends, with leads", partial(window.show_tab, "Trends")
    tab = window.show_tab("Trends")
    count = tab.count
    yield "An earlier week's leads", tab.leads.earlier.trigger
    yield "Open Count", partial(tab.show_count, None)
    count.crime.setEditText("robberies")
    count.period.setEditText("" if count.answer.found else "the week of March 4, 2024")
    yield "Count robberies", count.read
    for number in reversed(range(count.shown.count())):
        yield f"Chart: {count.shown.tabText(number)}", partial(count.shown.setCurrentIndex, number)
    yield "List a count's reports", partial(count.open_reports, count.answer.found.figure.question)
    yield "Write a trend story", count.write.trigger
    bench = tab.stories.workbench
    if not bench.piece:  # one week has nothing to compare with
        yield "Leave Trends", partial(window.show_tab, LEDES)
        return
    yield "Type in the story", partial(type_in, bench.texts.editor, INTRODUCTION)
    yield "List new stories", tab.stories.new.menu().aboutToShow.emit
    yield "Start the Crime Book", tab.stories.new.menu().actions()[0].trigger
    yield "Approve it", bench.commands.approve.trigger
    yield "Leave Trends", partial(window.show_tab, LEDES)


def dialogs(window, _folder):
    yield "File > Loads", partial(files.show_loads, window, window.session)
    yield "Back up now", window.stores.back_up
    yield "Open Wording", window.edit_wording
    from desk.ui.wording.dialog import WordingDialog  # only now, since loading it is timed above

    dialog = WordingDialog(window, window.session)
    dialog.show()
    yield from _each_page("Wording", dialog.tabs)
    yield "Edit a template", dialog.templates.edit.click
    yield "Type in it", partial(type_in, dialog.templates.editor, " Police said so.")
    dialog.hide()
    manual = []
    yield "Open the manual", lambda: (manual.append(help.Manual(window)), manual[0].show())
    yield "Turn its page", lambda: manual[0].contents.setCurrentRow(3)
    manual[0].close()


def topics(window, _folder):
    """Its store has the runs of `window.train_topics`."""
    yield "Open Topics", partial(window.show_tab, TOPICS)
    tab = window.topics
    for run in tab.store.runs(1):
        yield f"Open a run: {run.model}", partial(_open_run, tab, run.id)
        yield from _each_page(run.model.capitalize(), tab.findChildren(QTabWidget)[0])
    yield "Compare runs", tab.compare


def _open_run(tab, run_id):
    tab.show_run(run_id)
    return lambda: tab.findChildren(QTabWidget)


def _each_page(name, pages):
    for number in (*range(1, pages.count()), 0):
        yield f"{name}: {pages.tabText(number)}", partial(pages.setCurrentIndex, number)


PARTS = {
    each.__name__: each for each in (finding, writing, reviewing, editions, trends, dialogs, topics)
}
