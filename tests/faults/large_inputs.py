"""Invented inputs of any size. Each maker writes one into a folder, and returns its path."""

import gzip
import io
import json
import math
import random
import sqlite3
import zipfile
from contextlib import closing
from datetime import date, timedelta
from itertools import count

import openpyxl

from desk.lapd.exports import open_exports
from desk.newsroom.pieces.editions import Beat
from desk.newsroom.records.imports import import_exports
from desk.newsroom.sharing.handoff import save_handoff
from desk.newsroom.store import Store
from desk.newsroom.work import review
from desk.newsroom.work.arranging import gather
from desk.topics.importing import import_sources
from tests.made_up import ROW
from tests.newsroom.desks import ED, STYLE, TRUE, load, many
from tests.topics.sources import invented

BEAT = Beat(date(2019, 6, 3))
_HEADER = ",".join(ROW) + "\n"
_WORDS = " ".join(invented.BODIES[0]).encode("ascii", "ignore").decode().replace(",", "").split()


def filled(size, piece, start="", end=""):
    """As many pieces, each made from its number, as fit in that many characters."""
    parts, room = [start], size - len(start) - len(end)
    for number in count(1):
        if (room := room - len(part := piece(number))) < 0:
            break
        parts.append(part)
    return "".join([*parts, end])


def paragraph(number):
    return " ".join(random.Random(number).choices(_WORDS, k=60)) + "."


def row(number, **changes):
    day = date(2019, 1, 1) + timedelta(number % 1500)
    own = {"DR_NO": f"{number:09}", "LOCATION": f"{number % 997}00 N INVENTED{number % 89} AV"}
    return ROW | own | {"DATE OCC": str(day), "Date Rptd": str(day)} | changes


def line(number, **changes):
    return ",".join(row(number, **changes).values()) + "\n"


