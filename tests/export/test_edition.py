import csv
import io
import json
import re
import zipfile
from datetime import date
from pathlib import Path

import lxml.html
import pytest
from click.testing import CliRunner
from lxml import etree
from PIL import Image

from desk.cli.main import desk
from desk.counts import stories
from desk.counts.places import Place
from desk.errors import Cancelled, DeskError
from desk.export.edition import compose, copy_edition, write_to_folder
from desk.export.formats import FORMATS
from desk.export.send import export_file
from desk.lapd.boundaries import Boundaries
from desk.lapd.exports import open_exports
from desk.newsroom.events import Exported, Field
from desk.newsroom.pieces.editions import EDITION, NOTE, Beat, load_edition
from desk.newsroom.pieces.lede_loading import load_lede
from desk.newsroom.pieces.piece import Status, exports_among
from desk.newsroom.records.imports import import_exports
from desk.newsroom.work import arranging, review, writing
from desk.newsroom.work.arranging import gather
from desk.newsroom.work.story_desk import start_story
from tests.export import readers
from tests.export.test_formats import TYPED
from tests.made_up import ROW
from tests.newsroom import archives
from tests.newsroom.desks import (
    ANA,
    DISCREET,
    ED,
    MINOR,
    ONE,
    STYLE,
    TRUE,
    TWO,
    approve,
    elsewhere,
    load,
    many,
    status,
)
from tests.newsroom.work.test_arranging import AT_SCHOOL, CITY, HOMICIDE, desk_with

PAGES = ["html", "email", "docx", "markdown", "wordpress", "text"]
WEST, EAST = {"LAT": "34.052", "LON": "-118.288"}, {"LAT": "34.058", "LON": "-118.262"}


def write(store, *forms, **options):
    folder = store.path.with_suffix("")
    return write_to_folder(store, ED, [CITY], forms, folder, **options)


def words_of(path):
    """All that a reader sees, by a reader that shares no code with the writer."""
    content = path.read_bytes()
    if path.suffix == ".docx":
        page = etree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
        return "".join(page.itertext()).replace("\t", "")
    if path.suffix == ".md":
        content = readers.MarkdownIt("commonmark").render(content.decode()).encode()
    if path.suffix == ".xml":
        parts = etree.fromstring(content).xpath("//item/title | //*[local-name()='encoded']")
        content = " ".join(each.text or "" for each in parts).encode()
    if path.suffix in (".txt", ".csv", ".json"):
        return content.decode("utf-16" if "indesign" in path.name else "utf-8").replace("\t", "")
    page = lxml.html.document_fromstring(content.decode())
    assert not page.xpath("//script | //a | //b")
    return page.text_content().replace("\t", "")


def posts(path):
    rss = etree.fromstring(path.read_bytes())
    return [
        (item.findtext("title"), item.findtext("wp:post_date", namespaces=rss.nsmap))
        for item in rss.iter("item")
    ]


def mapped(newsroom, *rows):
    """A store with one invented square for a neighborhood, and all of its ledes approved."""
    store = newsroom()
    ring = [
        [-118.29, 34.05],
        [-118.26, 34.05],
        [-118.26, 34.06],
        [-118.29, 34.06],
        [-118.29, 34.05],
    ]
    shape = {"type": "Polygon", "coordinates": [ring]}
    feature = {"type": "Feature", "properties": {"name": "Westlake"}, "geometry": shape}
    path = store.path.with_suffix(".geojson")
    path.write_text(json.dumps({"type": "FeatureCollection", "features": [feature]}))
    export = store.path.with_suffix(".csv")
    with export.open("w", newline="") as file:
        table = csv.DictWriter(file, [*ROW, *WEST])
        table.writeheader()
        table.writerows(ROW | {"DR_NO": f"{n:09}"} | row for n, row in enumerate(rows, 1))
    import_exports(store, open_exports([export]), boundaries=Boundaries.read(path))
    review.approve_several(store, ED, [ONE, TWO][: len(rows)], STYLE)
    gather(store, ED, [CITY])
    return store


@pytest.mark.parametrize("form", PAGES)
def test_an_edition_has_its_title_the_gravest_news_first_bylines_and_a_source(newsroom, form):
    store = newsroom(elsewhere(1), elsewhere(2) | HOMICIDE)
    approve(store)
    review.approve(store, ED, TWO, STYLE)
    gather(store, ED, [CITY])
    words = words_of(*write(store, form).files)
    parts = ["Los Angeles crime report", "stood out", "killed", "By Ana", TRUE, "open data"]
    places = [words.index(part) for part in parts]
    assert places == sorted(places)
    assert not any(word in words for word in ("Approved", "Not given", "Weapon", "Withheld"))


