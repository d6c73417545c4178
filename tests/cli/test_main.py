import subprocess
import sys
from pathlib import Path

import pytest

from tests.lapd.samples import numbered, save

FULL_DISK = Path("/dev/full")


@pytest.mark.skipif(not FULL_DISK.exists(), reason="this system has no stand-in for a full disk")
@pytest.mark.parametrize("reports", [1, 200])
def test_output_to_a_full_disk_ends_with_one_clear_message(tmp_path, reports):
    export = save(tmp_path / "a.csv", numbered(*[{}] * reports))
    with FULL_DISK.open("w") as full:
        command = [sys.executable, "-m", "desk", "draft", export]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    (message,) = ran.stderr.splitlines()
    assert ran.returncode == 1
    assert "the disk is full" in message
