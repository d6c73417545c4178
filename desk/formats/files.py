"""Reading text that people saved, and writing a file whole or not at all."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from desk.errors import DeskError

# What Excel, Sheets and Notepad write. Of those that fit a file, the first is taken.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
KEEP_BAD_BYTES = "surrogateescape"  # as a codec's `errors`, so that `is_garbled` finds them
_BAD_BYTE = re.compile("[\udc80-\udcff]")
# Any bytes can be read as cp1252, but no Western word has four accented letters in a row, and
# none has the pairs that UTF-8 turns into.
_NOT_WESTERN = re.compile(
    "[À-ÿ][¡-ÿ]{3}|[ÂÃ][¡-¿]|â€|[ƒ‚][^ -~\\s]?[A-zÀ-ÿ][ƒ‚]|[°-ÿ]{2}[¡-¿][°-ÿ]"
)
_SCRATCH = ".saving-"
_A_DAY = 24 * 3600
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def encoding_of(sample: bytes, name: str) -> str:
    """The codec for a text file, judged from its bytes or from whole lines at its start."""
    fits = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(fits, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise DeskError(f"{name} is not a text file.")
    if match.encoding == "cp1252":
        # A few damaged bytes in UTF-8 must not turn every other accent into "Ã©".
        text = sample.decode("utf_8", KEEP_BAD_BYTES)
        bad = len(_BAD_BYTE.findall(text))
        if len(text) - len(text.encode("ascii", "ignore")) <= 2 * bad:
            return match.encoding
    return match.encoding if match.encoding == "utf_16" else "utf_8_sig"


def is_garbled(text: str, encoding: str = "") -> bool:
    """Whether text, decoded with `KEEP_BAD_BYTES`, was really in some other encoding."""
    if text.isascii():
        return False
    return bool(_BAD_BYTE.search(text) or (encoding == "cp1252" and _NOT_WESTERN.search(text)))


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
    # Not from `tempfile`. On Windows it retries without end in a folder that denies writing, and
    # what is saved in its folders stays unreadable to other people on a shared drive.
    folder = path.with_name(_SCRATCH + os.urandom(4).hex())
    try:
        folder.mkdir()
        scratch = folder / path.name
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise DeskError(
            f"Could not write {path}: {error.strerror or error}. Nothing was changed."
        ) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)  # a failure here must not disown a good save


def make_folder(folder: Path, *, parents: bool = False) -> None:
    try:
        folder.mkdir(parents=parents, exist_ok=True)
    except OSError as error:
        raise DeskError(f"Could not make the folder {folder}: {error.strerror}.") from error


def _sweep(folder: Path) -> None:
    """Removes what a killed save left behind, which can be a copy of unredacted reports."""
    with suppress(OSError):
        for left in folder.glob(_SCRATCH + "[a-z0-9_]" * 8):
            if time.time() - left.stat().st_mtime > _A_DAY:
                shutil.rmtree(left)


def inert(cell: str) -> str:
    """A CSV cell that a spreadsheet shows as text instead of running as a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
