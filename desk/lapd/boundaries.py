"""Neighborhoods by coordinates, from a GeoJSON file that the newsroom chose."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from desk.errors import DeskError
from desk.formats.files import read_text
from desk.lapd.cells import trimmed
from desk.records.report import Report

MAX_BYTES = 50_000_000
_MOST_REMEMBERED = 200_000

Coordinates = tuple[str, str]  # latitude and longitude, as the export wrote them


class Boundaries:
    def __init__(self, geojson: str, name: str) -> None:
        import shapely  # deferred: it brings NumPy, and most commands need neither

        self.geojson, self.name = geojson, name
        try:
            self.shapes = _shapes(geojson)
        except (
            shapely.errors.ShapelyError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            RecursionError,
            OverflowError,
        ) as error:
            raise DeskError(
                f"{name} is not a boundaries file. It must be GeoJSON in longitude and "
                'latitude, with a polygon and a "name" for each neighborhood.'
            ) from error
        self._known: dict[Coordinates, str] = {}

    @classmethod
    def read(cls, path: Path) -> "Boundaries":
        return cls(read_text(path, MAX_BYTES), path.name)

    def neighborhoods_at(self, points: Sequence[Coordinates]) -> list[str]:
        """Empty for a point in none. One on a boundary goes to the first in the file."""
        import shapely

        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        new = list(set(points).difference(self._known))
        self._known |= dict.fromkeys(new, "")
        if new := [point for point in new if all(point)]:
            tree = shapely.STRtree(shapely.points([(float(x), float(y)) for y, x in new]))
            names = list(self.shapes)
            pairs = tree.query(list(self.shapes.values()), predicate="intersects")
            for shape, point in sorted(pairs.T.tolist(), reverse=True):
                self._known[new[point]] = names[shape]
        return [self._known[point] for point in points]

    def placed(self, reports: Sequence[Report]) -> list[Report]:
        """The reports with their neighborhoods. An export's own neighborhood stands."""
        names = self.neighborhoods_at([(each.latitude, each.longitude) for each in reports])
        return [
            report._replace(own_neighborhood=name)
            if name and not report.own_neighborhood
            else report
            for report, name in zip(reports, names, strict=True)
        ]


def _shapes(geojson: str) -> dict[str, Any]:
    """Each neighborhood's shapely geometry, by name."""
    import shapely.geometry

    pieces: dict[str, list[Any]] = {}
    for feature in json.loads(geojson)["features"]:
        geometry = feature["geometry"]
        if geometry and "Polygon" in geometry["type"]:  # and not, say, a label's point
            name = {key.lower(): value for key, value in feature["properties"].items()}["name"]
            polygons = shapely.get_parts(shapely.geometry.shape(geometry))
            pieces.setdefault(trimmed(name), []).extend(polygons)
    shapes = {name: shapely.MultiPolygon(polygons) for name, polygons in pieces.items()}
    if not shapes:
        raise ValueError("no polygons")
    west, south, east, north = shapely.total_bounds(list(shapes.values()))
    if not (-180 <= west <= east <= 180 and -90 <= south <= north <= 90):
        raise ValueError("projected coordinates, or latitude first")
    shapely.prepare(list(shapes.values()))
    return shapes
