"""An archive in memory, of invented reports."""

from collections import Counter
from datetime import date, timedelta
from itertools import count
from zlib import crc32

import numpy as np

from desk.counts.archive import CountedReport
from desk.counts.tally import FIELDS, NAMED, Tally, packed
from desk.records.coverage import Coverage, Holding

_NUMBERS = count(1)


def report(day, tags="burglary property", division="Rampart", neighborhood="Westlake", **given):
    """Each is an incident of its own, on a block of its own, unless `minute` and `block` say."""
    number = next(_NUMBERS)
    block = given.get("block", f"100 STREET {number}")
    minute = given.get("minute", number % 1440)
    incident = day.toordinal() << 32 | minute << 20 | crc32(block.encode()) & 0xFFFFF
    return CountedReport(f"{number:09}", day, incident, tags, division, neighborhood, block)


def spread(total, first, last, **fields):
    """That many reports, evenly over the days."""
    days = (last - first).days + 1
    return [report(first + timedelta(days=n * days // total), **fields) for n in range(total)]


def whole(first, last, divisions=(), kinds=(), as_of=None, by="occurred"):
    """A file that holds everything for those days."""
    coverage = Coverage.of(first, last, divisions, by, kinds)
    return Holding(coverage, as_of or last + timedelta(days=90), first >= date(2024, 3, 7))


class MemoryArchive:
    def __init__(self, reports, *holdings, protected=(), district=""):
        self.reports = sorted(reports, key=lambda each: each.incident)
        self._holdings, self._protected = holdings, set(protected)
        columns = {name: [getattr(r, name) for r in self.reports] for name in CountedReport._fields}
        columns |= {"key": range(len(reports)), "district": [district] * len(reports)}
        numbers = {name: {"": 0} for name in NAMED}
        fields = packed(columns, numbers)
        days = np.array([each.occurred.toordinal() for each in self.reports])

        def read(name, first, last):
            start, end = np.searchsorted(days, [first, last + 1]) * FIELDS[name].itemsize
            return fields[name][start:end]

        names = {name: list(known) for name, known in numbers.items()}
        self._tally = Tally(Counter(days.tolist()), names, read)
        self._blocks = {each.id: each.block for each in reports}

    def tally(self):
        return self._tally

    def holdings(self):
        return self._holdings

    def listed(self, keys):
        return [self.reports[key] for key in sorted(keys)]

    def any_protected(self, ids):
        return not self._protected.isdisjoint(ids)

    def address_of(self, report_id):
        number, _, street = self._blocks[report_id].partition(" ")
        return f"{number} block of {street.title()}"

    def outlines(self):
        return {}
