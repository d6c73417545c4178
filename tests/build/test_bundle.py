import sys
from importlib import metadata
from importlib.util import find_spec

import pytest
from PySide6.QtGui import QImageReader

from build import contents, icons, notices


def notices_for(*modules):
    return notices.notices_for(find_spec(name).origin for name in modules)


def test_the_notices_hold_the_license_of_what_is_bundled_and_no_other():
    text = notices_for("jinja2", "PySide6.QtCore", "json", "desk")
    assert "Copyright 2007 Pallets" in text
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert f"Python {sys.version.split()[0]}" in text
    assert "pytest" not in text


@pytest.fixture(scope="module")
def texts():
    """The notice of every library that may be bundled."""
    wheels = map(metadata.distribution, contents.needed_libraries())
    files = (file for each in wheels for file in each.files if file.name == "METADATA")
    return {each.name: each.text for each in notices.components_of(f.locate() for f in files)}


@pytest.mark.parametrize(
    ("name", "built_in"),
    [
        ("PySide6_Essentials", ["Unicode, Inc.", "HarfBuzz", "of Cambridge", "V8 project"]),
        ("python-calamine", ["Includes calamine", "Includes quick-xml", "Apache License"]),
        ("lxml", ["-- libiconv --", "Version 2.1, February 1999"]),
        ("shapely", ["Version 2.1, February 1999"]),
        ("symspellpy", ["Kevin Atkinson"]),
        ("Python", ["Stefan Krah", "-- OpenSSL --"]),
    ],
)
def test_the_notices_cover_what_is_built_into_a_library(name, built_in, texts):
    assert [each for each in built_in if each not in texts[name]] == []


def test_every_library_has_a_license_text_and_not_only_a_name(texts):
    assert {name for name, text in texts.items() if len(text) < 400} == set()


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
