"""What the Ledes tab shows before any report is loaded."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desk.ui.widgets import button, column, label, panel, row

_STEPS = (
    "In your browser, go to data.lacity.org, the city’s open data site.",
    "Search for “LAPD NIBRS offenses”, and then for “LAPD NIBRS victims”. A week needs both.",
    "Download each one whole, as CSV, with every column. Use no filter: a filter loses reports.",
    "Drop both files on this window. Older LAPD files and Excel workbooks work too.",
)


def welcome(
    open_files: Callable[[], object],
    open_sample: Callable[[], object],
    open_handoff: Callable[[], object],
) -> QWidget:
    steps = []
    for number, text in enumerate(_STEPS, 1):
        mark, words = label(str(number), tone="accent"), label(text, wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        step = row(column(mark, None), words, spacing=12)
        step.setStretch(1, 1)
        steps.append(step)
    opening = button("Open LAPD files…", open_files, "primary")
    card = panel(
        column(
            label("Start with this week’s police reports", "title"),
            *steps,
            label("If someone sent you a hand-off, open it or drop it here instead.", "muted"),
            row(
                button("Open a hand-off…", open_handoff),
                None,
                button("Try the sample week", open_sample),
                opening,
            ),
            spacing=14,
            margin=28,
        )
    )
    card.setFixedWidth(600)
    page = panel(column(None, row(None, card, None), None), "")
    page.setFocusProxy(opening)
    return page
