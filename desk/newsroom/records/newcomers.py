"""The reports that are new in this load, which the store's index does not have until its end."""

from collections.abc import Iterable

_LISTS = 1 << 17  # so that each stays short, even with millions of reports


class Newcomers:
    """Serial numbers by id. A dict would take 120 bytes for each, and this takes about 20.

    An id's hash picks one of many lists. Each list is one string, with a line for each report.
    """

    def __init__(self) -> None:
        self._lists = [""] * _LISTS

    def add(self, ids: Iterable[str], serials: Iterable[int]) -> None:
        for number, serial in zip(ids, serials, strict=True):
            self._lists[hash(number) % _LISTS] += f"\n{number}\t{serial:x}"

    def serials_of(self, ids: Iterable[str]) -> dict[str, int]:
        """Of those reports that have been added."""
        found = {}
        for number in ids:
            lines, start = self._lists[hash(number) % _LISTS], f"\n{number}\t"
            if start in lines:
                found[number] = int(lines.partition(start)[2].partition("\n")[0], 16)
        return found
