"""Work for a child process, which has to be able to import it."""

import os
import time

from desk.errors import DeskError
from desk.topics.corpus import Document
from desk.topics.store import TopicStore


def count(report):
    for step in range(3):
        report(step / 3, "Counting", step * 2.0)
    return os.getpid()


def refuse(report):
    raise DeskError("Too small.")


def fail(report):
    raise KeyError("private detail")


def die(report):
    os._exit(9)


def hang_while_writing(path, report):
    def documents():
        yield from [Document("1", "word " * 200_000)] * 10  # enough to spill into the file
        report(0.5, "Writing")
        time.sleep(60)

    with TopicStore(path, create=True) as store:
        store.add_corpus("half", documents())
