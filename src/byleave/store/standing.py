"""Standing approvals: leave that was given ahead."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from byleave.core.finding import Severity
from byleave.core.scope import Scope
from byleave.store.rows import load
from byleave.store.scoped import columns_equal, within
from byleave.store.tables.proposals import standing_approvals as table


@dataclass(frozen=True)
class Standing:
    id: str
    kind: str
    repository: str | None
    target: str | None
    """Narrows it to one pull request."""
    rule: str | None
    severity: Severity | None
    """The least severity that it covers."""
    actor: str
    created_at: datetime


def add_standing(connection: Connection, scope: Scope, standing: Standing) -> None:
    connection.execute(table.insert(), {**vars(standing), "org": scope.org})


def list_standing(connection: Connection, scope: Scope, **equal: str) -> list[Standing]:
    query = select(table).where(within(table, scope), *columns_equal(table, equal))
    return load(connection, Standing, query.order_by(table.c.created_at))


def remove_standing(connection: Connection, scope: Scope, standing: str) -> None:
    connection.execute(table.delete().where(within(table, scope), table.c.id == standing))
