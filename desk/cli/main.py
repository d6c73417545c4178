"""The `desk` command. Each subcommand's module loads only when it is used."""

import importlib
import sys
from typing import Any

import click

from desk import APP_NAME, __version__
from desk.errors import DeskError

# Subcommand name -> "module:attribute", under desk.cli.
COMMANDS = {
    "open": "window:open_window",
    "import": "reports:import_exports",
    "draft": "reports:draft",
    "check": "check:check",
    "export": "export:export",
    "topics": "topics:topics",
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

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DeskError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(__version__, prog_name=APP_NAME)
@click.pass_context
def desk(context: click.Context) -> None:
    """Draft, check and export crime ledes from LAPD data. With no command, opens the window."""
    if context.invoked_subcommand is None:
        from desk.cli.window import open_window

        context.invoke(open_window)


def main() -> None:
    # Ledes hold curly quotes, which a redirected Windows console would refuse.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    desk(prog_name="desk")
