import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from desk.cards.files import read_ledes
from desk.formats.word import word_paragraphs


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def save(path, *paragraphs):
    document = docx.Document()
    for inside in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{inside}</w:p>"))
    document.save(path)
    return path


@pytest.mark.parametrize(
    "shown",
    [
        "<w:ins>{}</w:ins>",
        "<w:sdt><w:sdtContent><w:ins>{}</w:ins></w:sdtContent></w:sdt>",
        "<w:moveTo>{}</w:moveTo>",
        "<w:smartTag>{}</w:smartTag>",
        "<w:fldSimple>{}</w:fldSimple>",
        "<w:hyperlink><w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt></w:hyperlink>",
    ],
)
def test_a_word_is_read_whatever_is_wrapped_around_it(tmp_path, shown):
    inside = run("The clerk was ") + shown.format(run("never ")) + run("touched by him.")
    (written,) = read_ledes(save(tmp_path / "a.docx", inside))
    assert written.lede == "The clerk was never touched by him."


@pytest.mark.parametrize(
    "unseen",
    [
        f"<w:del>{run('never ')}</w:del>",
        f"<w:moveFrom>{run('never ')}</w:moveFrom>",
        run("never ", "<w:vanish/>"),
        f"<w:r><w:pict><w:txbxContent><w:p>{run('never ')}</w:p></w:txbxContent></w:pict></w:r>",
    ],
)
def test_deleted_moved_hidden_and_boxed_words_are_left_out(tmp_path, unseen):
    path = save(tmp_path / "a.docx", run("She was ") + unseen + run("hurt."))
    assert [each.text for each in word_paragraphs(path)] == ["She was hurt."]


def test_two_paragraphs_are_one_where_the_break_between_them_was_deleted(tmp_path):
    first = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>" + run("She was ")
    path = save(tmp_path / "a.docx", first, run("not hurt."))
    assert [each.text for each in word_paragraphs(path)] == ["She was not hurt."]
