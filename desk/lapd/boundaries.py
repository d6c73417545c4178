"""Neighborhoods by coordinates, from a GeoJSON file that the newsroom chose."""

import json
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.formats.files import read_text
from desk.lapd.cells import trimmed

MAX_BYTES = 50_000_000
_BANDS = 64

_Point = tuple[float, float]


class _Area(NamedTuple):
    name: str
    box: tuple[float, float, float, float]
    # The edges of every ring, so that holes count as outside, by the latitudes that they cross.
    bands: list[list[tuple[_Point, _Point]]]

    def band(self, y: float) -> int:
        _, south, _, north = self.box
        return min(int((y - south) / ((north - south) or 1) * _BANDS), _BANDS - 1)

    def holds(self, x: float, y: float) -> bool:
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in self.bands[self.band(y)]
        )
        return crossings % 2 == 1


class Boundaries:
    def __init__(self, geojson: str, name: str) -> None:
        self.geojson = geojson
        try:
            self._areas = _areas(geojson)
        except (
            ValueError,
            KeyError,
            TypeError,
            IndexError,
            AttributeError,
            RecursionError,
            OverflowError,
        ) as error:
            raise DeskError(
                f"{name} is not a boundaries file. It must be GeoJSON in longitude and "
                'latitude, with a polygon and a "name" for each neighborhood.'
            ) from error
        self.neighborhood_at = lru_cache(maxsize=1 << 17)(self._neighborhood_at)

    @classmethod
    def read(cls, path: Path) -> "Boundaries":
        return cls(read_text(path, MAX_BYTES), path.name)

    def _neighborhood_at(self, latitude: str, longitude: str) -> str:
        try:
            x, y = float(longitude), float(latitude)
        except ValueError:
            return ""
        for area in self._areas:
            west, south, east, north = area.box
            if south <= y <= north and west <= x <= east and area.holds(x, y):
                return area.name
        return ""


def _areas(geojson: str) -> list[_Area]:
    areas = []
    for feature in json.loads(geojson)["features"]:
        name = {key.lower(): value for key, value in feature["properties"].items()}["name"]
        shape = feature["geometry"]
        if not shape or "Polygon" not in shape["type"]:
            continue  # such as a label's point
        polygons = [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
        areas += [_area(trimmed(name), polygon) for polygon in polygons]
    if not areas:
        raise ValueError("no polygons")
    return areas


def _area(name: str, polygon: list[list[list[float]]]) -> _Area:
    rings = [[(float(point[0]), float(point[1])) for point in ring] for ring in polygon]
    xs, ys = zip(*chain(*rings), strict=True)
    if not all(abs(x) <= 180 for x in xs) or not all(abs(y) <= 90 for y in ys):
        raise ValueError("projected coordinates, or latitude first")
    area = _Area(name, (min(xs), min(ys), max(xs), max(ys)), [[] for _ in range(_BANDS)])
    for ring in rings:
        for edge in pairwise([*ring, ring[0]]):
            low, high = sorted(area.band(y) for _, y in edge)
            for band in area.bands[low : high + 1]:
                band.append(edge)
    return area
