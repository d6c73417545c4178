"""The Linux program's size, the time until its window is on screen, and every command's time.

After `python3 build/run.py package`, with xdotool installed:

    xvfb-run -a -s -noreset .venv/bin/python -m tests.benchmarks.executable [FOLDER]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from build.product import FOLDER
from desk.newsroom import sample
from desk.ui import preferences
from tests.benchmarks.commands import time_commands

RUNS = 9
MOST_SECONDS = 1.5


def forget_files(folder):
    """Drops the folder from the system's file cache, as after a restart."""
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def seconds_to_window(command, home):
    environment = {name: os.environ.get(name, "") for name in ("DISPLAY", "XAUTHORITY")}
    environment |= {"HOME": home, "DESK_HOME": home, "LANG": "C.UTF-8"}
    started = time.perf_counter()
    program = subprocess.Popen(command, env=environment)
    search = ["xdotool", "search", "--onlyvisible", "--pid", str(program.pid)]
    try:
        while subprocess.run(search, capture_output=True).returncode:
            if program.poll() is not None or time.perf_counter() - started > 60:
                sys.exit("No window appeared.")
        return time.perf_counter() - started
    finally:
        program.kill()
        program.wait()


def main(folder):
    size = sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())
    print(f"Unpacked: {size / 1e6:.0f} MB. Load average: {os.getloadavg()[0]:.1f}")
    slowest = 0

    def report(title, command, home, before=lambda: None):
        nonlocal slowest
        times = []
        for _ in range(RUNS):
            before()
            times.append(seconds_to_window(command, home))
        slowest = max(slowest, statistics.median(times))
        median, worst = statistics.median(times), max(times)
        print(f"{title:<44}median {median:.2f} s, worst {worst:.2f} s", flush=True)

    with tempfile.TemporaryDirectory() as home:
        report("First start, to the welcome", [folder / "desk"], home)
        os.environ["DESK_HOME"] = home
        preferences.remember("person", ["Benchmark", "student"])
        command = [folder / "desk", sample.sample_store()]
        report("To the sample week", command, home)
        from_source = [sys.executable, "-m", "desk", command[1]]
        report("To the sample week, from source", from_source, home)
        os.sync()
        report("The download, with nothing cached", command, home, lambda: forget_files(folder))
    time_commands(folder / "desk")
    return int(slowest > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve() if sys.argv[1:] else FOLDER))
