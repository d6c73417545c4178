"""Style folders as the first release saved them: its templates, with some wording changed."""

from pathlib import Path

import pytest

from desk.drafting.draft import draft_lede
from desk.drafting.style import SHIPPED_STYLES
from desk.records.dossier import Dossier
from desk.records.report import Victim
from desk.style.folder import style_named
from tests.made_up import case, report

styles = pytest.mark.parametrize("style", SHIPPED_STYLES)
SHOT = [Victim(30, "M", "", "person", True)]


def told(subject, style):
    saved = style_named(str(Path(__file__).parent / "released" / style))
    return draft_lede(Dossier(subject), saved).text


def test_a_saved_template_and_the_shipped_parts_that_it_includes_still_work():
    assert told(report("230", "0444", weapon="311")._replace(time="0930"), "ap") == (
        "An assailant armed with a hammer shoved a 44-year-old woman in a parking lot in the 700 "
        "block of South Example Street in Westlake on the morning of June 3, 2019, "
        "LAPD records show."
    )


@styles
def test_a_saved_template_tells_an_amount_and_a_shooting_once(style):
    assert told(report("740", "0329"), style).count("$400") == 1
    assault = case("245(A)(2) - PC - F - ADW w/Firearm - 13A", victims=SHOT)
    assert told(assault, style).count("was shot") == 1


@styles
def test_saved_codebook_phrases_take_effect_in_the_shipped_templates(style):
    assert "shoved" in told(report(mo="0444"), style)
    assert "vowed to kill" in told(report("930", "0421"), style)
    assert "The culprit raided a parked car" in told(report("330", "0344"), style)


def test_saved_stock_words_and_parts_take_effect_and_repeat_nothing():
    robbery = case("211 - PC - F - Robbery - 120", victims=SHOT, weapon="307")
    text = told(robbery, "ap")
    assert text.startswith("A 30-year-old gentleman was shot and robbed")
    assert text.endswith("LAPD records show. Our records show a vehicle.")
