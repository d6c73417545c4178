"""Small building blocks, so that every view looks alike and people's text stays text."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

LayoutPart = QWidget | QLayout | None  # None is a stretch
_READING_WIDTH = 560
_Spin = TypeVar("_Spin", bound=QAbstractSpinBox)
_Box = TypeVar("_Box", bound=QBoxLayout)


def label(text: str = "", role: str = "", *, wrap: bool = False, tone: str = "") -> QLabel:
    """A label that never reads its text as markup. Roles and tones are in `style.qss`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if tone:
        widget.setProperty("tone", tone)
    return widget


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Text for a tooltip, which Qt would otherwise read as markup if it looked like some."""
    return f"<p>{escape(text)}</p>" if text else ""


class _Button(QPushButton):
    """Enter presses the button that has the focus. Qt would press the dialog's main one."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Approve moves on, so the second click would approve a piece that nobody has read.
        if self.property("role") != "primary":
            super().mouseDoubleClickEvent(event)


def button(text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    widget = _Button(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def action(
    parent: QWidget,
    text: str,
    on_trigger: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
) -> QAction:
    result = QAction(text, parent)
    result.setShortcut(QKeySequence(keys))
    result.setMenuRole(QAction.MenuRole.NoRole)  # or macOS guesses a role from the text
    result.triggered.connect(lambda: on_trigger())
    return result


def action_button(source: QAction, role: str = "") -> QPushButton:
    """A button that follows an action's state, and names its shortcut."""
    widget = button(source.text(), source.trigger, role)

    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the caret where it was

    def follow() -> None:
        widget.setEnabled(source.isEnabled())
        if widget.parentWidget() or not source.isVisible():  # else it would show as a window
            widget.setVisible(source.isVisible())
        widget.setCheckable(source.isCheckable())
        widget.setChecked(source.isChecked())
        own_tip = source.toolTip() != source.text().rstrip(".")
        keys = source.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        widget.setToolTip(source.toolTip() if own_tip else keys)

    source.changed.connect(follow)
    follow()
    return widget


def choice(name: str, options: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """A drop-down list of (text, value) that a long option cannot widen."""
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(8)
    widget.setMaxVisibleItems(20)
    set_options(widget, options)
    return widget


def quiet_choice(name: str, options: Iterable[tuple[str, object]]) -> QComboBox:
    """A drop-down list with no frame, as wide as its few short options."""
    widget = choice(name, options)
    widget.setProperty("role", "quiet")
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return widget


def set_options(widget: QComboBox, options: Iterable[tuple[str, object]]) -> None:
    """Replaces the options without a signal, keeping the chosen value if it is still there."""
    chosen = widget.currentData()
    blocked = widget.blockSignals(True)
    widget.clear()
    for text, value in options:
        widget.addItem(text, value)
    widget.setCurrentIndex(max(widget.findData(chosen), 0))
    widget.view().setMinimumWidth(widget.view().sizeHintForColumn(0) + 24)
    widget.blockSignals(blocked)


def number_field(name: str, field: _Spin) -> _Spin:
    """Names a spin box, and pads it, which a style sheet cannot."""
    field.setAccessibleName(name)
    field.lineEdit().setTextMargins(8, 0, 0, 0)
    return field


def listing(name: str, columns: Sequence[str]) -> QTreeWidget:
    """A flat, read-only list with column headings."""
    widget = QTreeWidget()
    widget.setAccessibleName(name)
    widget.setHeaderLabels(list(columns))
    widget.setRootIsDecorated(False)
    widget.setUniformRowHeights(True)
    return widget


def row(*parts: LayoutPart, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: LayoutPart, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def panel(layout: QLayout, role: str = "panel") -> QFrame:
    """A layout on a raised surface; with `role=""`, on no surface."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def empty_state(title: str | QLabel, advice: str, *buttons: QPushButton) -> QWidget:
    """What a view shows when it has nothing yet: what that means, and what to do next."""
    heading = label(title, "title") if isinstance(title, str) else title
    text = label(advice, "muted", wrap=True)
    for each in (heading, text):
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    text.setMaximumWidth(_READING_WIDTH)
    centered = row(None, text, None, spacing=0)
    centered.setStretch(1, _READING_WIDTH)  # the words have the first claim on the room
    lines = heading, centered, row(None, *buttons, None)
    return panel(column(None, *lines, None, spacing=10, margin=24), "")


def _filled(layout: _Box, parts: Sequence[LayoutPart], spacing: int, margin: int) -> _Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def menu_button(text: str, menu: QMenu, name: str = "") -> QPushButton:
    """`name` is for screen readers, where the text alone would not say enough."""
    opener = QPushButton(f"{text} ▾")
    opener.setAccessibleName(name or text)
    opener.setMenu(menu)
    return opener
