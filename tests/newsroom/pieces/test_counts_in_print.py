"""Westlake had 8, 2 and 9 sexual assaults in the first three months of 2023."""

from datetime import date

import pytest

from desk.counts import stories
from desk.counts.charts import chart_of, counts_shown
from desk.counts.counting import count
from desk.counts.periods import Period
from desk.errors import DeskError
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.events import Field
from desk.newsroom.pieces.counts_in_print import save_chart
from desk.newsroom.pieces.editions import EDITION, Beat
from desk.newsroom.sharing.handoff import save_handoff
from desk.newsroom.work import arranging, review, writing
from desk.newsroom.work.inbox import receive_handoff
from desk.newsroom.work.story_desk import start_story
from tests.newsroom.archives import MARCH, RAPE, load_whole, month, question
from tests.newsroom.desks import ANA, ED, STYLE

MONTHLY = question("sexual assault")
QUARTERLY = question("sexual assault", Period(date(2023, 1, 1), MARCH.last))
THE_QUARTER = "Westlake had 19 sexual assaults in the first quarter of 2023."
FEBRUARY = "sexual assaults in Westlake in February 2023"
[BURGLARY] = month(3, 1)
BEAT = Beat(date(2023, 3, 27))


@pytest.fixture
def desk(newsroom):
    store = newsroom()
    load_whole(store, [*month(1, 8, RAPE), *month(2, 2, RAPE), *month(3, 9, RAPE), BURGLARY])
    return store


def approve_story(store, asked=MONTHLY, reason=""):
    review.approve(store, ED, start_story(store, ANA, stories.trend(asked)), STYLE, reason)


def approve_paragraph(store):
    writing.autosave(store, ANA, BURGLARY["DR_NO"], THE_QUARTER, Field.PARAGRAPHS)
    review.approve(store, ED, BURGLARY["DR_NO"], STYLE, "It is news.")


def approve_introduction(store):
    arranging.include(store, ED, BEAT, [BURGLARY["DR_NO"]], put_in=True)
    writing.autosave(store, ED, BEAT.id_of(EDITION), THE_QUARTER)
    review.approve(store, ED, BEAT.id_of(EDITION), STYLE, "It is news.")


def chart(store, asked, name="chart.csv"):
    found, path = count(archive_of(store), asked), store.path.with_name(name)
    drawn = chart_of("series", archive_of(store), found)
    save_chart(store, ANA, drawn, counts_shown(drawn, found), path)
    return path


@pytest.mark.parametrize("other", [approve_paragraph, approve_introduction])
@pytest.mark.parametrize("way", [1, -1])
def test_a_count_in_any_piece_is_weighed_against_a_storys(desk, other, way):
    first, second = [approve_story, other][::way]
    first(desk)
    with pytest.raises(DeskError, match=f"gives away.*{FEBRUARY}"):
        second(desk)


def test_a_chart_that_could_be_subtracted_from_a_story_is_not_saved(desk):
    approve_story(desk)
    with pytest.raises(DeskError, match=FEBRUARY):
        chart(desk, QUARTERLY)
    assert not desk.path.with_name("chart.csv").exists()
    assert chart(desk, MONTHLY).exists()


def test_a_chart_that_could_be_subtracted_from_an_earlier_chart_is_not_saved(desk):
    chart(desk, QUARTERLY)
    with pytest.raises(DeskError, match=FEBRUARY):
        chart(desk, MONTHLY)


def test_a_chart_that_could_not_be_written_is_not_in_print(desk):
    with pytest.raises(DeskError, match="Could not write"):
        chart(desk, QUARTERLY, "chart.gif")
    approve_story(desk)


def test_a_story_that_clashes_with_a_students_chart_needs_a_reason_on_another_laptop(
    desk, newsroom, tmp_path
):
    chart(desk, QUARTERLY)
    story, editors = start_story(desk, ANA, stories.trend(MONTHLY)), newsroom()
    save_handoff(desk, tmp_path / "week.handoff")
    receive_handoff(editors, tmp_path / "week.handoff")
    with pytest.raises(review.NeedsReason, match=FEBRUARY):
        review.approve(editors, ED, story, STYLE, confirmed=True)
    review.approve(editors, ED, story, STYLE, "That chart was never published.")
