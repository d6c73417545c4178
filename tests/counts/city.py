"""An invented city, wholly loaded from January 2021 through December 2023."""

from datetime import date
from functools import cache

import numpy as np

from desk.counts.periods import DAY, Period
from tests.counts.memory import MemoryArchive, report, whole

FIRST, LAST = date(2021, 1, 1), date(2023, 12, 31)
# Each neighborhood's division, and its size beside the others.
PLACES = {
    "Downtown": ("Central", 2.2),
    "Westlake": ("Rampart", 1.4),
    "Hollywood": ("Hollywood", 1.5),
    "Koreatown": ("Olympic", 1.1),
    "Van Nuys": ("Van Nuys", 1.0),
    "Venice": ("Pacific", 0.8),
    "Boyle Heights": ("Hollenbeck", 0.8),
    "Sherman Oaks": ("Van Nuys", 0.6),
    "Echo Park": ("Rampart", 0.4),
    "San Pedro": ("Harbor", 0.5),
}
# Reports a month in a place of size 1.
CRIMES = {
    "vehicle_burglary property": 55,
    "vehicle_theft property": 40,
    "burglary property": 28,
    "shoplifting property": 22,
    "robbery violent": 16,
    "aggravated_assault violent": 25,
    "homicide violent": 1,
    "battery hate": 4,
    "sexual_assault violent": 4,
}


@cache
def city() -> MemoryArchive:
    random, reports = np.random.default_rng(14), []
    months = [Period.month_of(FIRST).stepped(n) for n in range(36)]
    for tags, usual in CRIMES.items():
        for neighborhood, (division, size) in PLACES.items():
            levels = usual * size * np.exp(np.cumsum(random.normal(0, 0.09, len(months))))
            for month, total in zip(months, random.poisson(levels), strict=True):
                days = random.integers(0, month.days, total).tolist()
                reports += [
                    report(month.first + n * DAY, tags, division, neighborhood) for n in days
                ]
    return MemoryArchive(reports, whole(FIRST, LAST))
