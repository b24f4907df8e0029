"""Runs."""

from typing import Any

from sqlalchemy import Connection

from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.store.tables.runs import runs


def record_run(connection: Connection, scope: Scope, **values: Any) -> None:
    who = {"org": scope.org, "actor": scope.actor, "created_at": now(), "ended_at": now()}
    connection.execute(runs.insert(), {**who, **values})
