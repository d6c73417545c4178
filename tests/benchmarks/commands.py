"""Every command, start to finish, on small, usual and tenfold invented inputs. Not on Windows.

python -m tests.benchmarks.commands [--cpu] [--only WORD] [PROGRAM]

It times this checkout, and a built program too if one is named. A command that is over within a
second is run three times, and the best is given.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from desk.cli.main import COMMANDS as MAIN_COMMANDS
from desk.cli.topics import topics
from desk.drafting.style import shipped_style
from desk.lapd.exports import open_exports
from desk.newsroom.counting.tally import refresh_tally
from desk.newsroom.history import EDITOR, Person
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.loads import correct_load, listed_loads
from desk.newsroom.store import Store
from desk.newsroom.work.review import approve_several
from desk.records.coverage import Coverage
from desk.topics.sample import sample_documents
from tests.benchmarks.ledes import write_cards
from tests.benchmarks.made_up_exports import write_portal


class Size(NamedTuple):
    cards: int  # the week's file has five reports for each
    archive: int  # reports, over two years
    approved: int
    articles: int

    def __str__(self):
        return (
            f"{self.cards * 5:,} reports and {self.cards:,} cards; a newsroom file of "
            f"{self.archive:,} reports with {self.approved} approved; {self.articles:,} articles"
        )


SIZES = {
    "Small": Size(10, 2_000, 3, 40),
    "Usual": Size(100, 20_000, 30, 400),
    "Tenfold": Size(1000, 200_000, 300, 4000),
}
LAST_DAY = date(2024, 3, 3)
WEEK = LAST_DAY - timedelta(days=6)
_CARDS = "cards.csv --reports week.csv"
_COUNT = "count --store desk.ledes --crime burglary --from 2023-10-01 --to 2023-10-31"
_EDITION = f"edition --store desk.ledes --week {WEEK} --again"
# In order, since later ones read what earlier ones made. What they write to `new` is cleared away.
COMMANDS = {
    "--version": "--version",
    "--help": "--help",
    "import": "import week.csv --store new/week.ledes",
    "draft": "draft week.csv",
    "check": f"check {_CARDS}",
    "learn": f"learn {_CARDS} --out new/style",
    "evaluate": f"evaluate {_CARDS}",
    "count": _COUNT,
    "count --check": f"{_COUNT} --check 'Burglaries rose 12% to 340 in October.'",
    "count --chart": f"{_COUNT} --chart new/chart.png",
    "leads": "leads --store desk.ledes --week 2023-10-09",
    "export": "export --store desk.ledes --out new/ledes.txt",
    "export --format docx": "export --store desk.ledes --format docx --out new/ledes.docx",
    "edition": f"{_EDITION} --out new/edition.html",
    "edition --format all": f"{_EDITION} --format all --out new",
    "topics import": "topics import articles.jsonl",
    "topics list": "topics list",
    "topics browse": "topics browse --word police",
    "topics mark": "topics mark ordinary",
    "topics structure": "topics structure",
    "topics tag": "topics tag articles.jsonl",
    "topics show": "topics show --topic 1",
    "topics edit": "topics edit --rename 1 Courts",
    "topics types": "topics types",
    "topics seed": "topics seed Weather --words 'rain wind storm'",
    "topics move": "topics move sample-1 2 Weather",
    "topics outline": "topics outline 'A man was shot on Friday night, police said.'",
    "topics informal": "topics informal",
    "topics trim": "topics trim --drop 1",
}
_TIMED_ELSEWHERE = {"open", "selftest", "topics"}


def write_newsroom(folder, size):
    """Two years that are known to be complete, and some approved ledes in their last week."""
    years = write_portal(folder / "years.csv", size.archive, LAST_DAY, 730, 200_000_000)
    editor = Person("Benchmark", EDITOR)
    with Store(folder / "desk.ledes", create=True) as store:
        import_exports(store, open_exports([years]))
        [load] = listed_loads(store)
        correct_load(store, editor, load.id, coverage=Coverage.of(load.first_day, load.last_day))
        refresh_tally(store)  # which the first count would otherwise do
        newest = store.rows(f"SELECT id FROM reports ORDER BY key DESC LIMIT {size.approved}")
        approve_several(store, editor, [each for (each,) in newest], shipped_style())


def write_inputs(folder, size):
    folder.mkdir()
    cards, _, week = write_cards(folder, size.cards)
    Path(cards).rename(folder / "cards.csv")
    week.rename(folder / "week.csv")
    write_newsroom(folder, size)
    with (folder / "articles.jsonl").open("w", encoding="utf-8") as file:
        for each in sample_documents(size.articles):
            article = {"id": each.id, "title": each.title, "date": str(each.date)}
            print(json.dumps(article | {"text": each.text}), file=file)


def seconds_for(program, words, folder, cpu):
    shutil.rmtree(folder / "new", ignore_errors=True)
    (folder / "new").mkdir()
    environment = os.environ | {"DESK_HOME": str(folder), "PYTHONPATH": str(Path.cwd())}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    before, started = os.times(), time.perf_counter()
    command = [*program, *shlex.split(words)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        sys.exit(f"desk {words} failed:\n{done.stderr.decode()}")
    used = sum(os.times()[2:4]) - sum(before[2:4])
    return used if cpu else time.perf_counter() - started


def best_seconds(*run):
    first = seconds_for(*run)
    return first if first > 1 else min(first, seconds_for(*run), seconds_for(*run))


def time_commands(built=None, *, cpu=False, only=""):
    every = {*MAIN_COMMANDS, *(f"topics {name}" for name in topics.commands)}
    if untimed := every - _TIMED_ELSEWHERE - COMMANDS.keys():
        sys.exit(f"Add these to COMMANDS: {', '.join(sorted(untimed))}")
    programs = {"From source": [sys.executable, "-m", "desk"]}
    programs |= {"The download": [built]} if built else {}
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, name) for name in SIZES]
        for folder, (name, size) in zip(folders, SIZES.items(), strict=True):
            print(f"{name}: {size}.", flush=True)
            write_inputs(folder, size)
        columns = " | ".join(f"{each}: {', '.join(SIZES).lower()}" for each in programs)
        print(f"\n| Seconds{' of CPU' * cpu} | {columns} |\n|---|{'--:|' * len(programs)}")
        for name, words in COMMANDS.items():
            if only not in name:
                continue
            cells = []
            for program in programs.values():
                seconds_for(program, words, folders[0], cpu)  # which compiles what is not cached
                times = (best_seconds(program, words, folder, cpu) for folder in folders)
                cells.append(", ".join(f"{each:.2f}" for each in times))
            print(f"| `desk {name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=os.path.abspath)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--only", default="", help="only the commands with this in their names")
    options = parser.parse_args()
    time_commands(options.program, cpu=options.cpu, only=options.only)
