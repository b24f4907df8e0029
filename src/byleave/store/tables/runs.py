from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from byleave.store.schema import Timestamp, metadata

runs = Table(
    "runs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("org", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("actor", Text, nullable=False),
    Column("repository", Text),
    Column("title", Text, nullable=False),
    Column("input", JSON),
    Column("result", JSON),
    Column("error", Text),
    Column("created_at", Timestamp, nullable=False),
    Column("ended_at", Timestamp),
    Column("seconds", Float, nullable=False),
    Column("holder", String(32)),
    Column("heartbeat_at", Timestamp),
    Column("pull", BigInteger),
    Index(None, "org", "created_at"),
    Index(None, "org", "pull"),
    info={"asker": lambda table: table.c.actor},
)

steps = Table(
    "steps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("run", String(32), ForeignKey(runs.c.id), nullable=False),
    Column("agent", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("started_at", Timestamp, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("tool", Text),
    Column("model", Text),
    Column("calls", Integer, nullable=False),
    Column("input_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Column("cost", Float),
    Column("error", Text),
    Index(None, "run"),
)

# The three tables below hold what a resume needs. A run's rows go when it ends.

replays = Table(
    "replays",
    metadata,
    Column("run", String(32), ForeignKey(runs.c.id), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("value", JSON, nullable=False),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("run", String(32), ForeignKey(runs.c.id), primary_key=True),
    Column("namespace", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("parent", Text),
    Column("encoding", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
)

checkpoint_writes = Table(
    "checkpoint_writes",
    metadata,
    Column("run", String(32), ForeignKey(runs.c.id), primary_key=True),
    Column("namespace", Text, primary_key=True),
    Column("checkpoint", Text, primary_key=True),
    Column("task", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("encoding", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
)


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
