"""Times importing, drafting and the queue, and prints a Markdown table.

    python -m tests.benchmarks.reports [import] [nibrs] [incident] [week] [archive] [--store FILE]

`archive` builds a store of 3 million reports, or uses the one at --store if it is there.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple

from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.newsroom.finding import queue
from desk.newsroom.finding.glance import glance_of
from desk.newsroom.finding.queue import Filters
from desk.newsroom.history import Person
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.store import Store
from desk.newsroom.work import triage
from desk.records.dossier import dossiers
from tests.made_up import write_export
from tests.newsroom.desks import queue_rows

WEEK, USUAL, CASES, ARCHIVE = 5000, 200_000, 500_000, 3_000_000
SEARCHES = (
    "street",
    "battery",
    "sus",
    "vic",
    "west 54th street",
    "hate crime",
    "knife park downtown",
    "machete church anti-Jewish",
    "nowhere",
    "1000001",
)


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float  # at the peak, of all its processes together


def run(*arguments):
    """What a Python command costs in a process of its own."""
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    together = 0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        together = max(together, megabytes_now(child.pid))
        time.sleep(0.01)
    _, status, used = ended
    if status:
        raise RuntimeError(f"{arguments} failed")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    megabytes = max(together, used.ru_maxrss / unit)
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes)


def megabytes_now(pid):
    """Of a process and its children, on Linux. Elsewhere only the largest one is measured."""
    try:
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in family)
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def generate(call):
    """In another process, since a child's peak memory starts at its parent's."""
    imports = "from tests.benchmarks.made_up_exports import *; import datetime, pathlib"
    run("-c", f"{imports}; from pathlib import PosixPath; {call}")


def portal(path, count, **options):
    generate(f"write_portal({path!r}, {count}, **{options!r})")
    return path


def load(store, *exports, fresh=True):
    if fresh:
        store.unlink(missing_ok=True)
    return run("-m", "desk", "import", *exports, "--store", store)


def middle(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def milliseconds(function, *arguments):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def import_rows(folder, _store):
    export, theirs = portal(folder / "usual.csv", USUAL), folder / "peer.db"
    peer_command = ("-m", "sqlite_utils", "insert", theirs, "reports", export)
    ours, peer = [], []
    for _ in range(5):
        theirs.unlink(missing_ok=True)
        peer.append(run(*peer_command, "--csv", "--no-detect-types", "--silent"))
        ours.append(load(folder / "usual.ledes", export))
    cost, peer_cost = middle(ours), middle(peer)
    yield (
        f"Import of {USUAL:,} reports",
        f"{cost.seconds:.2f} s against {peer_cost.seconds:.2f} s for `sqlite-utils insert`: "
        f"{peer_cost.seconds / cost.seconds:.1f}x. CPU on all cores: {cost.cpu:.2f} s against "
        f"{peer_cost.cpu:.2f} s. {cost.megabytes:.0f} MB",
    )
    again = load(folder / "usual.ledes", export, fresh=False)
    yield "The same file again", f"{again.seconds:.2f} s. CPU on all cores: {again.cpu:.2f} s"


def nibrs_rows(folder, _store):
    pair = folder / "all-offenses.csv", folder / "all-victims.csv"
    generate(f"write_nibrs(*{pair!r}, {CASES})")
    cost = load(folder / "nibrs.ledes", *pair)
    yield (
        f"Import of {CASES:,} NIBRS cases",
        f"{cost.cpu:.0f} s of CPU ({cost.seconds:.0f} s in all), {cost.megabytes:.0f} MB",
    )


def incident_rows(folder, _store):
    for count in (300, 3000):
        export = write_export(folder / "incident.csv", *[{}] * count)
        cost = run("-m", "desk", "draft", export)
        yield f"`desk draft` on {count:,} reports of one incident", f"{cost.cpu:.2f} s of CPU"


def week_rows(folder, _store):
    week, hundred = portal(folder / "week.csv", WEEK, days=7), portal(folder / "100.csv", 100)
    pair = folder / "offenses.csv", folder / "victims.csv"
    generate(f"write_nibrs(*{pair!r}, {WEEK})")
    for name, files in {"reports": [week], "NIBRS cases": pair}.items():
        cost = middle([load(folder / "week.ledes", *files) for _ in range(5)])
        yield f"`desk import` of {WEEK:,} {name}", f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB"
        found = list(dossiers(read_reports(open_exports(files))))
        start = time.perf_counter()
        for dossier in found:
            draft_lede(dossier, shipped_style("crosstown"))
        yield f"Drafting those {name}", f"{WEEK / (time.perf_counter() - start):,.0f} a second"
    cost = middle([run("-m", "desk", "draft", hundred) for _ in range(5)])
    yield "`desk draft` on 100 reports", f"{cost.seconds:.2f} s"


def archive_rows(folder, big):
    big, small = big or folder / "archive.ledes", folder / "small.ledes"
    if not big.exists():
        cost = load(big, portal(folder / "archive.csv", ARCHIVE))
        yield (
            f"Import of {ARCHIVE:,} reports",
            f"{cost.cpu:.0f} s of CPU ({cost.seconds:.0f} s in all), {cost.megabytes:.0f} MB",
        )
    load(small, portal(folder / "small.csv", WEEK, days=7))
    with Store(big) as store:
        monday, number = queue.weeks(store, most=1)[0], store.setting("serial")
    costs = {big: [], small: []}
    for turn in range(3):
        last_day = monday + timedelta(days=13 + 7 * turn)
        numbers = {"first_number": 200_000_000 + 10 * number + 3 * WEEK * turn}
        week = portal(folder / "next.csv", WEEK, last_day=last_day, days=7, **numbers)
        for path, each in costs.items():
            each.append(load(path, week, fresh=False))
    into = [middle(each).seconds for each in costs.values()]
    yield "A week's import into that store", f"{into[0]:.2f} s; {into[1]:.2f} s into a small one"
    opening = [milliseconds(open_newest_week, path) for path in (big, small)]
    yield "Opening it at its newest week", f"{opening[0]:.0f} ms; {opening[1]:.0f} ms if small"
    with Store(big) as store:
        yield from queue_timings(store)


def open_newest_week(path):
    with Store(path) as store:
        queue_rows(store, Filters(queue.weeks(store)[0]))
        queue.people(store)


def queue_timings(store):
    """Until the first rows are known, over one week, all weeks, and both kinds of week."""
    week = date(2019, 6, 3)
    rows = queue_rows(store, Filters(week))
    counts = glance_of(store, Filters(week)).bars
    for monday in queue.weeks(store, most=20):
        given = [row.id for row in queue_rows(store, Filters(monday))[:50]]
        triage.assign(store, Person("Eda", "editor"), given, "Sam")
    filters = [
        {"hate_only": True},
        {"bias": "1528"},
        {"bias": "-"},
        {"status": "New"},
        {"status": "Approved"},
        {"shortlist_only": True},
        {"assignee": "Sam"},
    ]
    for at in (0, -1):  # the commonest, then the rarest
        kind, area = (
            each.most_common()[at][0] for each in (counts["kind"], counts["neighborhood"])
        )
        filters += [{"kind": kind}, {"neighborhood": area}, {"kind": kind, "neighborhood": area}]
    actions = {
        "filter": filters,
        "search": [{"text": text} for text in SEARCHES]
        + [{"text": "street", **each} for each in filters],
        "sort": [{"sort": sort} for sort in queue.SORTS],
    }
    scopes = [Filters(each, by_event) for each in (week, None) for by_event in (False, True)]
    for action, changes in actions.items():
        cases = [replace(scope, **change) for scope in scopes for change in changes]
        times = {case: milliseconds(queue.first_keys, store, case) for case in cases}
        worst = max(times, key=times.get)
        print(f"The slowest {action}: {worst}", file=sys.stderr)
        yield (
            f"A {action} in that store, of {len(cases)} tried",
            f"{median(times.values()):.0f} ms as a rule, {times[worst]:.0f} ms at most",
        )
    slowest = max(milliseconds(load_lede, store, row.id) for row in rows[:50])
    yield "The next report in that store", f"{slowest:.1f} ms at most"


PARTS = {
    "import": import_rows,
    "nibrs": nibrs_rows,
    "incident": incident_rows,
    "week": week_rows,
    "archive": archive_rows,
}


def table_rows(parts=tuple(PARTS), store=None):
    """Markdown table rows of two cells: the work, and what it took."""
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            for work, result in PARTS[part](Path(folder), store):
                yield f"| {work} | {result} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--store", type=Path, help="where to keep the store of 3 million")
    given = parser.parse_args()
    print("| Work | Result |\n|---|---|")
    for line in table_rows(given.parts, given.store):
        print(line, flush=True)
