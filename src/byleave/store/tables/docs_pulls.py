from sqlalchemy import JSON, Column, Integer, String, Table, Text

from byleave.store.schema import Timestamp, metadata

docs_pulls = Table(
    "docs_pulls",
    metadata,
    Column("org", Text, primary_key=True),
    Column("repository", Text, primary_key=True),
    Column("source", Integer, primary_key=True, autoincrement=False),
    Column("source_url", Text, nullable=False),
    Column("run", String(32), nullable=False),
    Column("created_at", Timestamp, nullable=False),
    Column("state", Text, nullable=False),
    Column("number", Integer),
    Column("opening", String(32)),
    Column("followed", Text, nullable=False),
    Column("ignored", JSON, nullable=False),
    Column("stumbles", Integer, nullable=False),
)

docs_watches = Table(
    "docs_watches",
    metadata,
    Column("org", Text, primary_key=True),
    Column("repository", Text, primary_key=True),
    # The newest pull request when watching began. What had ended by then is left alone.
    Column("newest", Integer, nullable=False),
)
