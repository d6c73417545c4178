"""`desk` and `desk open`."""

import builtins
from importlib import import_module
from pathlib import Path

import click

from desk.speed import loading_the_window
from desk.ui.system import check_system


@click.command("open")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--sample", is_flag=True, help="Open the invented sample week.")
def open_window(files: tuple[Path, ...] = (), sample: bool = False) -> None:
    """Open the window, on a store, LAPD files, a hand-off or students' ledes."""
    with loading_the_window():
        check_system()
        _load_qt()  # only after the check: Qt's own import error is cryptic
        from desk.ui.app import launch

    raise SystemExit(launch(files, with_sample=sample))


def _load_qt() -> None:
    """Without its hook, which reads each later module's source for renamings that we do not use."""
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
