import os
from functools import partial

import pytest

from desk.errors import DeskError
from desk.topics.runner import Clock, Job
from desk.topics.store import TopicStore
from tests.topics import works


def test_work_runs_in_another_process_and_every_point_of_its_curve_arrives():
    job, values = Job(works.count), []
    while not job.finished:
        values += [update.value for update in job.poll(1)]
    assert values == [0, 2, 4]
    assert job.result() != os.getpid()


def test_a_refusal_arrives_in_its_own_words():
    with pytest.raises(DeskError, match=r"^Too small\.$"):
        Job(works.refuse).result()


@pytest.mark.parametrize(("work", "logged"), [(works.fail, "private detail"), (works.die, "code")])
def test_a_crash_gives_a_clear_message_and_its_details_go_to_the_log(work, logged, caplog):
    with pytest.raises(DeskError, match="stopped unexpectedly") as caught:
        Job(work).result()
    assert logged in caplog.text
    assert "private detail" not in str(caught.value)


def test_cancel_in_the_middle_of_a_write_leaves_nothing(tmp_path):
    job = Job(partial(works.hang_while_writing, tmp_path / "store"))
    assert job.poll(30)[0].step == "Writing"
    job.cancel()
    with TopicStore(tmp_path / "store") as store:
        assert store.corpora() == []


def test_time_left_follows_the_recent_pace():
    clock = Clock()
    assert clock.seconds_left(0.01, 0) is None
    estimates = [clock.seconds_left(0.02 + second / 100, 10 + second) for second in range(21)]
    assert estimates[-1] == pytest.approx(78)
