from datetime import date

import pytest

from desk.counts import charts
from desk.counts.counting import count, reports_of
from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.counts.sentences import count_details, count_lede, count_method
from desk.drafting.style import shipped_style
from desk.style.changes import StyleChanges, restyled
from tests.counts.memory import MemoryArchive, report, spread, whole

STYLE = shipped_style()
TWO_YEARS = whole(date(2022, 1, 1), date(2023, 12, 31))
WESTLAKE, RAMPART = Place("neighborhood", "Westlake"), Place("division", "Rampart")


def month(year, number):
    return Period.month_of(date(year, number, 1))


MARCH = month(2023, 3)


def months(totals, last=MARCH, **fields):
    """Reports for the months up to `last`, oldest first."""
    periods = [last.stepped(n - len(totals) + 1) for n in range(len(totals))]
    pairs = zip(totals, periods, strict=True)
    return [r for total, each in pairs for r in spread(total, each.first, each.last, **fields)]


def counted(reports, *holdings, crime="burglary", period=MARCH, place=CITY, **more):
    archive = MemoryArchive(reports, *(holdings or [TWO_YEARS]), **more)
    return count(archive, Question(crime_named(crime), period, place))


def test_a_count_is_told_with_its_changes_and_how_far_back_its_record_goes():
    found = counted(months([50, 50, 80, *[50] * 10, 100, 150]), place=WESTLAKE)
    assert count_lede(found, STYLE) == (
        "Police recorded 150 burglaries in Westlake in March 2023, up 50% from 100 in February "
        "2023, according to LAPD data. The count was up 88% from 80 in March 2022. It was the "
        "highest count for a month in data that goes back to January 2022."
    )
    assert "January through March 2023, police recorded 300 burglaries, up 67%" in count_details(
        found, STYLE
    )


def test_a_figure_gives_exactly_its_reports():
    wanted = spread(3, MARCH.first, MARCH.last)
    others = [report(date(2023, 4, 1)), report(MARCH.first, "robbery")]
    archive = MemoryArchive([*wanted, *others, report(MARCH.last, neighborhood="Echo Park")])
    assert reports_of(archive, Question(crime_named("burglary"), MARCH, WESTLAKE)) == wanted


def test_a_change_that_chance_would_explain_is_called_small_and_has_no_direction():
    lede = count_lede(counted(months([50, 58])), STYLE)
    assert "compares with 50 in February 2023, a difference that could" in lede
    assert "%" not in lede


def test_a_longer_month_is_not_a_rise():
    assert not counted(months([5600, 6200])).comparison("previous").beyond_chance


def test_there_is_no_percentage_on_a_base_under_20():
    found = counted(months([19, 60]))
    assert found.comparison("previous").percent is None
    assert "up from 19 in February" in count_lede(found, STYLE)


def test_highest_since_names_the_last_month_as_high_and_a_streak_counts_rises():
    found = counted(months([9, 30, 9, 9, 9, 9, 9, 10, 11, 12, 30]))
    assert (found.record.kind, found.record.since.period) == ("highest", month(2022, 6))
    assert (found.streak.kind, found.streak.length) == ("rise", 4)


def test_a_record_never_reaches_past_a_gap():
    holdings = whole(date(2022, 1, 1), date(2022, 10, 31)), whole(date(2023, 1, 1), MARCH.last)
    assert counted(months([5] * 14 + [50]), *holdings).record is None


def test_places_with_the_same_count_share_a_rank():
    totals = {"Westlake": 7, "Echo Park": 7, "Venice": 9, "Encino": 2}
    reports = [r for name, n in totals.items() for r in months([n], neighborhood=name)]
    found = counted(reports, place=WESTLAKE)
    assert [each.rank for each in found.ranks.standings[:5]] == [1, 2, 2, 4, 5]
    assert "tied for second among 114 neighborhoods" in count_details(found, STYLE)


def test_a_rate_needs_5000_residents():
    residents = WESTLAKE.residents
    assert counted(months([40]), place=WESTLAKE).rate == pytest.approx(4_000_000 / residents)
    park = Place("neighborhood", "Griffith Park")
    assert counted(months([40], neighborhood=park.name), place=park).rate is None


def test_one_division_is_never_told_as_the_city_nor_ranked():
    rampart = whole(date(2022, 1, 1), date(2023, 12, 31), ["Rampart"])
    city, own = (counted(months([30]), rampart, place=place) for place in (CITY, RAMPART))
    assert (city.figure.count, count_lede(city, STYLE)) == (30, None)
    assert "Not for publication" in charts.series_chart(city).subtitle
    assert "every division but Rampart" in city.refused
    assert "Crime Data from 2020 to 2024" in city.refused
    assert own.figure.complete and own.ranks.refused


