"""An edition of the sample week, in every format."""

import csv
from datetime import date
from zipfile import ZipFile

from desk.counts import stories
from desk.drafting.style import shipped_style
from desk.export.formats import FORMATS
from desk.newsroom import sample
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.store import Store
from desk.newsroom.work import review
from desk.newsroom.work.story_desk import start_story
from desk.selftest.ledes import ASSAULT, EDITOR, PROTECTED
from desk.selftest.trial import Check, Trial, expect, expect_words


def _edition(trial: Trial) -> None:
    with Store(sample.sample_store()) as store:
        story = start_story(store, EDITOR, stories.crime_book(date(2026, 9, 1)))
        for piece_id in (ASSAULT, PROTECTED, story):
            review.approve(store, EDITOR, piece_id, shipped_style())
        day = load_lede(store, ASSAULT).day
    folder = trial.folder / "edition"
    asked = ["edition", "--store", store.path, "--week", day, "--format", "all", "--out", folder]
    names = trial.desk(*asked).splitlines()
    files = {form: folder / name for form, name in zip(FORMATS, names, strict=True)}
    wanted = ("Los Angeles crime report", "44-year-old", "intimate partner", "How we did it")
    for form in ("html", "email", "wordpress", "text"):
        text = files[form].read_text("utf-8")
        expect_words(FORMATS[form].title, text, *wanted, never=("Not given", "28-year-old"))
    expect_words("The page", files["html"].read_text("utf-8"), "<svg", "data:image/png")
    with ZipFile(files["docx"]) as document:
        expect("word/media/image1.png" in document.namelist(), "The document has no picture.")
    for card in csv.DictReader(files["cards"].read_text("utf-8-sig").splitlines()):
        picture = (folder / card["@Photos"]).read_bytes()
        expect(picture.startswith(b"\x89PNG"), f"{card['@Photos']} is not a picture.")


CHECKS = [Check("edition", "An edition, with its charts and maps, in every format", _edition)]
