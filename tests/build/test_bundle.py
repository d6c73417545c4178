import sys
from importlib.util import find_spec

import pytest
from PySide6.QtGui import QImageReader

from build import icons, notices


def notices_for(*modules):
    return notices.notices_for(find_spec(name).origin for name in modules)


def test_the_notices_hold_the_license_of_what_is_bundled_and_no_other():
    text = notices_for("jinja2", "PySide6.QtCore", "json", "desk")
    assert "Copyright 2007 Pallets" in text
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert f"Python {sys.version.split()[0]}" in text
    assert "pytest" not in text


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    (stray := tmp_path / "libstray.so").touch()
    with pytest.raises(SystemExit, match=r"No license is known for .*libstray"):
        notices.notices_for([str(stray)])


@pytest.mark.parametrize(
    ("write", "name", "sizes"),
    [(icons.write_ico, "a.ico", {16, 32, 256}), (icons.write_icns, "a.icns", {32, 512, 1024})],
)
def test_an_icon_file_reads_back_at_each_size(write, name, sizes, tmp_path, qapp):
    reader = QImageReader(str(write(tmp_path / name)))
    pictures = [reader.jumpToImage(n) and reader.read() for n in range(reader.imageCount())]
    assert {each.width() for each in pictures} >= sizes
    for each in pictures:
        assert each.pixelColor(0, 0).alpha() == 0
        assert each.pixelColor(each.rect().center()).alpha() == 255
