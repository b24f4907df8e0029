"""The second schema."""

import json
import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _give_the_sample_its_own_forge() -> None:
    """Its repository was stored as one on Gitea."""

    def renamed(found: dict[str, object]) -> dict[str, object]:
        is_sample = found.get("base_url") == "sample://example.com"
        return found | {"forge": "sample"} if is_sample else found

    for name, column in (("repositories", "remote"), ("proposals", "draft"), ("runs", "input")):
        table = sa.table(name, sa.column("id"), sa.column("org"), sa.column(column, sa.JSON))
        rows = sa.select(table.c.id, table.c[column]).where(table.c.org == "sample")
        for row, value in op.get_bind().execute(rows).all():
            new = json.loads(json.dumps(value), object_hook=renamed)
            op.get_bind().execute(table.update().where(table.c.id == row).values({column: new}))


def _number_pull_requests(name: str, pattern: str) -> None:
    """Only a title told which one a row is about, after the name of the row's repository."""
    op.add_column(name, sa.Column("pull", sa.BigInteger))
    table = sa.table(name, *map(sa.column, ("id", "repository", "title", "pull")))
    rows = sa.select(table.c.id, table.c.repository, table.c.title)
    for row, repository, title in op.get_bind().execute(rows).all():
        named = re.match(pattern, title)
        # The sample's runs had the number alone.
        if named and f"/{repository}".endswith(f"/{named[1].lower() or 'sample/shop'}"):
            op.get_bind().execute(table.update().where(table.c.id == row), {"pull": int(named[2])})


def upgrade() -> None:
    op.add_column("users", sa.Column("identity", sa.Text))
    op.add_column("trackers", sa.Column("unread", sa.Integer, nullable=False, server_default="0"))
    op.add_column("bugs", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_bugs_tracker_revision", "bugs", ["tracker", "revision"])
    op.create_index("ix_audit_org_subject", "audit", ["org", "subject"])
    _give_the_sample_its_own_forge()
    _number_pull_requests("runs", r"(?:A reply on |the docs of )?([^ #]*)#([0-9]{1,12})(?: |$)")
    _number_pull_requests("jobs", r"\w+ \w+://\S*?([^/]+)/(?:pulls?|-/merge_requests)/([0-9]+)$")
    op.create_index("ix_runs_org_pull", "runs", ["org", "pull"])
    with op.batch_alter_table("jobs") as jobs:
        jobs.drop_column("handed_at")
        jobs.drop_column("heartbeat_at")
