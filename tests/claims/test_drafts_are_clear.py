"""The product's own drafts and headlines need nobody's confirmation."""

import pytest
from hypothesis import given, settings

from desk.claims import check_lede, grounds_shown
from desk.drafting.draft import draft_lede
from desk.drafting.style import SHIPPED_STYLES, shipped_style
from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import Dossier, dossiers
from tests.drafting.rules import reports

EXPORTS = [
    "crosstown/reports.csv",
    "nibrs/offenses.csv nibrs/victims.csv",
    "lapd/nibrs-offenses.csv lapd/nibrs-victims.csv",
    "lapd/api.csv",
    "lapd/portal-2017-layout.csv",
    "lapd/portal-central-2024.csv",
    "lapd/portal-citywide.csv",
    "lapd/resaved-excel.csv",
    "lapd/resaved-semicolons-edited.csv",
    "lapd/resaved-zeros-lost.csv",
]


def doubts(dossier):
    found = []
    for style in map(shipped_style, SHIPPED_STYLES):
        draft = draft_lede(dossier, style)
        for text, headline in ((draft.text, False), (draft.headline, True)):
            findings = check_lede(text or "", dossier, style, headline=headline)
            found += [(text, f.message) for f in findings if f.level != "style"]
            found += [(text, ground) for ground in grounds_shown(text or "", dossier)]
    return found


@settings(max_examples=150)
@given(reports)
def test_the_draft_of_any_report_is_clear(report):
    assert doubts(Dossier(report)) == []


@pytest.mark.parametrize("names", EXPORTS)
def test_the_drafts_of_real_exports_are_clear(shared, names):
    loaded = read_reports(open_exports([shared / name for name in names.split()]))
    # One report of each crime, and one in twenty of the rest. The benchmark reads them all.
    every = list(dossiers(loaded))
    sample = [*{each.report.offenses: each for each in every}.values(), *every[::20]]
    assert [doubt for dossier in sample for doubt in doubts(dossier)] == []
