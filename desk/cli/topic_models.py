"""The `desk topics` commands that each run a model."""

import click

from desk.cli.informal import informal

MODEL_COMMANDS: list[click.Command] = [informal]
