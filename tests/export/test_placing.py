import pytest

from desk.drafting.card import WITHHELD, Card
from desk.export.edition import compose
from desk.export.placing import with_a_nearer_place
from desk.newsroom.events import Field
from desk.newsroom.work import review, writing
from tests.newsroom.desks import ANA, ED, MINOR, ONE, STYLE, elsewhere
from tests.newsroom.work.test_arranging import CITY, HOMICIDE, desk_with


@pytest.mark.parametrize(
    ("headline", "location", "fitted"),
    [
        ("Man, 26, shot in downtown LA", "900 block of North Hill Street", "shot on Hill Street"),
        ("Man shot in downtown LA", "Sixth Street and Main Street", "near Sixth and Main streets"),
        ("Man shot in downtown LA", "2300 block of West Boulevard", "shot on West Boulevard"),
        ("Man shot in LAPD's Central Division", "100 block of Elm Street", "shot on Elm Street"),
        ("Gun pointed at man, 21, in downtown LA", WITHHELD, "Gun pointed at man, 21"),
        ("Shots fired in downtown LA", WITHHELD, "Shots fired in downtown LA"),
    ],
)
def test_a_headline_trades_its_neighborhood_for_the_cards_street(headline, location, fitted):
    card = Card("Downtown", location, "June 3, 2019", "Assault", "Gun")
    assert with_a_nearer_place(headline, card).endswith(fitted)


def test_an_edition_names_a_pieces_neighborhood_once_and_keeps_a_written_headline(newsroom):
    store = desk_with(newsroom, HOMICIDE)
    [item] = compose(store, CITY).parcel.publication.items
    assert ("Westlake" in item.kicker, "Westlake" in item.headline) == (True, False)

    written = "Woman killed in Westlake"
    writing.autosave(store, ANA, ONE, written, field=Field.HEADLINE)
    review.approve(store, ED, ONE, STYLE)
    [item] = compose(store, CITY).parcel.publication.items
    assert (item.kicker, item.headline) == ("Homicide", written)


def test_headlines_that_would_read_alike_keep_their_neighborhoods(newsroom):
    store = desk_with(newsroom, MINOR, MINOR | elsewhere(9) | {"Rpt Dist No": "0153"})
    assert len({item.headline for item in compose(store, CITY).parcel.publication.items}) == 2


@pytest.mark.parametrize(
    ("day", "details"), [(" on June 3", "By Ana"), ("", "Occurred 7:30 p.m. June 3, 2019 · By Ana")]
)
def test_a_date_that_the_lede_lacks_is_labeled_beside_the_byline(newsroom, day, details):
    store = desk_with(newsroom, HOMICIDE)
    lede = f"A woman was killed on Example Street in Westlake{day}, police said."
    writing.autosave(store, ANA, ONE, lede)
    review.approve(store, ED, ONE, STYLE)
    [item] = compose(store, CITY).parcel.publication.items
    assert item.details == details


@pytest.mark.parametrize(
    ("news", "venue", "street"),
    [
        ("Man robbed at bank", "at a bank", " on Hill Street"),
        ("House burglarized", "at a house", " on Hill Street"),
        ("Man robbed by two assailants", "at a bank", ""),
        ("Man robbed at Union Station", "at Union Station", ""),
    ],
)
def test_a_headline_does_not_move_a_crime_out_onto_the_street(news, venue, street):
    card = Card("Downtown", "900 block of North Hill Street", "June 3, 2019", "Robbery", "Gun")
    assert with_a_nearer_place(f"{news} in downtown LA", card, venue) == news + street
