import pytest

from desk.errors import DeskError
from desk.newsroom.events import Confirmed
from desk.newsroom.pieces import narration
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.work import reporting, review, triage, writing
from tests.newsroom.desks import AGELESS, ANA, CALLED, ED, ONE, STYLE, TRUE, TWO, hand, report_fact


def call(store, *facts, source="Detective Invented"):
    confirmed = [Confirmed(*fact) for fact in facts]
    reporting.record_call(store, ANA, ONE, source, CALLED, confirmed, STYLE.codebook)


def test_one_call_is_one_entry_that_confirms_several_facts(newsroom):
    store = newsroom(AGELESS)
    call(store, ("age", "37"), ("place", "Invented Bakery"))
    lede = load_lede(store, ONE)
    assert [narration.detail_of(event, STYLE.codebook) for event in lede.events] == [
        "Age: 37; Place: Invented Bakery. Confirmed by Detective Invented, June 5, 2019."
    ]
    assert [fact.confirmed_by for fact in lede.dossier.reported] == ["Detective Invented"] * 2
    reporting.retract(store, ANA, ONE, lede.fact_ids[0])
    assert load_lede(store, ONE).dossier.reported == ()


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        (("age", "37"), "never overrules"),
        (("sex", "M"), "never overrules"),
        (("age", "thirty"), "cannot be recorded"),
        (("age", "٣٧"), "cannot be recorded"),
        (("weapon", "nonsense"), "cannot be recorded"),
        (("detail", ""), "cannot be recorded"),
    ],
)
def test_one_unsound_fact_stops_the_whole_call(newsroom, fact, message):
    store = newsroom({})
    with pytest.raises(DeskError, match=message):
        call(store, ("place", "Invented Bakery"), fact)
    assert not load_lede(store, ONE).events


def test_a_call_needs_a_source(newsroom):
    with pytest.raises(DeskError, match="who confirmed"):
        call(newsroom({}), ("place", "Invented Bakery"), source=" ")


def test_a_students_confirmation_settles_an_unsupported_detail(newsroom):
    store = newsroom(AGELESS)
    writing.autosave(store, ANA, ONE, TRUE)
    assert review.submit(store, ANA, ONE, STYLE).needs == "confirm"
    report_fact(store, "age", "44")
    assert verdict_on(load_lede(store, ONE), STYLE).needs == "clear"


def test_a_fact_that_shows_a_ground_protects_the_incident_even_after_it_is_removed(newsroom):
    hers, his = newsroom(AGELESS, {}), newsroom()
    call(hers, ("age", "15"))
    reporting.retract(hers, ED, ONE, load_lede(hers, ONE).fact_ids[0])
    hand(hers, his)
    for store in (hers, his):
        assert [load_lede(store, each).grounds for each in (ONE, TWO)] == [{"minor"}] * 2
    triage.lift_protection(his, ED, ONE, "The age was a typing error.")
    assert not load_lede(his, ONE).grounds
