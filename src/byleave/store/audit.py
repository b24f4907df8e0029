"""The append-only log of tool calls, decisions and writes."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Text, cast, or_, select

from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.store.rows import load
from byleave.store.scoped import within
from byleave.store.tables.audit import audit

_NAMING = ("target", "title", "name", "selector", "rule")
"""The details that say what an id stands for. A search by subject goes by them too."""


@dataclass(frozen=True)
class Event:
    """The caller masks secrets first."""

    action: str
    """Such as `tool.call`."""
    subject: str
    outcome: str = "ok"
    repository: str | None = None
    run: str | None = None
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Entry(Event):
    id: int
    at: datetime
    actor: str


def record(connection: Connection, scope: Scope, event: Event) -> None:
    """Takes a connection, so that an entry commits together with what it records."""
    who = {"org": scope.org, "actor": scope.actor, "at": now()}
    connection.execute(audit.insert(), {**who, **asdict(event)})


def first_action(connection: Connection, org: str) -> str | None:
    oldest = select(audit.c.action).where(audit.c.org == org).order_by(audit.c.id).limit(1)
    action: str | None = connection.scalar(oldest)
    return action


def entries_about(connection: Connection, scope: Scope, subjects: Collection[str]) -> list[Entry]:
    """Oldest first. The caller has found the subjects within its scope."""
    query = select(audit).where(within(audit, scope, shared=True), audit.c.subject.in_(subjects))
    # Asked for this order, SQLite would take the index on the id, and read the whole log.
    return sorted(load(connection, Entry, query), key=lambda entry: entry.id)


def entries(
    connection: Connection,
    scope: Scope,
    limit: int = 100,
    *,
    action: str | None = None,
    subject: str | None = None,
    run: str | None = None,
    actor: str | None = None,
    since: datetime | None = None,
    before: int | None = None,
) -> list[Entry]:
    """Newest first. `action`, `subject`, `run` and `actor` match by their first characters."""
    query = select(audit).where(within(audit, scope)).order_by(audit.c.id.desc()).limit(limit)
    if subject:
        # As text, since PostgreSQL cannot take a field from JSON that holds a NUL.
        begun = (json.dumps({name: subject})[1:-2] for name in _NAMING)
        named = (cast(audit.c.details, Text).contains(one, autoescape=True) for one in begun)
        query = query.where(or_(audit.c.subject.startswith(subject, autoescape=True), *named))
    for name, start in {"action": action, "run": run, "actor": actor}.items():
        if start:
            query = query.where(audit.c[name].startswith(start, autoescape=True))
    if since:
        query = query.where(audit.c.at >= since)
    if before is not None:
        query = query.where(audit.c.id < before)
    return load(connection, Entry, query)
