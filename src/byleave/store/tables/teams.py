from sqlalchemy import JSON, Column, Index, Table, Text

from byleave.store.schema import Timestamp, metadata

teams = Table(
    "teams",
    metadata,
    Column("org", Text, primary_key=True),
    Column("rules", JSON),
    # The outgoing webhook's address, encrypted.
    Column("sealed", Text),
    Column("notified_until", Timestamp),
)

recipients = Table(
    "recipients",
    metadata,
    Column("org", Text, primary_key=True),
    Column("pull", Text, primary_key=True),
    # `github:LOGIN`, `gitea:LOGIN` or an email address.
    Column("person", Text, primary_key=True),
    Index(None, "org", "person"),
)
