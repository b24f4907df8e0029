"""The trackers in a scope, and how far their syncs have got."""

import secrets
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, select

from byleave.core.bug import Source, Tracker
from byleave.core.errors import FieldError
from byleave.core.scope import Scope
from byleave.core.services import TRACKERS
from byleave.store import audit
from byleave.store.scoped import within
from byleave.store.tables.bugs import bugs, sync_cursors, trackers


class LastSync(NamedTuple):
    synced_at: datetime | None
    sync_error: str | None


def list_trackers(connection: Connection, scope: Scope) -> list[Tracker]:
    rows = connection.execute(_listing(scope))
    return [Tracker(**{**row, "fields": tuple(row["fields"])}) for row in rows.mappings()]


@lru_cache(maxsize=512)
def _listing(scope: Scope) -> Select[*tuple[Any, ...]]:
    """Every answer runs it, and building it costs more than that."""
    query = select(*(trackers.c[name] for name in Tracker.__struct_fields__))
    return query.where(within(trackers, scope)).order_by(trackers.c.name)


def visible(scope: Scope) -> ColumnElement[bool]:
    """The rows of `bugs` in the scope. A limited user sees only their repositories' trackers."""
    if scope.repositories is None:
        return within(bugs, scope)
    allowed = select(trackers.c.id).where(within(trackers, scope))
    return and_(within(bugs, scope), bugs.c.tracker.in_(allowed))


def add_tracker(connection: Connection, scope: Scope, name: str, source: Source) -> Tracker:
    """A limited user's belongs to their repository, or they could not see it."""
    reach: list[str | None] = [*(scope.repositories or ())] if scope.is_limited else [None]
    if len(reach) != 1:
        raise FieldError(
            "A new tracker must belong to one of your repositories; choose which.", "repository"
        )
    row: dict[str, Any] = {
        "name": name,
        "kind": source.kind,
        "origin": source.origin,
        "repository": reach[0],
    }
    # SQLite gives a removed tracker's id out again, and caches go by the id and the revision.
    revision = secrets.randbelow(1 << 30)
    insert = trackers.insert().values(
        **row, org=scope.org, public=False, fields=[], revision=revision
    )
    new = connection.execute(insert.returning(trackers.c.id)).scalar_one()
    if scope.is_limited:
        details = {"repository": reach[0], "by_limited": True}
        audit.record(connection, scope, audit.Event("bugs.bind", name, details=details))
    return Tracker(id=new, revision=revision, **row)


def change_tracker(connection: Connection, scope: Scope, tracker: int, **changes: Any) -> int:
    """Its new revision. It is 0 for one that is not in the scope."""
    update = trackers.update().where(within(trackers, scope), trackers.c.id == tracker)
    update = update.values(revision=trackers.c.revision + 1, **changes)
    return connection.scalar(update.returning(trackers.c.revision)) or 0


def present_name(connection: Connection, scope: Scope, source: Source, name: str) -> str:
    """The name of the tracker that holds the project `name`, which may have been renamed."""
    known = list_trackers(connection, scope)
    if source.kind == "table" or any(one.name.lower() == name.lower() for one in known):
        return name
    for one in sorted(known, key=lambda one: one.id):
        is_elsewhere = one.origin and source.origin and one.origin != source.origin
        is_alike = one.traits.has_projects == TRACKERS[source.kind].has_projects
        if is_alike and not is_elsewhere and holds_project(connection, scope, one, name):
            return one.name
    return name


def holds_project(connection: Connection, scope: Scope, tracker: Tracker, project: str) -> bool:
    if tracker.kind in ("local", "table"):
        return False
    mine = select(bugs.c.project).where(within(bugs, scope), bugs.c.tracker == tracker.id)
    return bool((connection.scalar(mine.limit(1)) or "").lower() == project.lower())


def last_syncs(connection: Connection, scope: Scope) -> dict[int, LastSync]:
    c = trackers.c
    query = select(c.id, c.synced_at, c.sync_error).where(within(trackers, scope))
    return {row.id: LastSync(row.synced_at, row.sync_error) for row in connection.execute(query)}


def cursor_of(connection: Connection, scope: Scope, feed: str) -> datetime | None:
    mine = (within(sync_cursors, scope), sync_cursors.c.feed == feed)
    reached: datetime | None = connection.scalar(select(sync_cursors.c.reached).where(*mine))
    return reached


def move_cursor(connection: Connection, scope: Scope, feed: str, reached: datetime) -> None:
    mine = (within(sync_cursors, scope), sync_cursors.c.feed == feed)
    connection.execute(sync_cursors.delete().where(*mine))
    connection.execute(sync_cursors.insert().values(org=scope.org, feed=feed, reached=reached))
