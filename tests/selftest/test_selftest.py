import os
import sys
import tempfile
from dataclasses import replace

import pytest
from click.testing import CliRunner

from desk.cli.main import desk
from desk.errors import Cancelled
from desk.export import gate, send
from desk.selftest.trial import Check, expect_equal, run_checks
from desk.ui import selftest_runner
from desk.ui.ledes.glance import GlanceBars


def selftest(*names):
    return CliRunner().invoke(desk, ["selftest", *(f"--only={name}" for name in names)])


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_help_runs_every_check_and_leaves_the_users_folders_alone(tmp_path, scratch):
    steps = []
    summary, details = selftest_runner.run_selftest(lambda *step: steps.append(step))
    assert summary.startswith(f"All {details.count(' ok (')} checks passed"), details
    assert steps == sorted(steps, key=lambda step: step[0])
    assert "Informal topics, in a child process" in dict(steps).values()
    assert list(tmp_path.rglob("*")) == [scratch]


def test_a_canceled_self_test_leaves_nothing_behind(scratch):
    def cancel_partway(share, step):
        if share > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        selftest_runner.run_selftest(cancel_partway)
    assert not list(scratch.iterdir())


def test_help_names_the_check_that_crashed(monkeypatch):
    crash = "import os; print('[ 3/14] The sampler ...', end='', flush=True); os._exit(3)"
    monkeypatch.setattr(selftest_runner, "_program", lambda: [sys.executable, "-c", crash])
    summary, _ = selftest_runner.run_selftest(lambda *_: None)
    assert "did not pass:\n\nThe sampler\n" in summary


def test_a_failed_check_is_told_and_the_rest_still_run():
    home, printed = os.environ["DESK_HOME"], []
    checks = [
        Check("a", "Wrong", lambda _: expect_equal("The sum", 1, 2)),
        Check("b", "Broken", lambda _: 1 / 0),
        Check("c", "Right", lambda _: None),
    ]
    assert run_checks(checks, str, printed.append) == 2
    output = "".join(printed)
    assert "The sum: expected 2, and found 1" in output
    assert "ZeroDivisionError" in output
    assert output.endswith("Failed: Wrong\nFailed: Broken\nselftest: 1 passed, 2 failed\n")
    assert os.environ["DESK_HOME"] == home


def test_a_module_that_was_left_out_fails_the_self_test(monkeypatch):
    monkeypatch.setitem(sys.modules, "desk.export.word", None)
    done = selftest("export")
    assert done.exit_code == 1
    assert "desk.export.word" in done.output


def test_a_module_that_no_other_check_uses_is_missed_too(monkeypatch):
    monkeypatch.setitem(sys.modules, "desk.cli.window", None)
    done = selftest("program")
    assert done.exit_code == 1
    assert "desk.cli.window" in done.output


def test_an_export_that_runs_but_leaks_fails_the_self_test(monkeypatch):
    def leaky(*arguments):
        cleared = gate.clear(*arguments)
        ledes = [(replace(each, text=f"{each.text} {lede.id}"), lede) for each, lede in cleared[0]]
        return cleared._replace(pieces=ledes)

    monkeypatch.setattr(send, "clear", leaky)
    assert "should not hold “000000025”" in selftest("export").output


def test_an_error_inside_a_slot_fails_the_window_check(qapp, monkeypatch):
    monkeypatch.setattr(GlanceBars, "show_week", lambda *_: 1 / 0)
    done = selftest("window")
    assert done.exit_code == 1
    assert "ZeroDivisionError" in done.output


def test_an_unknown_check_lists_the_known_ones():
    done = selftest("windows")
    assert done.exit_code == 2
    assert "reports, nibrs" in done.output
