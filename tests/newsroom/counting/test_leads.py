import shutil
from datetime import date

import pytest

from desk.newsroom import sample
from desk.newsroom.counting import leads
from desk.newsroom.counting.archive import context_for, locator_for
from desk.newsroom.finding.queue import Filters, lead_notes
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.sharing.handoff import save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work.inbox import receive_handoff
from tests.newsroom.desks import ANA, ED, queue_rows


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DESK_HOME", str(tmp_path_factory.mktemp("sample")))
        return sample.sample_store()


@pytest.fixture
def store(made, tmp_path):
    with Store(shutil.copy(made, tmp_path / "one.ledes")) as opened:
        yield opened


def lead_of(store, kind):
    return next(lead for lead in leads.week_of_leads(store).leads if lead.kind == kind)


def test_the_sample_opens_on_its_last_complete_week_with_something_to_find(store):
    found = leads.week_of_leads(store)
    assert found.week.first == date(2026, 9, 28)
    assert {(lead.kind, lead.crime.key) for lead in found.leads} == {
        ("spike", "vehicle_burglary"),
        ("run", "burglary"),
        ("streak", "vehicle_theft"),
    }


def test_a_dismissed_lead_stays_dismissed_on_another_laptop_until_it_is_brought_back(
    made, store, tmp_path
):
    spike = lead_of(store, "spike")
    leads.dismiss_lead(store, ANA, spike.id)
    save_handoff(store, tmp_path / "work.handoff")
    with Store(shutil.copy(made, tmp_path / "two.ledes")) as other:
        receive_handoff(other, tmp_path / "work.handoff")
        found = leads.week_of_leads(other)
        assert spike not in found.leads and found.dismissed == 1
        leads.dismiss_lead(other, ED, spike.id, dismissed=False)
        assert spike in leads.week_of_leads(other).leads


def test_a_report_in_a_lead_moves_up_the_queue_until_the_lead_is_dismissed(store):
    def scores():
        return {row.id: row.score for row in queue_rows(store, Filters(date(2026, 9, 28)))}

    before = scores()
    assert leads.leads_are_stale(store) and leads.refresh_leads(store)
    assert not leads.leads_are_stale(store)
    spike = lead_of(store, "spike")
    first = spike.reports[0].id
    [note] = lead_notes(store, first)
    assert "car break-ins" in note
    [lead] = store.select("lead_reports", "max(points) AS points", "id = ?", [first])
    assert scores()[first] == before[first] + lead["points"] > before[first]
    leads.dismiss_lead(store, ANA, spike.id)
    assert scores()[first] == before[first]


def test_a_report_in_a_run_has_context_and_a_point_on_its_map(store):
    lede = load_lede(store, lead_of(store, "run").reports[-1].id)
    assert lede.id in [report.id for report in context_for(store, lede).reports]
    assert locator_for(store, lede).point


def test_a_protected_report_has_no_context_and_is_never_a_point(store):
    [row, *_] = queue_rows(store, Filters(kind="partner_violence", sort="Oldest first"))
    lede = load_lede(store, row.id)
    locator = locator_for(store, lede)
    assert context_for(store, lede) is None
    assert (locator.area, locator.point, locator.point_name) == (row.neighborhood, None, "")
