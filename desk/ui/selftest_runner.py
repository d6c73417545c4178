"""Help > Run the Self-Test. It runs in its own process, away from the open window and store."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from desk.errors import Progress

_STARTED = re.compile(r"^\[ ?(\d+)/(\d+)\] (.+?) \.\.\.", re.MULTILINE)
_FAILED = re.compile(r"^Failed: (.+)", re.MULTILINE)


def run_selftest(progress: Progress) -> tuple[str, str]:
    """A summary, and everything that `desk selftest` printed."""
    # Its temporary files go inside ours, so a canceled test leaves nothing behind.
    with TemporaryDirectory(prefix="lede-desk-", ignore_cleanup_errors=True) as folder:
        output = Path(folder, "output.txt")
        private = {"QT_QPA_PLATFORM": "offscreen", "DESK_HOME": folder, "TMPDIR": folder}
        with output.open("wb") as file:
            child = subprocess.Popen(
                [*_program(), "selftest"],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                env=os.environ | private,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        try:
            while child.poll() is None:
                progress(*_how_far(output.read_text("utf-8", "replace")))
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.1)
        finally:
            child.kill()
            child.wait()
        details = output.read_text("utf-8", "replace")
    return _summary(child.returncode, details), details


def _program() -> list[str]:
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "desk"]


def _how_far(output: str) -> tuple[float, str]:
    number, total, title = [("1", "1", "Starting"), *_STARTED.findall(output)][-1]
    return (int(number) - 1) / int(total), title


def _summary(exit_code: int, output: str) -> str:
    if exit_code == 0:
        return (
            f"All {len(_STARTED.findall(output))} checks passed. Lede Desk works on this computer."
        )
    failed = "\n".join(_FAILED.findall(output) or [_how_far(output)[1]])
    return (
        f"The self-test did not pass:\n\n{failed}\n\nYour own work was not touched. Download Lede "
        "Desk again. If the test still fails, send the details to whoever looks after it."
    )
