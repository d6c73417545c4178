import gc
import json
from datetime import date

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.errors import Cancelled, DeskError, no_progress
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom.finding.queue import Filters
from desk.newsroom.records import derived
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.reports import report_as_of, reports_where
from desk.newsroom.store import Store
from tests.benchmarks.made_up_exports import write_nibrs, write_portal
from tests.lapd.samples import OFFENSE, SECOND_OFFENSE, VICTIM, numbered, read, save, without
from tests.made_up import ROW, report
from tests.newsroom.desks import LONG_AGO, load_report, next_day, queue_rows
from tests.records.test_places import MAP

FIRST, CASE = "000000001", "C269000001"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "desk.ledes", create=True) as opened:
        yield opened


@pytest.fixture
def load(store, tmp_path):
    """Imports files together, each given as its rows, as of a later day unless told."""

    def load(*files, progress=no_progress, boundaries=None, as_of=None):
        paths = [save(tmp_path / f"{at}.csv", rows) for at, rows in enumerate(files)]
        day = as_of or next_day()
        return import_exports(
            store, open_exports(paths), progress, as_of=day, boundaries=boundaries
        )

    return load


def counts(summary):
    return summary.new, summary.unchanged, summary.revised, len(summary.set_aside)


def stored(store, number=FIRST):
    return load_report(store, number)[0]


def contents(store):
    """The schema and every row."""
    tables = ["sqlite_master", *set(store.db.table_names()) - {"search"}]
    return {table: store.rows(f"SELECT * FROM {table}") for table in tables}


def test_an_import_counts_new_unchanged_revised_and_set_aside(store, load):
    first = load(numbered({}, {}, {}))
    assert (counts(first), first.main_week) == ((3, 0, 0, 0), date(2019, 6, 3))
    assert stored(store) == report()
    second = load(numbered({}, {}, {"Status": "AA"}, {}, {"DATE OCC": "never"}))
    assert str(second) == "1 new, 2 unchanged, 1 revised, 1 set aside"


def test_loading_a_week_twice_changes_nothing(store, load):
    files = numbered({}, {"Vict Age": "bad"}, {"DR_NO": FIRST, "Status": "AA"}), [OFFENSE], [VICTIM]
    load(*files, as_of=LONG_AGO)
    before = contents(store)
    assert counts(load(*files, as_of=LONG_AGO)) == (0, 2, 0, 1)
    assert contents(store) == before


def test_duplicate_rows_are_one_report_however_far_apart(store, load):
    rows = numbered(*[{}] * 3500)
    assert counts(load([ROW, *rows, *rows[2990:3010], rows[-1]])) == (3500, 0, 0, 0)
    assert len(queue_rows(store, Filters(text="example"))) == 3500


def test_a_revision_among_thousands_of_new_rows_is_found(store, load):
    load([ROW | {"DR_NO": "2500"}])
    assert counts(load(numbered(*[{"Status": "AA"}] * 3000))) == (2999, 0, 1, 0)
    assert stored(store, "000002500").status == "AA"


def test_a_resaved_file_or_another_layout_revises_nothing(load):
    load([ROW | {"Crm Cd Desc": "BATTERY", "Crm Cd 1": "624", "Crm Cd 3": "", "LAT": "34.1"}])
    resaved = {
        "DR_NO": "1",
        "DATE OCC": "2019-06-03",
        "Mocodes": "416",
        "LOCATION": "700 S Example St",
    }
    assert counts(load([ROW | resaved])) == (0, 1, 0, 0)


def test_a_revised_report_keeps_both_versions(store, load):
    load([ROW])
    first = load_report(store, FIRST)[1]
    load([ROW | {"Vict Age": "45"}])
    assert stored(store) == report(age=45)
    assert report_as_of(store, FIRST, first) == report()


@pytest.mark.parametrize("old", [ROW, without(ROW, "Mocodes")])
def test_an_old_export_never_undoes_a_revision(store, load, old):
    load([ROW | {"Vict Age": "45", "Mocodes": "0416 1822"}])
    assert counts(load([old], as_of=LONG_AGO)) == (0, 1, 0, 0)
    assert stored(store) == report(age=45, mo="0416 1822")


def test_a_file_without_a_column_takes_nothing_away(store, load):
    load([ROW | {"Vict Age": "41", "Neighborhood": "echo-park"}])
    assert counts(load([without(ROW, "Vict Age") | {"Status": "AA"}])) == (0, 0, 1, 0)
    assert stored(store) == report(age=41, status="AA", own_neighborhood="echo-park")


def test_a_complete_file_fills_in_the_column_that_was_missing(store, load):
    load([without(ROW, "Crm Cd 2")])
    assert stored(store).lacks == {"crimes"}
    load([ROW])
    assert stored(store) == report()


def test_a_label_does_not_outlive_what_it_described(store, load):
    load([ROW | {"Neighborhood": "echo-park", "Crm Cd Desc": "BATTERY"}])
    load([ROW | {"LOCATION": "100 OTHER ST", "Crm Cd": "210"}])
    assert stored(store) == report("210", address="100 OTHER ST")


def test_boundaries_chosen_later_place_a_week_without_revising_it(store, load):
    rows = [ROW | {"LAT": "34.1", "LON": "-118.9"}]
    load(rows)
    assert counts(load(rows, boundaries=Boundaries(MAP, "map"))) == (0, 1, 0, 0)
    load(rows)
    assert [row.neighborhood for row in queue_rows(store, Filters(text="ring"))] == ["Ring"]


