from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from byleave.store.schema import Timestamp, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("org", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("scope", JSON, nullable=False),
    Column("repository", Text),
    Column("title", Text, nullable=False),
    Column("payload", JSON, nullable=False),
    Column("result", JSON),
    Column("error", Text),
    Column("run", String(32)),
    Column("attempts", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("created_at", Timestamp, nullable=False),
    Column("due_at", Timestamp, nullable=False),
    Column("ended_at", Timestamp),
    Column("holder", Text),
    # What must happen only once, such as a delivery.
    Column("once", String(64)),
    # Jobs on one subject take turns. Both hold its digest, `turn` only while the job runs.
    Column("subject", String(64)),
    Column("turn", String(64)),
    Column("progress", JSON),
    Column("pull", BigInteger),
    UniqueConstraint("org", "once"),
    UniqueConstraint("org", "turn"),
    Index(None, "state", "org", "due_at"),
    Index(None, "org", "subject", "created_at"),
    Index(None, "org", "created_at"),
    info={"asker": lambda table: table.c.scope["actor"].as_string()},
)

# Uploads wait here in pieces, since any machine may get their job. They come before its row.
job_files = Table(
    "job_files",
    metadata,
    Column("job", String(32), primary_key=True),
    Column("file", Integer, primary_key=True),
    Column("piece", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("created_at", Timestamp, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
