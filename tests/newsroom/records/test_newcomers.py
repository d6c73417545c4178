from desk.lapd.exports import open_exports
from desk.newsroom.records import newcomers
from desk.newsroom.records.imports import import_exports
from tests.made_up import write_export
from tests.newsroom.desks import many


def test_every_report_that_was_added_is_found():
    known, ids = newcomers.Newcomers(), [f"{number:09}" for number in range(1, 50_001)]
    known.add(ids, range(1, 50_001))
    assert set(known.likely_serials(ids[::2])) >= set(range(1, 50_001, 2))


def test_reports_whose_ids_have_one_hash_stay_apart(newsroom, tmp_path, monkeypatch):
    monkeypatch.setattr(newcomers, "hash", lambda number: -int(number) // 2, raising=False)
    last = [{"DR_NO": "000001002", "Status": "AA"}, {"DR_NO": "000001000", "Status": "AA"}]
    store = newsroom()
    export = write_export(tmp_path / "a.csv", {"DR_NO": "000001001"}, *many(999), *last)
    assert import_exports(store, open_exports([export])).new == 1001
    assert store.rows("SELECT id FROM revisions") == [("000001000",)]
