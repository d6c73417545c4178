"""Tries each stated limit from both sides: `python -m tests.faults.limits [NAME...]`.

Just over a limit, the work has to be refused with a message, within a cap on time and memory. Just
under it, the work has to finish, at no more than six times the cost of a quarter of that size.
Each try is a process of its own, and times are of the processor. All of it takes half an hour.
"""

import multiprocessing
import resource
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

from desk.cards.files import read_ledes
from desk.charts.plain import Mark, ShadedMap
from desk.cli.main import desk
from desk.errors import DeskError
from desk.export.edition import write_to_folder
from desk.export.formats import FORMATS
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom.finding.queue import Filters
from desk.newsroom.finding.queue_sheet import save_sheet
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing.handoff import open_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review, writing
from desk.style.folder import read_style
from desk.topics.importing import import_sources
from desk.topics.informal.label_sets import read_label_set
from desk.topics.seeded.sets import read_set
from tests.faults import large_inputs as make
from tests.newsroom.desks import ANA, ED, ONE, STYLE

MB = 10**6
REFUSAL_SECONDS, REFUSAL_MB = 10, 500
MOST_SECONDS, MOST_MB = 600, 6000  # a try that passes these is stopped
GROWTH = 6


def load(path):
    with Store(path.with_name("new.ledes"), create=True) as store:
        import_exports(store, open_exports([path]))


def add_corpus(path):
    import_sources(path.with_name("topics.sqlite"), [path])


def save_typing(path, submit=False):
    with Store(path.with_name("a.ledes")) as store:
        writing.autosave(store, ANA, ONE, path.read_text())
        if submit:
            review.submit(store, ANA, ONE, STYLE)


def comment(path):
    with Store(path.with_name("a.ledes")) as store:
        review.comment(store, ED, ONE, path.read_text())


def merge(path):
    with Store(path.with_name("new.ledes"), create=True) as store:
        open_handoff(store, path)


def save_list(path):
    with Store(path) as store:
        save_sheet(store, Filters(), STYLE, path.with_name("list.csv"))


def publish(path):
    with Store(path) as store:
        write_to_folder(store, ED, [make.BEAT], list(FORMATS), path.parent)


def draw_map(path):
    from desk.charts.render import save

    shapes = Boundaries.read(path).shapes
    outlines = {name: [list(shape.geoms[0].exterior.coords)] for name, shape in shapes.items()}
    chart = ShadedMap("Map", [Mark(name, len(name)) for name in outlines], outlines)
    for suffix in (".png", ".svg"):
        save(chart, path.with_suffix(suffix))


def train(model, path):
    arguments = ["topics", model, "--store", str(path)]
    raise DeskError(CliRunner().invoke(desk, arguments).stderr)


class Limit(NamedTuple):
    most: int
    unit: str
    make: Callable[[Path, int], Path]
    use: Callable[[Path], object]
    sides: str = "under over"  # one alone where the other is tried by another name, or is no limit


