from sqlalchemy import JSON, Column, Table, Text

from byleave.store.schema import metadata

rate_windows = Table(
    "rate_windows",
    metadata,
    Column("org", Text, primary_key=True),
    Column("actor", Text, primary_key=True),
    # When each question that is still in the window was let in, in seconds since the epoch.
    Column("admitted", JSON, nullable=False),
)
