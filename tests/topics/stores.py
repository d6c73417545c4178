"""Stores with a run in them, for tests of everything downstream."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from desk.topics.sample import sample_documents
from desk.topics.store import TopicStore
from desk.topics.structure.settings import preset
from desk.topics.structure.training import train


@cache
def _trained():
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name, "topics.sqlite")
    with TopicStore(path, create=True) as store:
        corpus = store.add_corpus("Invented news", sample_documents(240))
    train(path, corpus.id, preset("default", iterations=80), seed=1)
    return folder, path


def trained_store(folder):
    """A copy of a store whose corpus 1 is the first 240 sample articles, with run 1 on it."""
    return Path(shutil.copy(_trained()[1], folder))
