"""Which version stands, in a store and straight from files. Every report here is invented."""

import json
from datetime import date
from itertools import count, permutations

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.errors import DeskError
from desk.lapd.exports import open_exports
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.records import loads
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.reports import reports_where
from desk.records.coverage import Coverage
from tests.lapd.samples import OFFENSE, VICTIM, read, save
from tests.loads.whole_files import A_WEEK, whole_weeks
from tests.made_up import ROW, draft_of
from tests.newsroom.desks import (
    ANA,
    ED,
    MINOR,
    ONE,
    TWO,
    approve,
    elsewhere,
    hand,
    load,
    load_report,
    status,
)

CASE = OFFENSE["CaseNo"]
JUNE = Coverage.of(date(2019, 6, 1), date(2019, 6, 30), ["Rampart"])
SHOOTING = "245(A)(2) - PC - F - Assault With Firearm On Person - Aggravated - 13A"
ARREST, UNFOUNDED = {"Status": "AA"}, {"Status": "30", "Status Desc": "Unfounded"}


def filed(day):
    """Another report, which gives its file a latest date."""
    return ROW | elsewhere(day) | {"DR_NO": f"9{day:08}", "Date Rptd": f"06/{day}/2019"}


@pytest.fixture
def bring(tmp_path):
    """Opens files together, each given as its rows, and leaves their dates to be inferred."""
    numbers = count()

    def bring(store, *files, name="", **options):
        paths = [save(tmp_path / f"{next(numbers)}{name}.csv", rows) for rows in files]
        return import_exports(store, open_exports(paths), **options)

    return bring


def standing(store, number=ONE):
    return load_report(store, number)[0]


def grounds(store, number=ONE):
    return load_lede(store, number).grounds


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_report_returns_to_an_earlier_value_in_any_order_of_loading(newsroom, bring, order):
    store, weeks = newsroom(), [[ROW, filed(11)], [ROW | ARREST, filed(18)], [ROW, filed(25)]]
    for at in order:
        bring(store, weeks[at])
    assert standing(store).status == "IC"


def test_a_date_in_the_files_name_beats_its_reports_and_a_given_date_beats_both(newsroom, bring):
    store = newsroom()
    bring(store, [ROW | ARREST], name="_20190901")
    bring(store, [ROW, filed(25)], name="_20190801 (1)")
    assert (standing(store).status, standing(store).doubts) == ("AA", frozenset())
    bring(store, [ROW, filed(11)], name="_20190701", as_of=date(2019, 10, 1))
    assert standing(store).status == "IC"
    assert [each.dated_by for each in loads.listed_loads(store)] == ["given", "name", "name"]


def test_a_date_before_all_of_a_files_reports_is_refused(newsroom, bring):
    with pytest.raises(DeskError, match="first report was filed on June 4, 2019"):
        bring(newsroom(), [ROW], as_of=date(2018, 1, 1))


@pytest.mark.parametrize("turn", [list, reversed])
@pytest.mark.parametrize(
    ("careful", "other"),
    [
        (UNFOUNDED, {}),
        ({}, {"Status": "10"}),
        ({}, {"Hate Crime": "Yes"}),
        ({"Domestic Violence Crime": "Yes"}, UNFOUNDED),
    ],
)
def test_of_two_versions_of_one_date_the_careful_one_stands(
    newsroom, bring, tmp_path, turn, careful, other
):
    store = newsroom()
    for change in turn([careful, other]):
        summary = bring(store, [OFFENSE | change])
    (expected,) = read(save(tmp_path / "alone.csv", [OFFENSE | careful]))
    found = standing(store, CASE)
    assert (found.status, found.marks) == (expected.status, expected.marks)
    assert [dispute.tie for dispute in summary.disputes] == [True]
    assert "order_unsettled" in [flag.kind for flag in draft_of(found).flags]


def test_an_older_file_loaded_later_is_shown_and_settled_by_an_editor(newsroom, bring):
    store, other = newsroom(), newsroom()
    bring(store, [ROW | ARREST, filed(18)])
    told = " ".join(bring(store, [ROW, filed(11)]).needing_attention())
    assert "loaded later" in told and "Investigation continuing" in told and "arrest" in told
    assert standing(store).status == "IC"
    (dispute,) = loads.disputes(store)
    with pytest.raises(DeskError, match="Only an editor"):
        loads.settle(store, ANA, dispute, dispute.rivals[1].hash)
    loads.settle(store, ED, dispute, dispute.rivals[1].hash)
    hand(store, other)
    for each in (store, other):
        assert (standing(each).status, loads.disputes(each)) == ("AA", [])


