"""What webhooks and the poll have brought from each connected repository."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select, text

from byleave.core.identity import now
from byleave.store.accounts.connections import Repository
from byleave.store.tables.watches import deliveries, watched_pulls, watches
from byleave.store.upsert import put

# One statement where a savepoint takes three, since the forge waits. Both databases read it.
_ADD_DELIVERY = text(
    "INSERT INTO deliveries (org, digest, at) VALUES (:org, :digest, :at) ON CONFLICT DO NOTHING"
).bindparams(bindparam("at", type_=deliveries.c.at.type))


@dataclass(frozen=True)
class Watch:
    delivered_at: datetime | None = None
    refused_at: datetime | None = None
    """When a delivery last had a wrong signature."""
    polled_at: datetime | None = None
    poll_error: str | None = None


@dataclass(frozen=True)
class WatchedPull:
    number: int
    seen: str = ""
    """Names all that the forge listed of it at the last look."""
    handled: str = ""
    """Names the head and the target that were last reviewed, or left as backlog."""
    skipped: str | None = None
    """Why no run was started."""
    last_comment: int = 0


def watch_of(connection: Connection, repository: Repository) -> Watch:
    query = select(*(watches.c[each.name] for each in fields(Watch)))
    return Watch(*connection.execute(query.where(watches.c.id == repository.id)).first() or ())


def note(connection: Connection, repository: Repository, **facts: Any) -> None:
    put(connection, watches, {"id": repository.id, "org": repository.org}, facts)


def pulls_of(
    connection: Connection, repository: Repository, number: int | None = None
) -> dict[int, WatchedPull]:
    c = watched_pulls.c
    query = select(*(c[each.name] for each in fields(WatchedPull))).where(c.watch == repository.id)
    rows = connection.execute(query.where(c.number == number) if number else query)
    return {row.number: WatchedPull(*row) for row in rows}


def put_pull(connection: Connection, repository: Repository, pull: WatchedPull) -> None:
    key = {"watch": repository.id, "number": pull.number, "org": repository.org}
    put(connection, watched_pulls, key, vars(pull))


def add_delivery(connection: Connection, org: str, digest: str) -> bool:
    """False if it came before."""
    row = {"org": org, "digest": digest, "at": now()}
    return connection.execute(_ADD_DELIVERY, row).rowcount == 1


def forget_deliveries(connection: Connection, before: datetime) -> None:
    connection.execute(deliveries.delete().where(deliveries.c.at < before))
