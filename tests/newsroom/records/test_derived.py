from desk.newsroom.finding.queue import Filters
from desk.newsroom.store import Store
from tests.newsroom.desks import MINOR, ONE, approve, elsewhere, load, queue_rows


def test_what_was_derived_from_another_codebook_is_rebuilt_when_the_store_opens(newsroom):
    store = newsroom({}, MINOR | elsewhere(2))
    load(store, {"Status": "AA"})
    approve(store)
    before = queue_rows(store, Filters(text="battery"))
    store.write("UPDATE reports SET crime = 'Stale', score = -1", [()])
    store.set_setting("derived_from", "another codebook")
    with Store(store.path) as reopened:
        assert queue_rows(reopened, Filters(text="battery")) == before != []


def test_plain_sql_can_read_a_report(newsroom):
    found = newsroom({}).rows(
        "SELECT r.id, r.occurred, block, age, mo FROM reports r JOIN report_rows USING (report)"
    )
    assert found == [(ONE, "2019-06-03", "700 S EXAMPLE STREET", "44", "0416")]