def test_a_story_runs_once_with_its_chart_figures_and_method(newsroom, tmp_path):
    store = newsroom()
    archives.load_whole(store, archives.burglaries())
    story = start_story(store, ANA, stories.trend(archives.question()))
    review.approve(store, ED, story, STYLE)
    april = Beat(date(2023, 4, 17), "Westlake")
    gather(store, ED, [april])
    with pytest.raises(DeskError, match="Nothing is approved"):
        gather(store, ED, [Beat(date(2023, 4, 24))])
    written = write_to_folder(store, ED, [april], ["html", "markdown", "cards"], tmp_path / "out")
    page, markdown = written.files
    shown = lxml.html.parse(page)
    assert shown.xpath("//article//svg") and "80" in shown.xpath("//details//td/text()")
    assert "How we did it" in words_of(page)
    pictures = re.findall(r"\]\((.*\.png)\)", markdown.read_text("utf-8"))
    assert pictures and all(markdown.with_name(name).is_file() for name in pictures)
    assert "A card sheet holds only ledes" in written.notices[0]
    export_file(store, ED, [story], "html", tmp_path / "alone.html")
    assert lxml.html.parse(tmp_path / "alone.html").xpath("//article//svg")


def test_a_storys_tables_leave_beside_it_once_and_replace_nobodys_work(newsroom, tmp_path):
    store = newsroom()
    archives.load_whole(store, archives.burglaries())
    story = start_story(store, ANA, stories.trend(archives.question()))
    review.approve(store, ED, story, STYLE)
    april = Beat(date(2023, 4, 17), "Westlake")
    gather(store, ED, [april])
    write_to_folder(store, ED, [april], ["text", "json"], tmp_path / "out")
    export_file(store, ED, [story], "text", tmp_path / "alone.txt")
    tables = sorted(tmp_path.glob("alone-*.csv"))
    assert any(",80\n" in table.read_text("utf-8-sig") for table in tables)
    assert len(list(tmp_path.glob("out/*.csv"))) == len(tables)
    tables[0].write_text("Her own sums")
    export_file(store, ED, [story], "text", tmp_path / "alone.txt")
    assert tables[0].read_text() == "Her own sums"
    assert len(list(tmp_path.glob("alone-*.csv"))) == len(tables) + 1


def test_a_follow_up_runs_in_the_week_of_its_news_as_an_update(newsroom):
    store = desk_with(newsroom, {})
    later = Beat(date(2019, 6, 17))
    follow_up = writing.start_follow_up(store, ANA, ONE, date(2019, 6, 19))
    approve(store, DISCREET, follow_up)
    gather(store, ED, [CITY, later])
    (first,), (update,) = (compose(store, each).parcel.publication.items for each in (CITY, later))
    assert update.headline == f"Update: {first.headline}"


def test_what_an_editor_types_stays_text_in_every_format(newsroom):
    store = desk_with(newsroom, {})
    for kind in (EDITION, NOTE):
        writing.autosave(store, ED, CITY.id_of(kind), "\n".join(TYPED))
        writing.autosave(store, ED, CITY.id_of(kind), TYPED[4], Field.HEADLINE)
    for words in load_edition(store, CITY):
        arranging.approve_words(store, ED, words, STYLE, "To try it.")
    for path in write(store, *PAGES).files:
        words = words_of(path)
        assert all(words.count(line.replace("\t", "")) >= 2 for line in TYPED), path.name
        assert words.count(TYPED[4]) >= 4


@pytest.mark.parametrize("kind", [EDITION, NOTE])
def test_an_edition_whose_own_words_are_not_approved_does_not_leave(newsroom, kind):
    store = desk_with(newsroom, {})
    writing.autosave(store, ANA, CITY.id_of(kind), "Crime doubled.")
    for leave in (lambda: write(store, "html"), lambda: copy_edition(store, ED, CITY)):
        with pytest.raises(DeskError, match="need an editor’s approval"):
            leave()
    assert (status(store), list(store.path.with_suffix("").iterdir())) == (Status.APPROVED, [])


def test_an_approved_introduction_stays_behind_once_its_report_is_protected(newsroom):
    store = desk_with(newsroom, {}, elsewhere(2))
    writing.autosave(store, ED, CITY.id_of(EDITION), "A woman was hit on Example Street.")
    arranging.approve_words(store, ED, load_edition(store, CITY)[0], STYLE, confirmed=True)
    assert not compose(store, CITY).refusal
    load(store, MINOR, elsewhere(2))
    assert "Example Street" in compose(store, CITY).refusal


