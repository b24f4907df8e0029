"""The forges, trackers and repositories that an organisation has connected."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, select

from byleave.core.errors import ForbiddenError, NotFoundError
from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.core.services import ServiceName
from byleave.store.audit import entries_about
from byleave.store.rows import load
from byleave.store.scoped import within
from byleave.store.tables.connections import connections, repositories


@dataclass(frozen=True)
class StoredConnection:
    kind: ServiceName
    url: str
    sealed: str
    actor: str
    created_at: datetime


class Filters(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which pull requests start a run unasked. Names are globs; an empty list rules nothing out."""

    review: bool = True
    docs: bool = True
    drafts: bool = False
    bots: bool = False
    backlog: bool = False
    """Those that were open before the repository was connected."""
    labels: tuple[str, ...] = ()
    skip_labels: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    skip_authors: tuple[str, ...] = ()
    branches: tuple[str, ...] = ()
    """Target branches."""
    skip_branches: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    skip_paths: tuple[str, ...] = ()


@dataclass(frozen=True)
class Repository:
    id: str
    org: str
    remote: Remote
    filters: Filters
    sealed: str
    """The webhook's secret; `Site.webhook_secret` opens it."""
    created_at: datetime

    @property
    def place(self) -> str:
        return f"{self.org}:{self.remote.key}"


# Built once, since every request runs it.
_CONNECTED = select(*(connections.c[each.name] for each in fields(StoredConnection))).where(
    connections.c.org == bindparam("org")
)


def list_connections(connection: Connection, scope: Scope) -> list[StoredConnection]:
    return [StoredConnection(*row) for row in connection.execute(_CONNECTED, {"org": scope.org})]


def put_connection(connection: Connection, scope: Scope, connected: StoredConnection) -> None:
    remove_connection(connection, scope, connected.kind)
    connection.execute(connections.insert(), {**vars(connected), "org": scope.org})


def remove_connection(connection: Connection, scope: Scope, kind: ServiceName) -> bool:
    gone = connections.delete().where(within(connections, scope), connections.c.kind == kind)
    return bool(connection.execute(gone).rowcount)


def add_repository(connection: Connection, repository: Repository) -> None:
    """Raises IntegrityError if its organisation has it already."""
    row = msgspec.to_builtins(repository, builtin_types=[datetime])
    connection.execute(repositories.insert(), {**row, "repository": repository.remote.key})


def list_repositories(connection: Connection, scope: Scope) -> list[Repository]:
    return _select(connection, within(repositories, scope))


def find_repository(connection: Connection, scope: Scope, repository: str) -> Repository:
    """By id, or by its remote's key."""
    named = (repositories.c.id == repository) | (repositories.c.repository == repository)
    if found := _select(connection, within(repositories, scope), named):
        return found[0]
    raise NotFoundError(f"{repository!r} is not a connected repository; an admin can connect it.")


def repositories_everywhere(connection: Connection) -> list[Repository]:
    """Of all organisations, for the poll."""
    return _select(connection)


def repositories_named(connection: Connection, forge: str, full_name: str) -> list[Repository]:
    """Of all organisations, and on any host: behind a proxy, a forge may go by another name."""
    ending = repositories.c.repository.endswith(f"/{full_name.lower()}", autoescape=True)
    return [one for one in _select(connection, ending) if one.remote.forge == forge]


def change_repository(
    connection: Connection, scope: Scope, repository: str, **changes: Any
) -> None:
    own = (within(repositories, scope), repositories.c.id == repository)
    connection.execute(repositories.update().where(*own), msgspec.to_builtins(changes))


def remove_repository(connection: Connection, scope: Scope, repository: str) -> None:
    own = (within(repositories, scope), repositories.c.id == repository)
    connection.execute(repositories.delete().where(*own))


def require_not_disconnected(connection: Connection, scope: Scope, key: str | None) -> None:
    """One that was never connected passes, since the command line works on any repository."""
    entries = entries_about(connection, scope, [key] if key else [])
    turns = [one.action for one in entries if one.action.endswith("connect")]
    if turns[-1:] == ["repository.disconnect"]:
        raise ForbiddenError(f"{key} was disconnected; an admin can connect it again.")


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Repository]:
    query = select(repositories).where(*conditions).order_by(repositories.c.repository)
    return load(connection, Repository, query)
