from sqlalchemy import JSON, Column, Index, String, Table, Text

from byleave.store.schema import Timestamp, metadata

runs = Table(
    "runs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("org", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("actor", Text, nullable=False),
    Column("repository", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("input", JSON, nullable=False),
    Column("result", JSON),
    Column("created_at", Timestamp, nullable=False),
    Column("ended_at", Timestamp),
    Index(None, "org", "created_at"),
)
