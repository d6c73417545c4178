import pytest

from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom import sample
from desk.newsroom.finding.queue import Filters
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.neighborhoods import boundaries_of, choose_boundaries
from desk.newsroom.store import Store
from tests.lapd.samples import numbered, save
from tests.newsroom.desks import approve, elsewhere, hand, queue_rows, status
from tests.records.test_places import MAP

INSIDE = {"LAT": "34.1", "LON": "-118.9", "Neighborhood": ""}


@pytest.fixture
def store(newsroom, tmp_path):
    """One report in Westlake's district, one in no neighborhood, and one that names its own."""
    made = newsroom()
    rows = [{}, {"Rpt Dist No": "0200"} | elsewhere(2), {"Neighborhood": "venice"} | elsewhere(3)]
    week = save(tmp_path / "week.csv", numbered(*(INSIDE | row for row in rows)))
    import_exports(made, open_exports([week]))
    return made


def neighborhoods(store):
    return [row.neighborhood for row in sorted(queue_rows(store, Filters()))]


def test_boundaries_apply_at_once_and_say_what_moved(store):
    approve(store)
    moves = choose_boundaries(store, Boundaries(MAP, "map"))
    assert neighborhoods(store) == ["Ring", "Ring", "Venice"]
    assert (
        str(moves)
        == "1 more report is now in a neighborhood. 1 report moved: 1 from Westlake to Ring."
    )
    assert status(store) == Status.IN_REVIEW


@pytest.mark.parametrize("names", [("Alder", "Zinnia"), ("Zinnia", "Alder")])
def test_the_boundaries_chosen_last_stand_on_both_laptops(store, newsroom, names):
    other = newsroom()
    approve(store)
    for chooser, receiver, name in zip((store, other), (other, store), names, strict=True):
        choose_boundaries(chooser, Boundaries(MAP.replace("Ring", name), "map"))
        summary = hand(chooser, receiver)
    assert f"from {names[0]} to {names[1]}" in str(summary)
    assert neighborhoods(store)[0] == neighborhoods(other)[0] == names[1]


def test_the_sample_has_boundaries_that_place_every_report():
    with Store(sample.sample_store()) as store:
        assert set(neighborhoods(store)) <= boundaries_of(store).shapes.keys()
