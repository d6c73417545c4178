"""How fast ledes are drafted, on an invented export.

Where the real exports are beside the checkout, it also prints how their AP drafts open.
"""

import re
import tempfile
import time
from pathlib import Path

from desk.drafting.draft import draft_lede
from desk.drafting.style import SHIPPED_STYLES, shipped_style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import dossiers
from tests.benchmarks.made_up_exports import write_portal
from tests.conftest import SHARED

REPORTS = 20_000


def dossiers_in(paths):
    return list(dossiers(read_reports(open_exports(paths))))


def speed(label, reports):
    for name in SHIPPED_STYLES:
        style = shipped_style(name)
        started = time.process_time()
        for dossier in reports:
            draft_lede(dossier, style)
        rate = len(reports) / (time.process_time() - started)
        print(f"{label}, {name}: {rate:,.0f} drafts a second, with headlines, cards and flags")


def openings(label, reports):
    texts = [text for each in reports if (text := draft_lede(each, shipped_style("ap")).text)]
    for pattern in ("^Someone", "The report says"):
        share = sum(bool(re.search(pattern, text)) for text in texts) / len(texts)
        print(f"{label}: {share:.1%} of {len(texts):,} AP drafts match {pattern}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        speed("Invented", dossiers_in([write_portal(Path(folder, "reports.csv"), REPORTS)]))
    if SHARED.is_dir():
        old = dossiers_in(sorted((SHARED / "lapd").glob("portal-*.csv")))
        speed("Real", old)
        openings("Old layouts", old)
        openings(
            "NIBRS", dossiers_in([SHARED / "nibrs" / f"{n}.csv" for n in ("offenses", "victims")])
        )
