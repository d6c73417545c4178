from datetime import date

from desk.records.coverage import Coverage, Gap, Holding, gaps

MAY, JUNE = (date(2019, 5, 1), date(2019, 5, 31)), (date(2019, 6, 1), date(2019, 6, 30))


def held(period, *more, **options):
    return Holding(Coverage.of(*period, *more, **options), date(2020, 1, 1), nibrs=False)


def test_a_month_of_reports_lacks_the_crimes_of_its_last_days_until_the_next_is_loaded():
    assert gaps([held(MAY)], *MAY, ["Central"]) == [Gap(date(2019, 5, 18), MAY[1], ("Central",))]
    assert gaps([held(MAY), held(JUNE)], *MAY) == []


def test_one_division_is_not_the_city():
    (gap,) = gaps([held(MAY, ["Central"], "occurred")], *MAY)
    assert str(gap) == "from May 1, 2019 to May 31, 2019 in every division but Central"


def test_a_file_of_hate_crimes_is_whole_for_those_alone():
    hate = [held(MAY, by="occurred", kinds=["hate"])]
    assert not gaps(hate, *MAY, kinds=["hate"])
    assert gaps(hate, *MAY) and gaps(hate, *MAY, kinds=["burglary"])
