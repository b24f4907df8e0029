from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, String, Table, Text

from byleave.store.schema import Timestamp, metadata
from byleave.store.tables.connections import repositories

watches = Table(
    "watches",
    metadata,
    Column("id", ForeignKey(repositories.c.id, ondelete="CASCADE"), primary_key=True),
    Column("org", Text, nullable=False),
    Column("delivered_at", Timestamp),
    Column("refused_at", Timestamp),
    Column("polled_at", Timestamp),
    Column("poll_error", Text),
)

watched_pulls = Table(
    "watched_pulls",
    metadata,
    Column("watch", ForeignKey(repositories.c.id, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("seen", String(64), nullable=False),
    Column("handled", String(64), nullable=False),
    Column("skipped", Text),
    Column("last_comment", BigInteger, nullable=False),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("org", Text, primary_key=True),
    Column("digest", String(64), primary_key=True),
    Column("at", Timestamp, nullable=False),
    Index(None, "at"),
)
