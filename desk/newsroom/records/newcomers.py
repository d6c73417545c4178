"""The reports that are new in this load, which the store's index does not have until its end."""

from array import array
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable

_LISTS = 1 << 15  # so that each stays short, even with millions of reports
_SERIALS = 1 << 32  # more than a store can hold


class Newcomers:
    """Serial numbers by id, in eight bytes each. A dict would take 120.

    The low bits of an id's hash pick a sorted list. An entry there is the hash's high bits, and
    then the serial number.
    """

    def __init__(self) -> None:
        self._lists: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))

    def add(self, ids: Iterable[str], serials: Iterable[int]) -> None:
        for code, serial in zip(map(hash, ids), serials, strict=True):
            insort(self._lists[code % _LISTS], code - code % _SERIALS + serial)

    def likely_serials(self, ids: Iterable[str]) -> list[int]:
        """None is missed, but once in a great while one is that of another report."""
        found = []
        for code in map(hash, ids):
            entries, least = self._lists[code % _LISTS], code - code % _SERIALS
            at = bisect_left(entries, least)
            while at < len(entries) and entries[at] < least + _SERIALS:
                found.append(entries[at] - least)
                at += 1
        return found
