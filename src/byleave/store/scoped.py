"""Every query starts from a scope."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, and_, func, or_, select

from byleave.core.scope import Scope
from byleave.store.tables.accounts import users

Position = tuple[datetime, str]
"""Where a row stands in a list that is ordered by time and id."""
Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])


def within(table: Table, scope: Scope, *, shared: bool = False) -> ColumnElement[bool]:
    """The rows of the scope's organisation, and of its repositories where rows name one.

    A row that names none may tell of any. So a limited user gets it only as its asker, or if it is
    `shared`: for byleave to go by, and not to show.
    """
    condition = table.c.org == scope.org
    if scope.repositories is None or "repository" not in table.c:
        return condition
    named = table.c.repository.in_(sorted(scope.repositories))
    unowned: ColumnElement[bool] = table.c.repository.is_(None)
    if asker := table.info.get("asker"):
        # An earlier account with the same email was somebody else.
        account = and_(users.c.org == scope.org, users.c.email == scope.actor)
        joined = select(users.c.created_at).where(account).correlate(None).scalar_subquery()
        is_since = table.c.created_at >= func.coalesce(joined, table.c.created_at)
        unowned &= and_(asker(table) == scope.actor, is_since)
    elif scope.is_limited and not shared:
        return and_(condition, named)
    return and_(condition, or_(unowned, named))


def columns_equal(table: Table, values: Mapping[str, object]) -> list[ColumnElement[bool]]:
    """A condition for each named column. A value of None means any."""
    return [table.c[name] == value for name, value in values.items() if value is not None]


def newest_first(query: Query, table: Table, before: Position | None) -> Query:
    """For a table with `created_at` and `id`. `before` is the last row of the previous page."""
    at, name = table.c.created_at, table.c.id
    if before:
        query = query.where(at <= before[0], or_(at < before[0], name < before[1]))
    return query.order_by(at.desc(), name.desc())


def count_by_state(connection: Connection, table: Table, scope: Scope | None) -> dict[str, int]:
    """The rows in each state. With no scope, those of all organisations, for the operator."""
    query = select(table.c.state, func.count()).group_by(table.c.state)
    rows = connection.execute(query.where(within(table, scope)) if scope else query)
    return {row[0]: row[1] for row in rows}
