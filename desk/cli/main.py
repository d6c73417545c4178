"""The `desk` command. Each subcommand's module loads only when it is used."""

import errno
import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from desk import APP_NAME, __version__
from desk.errors import DeskError
from desk.speed import collect_seldom

# Subcommand name -> "module:attribute", under desk.cli.
COMMANDS = {
    "open": "window:open_window",
    "import": "reports:import_exports",
    "draft": "reports:draft",
    "check": "check:check",
    "learn": "learn:learn",
    "evaluate": "learn:evaluate",
    "count": "counts:count",
    "leads": "counts:leads",
    "export": "export:export",
    "edition": "edition:edition",
    "topics": "topics:topics",
    "selftest": "selftest:selftest",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, attribute = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(importlib.import_module(f"desk.cli.{module}"), attribute)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # A double-clicked file, or one dropped on the icon, arrives with no command before it.
        is_file = args[0] not in COMMANDS and Path(args[0]).suffix
        return super().resolve_command(ctx, ["open", *args] if is_file else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # here, where click ends quietly if the reader has gone
        except DeskError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
                raise BrokenPipeError(errno.EPIPE, "The pipe is closed") from error
            if error.errno in (errno.ENOSPC, errno.EFBIG):
                _discard_output()
                message = "The output is not whole, because the disk is full. Free some space."
                raise click.ClickException(message) from error
            raise
        return result


def _discard_output() -> None:
    """Python would otherwise try to write the rest as it exits, and complain again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(__version__, prog_name=APP_NAME)
@click.pass_context
def desk(context: click.Context) -> None:
    """Draft, check and export crime ledes from LAPD data. With no command, opens the window."""
    if context.invoked_subcommand is None:
        from desk.cli.window import open_window

        context.invoke(open_window)


def main() -> None:
    collect_seldom()
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a program with no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            # Ledes hold curly quotes, which a redirected Windows console would refuse.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Windows has no shell to expand *.csv, so click does; but a file's own name may hold [ or %.
    expand = not all(os.path.exists(each) for each in sys.argv[1:])  # noqa: PTH110
    desk(prog_name="desk", windows_expand_args=expand)
