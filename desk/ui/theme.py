"""Light and dark colors, and the style sheet built from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from desk.paths import shipped
from desk.resources import shipped_text


@dataclass(frozen=True)
class Colors:
    """Each `*_wash` is a background on which its own color and `text` are both readable."""

    window: str
    surface: str
    line: str
    hover: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_wash: str
    good: str
    good_wash: str
    warn: str
    warn_wash: str
    bad: str
    bad_wash: str


LIGHT = Colors(
    window="#f3f4f6",
    surface="#ffffff",
    line="#d9dce1",
    hover="#e9ebef",
    text="#1b1f24",
    muted="#5d6672",
    accent="#1f5fc4",
    on_accent="#ffffff",
    accent_wash="#e0ebfc",
    good="#17693a",
    good_wash="#dcf2e3",
    warn="#855400",
    warn_wash="#fdf0cf",
    bad="#b3261e",
    bad_wash="#fce4e1",
)
DARK = Colors(
    window="#16181c",
    surface="#202329",
    line="#373c45",
    hover="#2b2f37",
    text="#e8eaed",
    muted="#9ba4b0",
    accent="#7fb0ff",
    on_accent="#0d1b33",
    accent_wash="#233552",
    good="#7ad69b",
    good_wash="#1d3a29",
    warn="#f0c36a",
    warn_wash="#42361a",
    bad="#ff958c",
    bad_wash="#4a2523",
)
APPEARANCES = ("system", "light", "dark")


def colors() -> Colors:
    """The colors in force. Read them when painting, or again on `QEvent.PaletteChange`."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def reading_font() -> QFont:
    """The face that ledes and articles are set in."""
    font = QFont(["Charter", "Georgia", "Noto Serif", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(15)
    return font


def apply_theme(app: QApplication, appearance: str = "system") -> None:
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = appearance == "dark" or (appearance == "system" and system_is_dark)
    chosen = DARK if dark else LIGHT
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(chosen))
    sheet = Template(shipped_text("ui/style.qss"))
    app.setStyleSheet("")  # replacing a sheet restyles each widget again for each of its parents
    app.setStyleSheet(
        sheet.substitute(asdict(chosen), images=shipped("resources", "ui").as_posix())
    )


@contextmanager
def styled_afterward(app: QApplication) -> Iterator[None]:
    """For building a window. Under a style sheet, a widget is restyled as it gains each parent."""
    sheet = app.styleSheet()
    app.setStyleSheet("")
    try:
        yield
    finally:
        app.setStyleSheet(sheet)


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for color, roles in {
        chosen.surface: (role.Base, role.Button, role.ToolTipBase),
        chosen.window: (role.Window, role.AlternateBase),
        chosen.text: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        chosen.muted: (role.PlaceholderText,),
        chosen.accent: (role.Highlight, role.Link, role.Accent),
        chosen.on_accent: (role.HighlightedText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette
