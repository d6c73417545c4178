from desk.export.edition import write_to_folder
from desk.newsroom.work.arranging import arrangement_of, gather, include
from tests.newsroom.desks import ED, ONE, THREE, TWO, elsewhere
from tests.newsroom.work.test_arranging import CITY, desk_with

SHOT = {"Crm Cd": "230", "Mocodes": "0430"}
MISSED = {"Crm Cd": "230", "Mocodes": "0450", "Vict Age": "31"}


def notices(store):
    return " ".join(write_to_folder(store, ED, [CITY], ["text"], store.path.parent).notices)


def test_an_edition_starts_with_the_gravest_lede_of_an_incident_and_says_so(newsroom):
    store = desk_with(newsroom, MISSED, SHOT, MISSED | elsewhere(9))
    arrangement = arrangement_of(store, CITY)
    assert (arrangement.pieces, arrangement.left_out) == ([TWO, THREE], [ONE])
    assert "Left out 1 lede on an incident that the edition already tells." in notices(store)


def test_a_lede_that_the_editor_puts_back_stays(newsroom):
    store = desk_with(newsroom, MISSED, SHOT)
    include(store, ED, CITY, [ONE], put_in=True)
    gather(store, ED, [CITY])
    assert set(arrangement_of(store, CITY).pieces) == {ONE, TWO}


def test_nobody_who_was_shot_is_left_out(newsroom):
    store = desk_with(newsroom, SHOT, SHOT | {"Vict Age": "31"})
    assert set(arrangement_of(store, CITY).pieces) == {ONE, TWO}
