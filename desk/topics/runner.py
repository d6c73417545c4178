"""Long work in a child process, which can be stopped at once and can crash alone."""

import logging
import multiprocessing
import os
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from desk.errors import DeskError

_log = logging.getLogger("desk")
_QUIET_SECONDS = 0.05  # between two reports of the same step
_OUT_OF_MEMORY = "Close other programs, or try a smaller corpus or smaller settings."


class TrainingProgress(Protocol):
    """A `Progress` that may also carry the next point of a live curve."""

    def __call__(self, share: float, step: str, /, value: float | None = None) -> None: ...


# A top-level function, or a `functools.partial` of one, because it is sent to the child.
Work = Callable[[TrainingProgress], Any]


def no_report(share: float, step: str, /, value: float | None = None) -> None:
    """The report for callers that show nothing."""


def stage(report: TrainingProgress, start: float, end: float) -> TrainingProgress:
    """Lets one stage count from 0 to 1 while it fills its own stretch of the whole."""

    def scaled(share: float, step: str, /, value: float | None = None) -> None:
        report(start + share * (end - start), step, value)

    return scaled


@dataclass(frozen=True)
class Update:
    share: float
    step: str
    value: float | None
    seconds_left: float | None


class Clock:
    """Time left, judged from the recent pace, since stages differ in speed."""

    def __init__(self) -> None:
        self._marks: deque[tuple[float, float]] = deque()
        self._started = float("inf")

    def seconds_left(self, share: float, now: float) -> float | None:
        if share <= 0:
            return None  # still loading, which says nothing of the pace
        self._marks.append((now, share))
        self._started = min(self._started, now)
        recent = max(1, (now - self._started) / 3)
        while len(self._marks) > 2 and now - self._marks[1][0] > recent:
            self._marks.popleft()
        then, share_then = self._marks[0]
        if now - then < 1 or share <= share_then:
            return None
        return (1 - share) * (now - then) / (share - share_then)


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 55:
        return f"about {max(5, round(seconds / 5) * 5)} seconds left"
    return "about a minute left" if seconds < 90 else f"about {round(seconds / 60)} minutes left"


class Job:
    """Starts `work(report)` at once. Poll it until it is `finished`, then take its `result`.

    Cancel kills the child, so work must write only inside a store's transactions.
    """

    def __init__(self, work: Work) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads' locks
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_child, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self._clock = Clock()
        self._result: Any = None
        self._error: DeskError | None = None
        self.finished = False

    def poll(self, timeout: float = 0) -> list[Update]:
        """What the child has reported since the last call."""
        updates: list[Update] = []
        try:
            while not self.finished and self._pipe.poll(0 if updates else timeout):
                kind, *body = self._pipe.recv()
                if kind == "progress":
                    share, step, value = body
                    left = self._clock.seconds_left(share, time.monotonic())
                    updates.append(Update(share, step, value, left))
                else:
                    self._end(kind, body[0])
        except (EOFError, OSError):  # on Windows, a dead child is a BrokenPipeError
            self._process.join(0.05)
            self._end("crashed", f"The child process ended with code {self._process.exitcode}")
        return updates

    def result(self) -> Any:
        """What the work returned. Waits for it, and raises DeskError if it failed."""
        while not self.finished:
            self.poll(1)
        if self._error:
            raise self._error
        return self._result

    def cancel(self) -> None:
        if not self.finished:
            self._process.kill()
            self._process.join(2)
            self._end("refused", "The run was canceled.")

    def _end(self, kind: str, body: Any) -> None:
        self.finished = True
        self._pipe.close()
        if kind == "done":
            self._result = body
        elif kind == "refused":
            self._error = DeskError(body)
        else:
            _log.error("A run crashed: %s", body)
            self._error = DeskError(
                "The run stopped unexpectedly. Your corpora and earlier runs are safe. "
                f"The computer may have run out of memory. {_OUT_OF_MEMORY} "
                "If it keeps happening, Help > Open Log has the details."
            )


def _child(work: Work, pipe: Any) -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # the window comes first
    last_step, last_time = "", 0.0

    def report(share: float, step: str, /, value: float | None = None) -> None:
        nonlocal last_step, last_time
        now = time.monotonic()
        if value is not None or step != last_step or now - last_time > _QUIET_SECONDS:
            last_step, last_time = step, now
            # If the window has gone, this raises, and so ends the work.
            pipe.send(("progress", float(share), step, value))

    try:
        pipe.send(("done", work(report)))
    except BrokenPipeError:
        pass
    except DeskError as error:
        pipe.send(("refused", str(error)))
    except MemoryError:
        pipe.send(("refused", f"The computer ran out of memory. {_OUT_OF_MEMORY}"))
    except Exception:
        pipe.send(("crashed", traceback.format_exc()))
