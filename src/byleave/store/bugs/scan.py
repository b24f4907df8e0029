"""A whole tracker's narrow columns, for the figures. Times are days since 1970, in UTC."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Float, Select, and_, cast, func, select

from byleave.core.bug import Period
from byleave.core.scope import Scope
from byleave.store.bugs.trackers import visible
from byleave.store.scoped import within
from byleave.store.tables.bugs import bug_history, bug_links, bug_periods, bug_tags, bugs, trackers

_JULIAN_1970 = 2440587.5
_TIMES = ("created", "updated", "resolved")
_BATCH = 2000


def scan_bugs(
    connection: Connection,
    scope: Scope,
    tracker: int,
    names: Iterable[str],
    after: int | None = None,
) -> Iterable[Any]:
    """With `after`, here and below, only the bugs that were written after that revision."""
    columns = (_days(connection, bugs.c[n]) if n in _TIMES else bugs.c[n] for n in names)
    return _streamed(
        connection, select(*columns).where(_of(scope, tracker, after)).order_by(bugs.c.id)
    )


def count_bugs(connection: Connection, scope: Scope, tracker: int) -> int:
    # The scope is a condition on the tracker, so that the index alone gives the count.
    seen = select(trackers.c.id).where(within(trackers, scope), trackers.c.id == tracker)
    return connection.scalar(select(func.count()).where(bugs.c.tracker.in_(seen))) or 0


def scan_tags(
    connection: Connection, scope: Scope, tracker: int, after: int | None
) -> Iterable[Any]:
    """Bug, field and value."""
    query = select(bug_tags.c.bug, bug_tags.c.field, bug_tags.c.value).join_from(bugs, bug_tags)
    return _streamed(
        connection, query.where(_of(scope, tracker, after)).order_by(bug_tags.c.position)
    )


def scan_history(
    connection: Connection, scope: Scope, tracker: int, fields: Collection[str], after: int | None
) -> Iterable[Any]:
    """Bug, time, field, old value, new value and whether it reopens, oldest first."""
    c = bug_history.c
    query = select(c.bug, _days(connection, c.at), c.field, c.old, c.new, c.reopens)
    query = query.join_from(bug_history, bugs).where(
        _of(scope, tracker, after), c.field.in_(fields)
    )
    return _streamed(connection, query.order_by(c.bug, c.at, c.position))


def scan_duplicates(connection: Connection, scope: Scope, tracker: int) -> Iterable[Any]:
    """Pairs of native keys that the tracker links as duplicates, in either direction."""
    query = select(bugs.c.native, bug_links.c.other).join_from(bug_links, bugs)
    linked = bug_links.c.kind.in_(("duplicates", "duplicated_by"))
    return _streamed(connection, query.where(_of(scope, tracker), linked))


def sprints_of(connection: Connection, scope: Scope, tracker: int) -> list[Period]:
    c = bug_periods.c
    query = select(*(c[name] for name in Period.__struct_fields__))
    query = query.where(within(bug_periods, scope), c.tracker == tracker, c.kind == "sprint")
    return [Period(*row) for row in connection.execute(query)]


def titles(connection: Connection, scope: Scope, ids: Collection[int]) -> dict[int, str]:
    wanted = list(ids)
    found: dict[int, str] = {}
    for start in range(0, len(wanted), _BATCH):
        query = select(bugs.c.id, bugs.c.title, visible(scope))
        some = query.where(bugs.c.id.in_(wanted[start : start + _BATCH]))
        # As a condition, the scope would have SQLite walk the organisation's index instead.
        found |= {bug: title for bug, title, seen in connection.execute(some).all() if seen}
    return found


def links_to(
    connection: Connection, scope: Scope, tracker: int, native: str
) -> list[tuple[int, str, str]]:
    """The bugs that link to this one: id, relation and kind."""
    c = bug_links.c
    query = select(c.bug, c.relation, c.kind, _of(scope, tracker)).join_from(bug_links, bugs)
    rows = connection.execute(query.where(c.other == native).order_by(c.bug))
    return [(bug, relation, kind) for bug, relation, kind, seen in rows if seen]


def _of(scope: Scope, tracker: int, after: int | None = None) -> ColumnElement[bool]:
    own = and_(visible(scope), bugs.c.tracker == tracker)
    return own if after is None else and_(own, bugs.c.revision > after)


def _days(connection: Connection, column: ColumnElement[Any]) -> ColumnElement[Any]:
    if connection.dialect.name == "sqlite":
        return func.julianday(column) - _JULIAN_1970
    return cast(func.extract("epoch", column) / 86400, Float)


def _streamed(connection: Connection, query: Select[*tuple[Any, ...]]) -> Iterable[Any]:
    if connection.dialect.name != "sqlite":
        from byleave.store.postgres import begin_for_cursor

        begin_for_cursor(connection)
    for rows in connection.execute(query.execution_options(yield_per=_BATCH)).partitions():
        yield from rows
