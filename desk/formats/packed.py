"""The bytes of a file that may be packed: with gzip or zstd, or in a zip."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from desk.errors import DeskError
from desk.formats.files import reading

ZIP = b"PK\3\4"
_GZIP, _ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"
# Real text packs to between a third and a thirtieth. A small file may pack as well as it likes.
MAX_GROWTH = 200
FREE_BYTES = 50_000_000
MAX_PACKED_FILES = 200_000
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile)


def check_growth(name: str, packed: int, unpacked: int) -> None:
    """Refuses a small file that would fill the memory or the disk."""
    if unpacked > max(FREE_BYTES, packed * MAX_GROWTH):
        raise DeskError(
            f"{name} unpacks to more than the limit of {MAX_GROWTH} times its size. If it is a "
            "real download, unpack it first."
        )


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
            packed = self._frame.unused_data or self._file.read(2048)  # can become 64 MB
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


class _Watched(io.RawIOBase):
    """gzip and zstd do not say beforehand how much they unpack to, so it is counted."""

    def __init__(self, name: str, packed: IO[bytes], stream: Any) -> None:
        self._name, self._packed, self._stream, self._count = name, packed, stream, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._stream.readinto(buffer)
        self._count += size
        check_growth(self._name, self._packed.tell(), self._count)
        return size


@contextmanager
def damage_explained(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise DeskError(f"{name} is damaged or cut short. Download or copy it again.") from error


@contextmanager
def open_zip(file: Path | IO[bytes], name: str) -> Iterator[zipfile.ZipFile]:
    """A zip within the limits. Python unpacks no more of a file than the zip says that it holds."""
    with damage_explained(name), zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
        if len(entries) > MAX_PACKED_FILES:
            raise DeskError(f"{name} holds more than the limit of {MAX_PACKED_FILES:,} files.")
        if any(entry.flag_bits & 1 for entry in entries):
            raise DeskError(f"{name} has a password. Unzip it first.")
        check_growth(name, archive.start_dir, sum(entry.file_size for entry in entries))
        try:
            yield archive
        except NotImplementedError as error:
            raise DeskError(f"{name} is packed in a rare way. Unzip it first.") from error


def is_hidden(name: str) -> bool:
    """Of a path within a folder: hidden files, a Mac's extra copies, and Word's lock files."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def names_in_zip(archive: zipfile.ZipFile) -> list[str]:
    names = {name for name in archive.namelist() if not name.endswith("/") and not is_hidden(name)}
    return sorted(names)


def is_office_file(archive: zipfile.ZipFile) -> bool:
    """Workbooks and Word documents are zips too."""
    return not {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}.isdisjoint(archive.namelist())


@contextmanager
def unpacked(path: Path, member: str = "") -> Iterator[tuple[IO[bytes], Callable[[], float]]]:
    """The bytes of a file, or of one in a zip, and a gauge of the share read."""
    with reading(path), damage_explained(path.name), ExitStack() as stack:
        file: Any = stack.enter_context(path.open("rb"))
        size = path.stat().st_size
        if member:
            archive = stack.enter_context(open_zip(file, path.name))
            file = stack.enter_context(archive.open(member))
            size = archive.getinfo(member).file_size
        stream, start = file, file.peek(4)
        if start.startswith((_GZIP, _ZSTD)):
            codec = gzip.GzipFile(fileobj=file) if start.startswith(_GZIP) else _Unzstd(file)
            stream = io.BufferedReader(_Watched(path.name, file, codec), 1 << 16)
        yield stream, lambda: file.tell() / max(size, 1)


def first_bytes(path: Path, count: int, member: str = "") -> bytes:
    with unpacked(path, member) as (stream, _):
        return stream.read(count)


def whole_bytes(path: Path, limit: int, member: str = "") -> bytes:
    pieces, size = [], 0
    with unpacked(path, member) as (stream, _):
        while piece := stream.read(1 << 22):
            pieces.append(piece)
            if (size := size + len(piece)) > limit:
                raise DeskError(
                    f"{member or path.name} is larger than the limit of {limit / 1e6:g} MB for "
                    "this kind of file."
                )
    return b"".join(pieces)
