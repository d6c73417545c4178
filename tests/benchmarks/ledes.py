"""Matching, checking, scoring and learning on the command line, on invented cards.

Where the real cards are beside the checkout, it also prints the scores of quality.
"""

import csv
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from desk.claims import check_lede
from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import dossiers
from tests.benchmarks.made_up_exports import write_portal
from tests.claims.planting import plantings
from tests.conftest import SHARED

SIZES = (10, 100, 1000)
# From /proc, since a child's own figure for its peak starts at its parent's.
_WITH_PEAK_MEMORY = """
import atexit, sys
from desk.cli.main import main
atexit.register(lambda: sys.stderr.writelines(x for x in open("/proc/self/status") if "HWM" in x))
main()
"""


def write_cards(folder, count):
    """Cards in another voice, for one in five of an export's reports."""
    export = write_portal(folder / f"{count}.csv", count * 5)
    drafts = (
        draft_lede(each, shipped_style()) for each in dossiers(read_reports(open_exports([export])))
    )
    chosen = [each for each in drafts if each.text and not each.protected][:count]
    with (folder / f"cards-{count}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Neighborhood", "Location", "Datetime", "Crime", "Weapon", "Description"])
        writer.writerows(
            [*each.card, each.text.replace("The suspect", "Someone") + " Police gave out no more."]
            for each in chosen
        )
    return [file.name, "--reports", export]


def cost(*arguments):
    started = time.perf_counter()
    command = [sys.executable, "-c", _WITH_PEAK_MEMORY, *arguments]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return f"{time.perf_counter() - started:.2f} s, {int(said.split()[-2]) / 1024:.0f} MB"


def speed():
    print(f"| Command | {' | '.join(f'{n:,} cards' for n in SIZES)} |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        inputs = [write_cards(Path(name), count) for count in SIZES]
        for command, more in (
            ("check", []),
            ("evaluate", []),
            ("learn", ["--out", f"{name}/style"]),
        ):
            print(
                f"| `desk {command}` | "
                f"{' | '.join(cost(command, *each, *more) for each in inputs)} |"
            )


def quality(folder):
    reports = {
        d.report.id: d for d in dossiers(read_reports(open_exports([folder / "reports.csv"])))
    }
    with (folder / "pairs.csv").open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file))
    planted = list(plantings(reports, pairs))
    caught = Counter(kind for kind, found, _ in planted if found)
    print(f"Planted errors caught: {caught.total()} of {len(planted)}, {dict(caught)}")
    others = [p for p in pairs if p["id"] and not p["known_error"]]
    levels = [
        {f.level for f in check_lede(p["lede"], reports[p["id"]], shipped_style())} for p in others
    ]
    print(
        f"Other ledes with a contradiction: {sum('contradiction' in e for e in levels)} of "
        f"{len(others)}"
    )


if __name__ == "__main__":
    speed()
    if SHARED.is_dir():
        quality(SHARED / "crosstown")
