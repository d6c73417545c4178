"""The migration of real format-1 stores. `tests/fixtures` opens the invented ones."""

import gzip
import json
import shutil

from desk.lapd.exports import open_exports
from desk.newsroom import sample
from desk.newsroom.pieces.statuses import approved_ids
from desk.newsroom.records.imports import import_exports
from desk.newsroom.store import Store
from tests.fixtures.make import FOLDER
from tests.made_up import write_export
from tests.newsroom.desks import elsewhere, load_report, statuses

REVISED = "000000007"


def test_a_version_that_format_1_saw_revised_does_not_come_back(tmp_path):
    row = elsewhere(7) | {"DR_NO": REVISED}
    with Store(shutil.copyfile(FOLDER / "format-1.ledes", tmp_path / "a.ledes")) as store:
        before = statuses(store)
        for age in ("44", "45"):
            week = write_export(tmp_path / "week.csv", row | {"Vict Age": age})
            summary = import_exports(store, open_exports([week, *sample.EXPORTS[1:]]))
            assert (summary.new, summary.revised, summary.disputes) == (0, 0, [])
        assert load_report(store, REVISED)[0].victims[0].age == 45
        assert statuses(store) == before


def test_loading_a_format_1_stores_export_again_only_fills_in_coordinates(shared, tmp_path):
    folder, path = shared / "format-1", tmp_path / "newsroom.ledes"
    path.write_bytes(gzip.decompress((folder / "newsroom.ledes.gz").read_bytes()))
    approved = json.loads((folder / "expected.json").read_bytes())["approved"]
    with Store(path) as store:
        before = statuses(store)
        assert set(approved_ids(store)) == approved.keys()
        summary = import_exports(store, open_exports([shared / "lapd" / "portal-citywide.csv"]))
        assert (summary.new, summary.revised, statuses(store)) == (0, 0, before)
        assert store.rows("SELECT avg(latitude IS NOT NULL) > 0.9 FROM reports") == [(1,)]
