from datetime import date

import pytest

from desk.counts import stories
from desk.counts.periods import Period
from desk.counts.places import CITY
from desk.drafting.style import shipped_style
from desk.errors import DeskError
from desk.export import gate
from desk.newsroom.counting.leads import week_of_leads
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.pieces.narration import alert_for
from desk.newsroom.pieces.piece import Status
from desk.newsroom.pieces.verdicts import verdict_on
from desk.newsroom.records.loads import correct_load
from desk.newsroom.sample import sample_store
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from desk.newsroom.work.story_desk import start_story, story_on
from desk.records.coverage import Coverage
from tests.newsroom.archives import MARCH, RAPE, WESTLAKE, burglaries, load_whole, month, question
from tests.newsroom.desks import ANA, ED, STYLE, hand, status


@pytest.fixture
def desk(newsroom):
    store = newsroom()
    load_whole(store, burglaries())
    return store


def start(store, asked=None):
    return start_story(store, ANA, stories.trend(asked or question()))


def alert(store, story):
    return alert_for(load_piece(store, story), STYLE.codebook)


def test_a_trend_story_has_a_headline_a_chart_a_table_and_a_method(desk):
    story = load_piece(desk, start(desk))
    draft, exhibits = story.draft(STYLE), story.exhibits(STYLE)
    assert draft.headline == "Burglaries up 100% in Westlake in March 2023"
    assert draft.text.startswith("Police recorded 80 burglaries in Westlake in March 2023, up 100%")
    series = exhibits.charts[0]
    assert series.table()[1] == [["Jan 2023", 30], ["Feb 2023", 40], ["Mar 2023", 80]]
    assert "Mar 2023: 80" in series.alt_text()
    assert "from March 1 to March 31, 2023, by the date of the crime" in exhibits.method
    assert story_on(desk, story.subject) == story.id


def test_no_story_starts_on_a_period_that_is_not_loaded(desk):
    with pytest.raises(DeskError, match="Crime Data from 2020 to 2024"):
        start(desk, question(period=Period.month_of(date(2022, 5, 1))))


def test_an_editor_without_the_archive_sees_the_same_story_and_can_approve_it(desk, newsroom):
    story, editors = start(desk), newsroom()
    review.submit(desk, ANA, story, STYLE)
    hand(desk, editors)
    here, there = load_piece(desk, story), load_piece(editors, story)
    assert (there.draft(STYLE), there.exhibits(STYLE)) == (here.draft(STYLE), here.exhibits(STYLE))
    assert there.basis == here.basis
    figures = [line.source for line in here.about(STYLE)]
    assert all(map(here.can_list, figures)) and not any(map(there.can_list, figures))
    review.approve(editors, ED, story, STYLE)
    assert not gate.clear(editors, [story]).stopped
    hand(editors, desk)
    assert status(desk, story) == Status.APPROVED


def test_a_later_load_reopens_an_approval_with_both_values_on_both_laptops(desk, newsroom):
    story, editors = start(desk), newsroom()
    review.approve(desk, ED, story, STYLE)
    hand(desk, editors)
    load_whole(desk, burglaries(march=83))
    hand(desk, editors)
    for store in (desk, editors):
        assert status(store, story) == Status.IN_REVIEW
        assert "in March 2023 has been revised since, from 80 to 83." in alert(store, story)
        assert story in gate.clear(store, [story]).stopped


def test_a_laptop_with_an_older_archive_does_not_undo_a_revision(desk, newsroom):
    story, newer = start(desk), newsroom()
    load_whole(newer, burglaries(march=83))
    hand(desk, newer)
    hand(newer, desk)
    assert "83 burglaries" in load_piece(desk, story).draft(STYLE).text


def test_a_load_that_moves_none_of_its_figures_leaves_a_story_approved(desk):
    story = start(desk)
    review.approve(desk, ED, story, STYLE)
    load_whole(desk, burglaries() + month(4, 9))
    assert status(desk, story) == Status.APPROVED


def test_handing_off_twice_adds_nothing(desk, newsroom):
    start(desk)
    editors = newsroom()
    hand(desk, editors)
    assert hand(desk, editors).events == 0


def test_a_story_falls_when_its_file_turns_out_to_hold_one_division(newsroom):
    store = newsroom()
    loaded = load_whole(store, burglaries())
    story = start(store, question(place=CITY))
    review.approve(store, ED, story, STYLE)
    rampart = Coverage.of(date(2023, 1, 1), date(2023, 6, 30), ["Rampart"], "occurred")
    correct_load(store, ED, loaded, coverage=rampart)
    assert status(store, story) == Status.IN_REVIEW
    assert "can no longer be counted in full" in alert(store, story)
    assert verdict_on(load_piece(store, story), STYLE).needs == "reason"


def test_a_second_story_is_blocked_if_subtracting_the_two_gives_a_small_count(newsroom):
    store = newsroom()
    load_whole(store, month(1, 8, RAPE) + month(2, 2, RAPE) + month(3, 9, RAPE))
    monthly = start(store, question("sexual assault"))
    review.approve(store, ED, monthly, STYLE)
    quarter = start(store, question("sexual assault", Period(date(2023, 1, 1), MARCH.last)))
    with pytest.raises(DeskError, match="sexual assaults in Westlake in February 2023"):
        review.approve(store, ED, quarter, STYLE, "It is news.")


@pytest.mark.parametrize("last", range(3))
def test_violent_crime_and_its_common_parts_are_not_all_approved_if_two_rapes_are_left(
    newsroom, last
):
    store = newsroom()
    load_whole(store, month(3, 20, "210") + month(3, 9, "230") + month(3, 2, RAPE))
    ids = [start(store, question(each)) for each in ("violent", "robbery", "aggravated assault")]
    blocked = ids.pop(last)
    assert review.approve_several(store, ED, ids, STYLE) == {}
    with pytest.raises(DeskError, match="the rest of the violent crimes in Westlake in March"):
        review.approve(store, ED, blocked, STYLE, "It is news.")


@pytest.mark.parametrize("protected", [0, 2])
def test_a_briefs_total_less_its_table_never_leaves_a_small_count(newsroom, protected):
    store = newsroom()
    load_whole(store, month(3, 20) + month(3, 6, "210") + month(3, protected, RAPE))
    story = load_piece(store, start_story(store, ANA, stories.brief(WESTLAKE, MARCH)))
    rows = [row for chart in story.exhibits(STYLE).charts[1:] for row in chart.table()[1]]
    assert 26 + protected - sum(count for _, count in rows) >= 5
    assert "robber" not in story.draft(STYLE).text


def test_typing_in_a_story_is_kept_like_any_pieces(desk):
    story = start(desk)
    writing.autosave(desk, ANA, story, "Burglaries rose.")
    assert (load_piece(desk, story).text(), status(desk, story)) == ("Burglaries rose.", "Drafting")


@pytest.mark.parametrize("style", ["crosstown", "ap"])
def test_the_products_own_stories_are_clear(style):
    september, style = Period.month_of(date(2026, 9, 1)), shipped_style(style)
    with Store(sample_store()) as store:
        subjects = [
            stories.trend(question("car break-ins", september, CITY)),
            stories.trend(question("domestic violence", september)),
            stories.brief(WESTLAKE, september),
            stories.crime_book(september.first),
            stories.hate_week(date(2026, 9, 28)),
            *map(stories.from_lead, week_of_leads(store).leads),
        ]
        for subject in subjects:
            story = load_piece(store, start_story(store, ANA, subject))
            assert verdict_on(story, style).needs == "clear"
            assert story.exhibits(style).charts
