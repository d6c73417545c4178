"""Tricks that are here only for speed. Each could be taken out, and no result would change.

Everything that tunes Python itself is in this file. It imports nothing heavy, since every command
loads it first.
"""

import atexit
import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_MOST_REMEMBERED = 12_000
# New objects between searches for garbage. The window keeps Python's own, so each pause is brief.
_OBJECTS_IN_A_COMMAND, _OBJECTS_IN_THE_WINDOW = 50_000, 700
_TURN_SECONDS = 0.0001  # a fiftieth of Python's own


class Memo(dict[_Key, _Value]):
    """A function's results by its one argument. A hit costs a third of `lru_cache`'s."""

    def __init__(self, function: Callable[[_Key], _Value], most: int = _MOST_REMEMBERED) -> None:
        self._function, self._most = function, most

    @staticmethod
    def of_several(function: Callable[..., _Value]) -> "Memo[tuple[Any, ...], _Value]":
        """For a function of several arguments. A key is a tuple of them."""
        return Memo(lambda arguments: function(*arguments))

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._function(key)
        return value

    def each(self, keys: Iterable[_Key]) -> Iterator[_Value]:
        return map(self.__getitem__, keys)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Rows hold no cycles, and searching them for some would take a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_seldom() -> None:
    """A command keeps most of what it builds.

    Searching that for garbage, as Python does after every 700 objects and again as it exits, would
    take a fifth of the time.
    """
    gc.set_threshold(_OBJECTS_IN_A_COMMAND)
    atexit.register(gc.freeze)


@contextmanager
def loading_the_window() -> Iterator[None]:
    """What is loaded meanwhile stays for good, and searching it for garbage slows the start."""
    with collector_paused():
        yield
        gc.freeze()
    gc.set_threshold(_OBJECTS_IN_THE_WINDOW)


def take_short_turns() -> None:
    """For a thread that often needs a moment's work while another is busy, and waits each time."""
    sys.setswitchinterval(_TURN_SECONDS)


@contextmanager
def numpy_hidden() -> Iterator[None]:
    """sqlite-utils imports NumPy only to know its types, which is a sixth of a short command."""
    if "numpy" in sys.modules:
        yield
        return
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["numpy"]
