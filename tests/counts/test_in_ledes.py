import subprocess
import sys

from desk.newsroom.pieces import ledes


def test_importing_ledes_loads_neither_the_reader_of_counts_nor_the_engine():
    program = f"import sys, {ledes.__name__}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    late = [
        "desk.counts.passages",
        "desk.counts.crimes",
        "desk.english.of_counts.statements",
        "desk.counts.tally",
    ]
    assert not set(late) & set(loaded)
