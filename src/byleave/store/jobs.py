"""Jobs: work that was accepted. Every change is a compare-and-set on the row as it was seen.

The functions without a scope are the workers', which serve every organisation.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Connection, and_, exists, func, or_, select

from byleave.core.errors import NotFoundError
from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.services import FORGES
from byleave.store.rows import load
from byleave.store.scoped import Position, columns_equal, newest_first, within
from byleave.store.tables.audit import audit
from byleave.store.tables.jobs import jobs
from byleave.store.tables.runs import runs

State = Literal["queued", "running", "done", "failed", "cancelled"]
Stage = Literal["reading", "storing", "done"]

OPEN: tuple[State, ...] = ("queued", "running")


@dataclass(frozen=True)
class JobProgress:
    """How far an import or a sync has got. An import stores nothing until it has read all."""

    stage: Stage
    read: int
    stored: int
    share: float | None
    """Of this stage, from 0 to 1. A sync cannot tell."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Job:
    id: str
    kind: str
    state: State = "queued"
    scope: Scope
    """Whose job it is, and what it may reach."""
    repository: str | None = None
    title: str
    payload: dict[str, Any]
    result: Any = None
    error: str | None = None
    """Why it failed, or why it waits to be tried again."""
    run: str | None = None
    attempts: int = 0
    """Tries that went wrong."""
    revision: int = 0
    created_at: datetime
    due_at: datetime
    ended_at: datetime | None = None
    holder: str | None = None
    """The workflow that is trying it."""
    once: str | None = None
    subject: str | None = None
    """A digest of what it works on, such as a pull request. Jobs on one subject take turns."""
    progress: JobProgress | None = None
    pull: int | None = None
    """The number of the pull request that it works on."""


def add_job(connection: Connection, job: Job) -> None:
    """Raises IntegrityError if another job has its `once`."""
    row = {**vars(job), "org": job.scope.org, "scope": msgspec.to_builtins(job.scope)}
    connection.execute(jobs.insert(), row)


def change_job(connection: Connection, seen: Job, **changes: Any) -> Job | None:
    """None if it has changed since it was `seen`. Raises IntegrityError if not its turn."""
    state = changes.get("state", seen.state)
    changes["revision"] = seen.revision + 1
    changes["ended_at"] = None if state in OPEN else now()
    if state != "running":
        changes["holder"] = None
    values = changes | {"turn": seen.subject if state == "running" else None}
    if "scope" in changes:
        values["scope"] = msgspec.to_builtins(changes["scope"])
    if connection.execute(jobs.update().where(_as_seen(seen)).values(values)).rowcount != 1:
        return None
    return replace(seen, **changes)


def find_job(connection: Connection, scope: Scope, job: str) -> Job:
    if job.isalnum() and (found := _select(connection, within(jobs, scope), jobs.c.id == job)):
        return found[0]
    raise NotFoundError(f"There is no job {job!r}; check its id.")


def list_jobs(
    connection: Connection,
    scope: Scope,
    states: Collection[State] = (),
    limit: int | None = None,
    before: Position | None = None,
    **equal: str | None,
) -> list[Job]:
    """Newest first. `equal` gives columns' values; None means any."""
    conditions = columns_equal(jobs, equal)
    if states:
        conditions.append(jobs.c.state.in_(states))
    return _select(connection, within(jobs, scope), *conditions, limit=limit, before=before)


def latest_like(connection: Connection, job: Job, states: Collection[State] = ()) -> list[Job]:
    """The newest job of the same kind on the same subject, if there is one."""
    return list_jobs(connection, job.scope, states, 1, kind=job.kind, subject=job.subject)


def clear_failed(connection: Connection, scope: Scope, **equal: str) -> None:
    """Cancels the failed jobs whose work is no longer to do. They keep their cause."""
    failed = (within(jobs, scope), jobs.c.state == "failed", *columns_equal(jobs, equal))
    cleared = {"state": "cancelled", "revision": jobs.c.revision + 1}
    connection.execute(jobs.update().where(*failed).values(cleared))


def ids_on_pull(connection: Connection, scope: Scope, key: str, number: int) -> list[str]:
    on_pull = (within(jobs, scope), jobs.c.repository == key, jobs.c.pull == number)
    return list(connection.scalars(select(jobs.c.id).where(*on_pull)))


def count_waiting(connection: Connection, scope: Scope) -> int:
    waiting = (jobs.c.state == "queued", jobs.c.org == scope.org)
    return connection.scalar(select(func.count()).where(*waiting)) or 0


def longest_wait(connection: Connection, scope: Scope | None = None) -> float:
    """The seconds for which the oldest queued job has been due, in the scope or anywhere."""
    query = select(func.min(jobs.c.due_at)).where(jobs.c.state == "queued")
    due = connection.scalar(query.where(within(jobs, scope)) if scope else query)
    return max((now() - due).total_seconds(), 0) if due else 0


def job_anywhere(connection: Connection, job: str) -> Job | None:
    return next(iter(_select(connection, jobs.c.id == job)), None)


def jobs_anywhere(connection: Connection, states: Collection[State]) -> list[Job]:
    return _select(connection, jobs.c.state.in_(states))


def next_in_turn(connection: Connection, job: Job) -> Job | None:
    """The oldest other job that is due on the same subject."""
    same = (jobs.c.org == job.scope.org, jobs.c.subject == job.subject, jobs.c.id != job.id)
    due = select(jobs.c.id).where(*same, jobs.c.state == "queued", jobs.c.due_at <= now())
    oldest = connection.scalar(due.order_by(jobs.c.created_at).limit(1))
    return job_anywhere(connection, oldest) if oldest else None


def note_progress(connection: Connection, seen: Job, progress: JobProgress) -> None:
    update = jobs.update().where(_as_seen(seen))
    connection.execute(update.values(progress=msgspec.to_builtins(progress)))


def forget_done(connection: Connection, kinds: Collection[str], before: datetime) -> None:
    """A pull request's job that once went wrong stays, for the timeline."""
    old = (jobs.c.state == "done", jobs.c.kind.in_(kinds), jobs.c.ended_at < before)
    logged = exists().where(audit.c.org == jobs.c.org, audit.c.subject == jobs.c.id)
    connection.execute(jobs.delete().where(*old, jobs.c.pull.is_(None) | ~logged))


def stray_runs(connection: Connection, actor: str, silent_since: datetime) -> list[tuple[str, str]]:
    """The id and organisation of each open run that a cut-off job began beside its own."""
    c = runs.c
    commanded = or_(*(c.actor.startswith(f"{forge}:") for forge in FORGES))
    aside = ((c.kind == "docs-draft") & (c.actor == actor)) | ((c.kind == "ask") & commanded)
    left = (c.state.in_(("running", "interrupted")), c.heartbeat_at < silent_since)
    return [(run, org) for run, org in connection.execute(select(c.id, c.org).where(aside, *left))]


def _as_seen(seen: Job) -> ColumnElement[bool]:
    return and_(jobs.c.id == seen.id, jobs.c.revision == seen.revision)


def _select(
    connection: Connection,
    *conditions: ColumnElement[bool],
    limit: int | None = None,
    before: Position | None = None,
) -> list[Job]:
    query = newest_first(select(jobs).where(*conditions), jobs, before)
    return load(connection, Job, query.limit(limit))
