from datetime import date, timedelta

import numpy as np
import pytest

from desk.topics.explore.charts import time_chart
from desk.topics.explore.fit import Makeup, Profile
from desk.topics.explore.shares import between_groups, estimate, over_time


def test_the_interval_holds_the_true_share_about_19_times_in_20_though_shares_are_skewed():
    samples = np.random.default_rng(1).beta(0.2, 3.8, (1000, 60))
    found = [estimate("", list(each)) for each in samples]
    assert 0.92 < np.mean([each.low <= 0.05 <= each.high for each in found]) < 0.98


def test_a_topic_that_no_document_holds_may_still_be_there():
    none = estimate("", [0.0] * 20)
    assert none.share == none.low == 0 < none.high


def test_time_goes_by_the_shortest_period_with_enough_documents_and_a_gap_is_no_zero():
    dates = [date(2024, month, day) for month in (1, 2, 4) for day in range(1, 21)]
    shares = np.array([day.month / 10 for day in dates] + [1, 1])
    breakdown = over_time(shares, [*dates, None, date(1970, 1, 1)])
    assert (breakdown.by, breakdown.left_out) == ("month", 2)
    assert [each.label for each in breakdown.estimates] == [f"2024-0{n}" for n in (1, 2, 3, 4)]
    assert [each.share for each in breakdown.estimates] == pytest.approx([0.1, 0.2, None, 0.4])
    chart = time_chart(Profile((1,), "Fires", Makeup({}, [], 0), False, None, None), breakdown)
    header, rows = chart.table()
    assert header[2:] == ["Low", "High"] and rows[2][1:] == ["under 10 documents", None, None]


def test_a_week_is_named_for_its_monday():
    dates = [date(2024, 1, 3) + timedelta(days=n // 3) for n in range(57)]
    breakdown = over_time(np.zeros(57), dates)
    assert (breakdown.by, breakdown.estimates[0].label) == ("week", "2024-01-01")


def test_without_dates_there_is_no_series():
    assert over_time(np.zeros(30), [None] * 30).estimates == []


def test_a_small_group_is_not_named_and_an_empty_document_is_not_counted():
    outlets = ["Post"] * 11 + ["Ledger"] * 10 + ["One writer"] * 9 + [""]
    shares = np.array([np.nan] + [0.1] * 10 + [0.3] * 10 + [1.0] * 10)
    breakdown = between_groups(shares, "outlet", outlets)
    assert [(e.label, e.documents, round(e.share, 9)) for e in breakdown.estimates] == [
        ("Ledger", 10, 0.3),
        ("Post", 10, 0.1),
    ]
    assert breakdown.left_out == 11
