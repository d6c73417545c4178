"""The `desk topics` commands that run a model or read its runs."""

import click

from desk.cli.explore import edit_topics, mark, show
from desk.cli.informal import informal
from desk.cli.seeded import SEEDED_COMMANDS

MODEL_COMMANDS: list[click.Command] = [informal, show, edit_topics, mark, *SEEDED_COMMANDS]
