import io
import itertools
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from desk.charts import render
from desk.charts.look import DARK, LIGHT
from desk.charts.page import LINE, width_of
from desk.charts.plain import (
    Bars,
    Curve,
    Dot,
    Dots,
    Grid,
    Locator,
    Mark,
    Ranking,
    Series,
    ShadedMap,
)
from desk.errors import DeskError

ODD = "$5 to $10 <b>&amp;_x^2 \\frac"
SQUARES = {
    name: [[(x, 34.0), (x + 0.02, 34.0), (x + 0.02, 34.02), (x, 34.02)]]
    for name, x in {ODD: -118.30, "Birch": -118.28, "Cedar": -118.26}.items()
}
MARKS = [Mark(ODD, 12, highlighted=True), Mark("Birch", None, "fewer than five")]
MARKS.append(Mark("Cedar", 3, complete=False))
CHARTS = [
    Series("Title", MARKS, usual=4.5),
    Ranking("Title", MARKS),
    ShadedMap("Title", MARKS, SQUARES),
    Locator("Title", SQUARES, ODD, (-118.29, 34.005), "100 Elm St"),
    Bars("Title", [ODD, "b"], [("One", [0.5, 0.2]), ("_Two", [0.1, 0.3])]),
    Curve("Title", "x", ODD, [(1, 3), (2, float("nan")), (5, 2)], marker=5),
    Grid("Title", [ODD], ["a", "b"], [[0.3, 0.7]]),
    Dots("Title", [Dot(ODD, 0.2, 0.5, 1), Dot("b", 0.9, 0.9, 2, filled=True)]),
]
EMPTY = [Series("T", []), ShadedMap("T", [], {}), Bars("T"), Curve("T", "", "")]


def name(chart):
    return type(chart).__name__


def texts(chart):
    root = ElementTree.fromstring(render.svg(chart))
    return list(root.iter("{http://www.w3.org/2000/svg}text"))


@pytest.mark.parametrize("chart", CHARTS, ids=name)
def test_peoples_text_is_printed_as_typed_and_the_file_carries_alternative_text(chart):
    assert {"Title", ODD} <= {text.text for text in texts(chart)}
    assert ElementTree.fromstring(render.svg(chart)).get("aria-label") == chart.alt_text()


def test_a_control_character_does_not_spoil_the_file():
    assert "a b" in [text.text for text in texts(Ranking("a\x00\x0bb", [Mark("漢\x01", 1)]))]


def test_an_incomplete_period_is_named_so_in_the_picture_its_text_and_its_table():
    chart = CHARTS[0]
    assert "Incomplete" in [text.text for text in texts(chart)]
    assert "Cedar: 3 (incomplete)" in chart.alt_text()
    assert chart.table()[1][1:] == [["Birch", "fewer than five", "yes"], ["Cedar", 3, "no"]]


def test_a_png_is_sharp_and_carries_alternative_text():
    image = Image.open(io.BytesIO(render.png(CHARTS[1])))
    assert image.width >= 1400
    assert image.text["Description"] == CHARTS[1].alt_text()


def test_a_locator_without_a_point_names_only_its_area():
    chart = Locator("Where", SQUARES, "Birch", None, "100 Elm St")
    assert "Elm" not in render.svg(chart) + str(chart.table())


def test_a_locator_names_its_own_area_even_where_the_name_does_not_fit_inside():
    sliver = [[(-118.3, 34.0), (-118.2999, 34.0), (-118.2999, 34.02), (-118.3, 34.02)]]
    neighbor = [[(x + 0.001, y) for x, y in sliver[0]]]
    chart = Locator("Where", {"Harbor Strip": sliver, "Next Strip": neighbor}, "Harbor Strip")
    assert [text.text for text in texts(chart) if "Strip" in text.text] == ["Harbor Strip"]


def test_captions_of_crowded_dots_do_not_cover_each_other():
    dots = [Dot(f"dot {n:02}", 0.5 + n % 6 / 50, 0.5 + n // 6 / 50, 1) for n in range(36)]
    shown = [text for text in texts(Dots("T", dots)) if text.text.startswith("dot")]
    assert 3 < len(shown) < 36
    for a, b in itertools.combinations(shown, 2):
        across, down = (abs(float(a.get(axis)) - float(b.get(axis))) for axis in "xy")
        assert across >= width_of(a.text) or down >= LINE - 0.01


@pytest.mark.parametrize("chart", EMPTY, ids=name)
def test_an_empty_chart_is_a_blank_picture(chart):
    assert set(render.picture(chart, (160, 90), LIGHT).rgba) == {255}
    assert chart.alt_text().startswith("T.")


def test_a_ranking_of_nothing_says_so():
    assert "None" in [text.text for text in texts(Ranking("T", []))]


def test_a_sharp_screen_gets_more_pixels_and_the_same_marks():
    plain, sharp = (render.picture(CHARTS[0], (400, 200), DARK, scale) for scale in (1, 2))
    assert (sharp.width, sharp.height) == (800, 400)
    assert sharp.drawn_marks[1].outline[0] == pytest.approx(plain.drawn_marks[1].outline[0])


def test_an_unknown_suffix_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(DeskError, match=r"\.png, \.svg"):
        render.save(CHARTS[0], tmp_path / "chart.jpg")
    assert not list(tmp_path.iterdir())


def test_describing_a_chart_does_not_load_the_chart_library():
    code = "import sys, desk.charts.plain, desk.ui.charts; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("width", [280, 360, 520])
def test_the_last_date_on_an_axis_keeps_clear_of_the_one_before(width):
    label = "Sept. 28, 2026"
    root = ElementTree.fromstring(render.svg(Series("T", [Mark(label, 3)] * 27), (width, 200)))
    centers = sorted(float(each.get("x")) for each in root.iter() if each.text == label)
    assert centers[-1] - centers[-2] >= width_of(label)
