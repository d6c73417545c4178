"""The SQLite file that holds corpora and the runs made on them."""

import hashlib
import io
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from datetime import date, datetime
from pathlib import Path
from typing import Any, Self

import numpy as np

from desk.errors import DeskError
from desk.formats.database import explained, open_database, transaction
from desk.topics.care import DistressSigns, assess
from desk.topics.corpus import Assessment, Corpus, Document
from desk.topics.runs import Run, library_versions
from desk.topics.schema import FORMAT
from desk.topics.stop_words import standard_stop_words

_PAGE = 256  # documents read under one lock, so that a long read never keeps a writer waiting
_DOCUMENT = "id, text, title, date, page, outlet, section, url, extras"


class TopicStore:
    """One connection, for one thread. Use it in a `with` block, or close it."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._db = open_database(path, FORMAT, create=create)
        self._db.execute("PRAGMA foreign_keys = ON")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def atomic(self) -> AbstractContextManager[None]:
        """What is read and written inside this block is one step, or none."""
        return transaction(self._db, self.path)

    def add_corpus(
        self, name: str, documents: Iterable[Document], like: Corpus | None = None
    ) -> Corpus:
        """Streams tidied documents in, all or nothing.

        The new corpus starts with every setting of the one that it is `like`.
        """
        digest, count, paragraphs, words = hashlib.sha256(), 0, 0, 0
        signs = DistressSigns()
        with transaction(self._db, self.path):
            settings = self._db.table("corpora").get(like.id) if like else {}
            corpora = self._db.table("corpora").insert(settings | {"id": None, "name": name})
            corpus_id = corpora.last_rowid or 0
            for each in documents:
                self._db.conn.execute(
                    f"INSERT INTO documents (corpus, number, {_DOCUMENT}) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (corpus_id, count, *_row_of(each)),
                )
                digest.update(f"{each.id}\0{each.title}\0{each.text}\0".encode())
                signs.add(each)
                here = each.text.count("\n\n") + 1
                count, paragraphs = count + 1, paragraphs + here
                words += each.text.count(" ") + here
            self._write(
                "UPDATE corpora SET documents = ?, paragraphs = ?, words = ?, hash = ? "
                "WHERE id = ?",
                *(count, paragraphs, words, digest.hexdigest(), corpus_id),
            )
            # Part of a distressing corpus is no less so for having lost the words that showed it.
            before = self.assessed(like.id).assessment if like else Assessment.NOT_YET
            inherited = before in (Assessment.DISTRESSING, Assessment.WITHDRAWN)
            self.set_assessment(corpus_id, before if inherited else signs.assessment())
        return self.corpus(corpus_id)

    def corpora(self) -> list[Corpus]:
        """Newest first."""
        columns = "id, name, documents, paragraphs, words, hash, assessment, marked"
        return list(map(_corpus, self._read(f"SELECT {columns} FROM corpora ORDER BY id DESC")))

    def corpus(self, which: int | str | None = None) -> Corpus:
        """The newest corpus with this number or name; with neither, the newest of all."""
        corpora = self.corpora()
        if not corpora:
            raise DeskError(f"{self.path.name} holds no corpus yet. Import one first.")
        for each in corpora:
            if which in (None, each.id, str(each.id), each.name):
                return each
        known = ", ".join(f"{each.id} ({each.name})" for each in corpora)
        raise DeskError(f"{self.path.name} has no corpus “{which}”. It has: {known}.")

    def assessed(self, which: int | str | None = None) -> Corpus:
        """As `corpus`, but one from an earlier format is first read through, once."""
        corpus = self.corpus(which)
        if corpus.assessment is Assessment.NOT_YET:
            self.set_assessment(corpus.id, assess(self.documents(corpus.id)))
        return self.corpus(corpus.id)

    def set_assessment(self, corpus_id: int, assessment: Assessment) -> None:
        self._write("UPDATE corpora SET assessment = ? WHERE id = ?", assessment.value, corpus_id)

    def note_own_ledes(self, corpus_id: int) -> None:
        self._write("UPDATE corpora SET own_ledes = 1 WHERE id = ?", corpus_id)

    def own_ledes_corpora(self) -> list[Corpus]:
        return [self.corpus(n) for (n,) in self._read("SELECT id FROM corpora WHERE own_ledes")]

    def mark_corpus(self, corpus_id: int, distressing: bool) -> None:
        self._write("UPDATE corpora SET marked = ? WHERE id = ?", distressing, corpus_id)

    def rename_corpus(self, corpus_id: int, name: str) -> None:
        self._write("UPDATE corpora SET name = ? WHERE id = ?", name, corpus_id)

    def delete_corpus(self, corpus_id: int) -> None:
        """Its runs go with it."""
        self._write("DELETE FROM corpora WHERE id = ?", corpus_id)

    def documents(self, corpus_id: int, start: int = 0) -> Iterator[Document]:
        """Streams a corpus in order. A document's number is its place in this stream, from 0."""
        while page := self._documents(corpus_id, start, _PAGE):
            yield from page
            start += len(page)

    def document(self, corpus_id: int, number: int) -> Document:
        return self._documents(corpus_id, int(number), 1)[0]

    def dates(self, corpus_id: int) -> list[date | None]:
        """Each document's date, by its number."""
        rows = self._read("SELECT date FROM documents WHERE corpus = ? ORDER BY number", corpus_id)
        return [day and date.fromisoformat(day) for (day,) in rows]

    def groups(self, corpus_id: int) -> dict[str, list[str]]:
        """For outlet, section and each kept column: every document's value, by its number.

        A value is empty where the document has none. A column that none has is left out.
        """
        rows = self._read(
            "SELECT outlet, section, extras FROM documents WHERE corpus = ? ORDER BY number",
            corpus_id,
        )
        found = [
            json.loads(extras) | {"outlet": outlet, "section": section}
            for outlet, section, extras in rows
        ]
        names = dict.fromkeys(["outlet", "section", *(name for each in found for name in each)])
        columns = {name: [each.get(name, "") for each in found] for name in names}
        return {name: values for name, values in columns.items() if any(values)}

    def free_name(self, name: str) -> str:
        """The name, numbered if a corpus already has it."""
        taken = {each.name for each in self.corpora()}
        numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
        return next(each for each in (name, *numbered) if each not in taken)

    def find_documents(self, corpus_id: int, words: str, limit: int) -> list[tuple[int, str]]:
        """The number and title (or first words) of documents that hold `words`, in any case."""
        return self._read(
            "SELECT number, iif(title = '', substr(text, 1, 80), title) FROM documents "
            "WHERE corpus = ?1 AND (instr(lower(title), lower(?2)) OR instr(lower(text), "
            "lower(?2)) OR id = ?2) ORDER BY number LIMIT ?3",
            *(corpus_id, words, limit),
        )

    def stop_words(self, corpus_id: int) -> frozenset[str]:
        """The user's list for this corpus, or the standard one if it was never edited."""
        rows = self._read("SELECT stop_words FROM corpora WHERE id = ?", corpus_id)
        return standard_stop_words() if rows[0][0] is None else frozenset(json.loads(rows[0][0]))

    def set_stop_words(self, corpus_id: int, words: Collection[str]) -> None:
        listed = json.dumps(sorted(words))
        self._write("UPDATE corpora SET stop_words = ? WHERE id = ?", listed, corpus_id)

    def add_run(
        self,
        corpus: Corpus,
        model: str,
        name: str,
        *,
        settings: Mapping[str, Any],
        seed: int,
        stop_words: Collection[str],
        figures: Mapping[str, Any],
        parts: Mapping[str, Any],
    ) -> Run:
        """Saves a run whole or not at all. A part is a NumPy array, or anything JSON can hold."""
        with transaction(self._db, self.path):
            self.corpus(corpus.id)  # it may have been deleted while the model ran
            run_id = self._write(
                "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(corpus.id, model, name, f"{datetime.now():%Y-%m-%d %H:%M}", json.dumps(settings)),
                *(seed, corpus.hash, json.dumps(library_versions()), json.dumps(figures)),
            )
            self.put_parts(run_id, {"stop_words": sorted(stop_words), **parts})
        return self.run(run_id)

    def runs(self, corpus_id: int | None = None, model: str | None = None) -> list[Run]:
        """Newest first."""
        rows = self._read(
            "SELECT * FROM runs WHERE corpus = coalesce(?, corpus) AND model = coalesce(?, model) "
            "ORDER BY id DESC",
            *(corpus_id, model),
        )
        return [_run(row) for row in rows]

    def run(self, run_id: int) -> Run:
        rows = self._read("SELECT * FROM runs WHERE id = ?", run_id)
        if not rows:
            raise DeskError(f"{self.path.name} has no run {run_id}.")
        return _run(rows[0])

    def rename_run(self, run_id: int, name: str) -> None:
        self._write("UPDATE runs SET name = ? WHERE id = ?", name, run_id)

    def delete_run(self, run_id: int) -> None:
        self._write("DELETE FROM runs WHERE id = ?", run_id)

    def put_parts(self, run_id: int, parts: Mapping[str, Any]) -> None:
        """Adds or replaces parts, such as results that are computed only when asked for."""
        with transaction(self._db, self.path):
            for name, part in parts.items():
                value: str | memoryview
                if isinstance(part, np.ndarray):
                    np.save(buffer := io.BytesIO(), part, allow_pickle=False)
                    value = buffer.getbuffer()
                else:
                    value = json.dumps(part)
                self._write("REPLACE INTO parts VALUES (?, ?, ?)", run_id, name, value)

    def part(self, run_id: int, name: str) -> Any:
        """The array or JSON value of that name, or None."""
        rows = self._read("SELECT value FROM parts WHERE run = ? AND name = ?", run_id, name)
        if rows and isinstance(rows[0][0], bytes):
            return np.load(io.BytesIO(rows[0][0]), allow_pickle=False)
        return json.loads(rows[0][0]) if rows else None

    def note(self, run_id: int, name: str, default: Any = None) -> Any:
        """What a person added to a run, such as names and labels."""
        rows = self._read("SELECT value FROM notes WHERE run = ? AND name = ?", run_id, name)
        return json.loads(rows[0][0]) if rows else default

    def set_note(self, run_id: int, name: str, value: Any) -> None:
        self._write("REPLACE INTO notes VALUES (?, ?, ?)", run_id, name, json.dumps(value))

    def preference(self, name: str, default: Any = None) -> Any:
        rows = self._read("SELECT value FROM preferences WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def set_preference(self, name: str, value: Any) -> None:
        if self.preference(name) != value:
            self._write("REPLACE INTO preferences VALUES (?, ?)", name, json.dumps(value))

    def _documents(self, corpus_id: int, start: int, count: int) -> list[Document]:
        rows = self._read(
            f"SELECT {_DOCUMENT} FROM documents WHERE corpus = ? AND number >= ? "
            "ORDER BY number LIMIT ?",
            *(corpus_id, start, count),
        )
        return list(map(_document, rows))

    def _read(self, sql: str, *values: Any) -> list[Any]:
        with explained(self.path):
            return self._db.execute(sql, values).fetchall()

    def _write(self, sql: str, *values: Any) -> int:
        with transaction(self._db, self.path):
            return self._db.execute(sql, values).lastrowid or 0


def _corpus(row: Any) -> Corpus:
    corpus_id, name, documents, paragraphs, words, digest, found, marked = row
    marked = None if marked is None else bool(marked)
    return Corpus(corpus_id, name, documents, paragraphs, words, digest, Assessment(found), marked)


def _row_of(each: Document) -> tuple[Any, ...]:
    day, extras = each.date and each.date.isoformat(), json.dumps(dict(each.extras))
    return (
        each.id,
        each.text,
        each.title,
        day,
        each.page,
        each.outlet,
        each.section,
        each.url,
        extras,
    )


def _document(row: Any) -> Document:
    source_id, text, title, day, page, outlet, section, url, extras = row
    day = day and date.fromisoformat(day)
    return Document(source_id, text, title, day, page, outlet, section, url, json.loads(extras))


def _run(row: Any) -> Run:
    run_id, corpus, model, name, created, settings, seed, corpus_hash, versions, figures = row
    settings, versions, figures = map(json.loads, (settings, versions, figures))
    return Run(run_id, corpus, model, name, created, settings, seed, corpus_hash, versions, figures)
