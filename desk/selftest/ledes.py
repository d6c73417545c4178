"""From an export to an exported lede. Expected values come from the rows of resources/sample."""

import csv
import json
import re
from datetime import date
from pathlib import Path
from zipfile import ZipFile

from defusedxml import ElementTree

from desk.claims.calendar import holiday_in
from desk.claims.spelling import misspellings
from desk.drafting.style import shipped_style
from desk.english.read import read
from desk.export.formats import FORMATS
from desk.lapd.codebook import shipped_codebook
from desk.newsroom import sample
from desk.newsroom.history import Person
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status
from desk.newsroom.sharing import backups, handoff
from desk.newsroom.sharing.guarded import GuardedStore, Spare, open_guarded
from desk.newsroom.store import SUFFIX, Store
from desk.newsroom.work import inbox, review, writing
from desk.policy.approval import REASON
from desk.records.report import Offense
from desk.selftest.made_up import write_workbook
from desk.selftest.trial import Check, Trial, expect, expect_equal, expect_words

LEGACY, *NIBRS = sample.EXPORTS
STUDENT, EDITOR = Person("Test student", "student"), Person("Test editor", "editor")
ASSAULT, THREAT, PROTECTED = "000000001", "000000003", "000000025"
TYPED = "The suspect used “racial slurs” and pushed the 44-year-old Hispanic female victim."
_WITHHELD = ("28-year-old", "Fiction", "5:15")


