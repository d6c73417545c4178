"""The Linux program's libraries do the same work once they are made smaller."""

import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from build import shrinking

pytestmark = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("ld"), reason="Linux")
WITH_ICU = """
import ctypes, sys
ctypes.CDLL(sys.argv[1])
from PySide6.QtCore import QCollator, QDate, QLocale, QStringDecoder, QTimeZone
assert open("/proc/self/maps").read().count(sys.argv[2]) == 0
zone = QTimeZone(b"America/Los_Angeles")
print(ascii([
    QCollator(QLocale("es")).compare("ñu", "oso") < 0,
    QLocale("tr").toUpper("i"),
    QStringDecoder("windows-1252").isValid(),
    zone.offsetFromUtc(QDate(2026, 7, 1).startOfDay(zone)) // 3600,
]))
"""


def test_qt_still_sorts_decodes_and_tells_the_time_with_half_of_icu(tmp_path):
    [whole] = Path(PySide6.__file__).parent.glob("Qt/lib/libicudata.so.*")
    shrinking.trim_icu(whole, trimmed := tmp_path / whole.name)
    assert trimmed.stat().st_size < whole.stat().st_size * 0.6
    said = subprocess.check_output([sys.executable, "-c", WITH_ICU, trimmed, whole], text=True)
    assert said.strip() == ascii([True, "İ", True, -7])


def test_a_library_that_two_wheels_carry_ships_once(tmp_path):
    sources = {"a.libs/libx.so": b"same", "b.libs/libx.so": b"same", "c.libs/libx.so": b"else"}
    entries = []
    for number, (name, content) in enumerate(sources.items()):
        (tmp_path / str(number)).write_bytes(content)
        entries.append((name, str(tmp_path / str(number)), "BINARY"))
    link = ("b.libs/libx.so", "../a.libs/libx.so", "SYMLINK")
    assert shrinking.shrunk(entries, tmp_path / "out") == [entries[0], link, entries[2]]
