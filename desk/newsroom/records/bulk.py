"""The bulk path: a large import runs in three processes, as on an assembly line.

The first reads the files, the second works out each report's entries, and this one writes. They do
just what a small import does in one process. Only this one opens the store, so the import is still
all or nothing. None runs far ahead of the next, so memory does not grow with the files.
Nothing here imports the store, which would add 20 MB to each process.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Queue
from threading import Thread
from typing import Any, NamedTuple

from msgspec import msgpack

from desk.errors import DeskError, Progress
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import Export
from desk.loads.reading import ExportReader, Findings
from desk.loads.versions import History
from desk.newsroom.records.entries import Prepared, prepared

# For less than about 40,000 reports, starting the processes takes longer than they save.
LEAST_BYTES = 10_000_000
_HISTORIES, _PREPARED = msgpack.Decoder(list[History]), msgpack.Decoder(Prepared)
_MOST_WAITING = 8  # messages, which even out the pace of the processes
_TURN_SECONDS = 0.0005  # that the thread which sends must wait for the one which works
_Send = Callable[[object], None]
_Pipe = Any  # its class differs on Windows


class _Step(NamedTuple):
    share: float
    name: str


class _Batch(NamedTuple):
    """Packed with msgpack, which takes a fraction of the time that pickling does."""

    histories: bytes
    prepared: bytes = b""


def is_worth_it(exports: Sequence[Export]) -> bool:
    """NIBRS files must be read to the end before a case is whole, so they gain little.

    A workbook or a JSON list is in memory already, and would have to be copied.
    """
    paths = {export.table.path for export in exports if export.part == "R"}
    size = sum(path.stat().st_size for path in paths)
    in_memory = any(export.table.in_memory for export in exports)
    return size >= LEAST_BYTES and not in_memory and (os.cpu_count() or 1) > 1


def take_all(
    take: Callable[[list[History], Prepared], None],
    reading: ExportReader,
    boundaries: Boundaries | None,
    progress: Progress,
) -> None:
    with _started(_read, reading) as read, _started(_prepare, read, boundaries) as ready:
        while not isinstance(message := _received(ready), dict):
            if isinstance(message, _Step):
                progress(*message)
            else:
                take(_HISTORIES.decode(message.histories), _PREPARED.decode(message.prepared))
    reading.adopt(message)


def _read(send: _Send, reading: ExportReader) -> None:
    for batch in reading.histories(lambda share, name: send(_Step(share, name))):
        send(_Batch(msgpack.encode(batch)))
    send(reading.findings())


def _prepare(send: _Send, read: _Pipe, boundaries: Boundaries | None) -> None:
    while not isinstance(message := _received(read), dict):
        if isinstance(message, _Batch):
            ready = prepared(_HISTORIES.decode(message.histories), boundaries)
            message = message._replace(prepared=msgpack.encode(ready))
        send(message)
    send(message)


def _received(pipe: _Pipe) -> _Step | _Batch | Findings:
    """The findings come last. An error in an earlier process is raised again here."""
    try:
        message: _Step | _Batch | Findings | Exception = pipe.recv()
    except (EOFError, OSError) as error:
        raise DeskError(
            "Reading stopped before the end, perhaps for lack of memory. Nothing was loaded."
        ) from error
    if isinstance(message, Exception):
        raise message
    return message


@contextmanager
def _started(work: Callable[..., None], *arguments: object) -> Iterator[_Pipe]:
    """Gives what `work` sends from a process of its own, which ends when the block does."""
    context = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads' locks
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(work, theirs, *arguments), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _run(work: Callable[..., None], onward: _Pipe, *arguments: object) -> None:
    def work_or_fail() -> None:
        try:
            work(waiting.put, *arguments)
        except Exception as error:
            waiting.put(error)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that writes
    gc.disable()  # as `collector_paused` does
    sys.setswitchinterval(_TURN_SECONDS)
    waiting = Queue[object](_MOST_WAITING)
    Thread(target=work_or_fail, daemon=True).start()
    with suppress(OSError):  # the next process has gone, and so this one ends too
        while isinstance(message := waiting.get(), _Step | _Batch):
            onward.send(message)
        onward.send(message)
