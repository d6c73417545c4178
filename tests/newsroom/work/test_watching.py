from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.work.watching import is_watching, watch, watch_list
from tests.newsroom.desks import ANA, BEN, ONE, STYLE, TWO, load, many


def news(store, person=ANA):
    return {each.piece.id: each.changes for each in watch_list(store, person, STYLE.codebook)}


def test_the_watch_list_tells_of_a_change_until_it_has_been_seen(newsroom):
    rows = many(2)
    store = newsroom(*rows)
    watch(store, ANA, [ONE, TWO])
    load(store, rows[0], rows[1] | {"Vict Age": "15"})
    assert list(news(store)) == [TWO, ONE]
    assert "44 → 15" in news(store)[TWO][0]
    watch(store, ANA, [TWO])
    assert news(store) == {ONE: [], TWO: []}


def test_each_person_has_her_own_list(newsroom):
    store = newsroom({})
    for person in (ANA, BEN):
        watch(store, person, [ONE])
    watch(store, ANA, [ONE], keep=False)
    assert (news(store), news(store, BEN)) == ({}, {ONE: []})
    assert [is_watching(load_lede(store, ONE), each) for each in (ANA, BEN)] == [False, True]