def written(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def long_line(folder, size):
    rows = (f"{line(n)[:-1]},{'x' * (size - len(line(n)))}\n" for n in range(1, 9))
    return written(folder / "a.csv", f"{_HEADER[:-1]},Notes\n{''.join(rows)}")


def bad_rows(folder, size):
    rows = (line(n, **{"DATE OCC": "never"}) for n in range(2, size + 2))
    return written(folder / "a.csv", "".join([_HEADER, line(1), *rows]))


def json_list(folder, size):
    text = filled(size, lambda n: json.dumps(row(n)) + ",\n", "[", json.dumps(ROW) + "]")
    return written(folder / "a.json", text)


def workbook(folder, cells):
    def markup(number, values):
        filled = (
            f'<c r="{chr(65 + at)}{number}" t="inlineStr"><is><t>{value}</t></is></c>'
            for at, value in enumerate(values)
        )
        return f'<row r="{number}">{"".join(filled)}</row>'.encode()

    openpyxl.Workbook().save(blank := io.BytesIO())
    path, sheet = folder / "a.xlsx", "xl/worksheets/sheet1.xml"
    with zipfile.ZipFile(blank) as old, zipfile.ZipFile(path, "w", 8, compresslevel=1) as new:
        for name in set(old.namelist()) - {sheet}:
            new.writestr(name, old.read(name))
        with new.open(sheet, "w", force_zip64=True) as file:
            file.write(
                b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
            )
            file.write(b"<sheetData>" + markup(1, [*ROW, *"rstuvwxyz"]))
            for number in range(2, cells // 26 + 1):
                file.write(markup(number, row(number).values()))
            file.write(b"</sheetData></worksheet>")
    return path


def packed_too_well(folder, size):
    text = _HEADER + line(1) * (size // len(line(1)) - 2)
    return written(folder / "a.csv.gz", gzip.compress(text.encode()))


def zipped_tables(folder, size):
    tables = {f"{n}.csv": _HEADER + line(n) for n in range(1, size + 1)}
    return written(folder / "a.zip", invented.as_zip(tables))


def boundaries(folder, size):
    def area(number):
        x, y = -118.6 + number % 100 * 0.005, 33.7 + number // 100 * 0.005
        turns = (math.tau * step / 200 for step in range(200))
        ring = [[x + 0.002 * math.cos(turn), y + 0.002 * math.sin(turn)] for turn in turns]
        shape = {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}
        return json.dumps({"properties": {"name": f"Area {number}"}, "geometry": shape})

    start = f'{{"type": "FeatureCollection", "features": [{area(0)}'
    return written(folder / "a.geojson", filled(size, lambda n: f",{area(n)}", start, "]}"))


def card_sheet(folder, size):
    return written(folder / "a.csv", filled(size, lambda n: f"{n},{TRUE}\n", "id,lede\n"))


def write_up(folder, size):
    return written(
        folder / "a.txt", filled(size, lambda n: f"#{n % 999}\nDate: June 3\n{TRUE}\n\n")
    )


def typed(folder, size):
    """Beside a store of one report."""
    with Store(folder / "a.ledes", create=True) as store:
        load(store, {})
    return written(folder / "typed.txt", filled(size, lambda n: f"{paragraph(n)[: 9 + n % 90]}. "))


def template(folder, size):
    sentence = (
        "{% if weapon %}It was a long and a very dull day for everyone who was there. {% endif %}"
    )
    written(folder / "battery.jinja", filled(size, lambda _: sentence + " " * 20, "A crime. "))
    return folder


def document(folder, size):
    return written(folder / "a.txt", filled(size, lambda n: paragraph(n) + "\n\n"))


def _download(size, wrap):
    def article(number):
        body = map(paragraph, range(number * 20, number * 20 + 20))
        return "".join(
            map(wrap, ["A title", "Crier", "May 4, 2025", "Body", *body, "End of Document"])
        )

    return filled(size, article)


def text_download(folder, size):
    return written(folder / "a.txt", _download(size, "{}\n\n".format))


def rtf_download(folder, size):
    return written(folder / "a.rtf", "{\\rtf1 " + _download(size - 9, "{}\\par\n".format) + "}")


def word_download(folder, size):
    with zipfile.ZipFile(io.BytesIO(invented.as_word(["HERE"]))) as blank:
        parts = {name: blank.read(name) for name in blank.namelist()}
    room = size - sum(map(len, parts.values()))
    body = _download(room, "<w:p><w:r><w:t>{}</w:t></w:r></w:p>".format).encode()
    main = "word/document.xml"
    parts[main] = parts[main].replace(b"<w:p><w:r><w:t>HERE</w:t></w:r></w:p>", body)
    return written(folder / "a.docx", invented.as_zip(parts))


def pdf(folder, pages):
    lines = [paragraph(n)[:60] + "." for n in range(pages * 20)]
    return written(folder / "a.pdf", invented.as_pdf(lines, lines_on_a_page=40))


def web_page(folder, tags):
    body = [paragraph(n)[:99] + "." for n in range(tags - 30)]
    return written(folder / "a.html", invented.as_page(body=body))


def feed(folder, size):
    def item(number):
        text = " ".join(map(paragraph, range(number * 9, number * 9 + 9)))
        return f"<item><title>Item {number}</title><description>{text}</description></item>"

    text = filled(size, item, '<rss version="2.0"><channel>', "</channel></rss>")
    return written(folder / "a.rss", text)


def zipped_articles(folder, size):
    return written(
        folder / "a.zip", invented.as_zip({f"{n}.txt": paragraph(n) for n in range(size)})
    )


def type_set(folder, size):
    def one_type(number):
        examples = [paragraph(number * 1000 + n)[:120] for n in range(size // 40 // 125)]
        return f'[[types]]\nname = "Type {number}"\nexamples = {json.dumps(examples)}\n'

    return written(folder / "a.toml", "".join(map(one_type, range(40))))


def label_set(folder, size):
    text = filled(size, lambda n: f"Kind {n % 200},word{n % 9000}\n", "category,seed words\n")
    return written(folder / "a.csv", text)


def archive(folder, reports):
    export = written(folder / "a.csv", _HEADER + "".join(map(line, range(1, reports + 1))))
    with Store(folder / "a.ledes", create=True) as store:
        import_exports(store, open_exports([export]))
        return store.path


def approved_week(folder, ledes):
    with Store(folder / "a.ledes", create=True) as store:
        load(store, *many(ledes))
        review.approve_several(store, ED, [f"{n:09}" for n in range(1, ledes + 1)], STYLE)
        gather(store, ED, [BEAT])
        return store.path


def handoff_of(folder, ledes):
    with Store(approved_week(folder, ledes)) as store:
        save_handoff(store, folder / "a.handoff")
    return folder / "a.handoff"


def padded_workbook(folder, size):
    """As one with pictures is. The disk keeps none of the padding."""
    book = workbook(folder, 100).read_bytes()
    with (folder / "a.xlsx").open("wb") as file:
        file.write(book[:4])
        file.seek(size)
        file.write(book)
    return folder / "a.xlsx"


def blank_handoff(folder, size):
    with (folder / "a.handoff").open("wb") as file:
        file.truncate(size)
    return folder / "a.handoff"


def corpus_said_to_have(folder, words):
    """A small one, as a real one of this size is a gigabyte of text."""
    path = folder / "topics.sqlite"
    import_sources(path, [document(folder, 10_000)])
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE corpora SET words = ?", [words])
    return path
