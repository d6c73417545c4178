"""What the checks share, and the loop that runs them."""

import json
import logging
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


class Failed(Exception):
    """A feature ran, and gave the wrong result."""


@dataclass(frozen=True)
class Trial:
    """One check's surroundings."""

    folder: Path  # its own, and its data folder
    common: Path  # for what is too slow to make twice
    desk: Callable[..., str]  # runs a `desk` command, and returns what it printed

    def records(self, *arguments: object) -> list[dict[str, Any]]:
        """The output of a command that prints JSON, a record a line."""
        return [json.loads(line) for line in self.desk(*arguments).splitlines()]


@dataclass(frozen=True)
class Check:
    name: str
    title: str
    run: Callable[[Trial], None]


def expect(condition: object, problem: str) -> None:
    if not condition:
        raise Failed(problem)


def expect_equal(what: str, found: object, wanted: object) -> None:
    expect(found == wanted, f"{what}: expected {wanted!r}, and found {found!r}")


def expect_words(what: str, text: str, *wanted: str, never: Sequence[str] = ()) -> None:
    for words in wanted:
        expect(words in text, f"{what} lacks “{words}”: {text[:600]}")
    for words in never:
        expect(words not in text, f"{what} should not hold “{words}”: {text[:600]}")


def run_checks(
    checks: Sequence[Check], desk: Callable[..., str], write: Callable[[str], object]
) -> int:
    """Runs every check, whatever became of those before it. Returns how many failed."""
    failed: list[str] = []
    # People's folders have spaces and accents, so this one does too.
    with TemporaryDirectory(prefix="Lede Désk ", ignore_cleanup_errors=True) as root:
        for number, check in enumerate(checks, 1):
            write(f"[{number:2}/{len(checks)}] {check.title} ...")
            started = time.monotonic()
            trial = Trial(Path(root, check.name).resolve(), Path(root).resolve(), desk)
            problems = _problems(check, trial)
            verdict = "FAILED" if problems else "ok"
            write(f" {verdict} ({time.monotonic() - started:.1f} s)\n{problems}")
            failed += [check.title] if problems else []
    write("".join(f"Failed: {title}\n" for title in failed))
    write(f"selftest: {len(checks) - len(failed)} passed, {len(failed)} failed\n")
    return len(failed)


def _problems(check: Check, trial: Trial) -> str:
    """Logged errors count too: that is where a child process's traceback goes."""
    log, logged = logging.getLogger("desk"), StringIO()
    handler = logging.StreamHandler(logged)
    handler.setLevel(logging.ERROR)
    log.addHandler(handler)
    try:
        with _data_folder(trial.folder):
            check.run(trial)
    except Failed as error:
        logged.write(f"{error}\n")
    except Exception:
        log.exception("An error stopped it.")
    finally:
        log.removeHandler(handler)
    return "".join(f"        {line}\n" for line in logged.getvalue().splitlines())


@contextmanager
def _data_folder(folder: Path) -> Iterator[None]:
    before = os.environ.get("DESK_HOME", "")
    folder.mkdir()
    os.environ["DESK_HOME"] = str(folder)
    try:
        yield
    finally:
        os.environ["DESK_HOME"] = before
