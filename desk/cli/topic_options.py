"""What the `desk topics` commands share."""

import sys
import time
from pathlib import Path

import click

from desk.errors import DeskError
from desk.paths import topics_store
from desk.topics.care import notice_for
from desk.topics.corpus import Corpus
from desk.topics.runner import Clock, TrainingProgress, time_left

FILE = click.Path(dir_okay=False, path_type=Path)
store_option = click.option(
    "--store",
    "store_path",
    type=click.Path(dir_okay=False, path_type=Path),
    default=topics_store,
    help="The topics store. Default: the one that the window uses.",
)
corpus_option = click.option(
    "--corpus", help="A corpus's name or number. Default: the one imported last."
)
preset_option = click.option(
    "--preset",
    type=click.Choice(["default", "paper"], case_sensitive=False),
    default="default",
    help="`paper` has the published paper’s settings.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=1, help="The same seed repeats a run."
)
format_option = click.option(
    "--format", "output_format", type=click.Choice(["text", "json"]), default="text"
)


def check_target(path: Path, store_path: Path) -> None:
    """Before the work, so that a slip costs no time."""
    if not path.parent.is_dir():
        raise DeskError(f"Could not write {path}: there is no folder {path.parent}.")
    if path.exists() and store_path.exists() and path.samefile(store_path):
        raise DeskError(f"{path} is the store itself. Choose another file to write to.")


def give_notice(corpus: Corpus) -> None:
    if notice := notice_for(corpus):
        click.echo(notice, err=True)


def terminal_report() -> TrainingProgress:
    """Progress on standard error: a line every second on a terminal, every ten in a log."""
    clock, last = Clock(), time.monotonic()
    pause = 1 if sys.stderr and sys.stderr.isatty() else 10

    def report(share: float, step: str, /, value: float | None = None) -> None:
        nonlocal last
        now = time.monotonic()
        left = time_left(clock.seconds_left(share, now))
        if now - last >= pause:
            last = now
            click.echo(f"{share:4.0%}  {step}{left and ', '}{left}", err=True)

    return report
