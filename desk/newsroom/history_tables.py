"""What format 2 changes in the tables of people's work."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    # A piece's text and its headline each have a working copy.
    copies = db.table("working_copies")
    copies.add_column("field", str, not_null_default="text")
    copies.transform(pk=("id", "field"))
    # `report` is empty for a piece that has none, and `headline` until someone writes one.
    for column in ("report", "writer", "headline"):
        db.execute(f"ALTER TABLE statuses ADD COLUMN {column} TEXT NOT NULL DEFAULT ''")
    db.execute("UPDATE statuses SET report = id")