def test_a_piece_that_is_no_longer_approved_is_left_out_and_named(newsroom):
    store = desk_with(newsroom, *many(2))
    writing.autosave(store, ANA, TWO, "The suspect stole a zebra.")
    written = write(store, "html")
    assert "zebra" not in words_of(*written.files)
    assert written.notices == [f"Left out {TWO}: It is not approved: its status is in review."]


def test_a_piece_that_a_sync_took_away_is_named_and_stops_nothing(newsroom):
    store = desk_with(newsroom, {})
    arranging.include(store, ED, CITY, ["story:gone"], put_in=True)
    assert write(store, "html").notices == ["Left out story:gone: It is not in this newsroom file."]


def test_nothing_that_is_withheld_changes_a_byte_of_any_file(newsroom):
    """The same protected lede on another day, street, place and point, under another number."""

    def files(*rows):
        store = mapped(newsroom, *rows)
        protected = next(each for each in (ONE, TWO) if load_lede(store, each).grounds)
        arranging.arrange(store, ED, CITY, pictured={protected: True})
        arranging.include(store, ED, CITY, list({ONE, TWO} - {protected}), put_in=False)
        write(store, *FORMATS)
        found = {path.name: path.read_bytes() for path in store.path.with_suffix("").iterdir()}
        (name,) = (each for each in found if each.endswith(".docx"))
        with zipfile.ZipFile(io.BytesIO(found.pop(name))) as word:
            return found | {n: word.read(n) for n in word.namelist() if n != "docProps/core.xml"}

    later = {"Date Rptd": "06/08/2019", "DATE OCC": "06/07/2019", "TIME OCC": "0310"}
    one = files(AT_SCHOOL | WEST, elsewhere(2))
    other = files(elsewhere(2), elsewhere(9) | EAST | later | {"Vict Age": "12"})
    assert "HC-1.png" in one and one.keys() == other.keys()
    assert [name for name in one if one[name] != other[name]] == []


def test_each_card_has_the_picture_that_it_names_with_a_dot_only_on_an_open_block(newsroom):
    store = mapped(newsroom, WEST | {"Premis Cd": "101"}, elsewhere(2) | MINOR | EAST)
    (sheet,) = write(store, "cards").files
    told = {
        row["Location"]: Image.open(sheet.with_name(row["@Photos"])).text["Description"]
        for row in readers.sheet(sheet.read_bytes())
    }
    assert "dot" not in told.pop("Withheld")
    ((block, description),) = told.items()
    assert f"dot at {block}" in description


def test_without_boundaries_a_cards_picture_names_its_neighborhood(newsroom):
    (sheet,) = write(desk_with(newsroom, {}), "cards").files
    (row,) = readers.sheet(sheet.read_bytes())
    assert row["Neighborhood"] in Image.open(sheet.with_name("HC-1.png")).text["Description"]


def test_a_newsrooms_own_photo_is_never_replaced(newsroom):
    store = desk_with(newsroom, *many(2))
    photo = write(store, "cards").files[0].with_name("HC-1.png")
    photo.write_bytes(b"Ours")
    assert write(store, "cards").notices[0].endswith("were kept: HC-1.png.")
    assert photo.read_bytes() == b"Ours"


def test_a_correction_is_marked_in_every_format_and_a_first_export_is_not(newsroom):
    store = desk_with(newsroom, {})
    forms = FORMATS.keys() - {"json"}
    assert not any("Correct" in words_of(path) for path in write(store, *forms).files)
    approve(store, DISCREET)
    for form in forms:  # one at a time: the first does not use up the mark
        assert "Correct" in words_of(*write(store, form).files), form
    arranging.arrange(store, ED, CITY, marks_corrections=False, bylines=False)
    assert not {"Correction:", "Ana"} & set(words_of(*write(store, "html").files).split())


def test_wordpress_gets_each_post_once_and_an_earlier_file_is_kept(newsroom):
    store = newsroom(*many(2))
    approve(store)
    gather(store, ED, [CITY])
    write(store, "html")  # which is not WordPress
    (first,) = write(store, "wordpress").files
    whole, lede = posts(first)
    assert whole[0] == "Los Angeles crime report: Week of June 3, 2019"
    with pytest.raises(DeskError, match="gone to WordPress already"):
        write(store, "wordpress")
    assert posts(*write(store, "wordpress", again=True).files) == posts(first) == [whole, lede]
    approve(store, DISCREET)
    ((title, _),) = posts(*write(store, "wordpress").files)
    assert title == f"Correction: {lede[0]}"


