"""What every reader takes and yields."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from desk.errors import DeskError
from desk.formats.files import reading
from desk.topics.corpus import Document

MAX_DOCUMENT = 20_000_000  # characters, or bytes of a file that holds one document
TOO_LONG = f"longer than the limit of {MAX_DOCUMENT // 1_000_000} million characters"
_ZSTD = b"\x28\xb5\x2f\xfd"


@dataclass(frozen=True)
class Columns:
    """The user's picks for a table. None: find the column by its name. "": use none."""

    table: str | None = None
    text: str | None = None
    id: str | None = None
    title: str | None = None
    date: str | None = None
    page: str | None = None


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str  # the same words for the same cause, so that causes can be counted


@dataclass(frozen=True)
class Notice:
    """Something to know about a document that was kept."""

    where: str
    reason: str


Record = Document | Skipped | Notice
# Readers call this with the share of their source that they have read.
Advance = Callable[[float], None]


class _Unzstd(io.RawIOBase):
    """zstandard's own stream reader takes a file that was cut short for a whole one."""

    def __init__(self, file: IO[bytes]) -> None:
        import zstandard

        self._file, self._error = file, zstandard.ZstdError
        self._codec = zstandard.ZstdDecompressor(max_window_size=2**31)  # as Reddit's dumps need
        self._frame = self._codec.decompressobj()
        self._ready = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready:
            packed = self._frame.unused_data or self._file.read(8192)
            if self._frame.eof:
                if not packed:
                    return 0
                self._frame = self._codec.decompressobj()
            elif not packed:
                raise EOFError
            try:
                self._ready = memoryview(self._frame.decompress(packed))
            except self._error as error:
                raise EOFError from error
        size = min(len(buffer), len(self._ready))
        buffer[:size], self._ready = self._ready[:size], self._ready[size:]
        return size


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[IO[bytes], Callable[[], float]]]:
    """A file's bytes, through gzip or zstd if it is packed, and a gauge of the share read."""
    with reading(path), path.open("rb") as file:
        size, start = max(path.stat().st_size, 1), file.peek(4)[:4]
        stream: Any = file
        if start.startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=file)
        elif start == _ZSTD:
            stream = io.BufferedReader(_Unzstd(file), 1 << 16)
        try:
            yield stream, lambda: file.tell() / size
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise DeskError(
                f"{path.name} is damaged or cut short. Download or copy it again."
            ) from error


def first_bytes(path: Path, count: int) -> bytes:
    with unpacked(path) as (stream, _):
        return stream.read(count)