@pytest.mark.parametrize("halves", [([OFFENSE], [VICTIM]), ([VICTIM], [OFFENSE])])
def test_nibrs_halves_a_week_apart_make_the_same_case(store, load, tmp_path, halves):
    assert counts(load(halves[0])) == (1, 0, 0, 0)
    assert stored(store, CASE).lacks
    assert counts(load(halves[1])) == (0, 0, 1, 0)
    assert counts(load(halves[0])) == (0, 1, 0, 0)
    pair = save(tmp_path / "o.csv", [OFFENSE]), save(tmp_path / "v.csv", [VICTIM])
    assert [stored(store, CASE)] == read(*pair)


def test_nibrs_halves_together_are_one_new_report(load):
    summary = load([VICTIM], [OFFENSE])
    assert (counts(summary), summary.notices) == ((1, 0, 0, 0), [])


def test_a_filtered_nibrs_file_keeps_the_cases_other_rows(store, load):
    both = [OFFENSE | {"TotalOffenseCount": "2"} | change for change in ({}, SECOND_OFFENSE)]
    load(both)
    assert counts(load(both[:1])) == (0, 1, 0, 0)
    assert len(stored(store, CASE).offenses) == 2


def test_an_offense_that_lapd_withdrew_is_not_brought_back_by_an_old_file(store, load):
    both = [OFFENSE | {"TotalOffenseCount": "2"} | change for change in ({}, SECOND_OFFENSE)]
    load([OFFENSE], [VICTIM])
    for rows in (both, both[1:]):
        load(rows, as_of=LONG_AGO)
    assert [offense.code for offense in stored(store, CASE).offenses] == ["13B"]


def test_a_row_set_aside_protects_its_incident_until_it_is_loaded(store, load):
    elsewhere = {"LOCATION": "100 OTHER ST"}
    load(numbered({}, elsewhere))
    load(numbered(elsewhere | {"DR_NO": "9"}, {"DR_NO": "3", "Vict Age": "12 yrs"}))
    load(numbered({}, elsewhere, {"DR_NO": "4"}))
    doubted = [each.id for each in reports_where(store, "1") if "sibling" in each.lacks]
    assert sorted(doubted) == [FIRST, "000000004"]
    load([ROW | {"DR_NO": "3", "Vict Age": "12"}])
    assert not any(each.lacks for each in reports_where(store, "1"))
    assert [each.id for each in load_report(store, FIRST)[2]] == ["000000003", "000000004"]


def test_a_file_that_fails_late_undoes_the_whole_import(store, load):
    load([ROW])
    before = contents(store)
    with pytest.raises(DeskError, match="no reports that can be read"):
        load(numbered({"Status": "AA"}, {}), [VICTIM | {"Time OCC": "late"}])
    assert contents(store) == before


@pytest.mark.parametrize("steps", range(5))
def test_a_cancelled_import_changes_nothing_and_can_be_run_again(store, load, monkeypatch, steps):
    monkeypatch.setattr(derived, "_BULK", 10)
    load([ROW])
    before, shares = contents(store), []
    rows = numbered(*[{"Status": "AA"}] * 2500)

    def cancel(share, _step):
        shares.append(share)
        if len(shares) > steps:
            raise Cancelled

    with pytest.raises(Cancelled):
        load(rows, progress=cancel)
    assert contents(store) == before
    assert shares == sorted(shares) and shares[-1] <= 1 and gc.isenabled()
    assert counts(load(rows)) == (2499, 0, 1, 0)
    assert "reports_by_incident" in [index.name for index in store.db["reports"].indexes]


def test_the_store_gives_back_the_reports_that_the_files_do(store, tmp_path):
    paths = write_nibrs(tmp_path / "o.csv", tmp_path / "v.csv", 1500)
    paths.append(write_portal(tmp_path / "old.csv", 2500))
    assert counts(import_exports(store, open_exports(paths))) == (4000, 0, 0, 0)
    assert sorted(reports_where(store, "1")) == sorted(read(*paths))
    assert store.rows("PRAGMA integrity_check") == [("ok",)]


def test_the_command_line_prints_counts_and_lists_bad_rows_apart(tmp_path):
    week = str(save(tmp_path / "week.csv", numbered({}, {"DATE OCC": "never"})))
    loaded = CliRunner().invoke(desk, ["import", week, "--store", str(tmp_path / "a.ledes")])
    drafted = CliRunner().invoke(desk, ["draft", week, "--format", "jsonl"])
    assert loaded.stdout == "1 new, 0 unchanged, 0 revised, 1 set aside\n"
    assert json.loads(drafted.stdout).keys() >= {"id", "lede", "protected", "flags", "card"}
    assert "week.csv, line 3: DATE OCC" in drafted.stderr in loaded.stderr
    assert "week.csv is as of June 4, 2019 (inferred from its latest report)" in loaded.stderr


def test_a_refused_file_leaves_no_store_behind(tmp_path):
    (tmp_path / "week.csv").write_text("name\nAda\n")
    arguments = ["import", str(tmp_path / "week.csv"), "--store", str(tmp_path / "a.ledes")]
    assert CliRunner().invoke(desk, arguments).exit_code == 1
    assert not (tmp_path / "a.ledes").exists()
