"""How near a learned style comes to real cards that it has not seen.

Run `python -m tests.benchmarks.learning`, with the real cards beside the checkout.
"""

import csv
import random
import time

from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import dossiers
from desk.style.changes import StyleChanges, restyled
from desk.style.evaluation import evaluate
from desk.style.learn.fit import learn
from desk.style.overlap import mean_overlap
from tests.conftest import SHARED

SHUFFLES = 8


def show(name, score):
    print(f"{name:52}precision {score[0]:.3f}  recall {score[1]:.3f}  F1 {score[2]:.3f}")


def main(folder):
    found = dossiers(read_reports(open_exports([folder / "reports.csv"])))
    reports = {each.report.id: each for each in found}
    with (folder / "pairs.csv").open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file))
    cards = [(reports[p["id"]], p["lede"]) for p in pairs if p["id"] and p["file"].endswith("csv")]
    started = time.process_time()
    learned = learn(cards)
    print(f"Learning from {learned.used} cards: {time.process_time() - started:.1f} s")
    show("Shipped", learned.before)
    show("Learned, on its own cards", evaluate(cards, restyled(learned.changes())).mean)
    shuffled = (random.Random(seed).sample(cards, len(cards)) for seed in range(SHUFFLES))
    folds = [learn(each).cross_validated for each in shuffled]
    show(f"Cross-validated, mean of {SHUFFLES} shuffles", mean_overlap(folds))
    cut = len(cards) * 2 // 3
    earlier = restyled(learn(cards[:cut]).changes())
    show("Learned on the earlier cards, scored on the later", evaluate(cards[cut:], earlier).mean)
    for ours, theirs in (("crosstown", "ap"), ("ap", "crosstown")):
        drafts = [(each, draft_lede(each, shipped_style(theirs)).text) for each in reports.values()]
        show(f"{theirs} over {ours}", learn(drafts[:150], [StyleChanges(ours)]).cross_validated)


if __name__ == "__main__":
    if (SHARED / "crosstown").is_dir():
        main(SHARED / "crosstown")
