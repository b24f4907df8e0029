from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    SmallInteger,
    String,
    Table,
    Text,
    UniqueConstraint,
    event,
)
from sqlalchemy.schema import SchemaItem

from byleave.store.schema import Timestamp, metadata

trackers = Table(
    "trackers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("origin", Text),
    Column("public", Boolean, nullable=False),
    Column("repository", Text),
    Column("fields", JSON, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("as_of", Timestamp),
    Column("sync", JSON(none_as_null=True)),
    # When a sync last went through, and why the latest one did not.
    Column("synced_at", Timestamp),
    Column("sync_error", Text),
    Column("partial", Boolean, nullable=False, default=False),
    Column("unread", Integer, nullable=False, server_default="0"),
    UniqueConstraint("org", "name"),
)

# How far each query's sync has got.
sync_cursors = Table(
    "sync_cursors",
    metadata,
    Column("org", Text, primary_key=True),
    Column("feed", String(64), primary_key=True),
    Column("reached", Timestamp, nullable=False),
)

# Kept narrow, since every figure scans it. `core.bug.Bug` explains the columns.
bugs = Table(
    "bugs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("tracker", ForeignKey("trackers.id"), nullable=False),
    Column("native", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("project", Text),
    Column("title", Text, nullable=False),
    Column("type", Text),
    Column("is_bug", Boolean, nullable=False),
    Column("status", Text),
    Column("open", Boolean),
    Column("resolution", Text),
    Column("priority", Text),
    Column("priority_rank", SmallInteger),
    Column("severity", Text),
    Column("severity_rank", SmallInteger),
    Column("reporter", Text),
    Column("assignee", Text),
    Column("created", Timestamp),
    Column("updated", Timestamp),
    Column("resolved", Timestamp),
    Column("comment_count", Integer),
    Column("reopens", Integer),
    Column("digest", String(32), nullable=False),
    # The tracker's when the row was written, so that a reader can ask what has changed.
    Column("revision", Integer, nullable=False, server_default="0"),
    UniqueConstraint("org", "native", "tracker"),
    Index(None, "tracker", "revision"),
    Index(None, "tracker", "created"),
    Index(None, "tracker", "open"),
)


def _part(name: str, *columns: SchemaItem, small: bool = False) -> Table:
    """`small` rows live in their primary key's index, which saves SQLite a second tree."""
    bug = Column("bug", Integer, ForeignKey("bugs.id", ondelete="CASCADE"), primary_key=True)
    position = Column("position", Integer, primary_key=True)
    org = Column("org", Text, nullable=False)
    return Table(name, metadata, bug, position, org, *columns, sqlite_with_rowid=not small)


bug_texts = Table(
    "bug_texts",
    metadata,
    Column("bug", Integer, ForeignKey("bugs.id", ondelete="CASCADE"), primary_key=True),
    Column("org", Text, nullable=False),
    Column("url", Text),
    Column("edited", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("environment", Text, nullable=False),
    Column("description", Text, nullable=False),
    # The comments in one piece, for the full-text index.
    Column("discussion", Text, nullable=False),
)

bug_tags = _part(
    "bug_tags",
    # One of `core.bug.TAGS`.
    Column("field", Text, nullable=False),
    Column("value", Text, nullable=False),
    Index(None, "field", "value", "bug"),
    small=True,
)

bug_links = _part(
    "bug_links",
    Column("relation", Text, nullable=False),
    Column("other", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Index(None, "other"),
    small=True,
)

bug_comments = _part(
    "bug_comments",
    Column("at", Timestamp),
    Column("author", Text),
    Column("body", Text, nullable=False),
)

bug_history = _part(
    "bug_history",
    Column("at", Timestamp, nullable=False),
    Column("author", Text),
    Column("field", Text, nullable=False),
    Column("old", Text),
    Column("new", Text),
    Column("reopens", Boolean, nullable=False),
    Column("local", Boolean, nullable=False),
)

bug_periods = Table(
    "bug_periods",
    metadata,
    Column("tracker", ForeignKey("trackers.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("start", Timestamp),
    Column("end", Timestamp),
    Column("done", Boolean),
)


def make_searchable(connection: Connection) -> None:
    """The full-text index. On SQLite it has no triggers, since filling it in bulk is faster."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(
            "CREATE VIRTUAL TABLE bug_search USING fts5(title, description, discussion, "
            "content=bug_texts, content_rowid=bug, "
            "tokenize='porter unicode61 remove_diacritics 2')"
        )
        # Fewer and larger pieces, so that an import spends less on merging them.
        connection.exec_driver_sql(
            "INSERT INTO bug_search(bug_search, rank) "
            "VALUES ('hashsize', 8000000), ('automerge', 8)"
        )
        return
    # A tsvector holds at most 1 MB.
    words = " || ".join(
        f"setweight(to_tsvector('english', regexp_replace(left({column}, 50000), "
        f"'[[:punct:]]', ' ', 'g')), '{weight}')"
        for column, weight in (("title", "A"), ("description", "B"), ("discussion", "C"))
    )
    connection.exec_driver_sql(
        f"ALTER TABLE bug_texts ADD COLUMN words tsvector GENERATED ALWAYS AS ({words}) STORED"
    )
    connection.exec_driver_sql("CREATE INDEX bug_search ON bug_texts USING gin (words)")


event.listen(bug_texts, "after_create", lambda _, connection, **__: make_searchable(connection))
