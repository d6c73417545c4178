"""Two invented years of reports before the sample week, with a few things in them to find.

No report, street or figure here is real. The seed is fixed, so every laptop gets the same ones.
"""

import csv
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from desk.counts.places import Place
from desk.records.places import division_of_district

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

FIRST, LAST = date(2024, 10, 7), date(2026, 10, 4)
_COLUMNS = (
    "DR_NO,Date Rptd,DATE OCC,TIME OCC,AREA NAME,Rpt Dist No,Crm Cd,Mocodes,Vict Age,Vict Sex,"
    "Vict Descent,Premis Cd,Weapon Used Cd,Status,Crm Cd 1,Crm Cd 2,LOCATION,Cross Street,LAT,LON"
)
_FIRST_NUMBER = 900_001
_STREETS = ("STORYBOOK ST", "FANCY AV", "DAYDREAM BL", "WHIMSY DR", "MIRAGE WY", "FIGMENT PL")
_BIASES = ("1514", "1514", "1528", "1528", "1536", "1516", "1513", "1526")


class _Crime(NamedTuple):
    code: str
    a_week: float  # in the whole of the sample
    mo: str
    premise: str
    weapon: str = ""


_BREAK_IN = _Crime("330", 11, "0344 1609", "101")
_VEHICLE_THEFT = _Crime("510", 9, "", "101")
_BURGLARY = _Crime("310", 6, "0344 1607", "203")
_SHOPLIFTING = _Crime("442", 4, "0325", "402")
_HATE_CRIME = _Crime("624", 1.2, "0416 0903", "102", "400")
_CRIMES = (
    *(_BREAK_IN, _VEHICLE_THEFT, _BURGLARY, _SHOPLIFTING, _HATE_CRIME),
    _Crime("440", 5, "0344", "102"),
    _Crime("740", 5, "0329", "108"),
    _Crime("624", 5, "0416", "102", "400"),
    _Crime("230", 3, "0334 0416", "102", "200"),
    _Crime("210", 3, "0344 0444", "102", "400"),
    _Crime("626", 2, "0444 2000", "502", "400"),
    _Crime("110", 0.15, "0430 1100", "101", "102"),
)


@dataclass(frozen=True)
class _Block:
    district: str
    address: str
    latitude: str
    longitude: str


_Event = tuple[date, _Crime, _Block]


def write_years(path: Path, shapes: Mapping[str, "BaseGeometry"]) -> Path:
    """An export in the portal's layout, with each report inside one of the shapes."""
    random = Random(2026)
    # The most populous come first, so that what there is to find is in places that have rates.
    names = sorted(shapes, key=lambda name: -(Place("neighborhood", name).residents or 0))
    areas = [_blocks(number, name, shapes[name]) for number, name in enumerate(names)]
    events = sorted([*_usual(random, areas), *_to_find(random, areas)], key=lambda each: each[0])
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_COLUMNS.split(","))
        writer.writerows(_row(random, n, *each) for n, each in enumerate(events, _FIRST_NUMBER))
    return path


def _blocks(number: int, name: str, shape: "BaseGeometry") -> list[_Block]:
    """Six short streets across the middle of the shape, with house numbers of their own."""
    import shapely

    districts = Place("neighborhood", name).districts or ["0101"]
    district, (west, south, east, north) = districts[len(districts) // 2], shape.bounds
    blocks = []
    for row, street in enumerate(_STREETS):
        for step in range(8):
            x, y = west + (east - west) * (step + 2) / 11, south + (north - south) * (row + 2) / 9
            if shapely.contains_xy(shape, x, y):
                address = f"{number * 10 + step + 1}00 {street}"
                blocks.append(_Block(district, address, f"{y:.4f}", f"{x:.4f}"))
    return blocks


def _usual(random: Random, areas: list[list[_Block]]) -> Iterator[_Event]:
    days = [FIRST + timedelta(days=n) for n in range((LAST - FIRST).days + 1)]
    summers = [1 + 0.15 * math.sin((day.month - 4) * math.pi / 6) for day in days]
    sizes = [1 / (rank + 1.5) for rank in range(len(areas))]
    for crime in _CRIMES:
        total = round(crime.a_week * len(days) / 7)
        for day in random.choices(days, summers, k=total):
            yield day, crime, random.choice(random.choices(areas, sizes)[0])


def _to_find(random: Random, areas: list[list[_Block]]) -> Iterator[_Event]:
    def lately(count: int, days: int, crime: _Crime, blocks: list[_Block]) -> Iterator[_Event]:
        for n in range(count):
            yield LAST - timedelta(days=n * days // count), crime, random.choice(blocks)

    yield from lately(18, 7, _BREAK_IN, areas[0])  # a spike in the last week
    yield from lately(6, 7, _BURGLARY, areas[0][3:5])  # a run on two blocks
    yield from lately(24, 28, _VEHICLE_THEFT, areas[2 % len(areas)])  # a streak
    yield from lately(150, 240, _SHOPLIFTING, areas[1 % len(areas)][:1])  # one shop's new habit


def _row(random: Random, number: int, day: date, crime: _Crime, block: _Block) -> list[object]:
    # Nothing is filed in the sample week itself, which keeps to its own few reports.
    filed = min(day + timedelta(days=int(random.expovariate(0.6))), LAST)
    time = f"{random.randrange(24):02}{random.randrange(5, 60, 5):02}"
    mo = f"{crime.mo} {random.choice(_BIASES)}" if crime is _HATE_CRIME else crime.mo
    victim = (random.randint(19, 75), random.choice("FM"), random.choice("HHWWBAO"))
    return [
        *(f"{number:09}", f"{filed:%m/%d/%Y}", f"{day:%m/%d/%Y}", time),
        *(division_of_district(block.district), block.district, crime.code, mo),
        *((0, "X", "X") if crime is _SHOPLIFTING else victim),
        *(crime.premise, crime.weapon, "IC", crime.code, ""),
        *(block.address, "", block.latitude, block.longitude),
    ]
