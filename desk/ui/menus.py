"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from desk import APP_NAME
from desk.ui import files, help, preferences
from desk.ui.tabs import LEDES, TITLES
from desk.ui.theme import APPEARANCES
from desk.ui.widgets import action

if TYPE_CHECKING:
    from desk.ui.window import MainWindow

_Key = QKeySequence.StandardKey
_Item = tuple[str, Callable[[], object]] | tuple[str, Callable[[], object], str | _Key] | None


def fill_menus(window: "MainWindow") -> None:
    """Called again for each store, whose views the menus act on."""
    bar, session, ledes = window.menuBar(), window.session, window.ledes
    for old in bar.findChildren(QMenu):
        old.clear()
        old.deleteLater()
    bar.clear()
    file = _add(
        bar.addMenu("&File"),
        (
            "Open LAPD Files…",
            partial(window.pick_and_open, "Open LAPD files", files.EXPORTS),
            _Key.Open,
        ),
        ("Loads…", lambda: files.show_loads(window, session)),
        None,
        (
            "Open Hand-off…",
            partial(window.pick_and_open, "Open a hand-off", files.HANDOFFS),
            "Ctrl+Shift+O",
        ),
        ("Save Hand-off…", lambda: files.save_handoff(window, session), "Ctrl+Shift+S"),
        None,
        ("Bring In Students' Ledes…", window.pick_ledes, "Ctrl+I"),
        ("Paste Ledes…", lambda: window.offer_learning(files.paste_ledes(window, session))),
        None,
        ("Export Approved Ledes…", ledes.export, "Ctrl+E"),
        ("Save the List as CSV…", ledes.queue.save_sheet),
        None,
        ("New Newsroom File…", window.stores.create),
        ("Open Newsroom File…", window.stores.pick),
        ("Open My Usual Newsroom File", window.stores.open_default),
        ("Open the Sample Week", window.stores.open_sample),
    )
    recent = file.addMenu("Recent Files")
    recent.aboutToShow.connect(lambda: _list_recent(recent, window))
    _add(
        file,
        None,
        ("Back Up Now", window.stores.back_up),
        ("Restore a Backup…", window.stores.restore),
        ("Choose Neighborhood Boundaries…", lambda: files.choose_boundaries(window, session)),
        None,
        ("Quit", window.close, "Ctrl+Q"),
    ).actions()[-1].setMenuRole(QAction.MenuRole.QuitRole)
    edits = [
        (name, partial(_edit, name), getattr(_Key, name.replace(" ", "")))
        for name in ("Undo", "Redo", "Cut", "Copy", "Paste", "Select All")
    ]
    _add(
        bar.addMenu("&Edit"),
        *edits,
        None,
        ("Find", lambda: window.focus(ledes.queue.bar.search), _Key.Find),
        ("Wording…", window.edit_wording, "Ctrl+Shift+W"),
        ("Name and Role…", window.change_person),
    )
    lede = bar.addMenu("&Lede")
    lede.addActions(ledes.workbench.commands.main)
    lede.addSeparator()
    lede.addActions(ledes.workbench.commands.occasional)
    _fill_view(bar.addMenu("&View"), window)
    _add(
        bar.addMenu("&Help"),
        ("Manual", lambda: help.Manual(window).show(), _Key.HelpContents),
        ("Run the Self-Test", window.run_selftest),
        ("Open Log", help.open_log),
        ("Show the Data Folder", help.open_data_folder),
        (f"About {APP_NAME}", lambda: help.about(window)),
    ).actions()[-1].setMenuRole(QAction.MenuRole.AboutRole)


def _fill_view(view: QMenu, window: "MainWindow") -> None:
    ledes, texts = window.ledes, window.ledes.workbench.texts

    def in_ledes(step: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return lambda: (window.show_tab(LEDES), step(*arguments))

    _add(
        view,
        *(
            (title, partial(window.show_tab, title), f"Ctrl+{n}")
            for n, title in enumerate(TITLES, 1)
        ),
        None,
        ("Next Report", in_ledes(lambda: ledes.current.list.step(1)), "Ctrl+J"),
        ("Previous Report", in_ledes(lambda: ledes.current.list.step(-1)), "Ctrl+Shift+J"),
        ("Reverse the List", in_ledes(ledes.queue.reverse)),
        ("Go to the Reports", in_ledes(ledes.go_to, ledes.queue), "Ctrl+U"),
        ("Go to the Inbox", in_ledes(ledes.go_to, ledes.inbox), "Ctrl+Shift+I"),
        ("Go to the Watch List", in_ledes(ledes.go_to, ledes.watching), "Ctrl+Shift+U"),
        ("Go to the Filters", lambda: window.focus(ledes.queue.bar.dates), "Ctrl+Shift+F"),
        ("Go to Your Lede", lambda: window.focus(texts.editor), "Ctrl+L"),
        ("Go to the Checks", in_ledes(texts.lower_tabs.go_to_checks), "Ctrl+Shift+K"),
        None,
        ("Larger Text", partial(texts.resize_text, 1), "Ctrl+="),
        ("Smaller Text", partial(texts.resize_text, -1), "Ctrl+-"),
        None,
    ).addActions([ledes.writing_only, ledes.show_table, ledes.show_glance])
    by_event = view.addAction("Dates by Day of the Crime")
    by_event.setCheckable(True)
    by_event.setChecked(ledes.queue.filters.by_event)
    by_event.toggled.connect(ledes.set_weeks_by_event)
    menu = view.addMenu("Appearance")
    group = QActionGroup(menu)
    for name in APPEARANCES:
        each = group.addAction(
            action(menu, name.capitalize(), partial(window.set_appearance, name))
        )
        each.setCheckable(True)
        each.setChecked(name == preferences.recall("appearance", "system"))
    menu.addActions(group.actions())


def _add(menu: QMenu, *items: _Item) -> QMenu:
    for item in items:
        if item is None:
            menu.addSeparator()
        else:
            menu.addAction(action(menu, *item))
    return menu


def _list_recent(menu: QMenu, window: "MainWindow") -> None:
    menu.clear()
    for path in preferences.recent_files():
        _add(menu, (path.name.replace("&", "&&"), partial(window.open_files, [path])))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _edit(name: str) -> None:
    method = name[0].lower() + name[1:].replace(" ", "")
    getattr(QApplication.focusWidget(), method, lambda: None)()