LIMITS = {
    "csv-line": Limit(MB, "characters", make.long_line, load),
    "rows-set-aside": Limit(100_000, "rows", make.bad_rows, load),
    "json-list": Limit(300 * MB, "bytes", make.json_list, load),
    "workbook-cells": Limit(20 * MB, "cells", make.workbook, load),
    "workbook-bytes": Limit(200 * MB, "bytes", make.padded_workbook, load, "over"),
    "packed-growth": Limit(50 * MB, "bytes", make.packed_too_well, load),
    "zipped-tables": Limit(500, "tables", make.zipped_tables, load),
    "boundaries": Limit(50 * MB, "bytes", make.boundaries, Boundaries.read),
    "map": Limit(50 * MB, "bytes", make.boundaries, draw_map, "under"),
    "card-sheet": Limit(20 * MB, "bytes", make.card_sheet, read_ledes),
    "write-up": Limit(20 * MB, "bytes", make.write_up, read_ledes),
    "lede": Limit(10_000, "characters", make.typed, partial(save_typing, submit=True)),
    "typing": Limit(100_000, "characters", make.typed, save_typing),
    "comment": Limit(10_000, "characters", make.typed, comment),
    "template": Limit(20_000, "characters", make.template, read_style),
    "handoff-bytes": Limit(500 * MB, "bytes", make.blank_handoff, merge, "over"),
    "handoff-ledes": Limit(20_000, "ledes", make.handoff_of, merge, "under"),
    "saved-list": Limit(MB, "reports", make.archive, save_list),
    "edition": Limit(1000, "ledes", make.approved_week, publish, "under"),
    "document": Limit(20 * MB, "characters", make.document, add_corpus),
    "text-file": Limit(100 * MB, "bytes", make.text_download, add_corpus),
    "rtf-file": Limit(100 * MB, "bytes", make.rtf_download, add_corpus),
    "word-file": Limit(100 * MB, "bytes", make.word_download, add_corpus),
    "pdf": Limit(2000, "pages", make.pdf, add_corpus),
    "web-page": Limit(100_000, "tags", make.web_page, add_corpus),
    "feed": Limit(50 * MB, "bytes", make.feed, add_corpus),
    "zipped-articles": Limit(200_000, "files", make.zipped_articles, add_corpus),
    "structure-words": Limit(
        250 * MB, "words", make.corpus_said_to_have, partial(train, "structure"), "over"
    ),
    "informal-words": Limit(
        200 * MB, "words", make.corpus_said_to_have, partial(train, "informal"), "over"
    ),
    "type-set": Limit(5 * MB, "bytes", make.type_set, read_set),
    "label-set": Limit(2 * MB, "bytes", make.label_set, read_label_set),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    refusal: str = ""

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def _made(name, folder, size):
    return LIMITS[name].make(folder, size)


def _used(name, path):
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MB * MB, MOST_MB * MB))
    refusal = ""
    try:
        LIMITS[name].use(path)
    except DeskError as error:
        refusal = " ".join(str(error).split())
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(each.ru_utime + each.ru_stime for each in used)
    return Cost(seconds, sum(each.ru_maxrss for each in used) / 1000, refusal)


def _apart(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(work, *arguments).result()


def cost_of(name, share):
    with tempfile.TemporaryDirectory() as folder:
        path = _apart(_made, name, Path(folder), round(LIMITS[name].most * share))
        try:
            return _apart(_used, name, path)
        except (BrokenProcessPool, MemoryError):
            return Cost(MOST_SECONDS, MOST_MB, "It was stopped.")


def try_limit(name):
    """Prints its row of the table, and returns what is wrong."""
    limit, faults, cells = LIMITS[name], [], ["", "", "", ""]
    if "under" in limit.sides:
        cells[:2] = quarter, under = cost_of(name, 0.245), cost_of(name, 0.98)
        if refusal := quarter.refusal or under.refusal:
            faults.append(f"It did not finish under the limit. {refusal}")
        if under.seconds > GROWTH * quarter.seconds + 1 or under[1] > GROWTH * quarter[1]:
            faults.append("Its cost grows faster than its size.")
    if "over" in limit.sides:
        over = cost_of(name, 1.02)
        cells[2:] = over, over.refusal
        if not any(map(str.isdigit, over.refusal)):
            faults.append("No message gave the limit.")
        if over.seconds > REFUSAL_SECONDS or over.megabytes > REFUSAL_MB:
            faults.append("Its refusal took too much time or memory.")
    print(f"| {name}", f"{limit.most:,} {limit.unit}", *cells, sep=" | ", end=" |\n", flush=True)
    return [f"{name}: {fault}" for fault in faults]


if __name__ == "__main__":
    print("| Limit | At most | A quarter | Just under | Just over | Message |")
    print("|---|--:|--:|--:|--:|---|", flush=True)
    sys.exit("\n".join(fault for name in sys.argv[1:] or LIMITS for fault in try_limit(name)) or 0)