def test_correcting_a_loads_date_decides_again_and_travels(newsroom, bring):
    store, other = newsroom(), newsroom()
    (first,) = bring(store, [ROW, filed(11)]).loads
    bring(store, [ROW | ARREST, filed(18)])
    hand(store, other)
    loads.correct_load(store, ED, first.id, as_of=date(2019, 7, 1))
    hand(store, other)
    assert standing(store).status == standing(other).status == "IC"


def test_a_child_stays_protected_after_an_old_file_a_revision_and_a_handoff(newsroom, bring):
    hers, his = newsroom(), newsroom({})
    bring(hers, [ROW | MINOR, filed(18)])
    bring(hers, [ROW, filed(11)])
    assert standing(hers).victims[0].age == 15
    hand(hers, his)
    assert (standing(his).victims[0].age, grounds(his)) == (44, {"minor"})


def test_protection_reaches_a_report_that_has_left_the_incident(newsroom):
    store, other = newsroom({}, MINOR), newsroom()
    load(store, elsewhere(5), {"Vict Age": "51"} | elsewhere(6))
    hand(store, other)
    assert grounds(store) == grounds(store, TWO) == grounds(other) == {"minor"}


def test_missing_victims_protect_until_they_come_and_are_not_called_a_minor(newsroom, bring):
    store = newsroom()
    bring(store, [OFFENSE])
    assert grounds(store, CASE) == {"incomplete"}
    assert not any("minor" in flag.message for flag in draft_of(standing(store, CASE)).flags)
    bring(store, [VICTIM])
    assert not grounds(store, CASE)


@pytest.mark.parametrize("later", ["offenses", "victims"])
def test_halves_that_disagree_are_not_blended_and_the_later_leads(newsroom, bring, later):
    store = newsroom()
    shot = {"NIBR Code": "13A", "NIBR Description": SHOOTING, "VictimOfsList": SHOOTING}
    shot = {**shot, "Victim Shot": "Yes"}
    halves = [[{k: shot.get(k, v) for k, v in row.items()}] for row in (OFFENSE, VICTIM)]
    bring(store, *halves)
    bring(store, [OFFENSE if later == "offenses" else VICTIM], as_of=date(2026, 9, 1))
    case = standing(store, CASE)
    assert [offense.code for offense in case.offenses] == ["13B"]
    assert "shot" not in case.marks and not case.victims[0].shot
    [flag] = [flag for flag in draft_of(case).flags if flag.kind == "halves_differ"]
    assert "differ on which charges it has" in flag.message


def test_a_report_that_a_later_complete_file_lacks_is_withdrawn_until_it_returns(newsroom, bring):
    store, other = newsroom(), newsroom()
    bring(store, [ROW, filed(11)])
    approve(store)
    (later,) = bring(store, [filed(11), filed(18)]).loads
    assert status(store) == Status.APPROVED
    assert loads.correct_load(store, ED, later.id, coverage=JUNE).withdrawn == [ONE]
    hand(store, other)
    for each in (store, other):
        assert standing(each).withdrawn and status(each) == Status.IN_REVIEW
        assert each.rows("SELECT counted FROM reports WHERE id = ?", ONE) == [("",)]
    assert loads.holdings(other) == []
    bring(store, [ROW, filed(25)])
    assert not standing(store).withdrawn and status(store) == Status.APPROVED


@pytest.mark.parametrize(
    "coverage",
    [
        Coverage.of(date(2019, 6, 1), date(2019, 6, 30), kinds=["hate"]),
        Coverage.of(date(2019, 6, 1), date(2019, 6, 30), ["Central"]),
        Coverage.of(date(2019, 6, 5), date(2019, 6, 30)),
    ],
)
def test_a_filtered_file_withdraws_nothing(newsroom, bring, coverage):
    store = newsroom()
    bring(store, [ROW])
    (later,) = bring(store, [filed(18)]).loads
    assert loads.correct_load(store, ED, later.id, coverage=coverage).withdrawn == []


def test_a_file_that_is_plainly_whole_withdraws_with_or_without_a_store(newsroom, bring, tmp_path):
    store, files = newsroom(), [whole_weeks(1), whole_weeks(2)[1:]]
    bring(store, files[0])
    summary = bring(store, files[1])
    assert summary.withdrawn == [ONE]
    assert str(summary.loads[0].coverage) == (
        "All reports filed from June 3, 2019 to June 16, 2019 in the Rampart Division"
    )
    paths = [save(tmp_path / f"week{at}.csv", rows) for at, rows in enumerate(files)]
    assert sorted(read(*paths)) == sorted(reports_where(store, "1"))


def test_a_file_that_lacks_one_kind_of_crime_withdraws_nothing(newsroom, bring):
    store = newsroom()
    bring(store, whole_weeks(1))
    assert not bring(store, [row for row in whole_weeks(2) if row["Crm Cd"] != "354"]).withdrawn


