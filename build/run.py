"""Sets up .venv, then runs one thing in it. It needs only Python.

python3 build/run.py                 open the window on the sample week
python3 build/run.py test [ARGS]     run the tests; ARGS go to pytest
python3 build/run.py package         build, test and archive the program, into dist/
python3 build/run.py wheel [--git]   install a wheel, or the last commit, elsewhere and test it
python3 build/run.py setup           only set up
"""

# This file has to parse on an old Python, in order to say that it is too old.
from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "build" / "constraints.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SUPPORTED = [(3, 11), (3, 12), (3, 13)]

# What each task passes to the environment's Python.
TASKS = {
    "open": ["-m", "desk", "open", "--sample"],
    "test": ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"],
    "package": ["-m", "build.package"],
    "wheel": ["-m", "build.wheel"],
    "setup": [],
}
_CHECK_QT = """
import os, sys
from desk.errors import DeskError
from desk.ui.system import check_system
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
try:
    check_system()
except DeskError as error:
    sys.exit(str(error))
"""


def version_problem(version: tuple[int, int]) -> str | None:
    if version in SUPPORTED:
        return None
    oldest, newest, this = (
        "{}.{}".format(*each) for each in (min(SUPPORTED), max(SUPPORTED), version)
    )
    return (
        f"Lede Desk needs Python {oldest} to {newest}, and this is Python {this}.\n"
        f"Install Python {newest} from python.org, then run:  python{newest} build/run.py"
    )


def set_up() -> None:
    stamp = VENV / "lede-desk.stamp"
    # The folder is in the stamp because an environment does not survive a move.
    inputs = os.fsencode(ROOT) + CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(inputs).hexdigest()
    usable = _succeeds("-c", f"import sys; assert sys.version_info[:2] in {SUPPORTED}")
    if usable and stamp.is_file() and stamp.read_text() == wanted:
        return
    # An environment that uv made, or one cut short, has no pip.
    if not (usable and (_succeeds("-c", "import pip") or _succeeds("-m", "ensurepip"))):
        _make_environment()
    print(
        "Installing libraries into .venv. The first time, this takes a minute or two.", flush=True
    )
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if _python(*install, "--constraint", str(CONSTRAINTS), "--editable", ".[dev]"):
        sys.exit("The libraries could not be installed. Check your connection, and try again.")
    stamp.write_text(wanted)


def _make_environment() -> None:
    problem = version_problem(sys.version_info[:2])
    if problem:
        sys.exit(problem)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu:  sudo apt install python3-venv")


def _succeeds(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def _python(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    task, *rest = arguments or ["open"]
    if task not in TASKS:
        print(__doc__)
        return 0 if task in ("-h", "--help") else 2
    set_up()
    if task == "setup":
        return 0
    if task != "open" and _python("-c", _CHECK_QT):  # the window checks for itself
        return 1
    return _python(*TASKS[task], *rest)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
