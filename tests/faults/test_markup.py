"""Whatever markup people type stays text, in each place that their words can go."""

from datetime import datetime
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk.charts import render
from desk.charts.plain import Mark, Ranking
from desk.export.formats import rendered
from desk.export.gate import Outgoing
from desk.export.publication import one_line, publication_of
from tests.export.readers import READERS
from tests.export.test_formats import CARD
from tests.newsroom.desks import TRUE

MARKUP = (
    "< > </p> <!-- --> <![CDATA[ ]]> & &amp; &#60; ; * ** _ ` ``` ~~ [ ] ( ) ! | \\ # - + = 1. 2) "
    "{{ }} {% $ %s \" ' @ : http://a.example x é"
)
PIECES = st.sampled_from([*MARKUP.split(), " ", '<g id="a">', '<style type="text/css">'])
TYPED = st.lists(PIECES, min_size=1, max_size=6).map("".join).map(one_line).filter(bool)
few = settings(max_examples=15)


@pytest.mark.parametrize("form", ["text", "markdown", "html", "email", "docx", "wordpress"])
@few
@given(TYPED)
def test_any_markup_stays_text_in_a_headline_a_byline_and_a_paragraph(form, typed):
    lede = Outgoing(TRUE, CARD, "1", 1, datetime(2019, 6, 10), typed, (typed,), paragraphs=(typed,))
    (lines,) = READERS[form](rendered(publication_of([lede]), form))
    assert (lines[0], lines[-1]) == (typed, typed)
    assert any(line.endswith(f"By {typed}") for line in lines)


@few
@given(TYPED.filter(lambda typed: len(typed) < 25))
def test_any_markup_stays_text_in_a_chart(typed):
    chart = Ranking(typed, [Mark(typed, 3), Mark("b", 1)], subtitle=typed, source=typed)
    drawing = ElementTree.fromstring(render.svg(chart))
    assert [each.text for each in drawing.findall(".//{*}text")].count(typed) >= 4
    assert drawing.get("aria-label") == chart.alt_text()
