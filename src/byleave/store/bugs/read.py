"""Whole bugs, by id or by key."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select

from byleave.core.bug import Bug, Event, Link, Remark
from byleave.core.scope import Scope
from byleave.store.bugs.trackers import visible
from byleave.store.tables.bugs import (
    bug_comments,
    bug_history,
    bug_links,
    bug_tags,
    bug_texts,
    bugs,
    trackers,
)

PARTS: tuple[tuple[str, Table, type[Link | Remark | Event]], ...] = (
    ("links", bug_links, Link),
    ("comments", bug_comments, Remark),
    ("history", bug_history, Event),
)
COLUMNS = tuple(column.name for column in bugs.c if column.name not in ("org", "revision"))
_MEANT = {
    "type": "is_bug",
    "status": "open",
    "priority": "priority_rank",
    "severity": "severity_rank",
}


class Named(NamedTuple):
    id: int
    tracker: str
    native: str


def load_bugs(connection: Connection, scope: Scope, ids: Sequence[int]) -> list[Bug]:
    """With their text, links, comments and history, in the order of `ids`. A few hundred a call."""
    texts = (bug_texts.c[name] for name in ("url", "edited", "environment", "description"))
    query = select(*(bugs.c[name] for name in COLUMNS), *texts).join_from(bugs, bug_texts)
    rows = connection.execute(query.where(visible(scope), bugs.c.id.in_(ids))).mappings()
    found = {row["id"]: Bug(**{**row, "edited": tuple(row["edited"].split())}) for row in rows}
    gathered: dict[tuple[int, str], list[Any]] = defaultdict(list)
    for bug, field, value in _parts(connection, bug_tags, ("field", "value"), found):
        gathered[bug, field].append(value)
    for field, table, shape in PARTS:
        for bug, *values in _parts(connection, table, shape.__struct_fields__, found):
            gathered[bug, field].append(shape(*values))
    for (bug, field), items in gathered.items():
        setattr(found[bug], field, tuple(items))
    return [found[bug] for bug in ids if bug in found]


def with_native_keys(connection: Connection, scope: Scope, keys: Collection[str]) -> list[Named]:
    query = select(bugs.c.id, trackers.c.name, bugs.c.native).join_from(bugs, trackers)
    query = query.where(visible(scope), bugs.c.native.in_(keys)).order_by(trackers.c.name)
    return [Named(*row) for row in connection.execute(query)]


def with_number(connection: Connection, scope: Scope, number: str) -> list[Named]:
    """Those whose key is a project's and this number."""
    query = select(bugs.c.id, trackers.c.name, bugs.c.native).join_from(bugs, trackers)
    query = query.where(visible(scope), bugs.c.native.endswith(f"-{number}", autoescape=True))
    return [Named(*row) for row in connection.execute(query.order_by(trackers.c.name))]


def openings(connection: Connection, scope: Scope, keys: Collection[str]) -> Sequence[Any]:
    """The tracker's name, the native key, the title and the creation time of each."""
    query = select(trackers.c.name, bugs.c.native, bugs.c.title, bugs.c.created)
    query = query.join_from(bugs, trackers).where(visible(scope), bugs.c.native.in_(keys))
    return connection.execute(query).all()


def words_used(connection: Connection, scope: Scope, tracker: int) -> dict[str, dict[str, Any]]:
    """The tracker's types, statuses, priorities and severities, with what was made of each."""
    columns = (bugs.c[name] for pair in _MEANT.items() for name in pair)
    query = select(*columns).where(visible(scope), bugs.c.tracker == tracker).distinct()
    rows = connection.execute(query).mappings().all()
    return {
        field: {row[field]: row[meant] for row in rows if row[field]}
        for field, meant in _MEANT.items()
    }


def native_keys(connection: Connection, scope: Scope, tracker: int) -> dict[str, int]:
    query = select(bugs.c.native, bugs.c.id).where(visible(scope), bugs.c.tracker == tracker)
    return {row.native: row.id for row in connection.execute(query)}


def statuses(connection: Connection, scope: Scope, tracker: int) -> dict[str, bool]:
    """The tracker's statuses, and whether each is open."""
    query = select(bugs.c.status, bugs.c.open).where(visible(scope), bugs.c.tracker == tracker)
    return {row.status: row.open for row in connection.execute(query.distinct()) if row.status}


def _parts(
    connection: Connection, table: Table, names: Sequence[str], ids: Collection[int]
) -> Sequence[Any]:
    query = select(table.c.bug, *(table.c[name] for name in names)).where(table.c.bug.in_([*ids]))
    return connection.execute(query.order_by(table.c.bug, table.c.position)).all()
