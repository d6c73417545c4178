"""The bulk path: for a large import, a second process reads the files while this one writes.

The two do just what a small import does in one process. Only this one opens the store, so the
import is still all or nothing. The reader never runs far ahead, so memory does not grow with the
files. Nothing here imports the store, which would add 20 MB to the reader.
"""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import c_bool
from queue import Queue
from threading import Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import msgpack

from desk.errors import DeskError, Progress
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import Export
from desk.loads.reading import ExportReader, FindingsByLoad
from desk.loads.versions import History, without_repeats
from desk.newsroom.records.entries import Prepared, prepared
from desk.newsroom.records.lines import Lines, lines_of, numbered
from desk.speed import take_short_turns

if TYPE_CHECKING:
    from desk.newsroom.records.intake import Intake

# For less than about 40,000 reports, starting a process takes longer than it saves.
LEAST_BYTES = 10_000_000
_HISTORIES, _READY = msgpack.Decoder(list[History]), msgpack.Decoder(tuple[Lines, Prepared])
_MOST_WAITING = 12  # messages, which even out the pace of the two processes
_AHEAD = 4  # with this many waiting, the writer has enough to do
_FEW = 100  # new reports in a batch, which the writer may as well work out itself
_SPAWN = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads' locks
_Pipe = Any  # its class differs on Windows


class _Step(NamedTuple):
    share: float
    name: str


class _Batch(NamedTuple):
    """Packed with msgpack, which takes a fraction of the time that pickling does."""

    packed: bytes
    is_ready: bool  # it holds lines and entries, and not histories


def is_worth_it(exports: Sequence[Export]) -> bool:
    """A workbook or a JSON list is in memory already, and would have to be copied."""
    size = sum(path.stat().st_size for path in {export.table.path for export in exports})
    in_memory = any(export.table.in_memory for export in exports)
    return size >= LEAST_BYTES and not in_memory and (os.cpu_count() or 1) > 1


def take_all(intake: "Intake", reading: ExportReader, progress: Progress) -> None:
    meets_new = _SPAWN.RawValue(c_bool, True)
    with _reader(reading, intake.writer.boundaries, meets_new) as pipe:
        while not isinstance(message := _received(pipe), dict):
            if isinstance(message, _Step):
                progress(*message)
            elif message.is_ready:
                meets_new.value = intake.take_if_new(*_READY.decode(message.packed)) > _FEW
            else:
                meets_new.value = intake.take(_HISTORIES.decode(message.packed)) > _FEW
    reading.adopt(message)


def _read(
    waiting: Queue[object], reading: ExportReader, boundaries: Boundaries | None, meets_new: c_bool
) -> None:
    """Whichever process has time to spare works out the entries, which only new reports need."""
    try:
        for batch in reading.histories(lambda share, name: waiting.put(_Step(share, name))):
            if meets_new.value and waiting.qsize() >= _AHEAD:
                histories = [without_repeats(each) if len(each) > 1 else each for each in batch]
                ready = lines_of(numbered(histories)), prepared(histories, boundaries)
                waiting.put(_Batch(msgpack.encode(ready), is_ready=True))
            else:
                waiting.put(_Batch(msgpack.encode(batch), is_ready=False))
        waiting.put(reading.findings())
    except Exception as error:
        waiting.put(error)


def _received(pipe: _Pipe) -> _Step | _Batch | FindingsByLoad:
    """The findings come last. An error in the reader is raised again here."""
    try:
        message: _Step | _Batch | FindingsByLoad | Exception = pipe.recv()
    except (EOFError, OSError) as error:
        raise DeskError(
            "Reading stopped before the end, perhaps for lack of memory. Nothing was loaded."
        ) from error
    if isinstance(message, Exception):
        raise message
    return message


@contextmanager
def _reader(*arguments: object) -> Iterator[_Pipe]:
    """Gives what `_read` finds in a process of its own, which ends when the block does."""
    ours, theirs = _SPAWN.Pipe()
    process = _SPAWN.Process(target=_send_all, args=(theirs, *arguments), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _send_all(pipe: _Pipe, *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that writes
    gc.disable()  # as `collector_paused` does
    take_short_turns()  # the thread that sends waits for the one that reads
    waiting = Queue[object](_MOST_WAITING)
    Thread(target=_read, args=(waiting, *arguments), daemon=True).start()
    with suppress(OSError):  # the writer has gone, and so this process ends too
        while isinstance(message := waiting.get(), _Step | _Batch):
            pipe.send(message)
        pipe.send(message)
