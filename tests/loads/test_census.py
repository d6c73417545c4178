from datetime import date

import pytest

from desk.lapd.exports import open_exports
from desk.loads.reading import ExportReader


def coverage_of(path):
    reading = ExportReader(open_exports([path]))
    list(reading.histories())
    return reading.loads()[0].coverage


@pytest.mark.parametrize("name", ["portal-citywide", "api", "nibrs-offenses"])
def test_a_real_sample_is_complete_for_nothing(shared, name):
    assert not coverage_of(shared / "lapd" / f"{name}.csv").spans


def test_a_real_division_is_whole_up_to_the_change_of_systems(shared):
    (span,) = coverage_of(shared / "lapd" / "portal-central-2024.csv").spans
    assert (span.division, span.last) == ("Central", date(2024, 3, 6))


def test_real_hate_crimes_are_whole_for_hate_crimes_alone(shared):
    assert coverage_of(shared / "crosstown" / "reports.csv").kinds == ("hate",)
