"""The tables of a topics store, and the migrations that lead to them."""

from sqlite_utils import Database

from desk.formats.database import StoreFormat

_FORMAT_1 = (
    """CREATE TABLE corpora (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, documents INTEGER,
        paragraphs INTEGER, words INTEGER, hash TEXT, stop_words TEXT)""",
    """CREATE TABLE documents (
        corpus INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE, number INTEGER NOT NULL,
        id TEXT NOT NULL, title TEXT NOT NULL, date TEXT, page INTEGER, text TEXT NOT NULL,
        PRIMARY KEY (corpus, number))""",
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        corpus INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE, model TEXT NOT NULL,
        name TEXT NOT NULL, created TEXT NOT NULL, settings TEXT NOT NULL, seed INTEGER NOT NULL,
        corpus_hash TEXT NOT NULL, versions TEXT NOT NULL, figures TEXT NOT NULL)""",
    # `value` is JSON text, or a blob in NumPy's .npy format.
    """CREATE TABLE parts (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL, value NOT NULL,
        PRIMARY KEY (run, name))""",
    """CREATE TABLE notes (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        value TEXT NOT NULL, PRIMARY KEY (run, name))""",
    "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)
_FORMAT_2 = (
    "ALTER TABLE documents ADD COLUMN outlet TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE documents ADD COLUMN section TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE documents ADD COLUMN url TEXT NOT NULL DEFAULT ''",
    # A JSON object: the other columns that were kept, by name.
    "ALTER TABLE documents ADD COLUMN extras TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE corpora ADD COLUMN assessment TEXT NOT NULL DEFAULT 'not yet'",
    "ALTER TABLE corpora ADD COLUMN marked INTEGER",
    "ALTER TABLE corpora ADD COLUMN own_ledes INTEGER NOT NULL DEFAULT 0",
    "UPDATE corpora SET own_ledes = 1 WHERE name LIKE 'The desk’s own ledes%'",
    # In format 1, choosing a label set was the only way to ask for the safeguards.
    """UPDATE corpora SET marked = 1 WHERE EXISTS (SELECT 1 FROM preferences
        WHERE name = 'informal label set of corpus ' || corpora.id
        AND value != '"crime-coverage"')""",
    # Both models now keep their topics' names under one note. "names" holds those of types.
    """UPDATE notes SET name = 'topic names'
        WHERE name = 'names' AND run IN (SELECT id FROM runs WHERE model = 'informal')""",
)


def _to_format_1(db: Database) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)


def _to_format_2(db: Database) -> None:
    for statement in _FORMAT_2:
        db.execute(statement)


FORMAT = StoreFormat("topics file", int.from_bytes(b"LDtp"), [_to_format_1, _to_format_2])
