"""Neighborhoods by coordinates, from a GeoJSON file that the newsroom chose."""

import json
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from desk.errors import DeskError
from desk.files import read_text
from desk.lapd.cells import trimmed

MAX_BYTES = 50_000_000

_Point = tuple[float, float]


class _Area(NamedTuple):
    name: str
    edges: list[tuple[_Point, _Point]]  # of every ring, so that holes count as outside
    box: tuple[float, float, float, float]

    def holds(self, x: float, y: float) -> bool:
        west, south, east, north = self.box
        if not (west <= x <= east and south <= y <= north):
            return False
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in self.edges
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
        return next((area.name for area in self._areas if area.holds(x, y)), "")


def _areas(geojson: str) -> list[_Area]:
    areas = []
    for feature in json.loads(geojson)["features"]:
        name = {key.lower(): value for key, value in feature["properties"].items()}["name"]
        shape = feature["geometry"]
        polygons = [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
        for polygon in polygons:
            rings = [[(float(point[0]), float(point[1])) for point in ring] for ring in polygon]
            xs, ys = zip(*rings[0], strict=True)
            if max(map(abs, xs)) > 180:
                raise ValueError("projected coordinates")
            edges = [edge for ring in rings for edge in pairwise(ring)]
            areas.append(_Area(trimmed(name), edges, (min(xs), min(ys), max(xs), max(ys))))
    return areas
