import csv
from datetime import date

import pytest

from desk.counts.periods import Period
from desk.errors import DeskError
from desk.newsroom.finding.queue import Filters
from desk.newsroom.finding.queue_sheet import save_sheet
from desk.newsroom.history import Person
from desk.newsroom.work import triage, writing
from desk.newsroom.work.styles import load_style
from tests.newsroom.desks import ONE, elsewhere

CHILD = {"Vict Age": "15", "LOCATION": "200 HIDDEN ST", "TIME OCC": "0915"}
AT_HOME = {"Premis Cd": "501", "LOCATION": "300 PRIVATE ST"}
ANA = Person("Ana", "student")


@pytest.fixture
def store(newsroom):
    return newsroom({}, CHILD, AT_HOME, elsewhere(4) | {"TIME OCC": "0100"})


def saved(store, path, **filters):
    outcome = save_sheet(store, Filters(**filters), load_style(store), path)
    with path.open(encoding="utf-8-sig") as file:
        return outcome, list(csv.DictReader(file))


def test_a_saved_list_withholds_what_a_card_does_and_the_numbers_that_lead_to_it(store, tmp_path):
    _, rows = saved(store, tmp_path / "a.csv", sort="Oldest first")
    assert [row["Report"] for row in rows] == ["000000004", ONE, "Withheld", "Withheld"]
    text = (tmp_path / "a.csv").read_text("utf-8").lower()
    assert not [word for word in ("hidden", "private", "9:15", ", 15") if word in text]
    assert sum(not row["Date"] for row in rows) == 1


@pytest.mark.parametrize(
    "filters",
    [{"text": "hidden"}, {"text": "private"}, {"days": Period(date(2019, 6, 1), date(2019, 6, 9))}],
)
def test_a_list_of_one_street_or_a_few_days_leaves_out_what_it_would_give_away(
    store, tmp_path, filters
):
    outcome, rows = saved(store, tmp_path / "a.csv", **filters)
    assert "leaves out" in str(outcome)
    assert "Withheld" not in [row["Location"] for row in rows]


def test_unapproved_words_stay_behind_and_a_name_stays_text(store, tmp_path):
    writing.set_text(store, ANA, ONE, "Unread words", "typed", "headline")
    triage.assign(store, ANA, [ONE], "=1+1")
    (row,) = [each for each in saved(store, tmp_path / "a.csv")[1] if each["Report"] == ONE]
    assert "Unread" not in str(row)
    assert row["Assigned to"] == "'=1+1"


def test_a_list_never_replaces_the_newsroom_file(store):
    with pytest.raises(DeskError, match="never replaced"):
        saved(store, store.path)
