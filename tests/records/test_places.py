import json

import pytest

from desk.errors import DeskError
from desk.lapd.boundaries import Boundaries
from desk.records.places import division_of_district, neighborhood_of
from tests.lapd.samples import OFFENSE, numbered, read, save


def square(west, south, side):
    return [[west, south], [west + side, south], [west + side, south + side], [west, south + side]]


def geojson(**shapes):
    features = [{"properties": {"Name": name}, "geometry": shape} for name, shape in shapes.items()]
    return json.dumps({"features": features})


RING = {"type": "Polygon", "coordinates": [square(-119, 34, 1), square(-118.6, 34.4, 0.2)]}
ISLES = {"type": "MultiPolygon", "coordinates": [[square(-117, 34, 1)], [square(-115, 34, 1)]]}
MAP = geojson(Ring=RING, Isles=ISLES, Label={"type": "Point", "coordinates": [0, 0]}, Gone=None)


@pytest.mark.parametrize(
    ("latitude", "longitude", "name"),
    [
        ("34.1", "-118.9", "Ring"),
        ("34.5", "-118.5", ""),
        ("34.5", "-114.5", "Isles"),
        ("0", "0", ""),
        ("", "", ""),
    ],
)
def test_a_point_is_in_the_neighborhood_whose_polygon_holds_it(latitude, longitude, name):
    assert Boundaries(MAP, "map").neighborhoods_at([(latitude, longitude)]) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 100_000,
        geojson(),
        MAP.replace("Name", "Label"),
        geojson(Feet={"type": "Polygon", "coordinates": [square(6_400_000, 1_800_000, 10)]}),
        geojson(Swapped={"type": "Polygon", "coordinates": [square(34, -118, 1)]}),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_boundaries_file_is_refused(text):
    with pytest.raises(DeskError, match="map is not a boundaries file"):
        Boundaries(text, "map")


def test_the_exports_own_neighborhood_beats_the_boundaries_which_beat_the_district(tmp_path):
    inside = {"LAT": "34,1", "LON": "-118,9", "Neighborhood": ""}
    rows = numbered(inside | {"Neighborhood": "echo-park"}, inside, inside | {"LAT": "0"})
    found = read(save(tmp_path / "week.csv", rows), boundaries=Boundaries(MAP, "map"))
    names = [neighborhood_of(each.own_neighborhood, each.district) for each in found]
    assert names == ["Echo Park", "Ring", "Westlake"]


def test_the_2017_layouts_pair_and_nibrs_coordinates_place_a_report(tmp_path):
    rows = numbered({"LOCATION": "(34.1, -118.9)", "Address": "700 S EXAMPLE ST"})
    paths = save(tmp_path / "2017.csv", rows), save(tmp_path / "o.csv", [OFFENSE])
    found = read(*paths, boundaries=Boundaries(MAP, "map"))
    assert [each.own_neighborhood for each in found] == ["Ring", "Ring"]


def test_a_district_that_straddles_neighborhoods_has_only_a_division():
    assert (neighborhood_of("", "0200"), division_of_district("0200")) == ("", "Rampart")
