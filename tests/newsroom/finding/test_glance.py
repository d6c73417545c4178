from dataclasses import replace
from datetime import date

import pytest

from desk.newsroom.finding.glance import glance_of
from desk.newsroom.finding.queue import Filters
from tests.newsroom.desks import approve, elsewhere, newsroom  # noqa: F401

WEEK = date(2019, 6, 3)


@pytest.fixture
def store(newsroom):  # noqa: F811
    rows = [
        {},
        {"Crm Cd": "310", **elsewhere(1)},
        {"Crm Cd": "310", "Rpt Dist No": "1412", **elsewhere(2)},
        {"Crm Cd": "740", "Mocodes": "0903 1528", **elsewhere(3)},
        {"Crm Cd": "990", **elsewhere(4)},  # lost property is no crime
    ]
    store = newsroom(*rows)
    approve(store)
    return store


@pytest.mark.parametrize("week", [WEEK, None])
def test_it_counts_every_match_and_obeys_the_filters(store, week):
    everything = Filters(week)
    assert glance_of(store, everything).bars == {
        "status": {"New": 3, "Approved": 1},
        "kind": {"battery": 1, "burglary": 2, "vandalism": 1},
        "neighborhood": {"Westlake": 3, "Venice": 1},
        "bias": {"1528": 1},
    }
    totals = [
        glance_of(store, replace(everything, **chosen)).total
        for chosen in (
            {"kind": "burglary"},
            {"kind": "burglary", "neighborhood": "Venice"},
            {"hate_only": True},
            {"status": "New"},
            {"status": "Approved"},
            {"text": "burglary"},
        )
    ]
    assert totals == [2, 1, 1, 3, 1, 2]


def test_a_few_reports_are_not_offered_as_the_weeks_count(store):
    assert "Load" in glance_of(store, Filters(WEEK, kind="burglary")).count.refused
