"""`desk selftest`."""

import os
import platform
from pathlib import Path

import click

from desk import APP_NAME, __version__
from desk.selftest.trial import Check, expect, run_checks
from desk.ui.system import check_system


@click.command()
@click.option("--only", multiple=True, metavar="CHECK", help="Run just this check. May repeat.")
@click.option("--on-screen", is_flag=True, help="Use the display, as the window does.")
@click.option(
    "--screenshots",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save a picture of each view in this folder.",
)
@click.pass_context
def selftest(
    context: click.Context, only: tuple[str, ...], on_screen: bool, screenshots: Path | None
) -> None:
    """Use every feature on invented data, in a temporary folder, and check the results."""
    if not on_screen:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    check_system()
    checks = {check.name: check for check in _all_checks(screenshots)}
    if unknown := [name for name in only if name not in checks]:
        raise click.UsageError(
            f"There is no check “{unknown[0]}”. Choose from: {', '.join(checks)}."
        )
    root = context.find_root().command

    def desk(*arguments: object) -> str:
        from click.testing import CliRunner

        done = CliRunner().invoke(root, list(map(str, arguments)), catch_exceptions=False)
        expect(done.exit_code == 0, f"`desk {arguments[0]}` failed. {done.stderr}")
        return done.stdout

    click.echo(
        f"{APP_NAME} {__version__}, Python {platform.python_version()}, {platform.platform()}"
    )
    chosen = [check for name, check in checks.items() if not only or name in only]
    context.exit(1 if run_checks(chosen, desk, lambda text: click.echo(text, nl=False)) else 0)


def _all_checks(screenshots: Path | None) -> list[Check]:
    # Deferred: `desk --help` loads this module, and must not load Qt or the models.
    from desk.selftest import counts, editions, ledes, program, topics
    from desk.ui.selftest import window_checks

    return [
        *ledes.CHECKS,
        *counts.CHECKS,
        *editions.CHECKS,
        *topics.CHECKS,
        *window_checks(screenshots),
        *program.CHECKS,
    ]
