import os

import pytest

from desk.errors import DeskError
from desk.formats.files import inert, read_text, replacing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_excel_sheets_and_notepad_save_it(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("“Peña’s” café\r\nclosed".encode(encoding))
    assert read_text(tmp_path / "a.txt", 1000) == "“Peña’s” café\nclosed"


@pytest.mark.parametrize("text", ["", "name,seeds\nx," + "洛杉矶市中心发生的案件" * 4, "Ñ", "a 😀"])
def test_valid_utf_8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert read_text(tmp_path / "a.txt", 1000) == text


def test_a_file_past_its_limit_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("x" * 11)
    with pytest.raises(DeskError, match="larger than the limit"):
        read_text(tmp_path / "a.txt", 10)


def test_a_file_is_replaced_only_by_a_whole_one(tmp_path):
    path = tmp_path / "a.txt"
    with replacing(path) as scratch:
        scratch.write_text("first")
    with pytest.raises(DeskError, match="Nothing was changed"), replacing(path) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["first"]


def test_a_save_clears_away_only_what_an_old_killed_save_left(tmp_path):
    old, running, users = ".saving-abcd1234", ".saving-wxyz5678", ".saving-for later"
    for name in (old, running, users):
        (tmp_path / name).mkdir()
        (tmp_path / name / "week.handoff").touch()
    for name in (old, users):
        os.utime(tmp_path / name, (0, 0))
    with replacing(tmp_path / "a.txt") as scratch:
        scratch.touch()
    assert {each.name for each in tmp_path.iterdir()} == {running, users, "a.txt"}


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(DeskError, match=r"Could not write .*gone"), replacing(tmp_path / "gone/a"):
        pass


@pytest.mark.parametrize("cell", ["=1+1", " @SUM(A1)", "-2+3", "+1", "\t=1"])
def test_a_cell_that_a_spreadsheet_would_run_stays_text(cell):
    assert (inert(cell), inert(f"a {cell}")) == (f"'{cell}", f"a {cell}")


def test_a_save_is_as_open_to_other_people_as_any_new_file_in_its_folder(tmp_path):
    (tmp_path / "plain").mkdir()
    with replacing(tmp_path / "a.txt") as scratch:
        scratch.touch()
        assert scratch.parent.stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_save_stands_when_its_scratch_folder_cannot_be_removed(tmp_path, monkeypatch):
    def held_open(*_, **__):
        raise PermissionError(13, "In use")

    with monkeypatch.context() as patch, replacing(tmp_path / "a.txt") as scratch:
        scratch.write_text("saved")
        patch.setattr(os, "rmdir", held_open)
    assert (tmp_path / "a.txt").read_text() == "saved"


def test_one_damaged_byte_does_not_spoil_the_accents_of_a_whole_file(tmp_path):
    (tmp_path / "a.txt").write_bytes("Peña’s café ".encode() + b"\xe9")
    assert read_text(tmp_path / "a.txt", 1000) == "Peña’s café \ufffd"
