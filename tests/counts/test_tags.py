from datetime import date

from desk.counts.tags import tags_of
from desk.records.report import Offense, Report


def tags(*codes, nibrs=False, **fields):
    offenses = tuple(Offense(code, nibrs=nibrs) for code in codes)
    report = Report("1", date(2023, 3, 1), offenses=offenses, nibrs=nibrs, **fields)
    return set(tags_of(report).split())


def test_only_the_first_crime_code_of_an_old_report_is_counted():
    assert tags("310", "740") == {"burglary", "property"}


def test_a_nibrs_case_counts_once_under_each_kind_that_it_holds():
    assert tags("120", "290", "290", nibrs=True) == {"robbery", "vandalism", "violent", "nibrs"}


def test_an_attempt_is_counted_and_an_unfounded_report_or_a_found_bicycle_is_not():
    assert "burglary" in tags("320")
    assert tags("220", nibrs=True, status="30") == tags("486") == set()


def test_only_the_aggravated_assault_on_a_partner_is_a_violent_crime_in_lapds_totals():
    assert "violent" in tags("236") - tags("626")


def test_a_bias_is_counted_for_a_hate_crime_and_not_for_a_hate_incident():
    assert tags("740", mo=("0903", "1528")) == {"vandalism", "hate", "bias-1528"}
    assert tags("740", mo=("0921", "1528")) == {"vandalism"}


def test_a_robbery_in_which_someone_was_shot_is_a_shooting():
    assert {"shooting", "shot"} <= tags("210", mo=("0430",))
    assert {"shooting", "shot"} <= tags("120", nibrs=True, marks=frozenset({"shot"}))
