"""Counts, leads and their charts, on the sample's two invented years."""

import csv
import json
from datetime import date

from desk.counts import stories
from desk.drafting.style import shipped_style
from desk.lapd.boundaries import Boundaries
from desk.newsroom import sample, sample_years
from desk.newsroom.pieces.loading import load_piece
from desk.newsroom.records import bulk
from desk.newsroom.sharing.handoff import open_handoff, save_handoff
from desk.newsroom.store import INVENTED, SUFFIX, Store
from desk.newsroom.work import review
from desk.newsroom.work.story_desk import start_story
from desk.selftest.ledes import EDITOR
from desk.selftest.trial import Check, Trial, expect, expect_equal, expect_words


def _counts(trial: Trial) -> None:
    shapes = Boundaries.read(sample.BOUNDARIES).shapes
    with sample_years.write_years(trial.folder / "years.csv", shapes).open(
        encoding="utf-8"
    ) as file:
        rows = [row for row in csv.DictReader(file) if row["Crm Cd"] == "330"]
    wanted = sum(row["DATE OCC"][:2] == "09" and row["DATE OCC"][6:] == "2026" for row in rows)
    asked = ["count", "--store", sample.sample_store(), "--crime", "car break-ins"]
    asked += ["--from", "2026-09-01", "--to", "2026-09-30"]
    found = json.loads(trial.desk(*asked, "--format", "json"))
    expect_equal("The count", (found["count"], found["complete"]), (wanted, True))
    expect_words("Its sentence", found["lede"], f"{wanted} car break-ins", "August 2026")
    drawing, picture = trial.folder / "series.svg", trial.folder / "map.png"
    trial.desk(*asked, "--chart", drawing)
    expect_words("Its chart", drawing.read_text("utf-8"), "<svg", "Car break-ins in Los Angeles")
    trial.desk(*asked, "--chart", picture, "--chart-of", "map")
    expect(picture.read_bytes().startswith(b"\x89PNG"), "The map is not a PNG picture.")


def _leads(trial: Trial) -> None:
    leads = trial.records("leads", "--store", sample.sample_store(), "--format", "jsonl")
    found = {(lead["kind"], lead["crime"]) for lead in leads}
    expect(("spike", "vehicle_burglary") in found, f"The sample's spike is not among {found}.")


def _large_file(trial: Trial) -> None:
    """A column that is not read makes it large, so that it is still quick."""
    header, *rows = sample.EXPORTS[0].read_text("utf-8").splitlines()
    notes = "x" * (bulk.LEAST_BYTES // len(rows))
    large, store = trial.folder / "large.csv", trial.folder / f"large{SUFFIX}"
    large.write_text("\n".join([f"{header},Notes", *(f"{row},{notes}" for row in rows)]), "utf-8")
    printed = trial.desk("import", large, "--store", store, "--boundaries", sample.BOUNDARIES)
    expect_words("The summary", printed, f"{len(rows)} new", "0 set aside")


def _numbers(trial: Trial) -> None:
    asked = ["count", "--store", sample.sample_store(), "--crime", "burglary", "--format", "json"]
    asked += ["--from", "2026-09-01", "--to", "2026-09-30"]
    found = json.loads(trial.desk(*asked, "--check", "There were 912 burglaries in September."))
    findings = [(each["level"], each["fix"]) for each in found["findings"]]
    expect_equal("The findings", findings, [("contradiction", str(found["count"]))])


def _stories(trial: Trial) -> None:
    """A Crime Book is approved from a hand-off, on a laptop that has no archive."""
    style, handoff = shipped_style(), trial.folder / "story.handoff"
    with Store(sample.sample_store()) as store:
        story = start_story(store, EDITOR, stories.crime_book(date(2026, 9, 1)))
        draft = load_piece(store, story).draft(style)
        save_handoff(store, handoff)
    with Store(trial.folder / f"editor{SUFFIX}", create=True) as store:
        store.set_setting(INVENTED, True)
        open_handoff(store, handoff)
        review.approve(store, EDITOR, story, style)
        approval = load_piece(store, story).approval
    expect_equal("The approved story", approval and approval.body.text, draft.text)
    expect_words("The story", draft.text, "crimes in Los Angeles in September 2026", "robberies")


CHECKS = [
    Check("large", "A large file, loaded by two processes", _large_file),
    Check("counts", "A count, with its comparisons, chart and map", _counts),
    Check("leads", "Leads in the sample's last complete week", _leads),
    Check("numbers", "A wrong number in a sentence about a count", _numbers),
    Check("stories", "A story from counts, handed off and approved", _stories),
]
