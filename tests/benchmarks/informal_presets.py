"""The default against the `paper` preset on the forum posts, each through the command line.

Takes about four minutes a seed. With `--keep FOLDER`, runs made before are not made again.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import mean

from desk.errors import DeskError
from desk.topics.informal.saved import load_results
from desk.topics.store import TopicStore
from tests.benchmarks.informal_scoring import FORUM, desk, lexicon_ami, word_similarity

PROBES = [
    "heartbreak",
    "pills",
    "knife",
    "father - man + woman",
    "abusive - physical + words",
    "suicide + self",
    "family - love + obligation",
]


def run(folder, preset, seed):
    store, record = folder / "forum.sqlite", folder / f"{preset}-{seed}.json"
    if not store.exists():
        desk("topics", "import", FORUM, "--store", store)
    if not record.exists():
        output, cost = desk(
            *("topics", "informal", "--store", store, "--preset", preset, "--seed", seed),
            *("--vectors", folder / "vectors.txt", "--format", "json"),
        )
        record.write_text(json.dumps({"run": json.loads(output)["run"], **cost}))
    cost = json.loads(record.read_text())
    with TopicStore(store) as opened:
        return load_results(opened, cost.pop("run")), cost


def scores(results, known):
    space = results.space
    return {
        "terms": len(space.terms),
        "WordSim-353": word_similarity(space, known),
        "SimLex-999": word_similarity(space, known, "simlex999.txt"),
        "lexicon AMI": lexicon_ami(dict(zip(space.terms, results.membership, strict=True)), known),
        "risk factors": len(results.findings().found),
    }


def probe(results):
    for query in PROBES:
        try:
            print(
                f"  {query}:", *(results.space.terms[r] for r, _ in results.space.nearest(query, 4))
            )
        except DeskError as error:
            print(f"  {error}")
    print("  not found:", [group.name for group in results.findings().missing])


def compare(folder, seeds):
    runs = {name: [run(folder, name, seed) for seed in seeds] for name in ("default", "paper")}
    known = set.intersection(*(set(each[0][0].space.terms) for each in runs.values()))
    means = {}
    for name, each in runs.items():
        rows = [{**cost, **scores(results, known)} for results, cost in each]
        means[name] = {key: mean(row[key] for row in rows) for key in rows[0]}
        print(name)
        for key, value in means[name].items():
            print(f"  {key:14}{value:10.3f}   by seed:", *(f"{row[key]:.3f}" for row in rows))
        probe(each[0][0])
    for key in ("seconds", "cpu"):
        print(f"The default is {means['paper'][key] / means['default'][key]:.1f}x faster in {key}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (options.keep or Path(scratch)).mkdir(exist_ok=True)
        compare(options.keep or Path(scratch), options.seeds)
