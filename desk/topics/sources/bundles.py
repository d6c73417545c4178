"""Many files as one source: a folder, a zip or a tar."""

import re
import shutil
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from desk.formats.files import reading
from desk.formats.packed import check_growth, is_hidden, names_in_zip, open_zip, unpacked
from desk.topics.sources.source import Advance, SourceItem

Fetch = Callable[[], Path]  # puts a file on disk, if it is wanted
Reader = Callable[[str, Fetch, Advance], Iterator[SourceItem]]


@dataclass
class Allowance:
    """What may come out of one archive, together with the archives inside it."""

    name: str
    packed: int
    unpacked: int = 0

    def spend(self, size: int) -> None:
        self.unpacked += size
        check_growth(self.name, self.packed, self.unpacked)


def read_folder(folder: Path, read: Reader, advance: Advance) -> Iterator[SourceItem]:
    names = []
    with reading(folder):
        for path in folder.rglob("*"):
            advance(0)
            name = path.relative_to(folder).as_posix()
            if path.is_file() and not is_hidden(name):
                names.append(name)
    for name, within in _in_turn(names, advance):
        yield from read(name, partial(folder.joinpath, name), within)


def read_zip(path: Path, prefix: str, read: Reader, advance: Advance) -> Iterator[SourceItem]:
    with reading(path), open_zip(path, path.name) as archive, tempfile.TemporaryDirectory() as room:
        for name, within in _in_turn(names_in_zip(archive), advance):
            with archive.open(name) as file:
                yield from _read_copy(file, prefix + name, Path(room), read, within)


def read_tar(path: Path, prefix: str, read: Reader, advance: Advance) -> Iterator[SourceItem]:
    with unpacked(path) as (stream, share), tempfile.TemporaryDirectory() as room:
        try:
            with tarfile.open(fileobj=stream, mode="r|") as archive:
                for member in archive:
                    advance(share())
                    # A sparse file takes no room in the tar, whatever its size.
                    wanted = (
                        member.isfile() and not member.issparse() and not is_hidden(member.name)
                    )
                    if wanted and (file := archive.extractfile(member)):
                        name = prefix + member.name
                        yield from _read_copy(
                            file, name, Path(room), read, lambda _: advance(share())
                        )
        except tarfile.TarError as error:
            raise EOFError from error


def holds_only(path: Path, suffixes: tuple[str, ...]) -> bool:
    with reading(path), open_zip(path, path.name) as archive:
        names = names_in_zip(archive)
    return 0 < len(names) <= 100 and all(name.lower().endswith(suffixes) for name in names)


def _in_turn(names: list[str], advance: Advance) -> Iterator[tuple[str, Advance]]:
    """Each name with its own part of the progress, but none of a saved page's own files."""
    pages = {re.sub(r"\.html?$", "_files", name) for name in names}
    own = [n for n in sorted(names) if pages.isdisjoint(map(str, PurePosixPath(n).parents))]
    for done, name in enumerate(own):

        def within(share: float, done: int = done) -> None:
            advance((done + share) / len(own))

        within(0)
        yield name, within


def _read_copy(
    file: IO[bytes], name: str, room: Path, read: Reader, advance: Advance
) -> Iterator[SourceItem]:
    """One packed file at a time is on disk, under a name that cannot lead out of `room`."""
    copy = room / ("packed-" + re.sub(r"[^A-Za-z0-9.]", "_", name)[-60:])

    def fetch() -> Path:
        with copy.open("wb") as target:
            shutil.copyfileobj(file, target)
        return copy

    yield from read(name, fetch, advance)
    copy.unlink(missing_ok=True)
