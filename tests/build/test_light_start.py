"""The models' libraries take seconds to load, so nothing but a model run may load them."""

import subprocess
import sys

from desk.newsroom import sample

HEAVY = {"gensim", "sklearn", "numba", "scipy"}
SCRIPT = """
import atexit, sys
from desk.cli.main import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
{}
main()
"""
QUIT_ONCE_SHOWN = """
from PySide6.QtCore import QTimer
from desk.ui.app import make_application
from desk.ui.window import MainWindow
from desk.newsroom.history import Person
from desk.ui import preferences

preferences.person = lambda: Person("Test", "student")
app = make_application()
shown = lambda: any(isinstance(w, MainWindow) and w.isVisible() for w in app.topLevelWidgets())
QTimer.singleShot(300, lambda: app.exit(0 if shown() else 1))
"""


def loaded_by(*arguments, first=""):
    command = [sys.executable, "-c", SCRIPT.format(first), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_starting_the_window_loads_no_model_library():
    loaded = loaded_by("open", "--sample", first=QUIT_ONCE_SHOWN)
    assert "desk.ui.window" in loaded
    assert not loaded & HEAVY


def test_drafting_loads_no_model_library_and_no_window():
    loaded = loaded_by("draft", sample.EXPORTS[0])
    assert "desk.drafting.draft" in loaded
    assert not loaded & {*HEAVY, "PySide6"}


def test_importing_loads_no_numpy(tmp_path):
    loaded = loaded_by("import", sample.EXPORTS[0], "--store", tmp_path / "new.ledes")
    assert "sqlite_utils" in loaded
    assert not loaded & {*HEAVY, "numpy", "PySide6"}
