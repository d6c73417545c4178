"""What the compiled steps share: how they are compiled, and their random numbers.

numba's cache notices changes to a function's own file only. After editing this file, `lanes` or
`state`, delete the `.nbi` files under `__pycache__`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from desk.topics.structure.cues import Array

_F = TypeVar("_F", bound=Callable[..., Any])
_LINE = 64  # bytes in a cache line
index: Any = np.uint64  # unsigned, which spares numba its check for a negative index


def compiled(function: _F) -> _F:
    return cast(_F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


@compiled
def advance(stream: Any) -> tuple[Any, Any]:
    """SplitMix64: the next state, and 64 random bits."""
    stream = stream + np.uint64(0x9E3779B97F4A7C15)
    bits = (stream ^ (stream >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return stream, bits ^ (bits >> np.uint64(31))


@compiled
def uniform(bits: Any, third: int) -> Any:
    """Strictly between 0 and 1, from the first, second or last third of the bits: 0, 1 or 2."""
    whole = np.int32((bits >> np.uint64(21 * third)) & np.uint64(2**21 - 1))
    return (np.float32(whole) + np.float32(0.5)) * np.float32(2.0**-21)


@compiled
def pick(weights: Array, count: int, share: float) -> tuple[int, float]:
    """A draw in proportion to the first `count` weights, and their sum."""
    total = 0.0
    for each in range(count):
        total += weights[each]
    chosen, running = 0, 0.0
    for each in range(count - 1):
        running += weights[each]
        chosen += int(running < share * total)
    return chosen, total


@compiled
def aligned(size: int) -> Array:
    """Zeros (int32) that start on a cache line, so that no vector straddles two."""
    room = np.zeros(size + _LINE // 4, np.int32)
    skip = -np.int64(room.ctypes.data) % _LINE // 4
    return room[skip : skip + size]
