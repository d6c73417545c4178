"""`desk topics`: corpora, and the models that run on them."""

import click

from desk.cli.topic_models import MODEL_COMMANDS


@click.group(commands=MODEL_COMMANDS)
def topics() -> None:
    """Import a body of text, and learn how it is built and what it is about."""
