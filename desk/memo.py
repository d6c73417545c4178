"""Two aids to work over millions of rows whose values repeat."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_MOST_REMEMBERED = 40_000


class Memo(dict[_Key, _Value]):
    """A function's results by its one argument. A hit costs a third of `lru_cache`'s."""

    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    @staticmethod
    def of_several(function: Callable[..., _Value]) -> "Memo[tuple[Any, ...], _Value]":
        """For a function of several arguments. A key is a tuple of them."""
        return Memo(lambda arguments: function(*arguments))

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _MOST_REMEMBERED:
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
