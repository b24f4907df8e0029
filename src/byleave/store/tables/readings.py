from sqlalchemy import JSON, Column, Table, Text

from byleave.store.schema import Timestamp, metadata

readings = Table(
    "readings",
    metadata,
    Column("org", Text, primary_key=True),
    Column("pull", Text, primary_key=True),
    Column("model", Text, primary_key=True),
    Column("repository", Text, nullable=False),
    Column("hunks", JSON, nullable=False),
    Column("updated_at", Timestamp, nullable=False),
)