def test_paragraphs_that_were_added_later_reach_wordpress_and_the_introduction(newsroom):
    store = desk_with(newsroom, {})
    write(store, "wordpress")
    for piece in (ONE, CITY.id_of(EDITION)):
        writing.autosave(store, ANA, piece, DISCREET, Field.PARAGRAPHS)
        assert compose(store, CITY).refusal
        review.approve(store, ED, piece, STYLE, confirmed=True)
    assert DISCREET in words_of(*write(store, "wordpress").files)
    assert words_of(*write(store, "html").files).count(DISCREET) == 2


def test_wordpress_titles_are_distinct_and_stable_across_files(newsroom, tmp_path):
    store, out = newsroom(*(row | MINOR for row in many(3))), tmp_path / "posts.xml"
    ids = [f"{number:09}" for number in (3, 2, 1)]
    review.approve_several(store, ED, ids, STYLE)
    apart = []
    for each in ids:
        export_file(store, ED, [each], "wordpress", out)
        apart += posts(out)
    export_file(store, ED, ids, "wordpress", out, again=True)
    assert len({title for title, _ in apart}) == 3
    assert sorted(posts(out)) == sorted(apart)


def test_a_cancelled_edition_writes_and_records_nothing(newsroom):
    def cancel(share, step):
        if step.endswith(".docx"):
            raise Cancelled

    store = desk_with(newsroom, {})
    with pytest.raises(Cancelled):
        write(store, "html", "docx", progress=cancel)
    assert (status(store), list(store.path.with_suffix("").iterdir())) == (Status.APPROVED, [])


def test_a_file_that_cannot_take_its_place_is_named_and_only_the_others_are_recorded(newsroom):
    store = desk_with(newsroom, {})
    (store.path.with_suffix("") / "los-angeles-2019-06-03.docx").mkdir(parents=True)
    with pytest.raises(DeskError, match=r"not written, and the rest were: [\w-]+\.docx\.$"):
        write(store, "docx", "html")
    left = exports_among(load_lede(store, ONE).events)
    assert [event.body.format for event in left] == ["html"]


def test_the_clipboard_gets_html_and_text_and_the_history_says_so(newsroom):
    store = newsroom({})
    approve(store)
    gather(store, ED, [CITY])
    html, text = copy_edition(store, ED, CITY)
    assert readers.email(html)[0][-1] == TRUE and TRUE in text
    assert [each.body.to for each in load_lede(store, ONE).of_kind(Exported)] == ["the clipboard"]


def test_the_command_writes_the_city_one_neighborhood_or_every_one(newsroom, tmp_path):
    store = newsroom({"Rpt Dist No": "0246"}, elsewhere(2) | {"Rpt Dist No": "1431"})
    review.approve_several(store, ED, [ONE, TWO], STYLE)

    def run(*options, out="out.json"):
        command = ["edition", "--store", store.path, "--week", "6/5/2019", "--out", tmp_path / out]
        done = CliRunner().invoke(desk, list(map(str, [*command, *options])))
        return done.stderr if done.exit_code else list(map(Path, done.stdout.splitlines()))

    def ids(*options):
        return sorted(item["id"] for item in json.loads(run(*options)[0].read_bytes()))

    assert ids("--format", "json") == [ONE, TWO]
    assert ids("--format", "json", "--neighborhood", "VENICE") == [TWO]
    assert "Did you mean “Venice”" in run("--neighborhood", "Vennice")
    assert "Nothing is approved for Watts" in run("--neighborhood", "watts")
    assert "is a newsroom file" in run(out=store.path.name)
    files = run("--every-neighborhood", "--format", "html", "--format", "docx", out="all")
    assert [path.name for path in files] == [
        f"{name}-2019-06-03.{suffix}"
        for name in ("venice", "westlake")
        for suffix in ("html", "docx")
    ]


def test_new_cards_are_numbered_down_the_sheet(newsroom):
    store = desk_with(newsroom, {}, HOMICIDE | elsewhere(2), elsewhere(3))
    items = compose(store, CITY).parcel.publication.items
    assert items[0].piece.report_id == TWO
    assert [item.piece.number for item in items] == [1, 2, 3]


def test_a_divisions_story_joins_the_edition_of_a_neighborhood_that_is_mostly_in_it(newsroom):
    store = newsroom()
    archives.load_whole(store, archives.burglaries())
    asked = archives.question(place=Place("division", "Rampart"))
    story = start_story(store, ANA, stories.trend(asked))
    review.approve(store, ED, story, STYLE)
    [westlake] = gather(store, ED, [Beat(date(2023, 4, 17), "Westlake")])
    assert arranging.arrangement_of(store, westlake).pieces == [story]
    with pytest.raises(DeskError, match="Nothing is approved"):
        gather(store, ED, [Beat(date(2023, 4, 17), "Venice")])
