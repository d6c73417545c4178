"""Scores the fact check on labelled ledes: `python -m tests.benchmarks.fact_check FILE [--misses]`.

Each line of FILE has `file`, `id`, `lede`, `label` (true, false, invented, leak or safe), `kind`
and `words`. `file` names a shared export, or a CSV beside FILE.
"""

import json
import sys
import time
from functools import cache
from pathlib import Path

from desk.claims import check_lede, grounds_shown
from desk.drafting.style import shipped_style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.policy.approval import approval_needed
from desk.policy.protection import grounds_in_force
from desk.records.dossier import dossiers

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
EXPORTS = {
    "crosstown": ["crosstown/reports.csv"],
    "nibrs": ["lapd/nibrs-offenses.csv", "lapd/nibrs-victims.csv"],
    "nibrs-joined": ["nibrs/offenses.csv", "nibrs/victims.csv"],
}


def on_its_words(row, findings, *levels):
    start = row["lede"].find(row["words"])
    end = start + len(row["words"]) if start >= 0 else len(row["lede"])
    return any(f.level in levels and f.start < end and start < f.end for f in findings)


MARKS = ("privacy", "contradiction", "identity", "disputed", "unsupported", "unchecked")
# The label, what is counted, whether more is better, and the test.
MEASURES = [
    (
        "false",
        "a contradiction on the right words",
        True,
        lambda r, f, a: on_its_words(r, f, "contradiction"),
    ),
    ("false", "clear", False, lambda r, f, a: a == "clear"),
    (
        "true",
        "any contradiction",
        False,
        lambda r, f, a: any(x.level == "contradiction" for x in f),
    ),
    ("true", "clear", True, lambda r, f, a: a == "clear"),
    ("invented", "marked", True, lambda r, f, a: on_its_words(r, f, *MARKS)),
    ("leak", "privacy on its words", True, lambda r, f, a: on_its_words(r, f, "privacy")),
    ("leak", "clear", False, lambda r, f, a: a == "clear"),
    ("safe", "blocked", False, lambda r, f, a: a == "blocked"),
]


@cache
def reports_of(name, folder):
    own = folder / f"{name}.csv"
    paths = [own] if own.exists() else [SHARED / p for p in EXPORTS.get(name, [f"lapd/{name}.csv"])]
    return {each.report.id: each for each in dossiers(read_reports(open_exports(paths)))}


def outcomes(path):
    for line in path.read_text("utf-8").splitlines():
        row = json.loads(line)
        dossier = reports_of(row["file"], path.parent)[row["id"]]
        findings = check_lede(row["lede"], dossier, shipped_style())
        protected = bool(grounds_in_force(dossier) or grounds_shown(row["lede"], dossier))
        yield row, findings, approval_needed((f.level for f in findings), protected=protected)


def scores(results):
    """For each measure: its name, how many ledes met it, of how many, and those that went wrong."""
    for label, name, is_good, test in MEASURES:
        rows = [each for each in results if each[0]["label"] == label]
        wrong = [each for each in rows if test(*each) != is_good]
        if rows:
            yield (
                f"{label}: {name}",
                len(rows) - len(wrong) if is_good else len(wrong),
                len(rows),
                wrong,
            )


def keystrokes(results, folder):
    """Milliseconds of CPU for each check, as the longest ledes are typed a letter at a time."""
    for row, *_ in sorted(results, key=lambda each: -len(each[0]["lede"]))[:5]:
        dossier = reports_of(row["file"], folder)[row["id"]]
        for end in range(1, len(row["lede"])):
            started = time.process_time()
            check_lede(row["lede"][:end], dossier, shipped_style())
            yield (time.process_time() - started) * 1000


def main():
    path = Path(sys.argv[1])
    results = list(outcomes(path))
    table = list(scores(results))
    for name, _, _, wrong in table if "--misses" in sys.argv else ():
        print(f"\n{name}")
        for row, findings, _ in wrong:
            print(f"  {row['lede']} [{row['words']}]")
            for each in findings:
                if each.level != "style":
                    print(f"      {each.level}: {each.message}")
    for name, count, total, _ in table:
        print(f"{name:45}{count:4} of {total:3}  {count / total:6.1%}")
    times = sorted(keystrokes(results, path.parent))
    print(
        f"a keystroke: median {times[len(times) // 2]:.1f} ms, 99th percentile "
        f"{times[len(times) * 99 // 100]:.1f} ms"
    )


if __name__ == "__main__":
    main()
