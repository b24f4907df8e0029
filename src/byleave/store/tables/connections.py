from sqlalchemy import JSON, Column, String, Table, Text, UniqueConstraint

from byleave.store.schema import Timestamp, metadata

connections = Table(
    "connections",
    metadata,
    Column("org", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("url", Text, nullable=False),
    # The credentials, encrypted.
    Column("sealed", Text, nullable=False),
    Column("actor", Text, nullable=False),
    Column("created_at", Timestamp, nullable=False),
)

repositories = Table(
    "repositories",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("org", Text, nullable=False),
    Column("repository", Text, nullable=False),
    Column("remote", JSON, nullable=False),
    Column("filters", JSON, nullable=False),
    # The webhook's secret, encrypted.
    Column("sealed", Text, nullable=False),
    Column("created_at", Timestamp, nullable=False),
    UniqueConstraint("repository", "org"),
)
