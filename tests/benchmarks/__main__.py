"""Every timing of the Ledes half, as Markdown tables: `python -m tests.benchmarks`.

It builds a store of 3 million reports, and needs about 3 GB of disk. The topic models' benchmarks
take far longer, so they run only with `--topics`.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from build.product import FOLDER


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", action="store_true", help="the topic models too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        big = Path(folder, "archive.ledes")
        runs = [["reports", "--store", big], ["window", "--big", big], ["ledes"], ["newsroom"]]
        runs.append(["executable" if FOLDER.exists() else "commands"])
        if options.topics:
            runs += [[name] for name in ("structure_speed", "structure_scale", "informal_scale")]
        for name, *arguments in runs:
            print(f"\n## {name}\n", flush=True)
            subprocess.run(
                [sys.executable, "-m", f"tests.benchmarks.{name}", *arguments], check=True
            )


if __name__ == "__main__":
    main()
