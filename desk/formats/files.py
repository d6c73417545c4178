"""Reading text that people saved, and writing a file whole or not at all."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from desk.errors import DeskError

# What Excel, Sheets and Notepad write. Of those that fit a file, the first is taken.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SCRATCH = ".saving-"
_A_DAY = 24 * 3600
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def encoding_of(sample: bytes, name: str) -> str:
    """The codec for a text file, judged from its bytes or from whole lines at its start."""
    fits = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(fits, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise DeskError(f"{name} is not a text file.")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def read_text(path: Path, limit: int) -> str:
    """A whole text file of at most `limit` bytes, with line ends as `\\n`."""
    with reading(path):
        check_size(path, limit)
        return path.read_text(encoding_of(path.read_bytes(), path.name), "replace")


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise DeskError(
            f"{path.name} is larger than the limit of {limit / 1e6:g} MB for this kind of file."
        )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a failure to read `path` into a message for the user."""
    try:
        yield
    except OSError as error:
        raise DeskError(f"Could not read {path}: {error.strerror or error}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path, which takes the place of `path` only if the block succeeds."""
    _sweep(path.parent)
    try:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=path.parent) as folder:
            scratch = Path(folder, path.name)
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(path)
    except OSError as error:
        raise DeskError(
            f"Could not write {path}: {error.strerror or error}. Nothing was changed."
        ) from error


def _sweep(folder: Path) -> None:
    """Removes what a killed save left behind, which can be a copy of unredacted reports."""
    with suppress(OSError):
        for left in folder.glob(_SCRATCH + "[a-z0-9_]" * 8):  # as `tempfile` names them
            if time.time() - left.stat().st_mtime > _A_DAY:
                shutil.rmtree(left)


def inert(cell: str) -> str:
    """A CSV cell that a spreadsheet shows as text instead of running as a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
