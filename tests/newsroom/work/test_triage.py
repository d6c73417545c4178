import pytest

from desk.drafting.draft import draft_lede
from desk.errors import DeskError
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.work import reporting, review, triage
from tests.newsroom.desks import (
    AGELESS,
    ANA,
    ED,
    MINOR,
    ONE,
    STYLE,
    THREE,
    TRUE,
    TWO,
    approve,
    elsewhere,
    load,
    many,
    report_fact,
    status,
    statuses,
)


def draft(store, report_id=ONE):
    return draft_lede(load_lede(store, report_id).dossier, STYLE)


def test_reports_are_assigned_and_shortlisted_and_taken_off_again(newsroom):
    store = newsroom(*many(2))
    triage.assign(store, ED, [ONE, TWO], " Ruiz,  Ana ")
    triage.shortlist(store, ANA, [TWO], True)
    assert statuses(store) == {ONE: ("New", "Ruiz Ana", 0), TWO: ("New", "Ruiz Ana", 1)}
    triage.assign(store, ED, [ONE, TWO], "")
    triage.shortlist(store, ANA, [TWO], False)
    assert statuses(store) == {}


def test_an_unknown_report_stops_the_whole_assignment(newsroom):
    store = newsroom({})
    with pytest.raises(DeskError, match="no report 000000002"):
        triage.assign(store, ED, [ONE, TWO], "Ana")
    assert statuses(store) == {}


def test_a_lift_covers_one_report_and_only_the_grounds_that_it_had(newsroom):
    store = newsroom({}, MINOR)
    triage.lift_protection(store, ED, ONE, "She spoke to us on the record.")
    assert (draft(store).protected, draft(store, TWO).protected) == (False, True)
    load(store, {"Mocodes": "0416 2000"})
    assert draft(store).protected


def test_protection_cannot_be_lifted_ahead_of_need_or_for_joined_reports(newsroom):
    store = newsroom({}, MINOR, elsewhere(3))
    with pytest.raises(DeskError, match="not protected"):
        triage.lift_protection(store, ED, THREE, "In case.")
    triage.lift_protection(store, ED, ONE, "She spoke to us on the record.")
    triage.join_reports(store, ANA, ONE, [TWO])
    assert draft(store).protected
    with pytest.raises(DeskError, match="one report at a time"):
        triage.lift_protection(store, ED, ONE, "Again.")


def test_one_lede_speaks_for_joined_reports_until_they_are_separated(newsroom):
    store = newsroom({}, {"Vict Age": "30"})
    triage.join_reports(store, ANA, ONE, [TWO])
    assert status(store, TWO) == Status.JOINED
    with pytest.raises(DeskError, match="speaks for this report"):
        review.approve(store, ED, TWO, STYLE)
    review.approve(store, ED, ONE, STYLE)
    triage.join_reports(store, ANA, ONE, [])
    assert (status(store), status(store, TWO)) == (Status.IN_REVIEW, Status.NEW)


@pytest.mark.parametrize(
    ("change", "after"), [({"Vict Age": "31"}, Status.JOINED), (elsewhere(9), Status.NEW)]
)
def test_a_revision_of_a_joined_report_returns_the_lede_to_review(newsroom, change, after):
    store = newsroom({}, {"Vict Age": "30"})
    triage.join_reports(store, ANA, ONE, [TWO])
    review.approve(store, ED, ONE, STYLE)
    load(store, {"DR_NO": TWO, **change})
    assert (status(store), status(store, TWO)) == (Status.IN_REVIEW, after)


@pytest.mark.parametrize(
    ("lead", "other", "message"),
    [
        (ONE, "000000005", "another date, time or address"),
        (ONE, ONE, "another date, time or address"),
        (ONE, "000000004", "approved lede"),
        (ONE, TWO, "joined to another"),
        (ONE, THREE, "joined to another"),
        (THREE, ONE, "Change it from there"),
    ],
)
def test_only_free_reports_of_the_same_incident_can_be_joined(newsroom, lead, other, message):
    store = newsroom({}, {}, {}, {}, elsewhere(5))
    triage.join_reports(store, ANA, TWO, [THREE])
    approve(store, TRUE, "000000004")
    with pytest.raises(DeskError, match=message):
        triage.join_reports(store, ANA, lead, [other])


def test_a_reported_fact_fills_its_slot_until_it_is_removed(newsroom):
    store = newsroom(AGELESS)
    report_fact(store, "age", "37")
    assert "37-year-old" in draft(store).text
    (fact,) = load_lede(store, ONE).fact_ids
    reporting.retract(store, ANA, ONE, fact)
    assert "37" not in draft(store).text
    with pytest.raises(DeskError, match="already been removed"):
        reporting.retract(store, ANA, ONE, fact)


def test_a_victim_reported_to_be_a_minor_protects_the_whole_incident(newsroom):
    store = newsroom({}, AGELESS)
    approve(store)
    report_fact(store, "age", "15", TWO)
    assert draft(store).protected
    assert status(store) == Status.IN_REVIEW


def test_a_reported_age_removes_no_protection_from_the_incident(newsroom):
    at_school = {"Premis Cd": "721"}
    store = newsroom(at_school, AGELESS | at_school)
    report_fact(store, "age", "40", TWO)
    assert draft(store).protected
    assert draft(store, TWO).protected
