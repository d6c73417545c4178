from datetime import date, timedelta

import numpy as np

from desk.counts.charts import lead_chart
from desk.counts.leads import leads_of, newest_complete_week
from desk.counts.periods import Period
from desk.counts.sentences import lead_lede, why_no_leads, why_not_chance
from desk.drafting.style import shipped_style
from tests.counts.memory import MemoryArchive, report, spread, whole

STYLE = shipped_style()
WEEK = Period.week_of(date(2023, 10, 16))
FIRST = WEEK.stepped(-30).first
CITY = whole(FIRST, WEEK.last)


def weeks(totals, **fields):
    """Reports for the weeks up to WEEK, oldest first."""
    periods = [WEEK.stepped(n - len(totals) + 1) for n in range(len(totals))]
    pairs = zip(totals, periods, strict=True)
    return [r for total, each in pairs for r in spread(total, each.first, each.last, **fields)]


def found(reports, holding=CITY, **more):
    return leads_of(MemoryArchive(reports, holding, **more), WEEK.last)


def test_a_spike_is_told_once_with_its_reports_its_past_and_the_city_beside_it():
    reports = weeks([2] * 30 + [14]) + weeks([10] * 31, neighborhood="Venice", division="Pacific")
    leads = found(reports)
    [lead] = leads.leads
    assert (lead.kind, lead.place.name, lead.count, lead.expected) == ("spike", "Westlake", 14, 2)
    assert lead_lede(lead, STYLE) == (
        "Police recorded 14 burglaries in Westlake in the week of Oct. 16, 2023, according to "
        "LAPD data. The weekly average over the previous 13 weeks was 2. No week had as many, "
        "going back to March 20, 2023. In all of Los Angeles, the count was 24, against a weekly "
        "average of 12."
    )
    assert "once in" in why_not_chance(lead, leads)
    assert [mark.value for mark in lead_chart(lead).marks[-2:]] == [2, 14]


def test_noise_gives_a_quiet_week_which_says_so():
    random = np.random.default_rng(1)
    reports = [
        each
        for area in range(14)
        for tags in ("burglary", "robbery", "theft", "vandalism")
        for each in weeks(random.poisson(3, 31).tolist(), tags=tags, neighborhood=f"Area {area}")
    ]
    assert "Nothing stands out in Los Angeles" in why_no_leads(found(reports))
    assert "Rampart Division" in why_no_leads(found(reports, whole(FIRST, WEEK.last, ["Rampart"])))
    assert not found(reports).leads


def test_one_incident_with_many_victims_is_no_spike():
    brawl = [report(WEEK.last, block="100 MAIN", minute=600) for _ in range(14)]
    assert not found(weeks([2] * 31) + brawl).leads


def test_a_heap_on_the_first_of_a_month_is_no_spike():
    heap = [report(date(2023, 10, 1)) for _ in range(14)]
    assert not leads_of(MemoryArchive(weeks([2] * 31) + heap, CITY), date(2023, 10, 1)).leads


def test_a_lasting_rise_is_a_streak_in_one_week_only():
    archive = MemoryArchive(weeks([10] * 23 + [20] * 8), CITY)
    each_week = [leads_of(archive, WEEK.stepped(-n).first).leads for n in range(8)]
    [lead] = [lead for leads in each_week for lead in leads if lead.kind == "streak"]
    assert lead.period.first == WEEK.stepped(-7).first
    assert "straight weeks" in lead_lede(lead, STYLE)


def test_the_top_of_a_slow_climb_is_a_record():
    holding = whole(WEEK.stepped(-52).first, WEEK.last)
    leads = found(weeks([4] * 39 + [12, 13] * 6 + [12, 21]), holding).leads
    assert [lead.kind for lead in leads] == ["record"]
    assert "the most in any week going back to Oct. 17, 2022" in lead_lede(leads[0], STYLE)


def run_on_two_blocks():
    return [
        report(WEEK.first + timedelta(days=n), block=f"{1200 + n % 2 * 100} MAIN STREET")
        for n in range(6)
    ]


def test_a_run_on_adjacent_blocks_is_found_inside_a_busy_neighborhood():
    [lead] = found(weeks([30] * 31) + run_on_two_blocks()).leads
    assert "six burglaries in the 1200 and 1300 blocks of Main Street" in lead_lede(lead, STYLE)


def test_a_run_with_a_protected_report_in_it_is_never_told():
    run = run_on_two_blocks()
    assert not found(weeks([30] * 31) + run, protected=[run[2].id]).leads


def test_a_protected_spike_gives_away_none_of_its_small_weeks():
    def told(usual):
        [lead] = found(weeks([usual] * 30 + [20], tags="stalking", block="100 MAIN")).leads
        return lead_lede(lead, STYLE), lead_chart(lead)

    assert told(1) == told(3)
    assert "block" not in told(1)[0]


def test_a_neighborhood_that_is_partly_loaded_is_told_as_that_part():
    reports = weeks([2] * 30 + [14], division="Central", neighborhood="Downtown")
    [lead] = found(reports, whole(FIRST, WEEK.last, ["Central"])).leads
    lede = lead_lede(lead, STYLE)
    assert "in the part of downtown Los Angeles in the LAPD's Central Division" in lede
    assert "all of Los Angeles" not in lede


def test_reports_that_only_lately_have_a_neighborhood_are_no_spike():
    reports = weeks([2] * 30 + [22]) + weeks([20] * 30 + [0], neighborhood="")
    assert not found(reports).leads


def test_a_week_with_too_short_a_past_is_refused_and_not_called_quiet():
    leads = found(weeks([2] * 5 + [30]), whole(WEEK.stepped(-5).first, WEEK.last))
    assert not leads.leads
    assert "6 weeks before it" in why_no_leads(leads)


def test_the_newest_complete_week_is_two_weeks_behind_the_file():
    filed = whole(FIRST, date(2023, 11, 8), ["Harbor"], as_of=date(2023, 11, 8), by="reported")
    assert newest_complete_week(MemoryArchive([], filed)) == WEEK
    assert newest_complete_week(MemoryArchive([])) is None
