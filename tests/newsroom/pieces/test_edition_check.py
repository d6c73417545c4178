import pytest

from desk.claims.teaching import meaning_to_teach
from desk.newsroom.pieces.editions import EDITION, load_edition
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.narration import alert_for
from desk.newsroom.records.loads import correct_load
from desk.newsroom.work import arranging, review, writing
from desk.records.coverage import Coverage
from desk.style.changes import StyleChanges, restyled
from tests.newsroom import archives
from tests.newsroom.desks import AGELESS, ANA, ED, MINOR, ONE, STYLE, TWO, elsewhere, hand, load
from tests.newsroom.work.test_arranging import CITY, HOMICIDE, desk_with, needs

KILLING = elsewhere(2) | HOMICIDE
DETAILS = "A woman was hit in the 700 block of South Example Street on June 3."


@pytest.mark.parametrize("discarded", [False, True])
def test_taking_out_a_lede_that_became_protected_does_not_free_its_details(newsroom, discarded):
    store = desk_with(newsroom, {}, KILLING)
    assert needs(store, DETAILS) == "clear"
    load(store, MINOR, KILLING)
    if discarded:
        arranging.discard(store, ED, CITY)
        arranging.gather(store, ED, [CITY])
    else:
        arranging.include(store, ED, CITY, [ONE], put_in=False)
    assert needs(store, DETAILS) == "blocked"


def test_a_protected_report_that_was_never_in_the_edition_is_not_given_away(newsroom):
    store = desk_with(newsroom, KILLING)
    assert needs(store, DETAILS) == "confirm"
    load(store, KILLING, MINOR)
    assert needs(store, DETAILS) == "blocked"
    assert needs(store, "A girl was hit on June 3.") == "blocked"
    assert needs(store, "The council met on Monday.") == "confirm"


def test_a_greeting_needs_no_confirming_unless_it_says_more(newsroom):
    store = desk_with(newsroom, KILLING)
    assert needs(store, "Good morning, neighbors! Thanks for reading.") == "clear"
    assert needs(store, "Good morning, Ana. Thanks for reading.") != "clear"


def test_a_protected_report_of_another_week_does_not_block_an_introduction(newsroom):
    store = desk_with(newsroom, KILLING)
    load(store, KILLING, MINOR | {"Date Rptd": "05/04/2019", "DATE OCC": "05/03/2019"})
    assert needs(store, "A person was hit on Example Street.") == "confirm"


@pytest.mark.parametrize(
    "told", ["A child was robbed.", "A woman was robbed by her husband.", "A woman was raped."]
)
def test_a_ground_needs_a_reason_though_its_report_is_not_loaded(newsroom, told):
    assert needs(desk_with(newsroom, KILLING), told) == "reason"


def test_a_report_that_the_lapd_withdrew_bears_nothing_out(newsroom):
    store = newsroom()
    rows, [killing] = archives.burglaries(), archives.month(3, 1, "110")
    archives.load_whole(store, [*rows, killing])
    review.approve(store, ED, killing["DR_NO"], STYLE)
    arranging.include(store, ED, CITY, [killing["DR_NO"]], put_in=True)
    assert needs(store, "A woman was killed in Westlake.") == "clear"
    archives.load_whole(store, rows)
    assert needs(store, "A woman was killed in Westlake.") == "confirm"


def test_an_introduction_that_shows_a_ground_for_one_of_its_reports_needs_a_reason(newsroom):
    store = desk_with(newsroom, {})
    assert needs(store, "A woman was hit by her husband in Westlake.") == "reason"


def test_an_introductions_counts_are_worked_out_again(newsroom):
    store = desk_with(newsroom, {})
    archives.load_whole(store, archives.burglaries() + archives.month(3, 2, archives.RAPE))
    said = ("80 burglaries", "20 burglaries", "two rapes")
    found = [needs(store, f"Westlake had {each} in March 2023.") for each in said]
    assert found == ["clear", "reason", "blocked"]


@pytest.mark.parametrize("hider", [0, 1])
def test_bylines_that_one_of_two_editors_turned_off_stay_off(newsroom, hider):
    desks = [desk_with(newsroom, {}, KILLING), newsroom()]
    hand(*desks)
    arranging.arrange(desks[hider], ED, CITY, bylines=False)
    arranging.reorder(desks[1 - hider], ED, CITY, [ONE])
    hand(*desks)
    assert not arranging.arrangement_of(desks[1], CITY).bylines


def test_a_taught_word_that_shows_a_ground_protects_the_report(newsroom):
    store = newsroom(AGELESS)
    taught = {"kiddywink": meaning_to_teach("kiddywink", "child")}
    writing.autosave(store, ANA, ONE, "The suspect hit a kiddywink.")
    review.submit(store, ANA, ONE, restyled(StyleChanges("crosstown", taught=taught)))
    assert load_lede(store, ONE).grounds == {"minor"}


def test_an_introduction_goes_back_to_review_when_its_count_can_no_longer_be_checked(newsroom):
    store = desk_with(newsroom, {})
    loaded = archives.load_whole(store, archives.burglaries())
    needs(store, "Westlake had 80 burglaries in March 2023.")
    review.approve(store, ED, CITY.id_of(EDITION), STYLE, confirmed=True)
    assert not arranging.awaits_approval(load_edition(store, CITY)[0], STYLE)
    correct_load(store, ED, loaded, coverage=Coverage())
    assert arranging.awaits_approval(load_edition(store, CITY)[0], STYLE)


def test_a_true_count_of_less_than_a_week_is_not_clear(newsroom):
    store = desk_with(newsroom, {})
    archives.load_whole(store, archives.month(3, 7, archives.RAPE, **{"DATE OCC": "2023-03-05"}))
    told = "Westlake had seven sexual assaults from March 5 to March {}, 2023."
    assert [needs(store, told.format(last)) == "clear" for last in (6, 11)] == [False, True]


def test_a_confirmed_introduction_goes_back_to_review_only_when_a_report_is_revised(newsroom):
    store = desk_with(newsroom, KILLING)
    assert needs(store, "A killing in Westlake shocked the neighbors.") == "confirm"
    review.approve(store, ED, CITY.id_of(EDITION), STYLE, confirmed=True)
    load(store, KILLING, elsewhere(3))
    review.approve(store, ED, TWO, STYLE)
    arranging.gather(store, ED, [CITY])
    assert not arranging.awaits_approval(load_edition(store, CITY)[0], STYLE)
    load(store, KILLING | {"Crm Cd": "230"}, elsewhere(3))
    edition = load_edition(store, CITY)[0]
    assert arranging.awaits_approval(edition, STYLE)
    assert f"revised report {ONE}" in alert_for(edition, STYLE.codebook)