def test_a_report_of_a_kind_that_the_later_file_has_none_of_is_not_withdrawn(newsroom, bring):
    store, arson = newsroom(), whole_weeks(1)[0] | {"Crm Cd": "648"}
    bring(store, [arson, *whole_weeks(1)[1:]])
    summary = bring(store, whole_weeks(2)[1:])
    assert summary.loads[0].coverage.spans and not summary.withdrawn


def test_a_file_that_an_earlier_one_shows_to_be_thinned_is_complete_for_nothing(newsroom, bring):
    store = newsroom()
    bring(store, whole_weeks(1))
    summary = bring(store, [row for at, row in enumerate(whole_weeks(2)) if at % 29])
    (thinned,) = summary.loads
    assert not summary.withdrawn and not thinned.coverage.spans
    assert [each.coverage.period[1] for each in loads.holdings(store)] == [date(2019, 6, 9)]
    assert len(loads.correct_load(store, ED, thinned.id, coverage=JUNE).withdrawn) == 7
    assert len(loads.holdings(store)) == 2


@pytest.mark.parametrize(
    "rows", [whole_weeks(4)[::3], [row | {"Crm Cd": "510"} for row in whole_weeks(2)]]
)
def test_a_sample_or_one_kind_of_crime_is_complete_for_nothing(newsroom, bring, rows):
    assert not bring(newsroom(), rows).loads[0].coverage.spans


def test_the_days_between_two_loads_are_a_gap(newsroom, bring):
    store, rows = newsroom(), whole_weeks(3)
    bring(store, rows[:A_WEEK], rows[2 * A_WEEK :])
    assert "from June 10, 2019 to June 16, 2019 in the Rampart Division" in map(
        str, loads.gaps_in(store)
    )


@pytest.mark.parametrize(
    "other",
    [
        {"LOCATION": "SAMPLE AV", "Cross Street": "EXAMPLE ST"},
        {"LOCATION": "S Example Street", "Cross Street": "Sample Ave"},
        {"LOCATION": "SAMPLE", "Cross Street": "EXAMPLE"},
    ],
)
def test_a_corner_written_another_way_is_the_same_incident(newsroom, other):
    store = newsroom({"LOCATION": "EXAMPLE ST", "Cross Street": "SAMPLE AV"}, MINOR | other)
    assert grounds(store) == {"minor"}


def test_an_unreadable_revision_protects_its_own_report_and_reopens_its_approval(newsroom, bring):
    store = newsroom()
    bring(store, [ROW])
    approve(store)
    bring(store, [ROW | MINOR | {"Mocodes": "4.16E+15"}, ROW | elsewhere(2) | {"DR_NO": TWO}])
    assert (grounds(store), status(store)) == ({"minor", "incomplete"}, Status.IN_REVIEW)


@pytest.mark.parametrize("spoiled", ["{},check this", "extra,{}"])
def test_a_row_with_an_extra_cell_protects_its_incident(tmp_path, spoiled):
    path = save(tmp_path / "week.csv", [ROW, ROW | MINOR | {"DR_NO": TWO}])
    *above, last = path.read_text().splitlines()
    path.write_text("\n".join([*above, spoiled.format(last), ""]))
    assert [draft_of(report).protected for report in read(path)] == [True]


def test_a_case_that_changes_in_both_files_is_one_revision_and_no_repeat(newsroom, bring):
    store = newsroom()
    bring(store, [OFFENSE], [VICTIM])
    summary = bring(store, [OFFENSE | UNFOUNDED], [VICTIM | UNFOUNDED], as_of=date(2026, 9, 1))
    assert (summary.revised, summary.unchanged, summary.notices) == (1, 0, [])


def test_a_case_whose_halves_both_tie_is_told_as_one_unsettled_report(newsroom, bring):
    store = newsroom()
    bring(store, [OFFENSE], [VICTIM])
    told = bring(store, [OFFENSE | UNFOUNDED], [VICTIM | UNFOUNDED]).needing_attention()
    assert told[-1].startswith("The dates do not settle 1 report.")


def test_the_command_line_takes_a_date_and_drafts_the_store_as_it_stands(tmp_path):
    store = str(tmp_path / "desk.ledes")
    for age, day in (("45", "2019-08-01"), ("44", "July 1, 2019")):
        week = str(save(tmp_path / "week.csv", [ROW | {"Vict Age": age}]))
        CliRunner().invoke(desk, ["import", week, "--store", store, "--as-of", day])
    drafted = CliRunner().invoke(desk, ["draft", "--store", store, "--format", "jsonl"])
    assert "45" in json.loads(drafted.stdout)["lede"]
    refused = CliRunner().invoke(desk, ["import", week, "--store", store, "--as-of", "soon"])
    assert refused.exit_code == 1 and "is not a whole date" in refused.stderr