def _rows(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def _ids(path: Path) -> set[str]:
    return {row[0] for row in _rows(path)[1:]}


def _drafts(trial: Trial, *arguments: object) -> dict[str, str]:
    """Each report's lede, followed by its card."""
    records = trial.records("draft", *arguments, "--format", "jsonl")
    return {
        each["id"]: " | ".join([each["lede"] or "", *each["card"].values()]) for each in records
    }


def _store(trial: Trial, name: str) -> Store:
    path = trial.folder / f"{name}{SUFFIX}"
    trial.desk("import", *sample.EXPORTS, "--store", path)
    return Store(path)


def _legacy_feed(trial: Trial) -> None:
    drafts = _drafts(trial, LEGACY)
    expect_equal("The reports drafted", drafts.keys(), _ids(LEGACY))
    expect_words("The draft", drafts[ASSAULT], "44-year-old Hispanic", "Westlake", "1:15 p.m.")
    expect_words("A protected draft", drafts[PROTECTED], "Westlake", never=_WITHHELD)
    workbook = trial.folder / "week.xlsx"
    write_workbook(workbook, _rows(LEGACY))
    expect_equal("Drafts from a workbook", _drafts(trial, workbook), drafts)
    resaved = trial.folder / "resaved.csv"
    resaved.write_text("\n".join(map(";".join, _rows(LEGACY))), "utf-16")
    expect_equal("Drafts from a re-saved file", _drafts(trial, resaved), drafts)


def _nibrs_feed(trial: Trial) -> None:
    drafts = _drafts(trial, *NIBRS)
    expect_equal("The cases drafted", drafts.keys(), _ids(NIBRS[0]))
    expect_words("The draft", drafts["S00000101"], "42-year-old", "knife", "hate crime")
    expect_words("A protected draft", drafts["S00000106"], never=("33-year-old", "Invented"))


def _loads(trial: Trial) -> None:
    store, revised = trial.folder / f"loads{SUFFIX}", trial.folder / "revised.csv"
    revised.write_text(LEGACY.read_text("utf-8").replace(",44,F,", ",45,F,"), "utf-8")
    trial.desk("import", revised, "--store", store, "--as-of", "2026-11-01")
    older = ("--as-of", "2026-10-20", "--boundaries", sample.BOUNDARIES)
    trial.desk("import", LEGACY, "--store", store, *older)
    draft = _drafts(trial, "--store", store)[ASSAULT]
    expect_words("The later file's draft", draft, "45-year-old", "Westlake")


def _charges(_trial: Trial) -> None:
    expected = {
        "487(D)(1) - PC - F - THEFT OF AUTO - 26A": "a vehicle theft",
        "9999 - PC - M - POSS KITE W/O LIC - 26A": "possess kite without license",
    }
    for label, name in expected.items():
        crime = shipped_codebook().crime(Offense("26A", label, nibrs=True))
        expect_words("The charge", crime.noun, name, never=("fraud",))


def _styles(trial: Trial) -> None:
    own, ap = (_drafts(trial, *sample.EXPORTS, "--style", name) for name in ("crosstown", "ap"))
    expect_words("The Crosstown draft", own[ASSAULT], "The suspect", "female victim")
    expect_words("The AP draft", ap[ASSAULT], "Hispanic woman", "according to LAPD")
    for draft in (*own.values(), *ap.values()):
        expect_words("A draft", draft.partition(" | ")[0], never=("None", "{", "  "))


def _news(trial: Trial) -> None:
    records = trial.records("draft", *NIBRS, "--style", "ap", "--format", "jsonl")
    stabbing = next(each for each in records if each["id"] == "S00000101")
    expect_words("The lede", stabbing["lede"], "A 42-year-old", never=("Someone",))
    expect_words("The headline", stabbing["headline"], "42", "hate crime")
    expect_words("The questions", " ".join(stabbing["questions"]), "Which bias")


def _fact_check(trial: Trial) -> None:
    results = trial.records("check", sample.CARDS, "--reports", LEGACY, "--format", "jsonl")
    expect_equal("The cards read", len(results), len(_ids(sample.CARDS)))
    expect_equal("The first card's report", results[0]["id"], ASSAULT)
    wrong = [
        each["card"]
        for each in results
        if any(finding["level"] == "contradiction" for finding in each["findings"])
    ]
    expect_equal("The cards with a wrong fact", wrong, [2, 11])
    expect_equal("What the second card's approval needs", results[1]["approval"], "reason")
    expect_equal("Thanksgiving of 2020", str(holiday_in("thanksgiving", 2020)), "2020-11-26")
    fixes = [each.fix for each in misspellings(read("Someone atacked a man on Figeroa Street."))]
    expect_equal("The fixes of two misspellings", fixes, ["attacked", "Figueroa"])


def _learning(trial: Trial) -> None:
    """The sample's cards end in a sentence of their own, which no shipped template has."""
    style, given = trial.folder / "learned", (sample.CARDS, "--reports", LEGACY)
    trial.desk("learn", *given, "--out", style)
    learned = " ".join(_drafts(trial, LEGACY, "--style", style).values())
    expect_words("The learned style", learned, "Detectives filed it as a hate crime")
    before, after = (
        trial.records("evaluate", *given, "--style", each, "--format", "json")[0]["overlap"]["all"]
        for each in ("crosstown", style)
    )
    expect(after["f1"] > before["f1"], f"Learning did not help: {before}, then {after}")


def _hand_off(trial: Trial) -> None:
    style, file = shipped_style(), trial.folder / f"week{handoff.SUFFIX}"
    with _store(trial, "student") as hers, Store(trial.folder / "editor", create=True) as his:
        writing.autosave(hers, STUDENT, ASSAULT, TYPED)
        review.submit(hers, STUDENT, ASSAULT, style)
        handoff.save_handoff(hers, file)
        handoff.open_handoff(his, file)
        arrived = load_lede(his, ASSAULT)
        expect_equal("What arrived", (arrived.text(), arrived.status), (TYPED, Status.IN_REVIEW))
        expect_equal("Changes in a second merge", handoff.open_handoff(his, file).events, 0)
        review.approve(his, EDITOR, ASSAULT, style)
        handoff.save_handoff(his, file)
        handoff.open_handoff(hers, file)
        expect_equal("What came back", load_lede(hers, ASSAULT).status, Status.APPROVED)


def _backup(trial: Trial) -> None:
    with _store(trial, "newsroom") as store:
        writing.autosave(store, STUDENT, ASSAULT, TYPED)
        backup = backups.back_up(store)
        writing.autosave(store, STUDENT, ASSAULT, "A mistake.")
    backups.restore(store.path, backup)
    with Store(store.path) as restored:
        expect_equal("The restored lede", load_lede(restored, ASSAULT).text(), TYPED)


def _review(trial: Trial) -> None:
    style = shipped_style()
    with _store(trial, "newsroom") as store:
        follow_up = writing.start_follow_up(store, STUDENT, ASSAULT, date.today())
        writing.autosave(store, STUDENT, follow_up, TYPED.replace("44", "51"))
        expect_equal("What it needs", review.submit(store, STUDENT, follow_up, style).needs, REASON)
        waiting = [(item.piece.id, item.why) for item in inbox.inbox_of(store, EDITOR, style)]
        expect_equal("The editor's inbox", waiting, [(follow_up, inbox.Why.FINDINGS)])
        left = review.approve_several(store, EDITOR, [follow_up, THREAT], style)
        expect_equal("What a bulk approval left", list(left), [follow_up])


def _sync(trial: Trial) -> None:
    path = trial.folder / f"newsroom{SUFFIX}"
    _store(trial, "newsroom").close()
    before, spare = path.read_bytes(), Spare(path)
    with GuardedStore(path, spare) as store:
        writing.autosave(store, STUDENT, ASSAULT, TYPED)
        path.write_bytes(before)
        store.finish()
        expect_equal("The typing after a sync", load_lede(store, ASSAULT).text(), TYPED)
    path.write_bytes(before)
    with open_guarded(path, Spare(path)) as reopened:
        expect_equal("The typing after a later sync", load_lede(reopened, ASSAULT).text(), TYPED)
    spare.discard()


def _exports(trial: Trial) -> None:
    with _store(trial, "newsroom") as store:
        writing.autosave(store, STUDENT, ASSAULT, TYPED)
        review.submit(store, STUDENT, THREAT, shipped_style())
        for report_id in (ASSAULT, PROTECTED):
            review.approve(store, EDITOR, report_id, shipped_style())
    for name, form in FORMATS.items():
        out = trial.folder / f"{name}{form.suffix}"
        trial.desk("export", "--store", store.path, "--format", name, "--out", out)
        hidden = ("31-year-old", PROTECTED, *_WITHHELD)  # the first was never approved
        words = ("44-year-old Hispanic", "“racial slurs", "intimate partner")
        expect_words(form.title, _exported_text(name, out), *words, never=hidden)


def _exported_text(form: str, path: Path) -> str:
    """Structured formats are parsed, so that a malformed one fails."""
    if form == "docx":
        with ZipFile(path) as archive:
            return "".join(ElementTree.fromstring(archive.read("word/document.xml")).itertext())
    if form == "wordpress":
        return "".join(ElementTree.fromstring(path.read_bytes()).itertext())
    if form == "json":
        return str(json.loads(path.read_bytes()))
    text = path.read_text("utf-16" if form == "indesign" else "utf-8-sig")
    return re.sub(r"\\(.)", r"\1", text) if form == "markdown" else text


CHECKS = [
    Check("reports", "Crime reports, as CSV and as a workbook", _legacy_feed),
    Check("nibrs", "NIBRS offenses and victims", _nibrs_feed),
    Check("loads", "An older file after a newer one, and boundaries", _loads),
    Check("charges", "NIBRS charges, by statute", _charges),
    Check("styles", "Both house styles", _styles),
    Check("news", "Headlines, and questions for the LAPD", _news),
    Check("check", "The fact check", _fact_check),
    Check("learn", "Learning the wording", _learning),
    Check("handoff", "A hand-off, there and back", _hand_off),
    Check("review", "A follow-up, the inbox and a bulk approval", _review),
    Check("sync", "A store overwritten by a sync", _sync),
    Check("backup", "A backup and a restore", _backup),
    Check("export", "Every export format", _exports),
]
