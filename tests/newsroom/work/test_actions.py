import pytest

from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.work import review, triage
from desk.newsroom.work.actions import Action, refusal
from tests.newsroom.desks import ACCUSES_POLICE, ANA, ED, MINOR, ONE, STYLE, TWO, approve

REVIEW = {Action.SUBMIT, Action.APPROVE, Action.SEND_BACK, Action.WITHDRAW, Action.COPY}


def allowed(store, person, report_id=ONE):
    lede = load_lede(store, report_id)
    return {each for each in Action if not refusal(each, lede, person, lede.draft(STYLE))}


@pytest.mark.parametrize(
    ("step", "student", "editor"),
    [
        (lambda store: None, "SUBMIT", "SUBMIT APPROVE"),
        (
            lambda store: review.submit(store, ANA, ONE, STYLE),
            "WITHDRAW",
            "APPROVE SEND_BACK WITHDRAW",
        ),
        (approve, "COPY", "SEND_BACK WITHDRAW COPY"),
    ],
)
def test_the_status_and_the_role_decide_the_next_steps(newsroom, step, student, editor):
    store = newsroom({})
    step(store)
    for person, names in ((ANA, student), (ED, editor)):
        assert allowed(store, person) & REVIEW == {Action[name] for name in names.split()}


@pytest.mark.parametrize(
    ("row", "action"), [(MINOR, Action.LIFT), (ACCUSES_POLICE, Action.RELEASE)]
)
def test_only_an_editor_lifts_or_releases_and_only_where_there_is_need(newsroom, row, action):
    store = newsroom(row)
    assert action in allowed(store, ED) - allowed(store, ANA) - allowed(newsroom({}), ED)


def test_a_report_that_another_lede_speaks_for_cannot_be_written_on(newsroom):
    store = newsroom({}, {})
    triage.join_reports(store, ANA, ONE, [TWO])
    assert not allowed(store, ED, TWO)