def test_a_neighborhood_needs_every_division_that_it_lies_in():
    central = whole(date(2022, 1, 1), date(2023, 12, 31), ["Central"])
    reports = months([30], division="Central", neighborhood="Downtown")
    assert "Newton" in counted(reports, central, place=Place("neighborhood", "Downtown")).refused


def test_a_neighborhood_with_unplaced_reports_beside_it_needs_boundaries():
    reports = [*months([30]), *months([6], neighborhood="")]
    found = counted(reports, place=WESTLAKE, district=WESTLAKE.districts[0])
    assert "boundaries" in found.refused
    assert counted(reports, place=WESTLAKE, district="0299").figure.complete
    assert counted(reports).ranks.level == "division"


def test_a_month_is_held_back_until_late_reports_are_in_and_identity_theft_waits_longer():
    fresh, older = (whole(date(2023, 1, 1), MARCH.last, as_of=date(2023, 4, d)) for d in (10, 20))
    assert "April 14, 2023" in counted([], fresh).refused
    assert counted([], older).figure.complete
    assert not counted([], older, crime="identity_theft").figure.complete


def test_nothing_is_compared_across_the_change_of_systems():
    old, new = whole(date(2023, 1, 1), date(2024, 3, 6)), whole(date(2024, 3, 7), date(2025, 6, 1))
    reports = months([90] * 13 + [30], last=month(2025, 1))
    found = counted(reports, old, new, period=month(2025, 1))
    assert found.figure.complete and all(each.refused for each in found.comparisons)
    assert "90" not in count_lede(found, STYLE) + charts.series_chart(found).alt_text()
    assert not counted(reports, old, new, period=month(2024, 11)).figure.complete


def test_a_file_of_hate_crimes_counts_nothing_else_and_nibrs_gives_no_bias():
    hate = whole(date(2023, 1, 1), date(2023, 12, 31), kinds=["hate"])
    reports = months([6], tags="vandalism hate bias-1528")
    assert counted(reports, hate, crime="anti-Jewish").figure.complete
    assert not counted(reports, hate, crime="vandalism").figure.complete
    nibrs = whole(date(2025, 1, 1), date(2025, 12, 31))
    assert "bias" in counted([], nibrs, crime="anti-Jewish", period=month(2025, 3)).refused


def test_a_file_without_mo_codes_does_not_show_that_there_were_no_shootings():
    assert "columns" in counted(months([6], tags="robbery no-marks"), crime="shootings").refused


def test_one_block_that_makes_up_most_of_a_count_is_mentioned():
    found = counted([*months([12], block="700 MAIN"), *months([8])])
    assert "A single block accounted for 12 of the 20." in count_lede(found, STYLE)
    assert not counted([*months([9], block="700 MAIN"), *months([11], block="")]).at_one_block


def published(found):
    return [
        *(tell(found, STYLE) for tell in (count_lede, count_details, count_method)),
        charts.series_table(found),
        charts.series_chart(found),
        charts.map_chart(found.ranks, found.figure.question, {}),
    ]


@pytest.mark.parametrize("totals", [lambda n: [9, n, 8], lambda n: [9, 8, n]])
def test_all_that_is_published_is_the_same_whatever_a_small_protected_count_is(totals):
    before = months([7] * 12, last=month(2022, 12), tags="sexual_assault")
    told = [
        published(
            counted(before + months(totals(n), tags="sexual_assault"), crime="sexual_assault")
        )
        for n in range(5)
    ]
    assert all(each == told[0] for each in told)
    assert "fewer than five" in told[0][0]


def test_a_citys_total_does_not_give_away_the_small_count_of_a_division():
    reports = months([9], tags="stalking") + months([6], tags="stalking", neighborhood="Venice")
    found = counted(
        [*reports, report(MARCH.last, "stalking", neighborhood="Encino")], crime="stalking"
    )
    assert [each.hidden for each in found.ranks.standings[:3]] == [False, True, True]


def test_an_editor_can_change_the_sentence_and_a_mistake_is_refused():
    def style(source):
        return restyled(StyleChanges("ap", {"counts/count": source}))

    own = style("{{ all_crimes }} {{ place }}: {{ count }}")
    assert count_lede(counted(months([30])), own) == "Burglaries in Los Angeles: 30."
    with pytest.raises(Exception, match="no slot called “victim”"):
        style("{{ victim }}")
