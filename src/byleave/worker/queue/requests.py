"""Submitting, showing, cancelling and retrying jobs. The fields here are the API's JSON."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from byleave.core.errors import ConflictError, InputError, NotFoundError, TooManyError
from byleave.core.identity import digest, new_id, now
from byleave.core.scope import Scope, is_user
from byleave.core.text import shorten
from byleave.forges.access import account_for
from byleave.forges.address import parse_pull_url
from byleave.guard.terminal import one_line
from byleave.inbox.gate import gate_of
from byleave.runs.history import end_run
from byleave.runs.lease import require_open
from byleave.runs.runtime import Runtime
from byleave.store import audit, jobs, runs, uploads
from byleave.store.accounts.connections import Repository, require_not_disconnected
from byleave.store.jobs import OPEN, Job, JobProgress, State
from byleave.store.scoped import Position
from byleave.worker.queue.engine import add_job, change_job
from byleave.worker.queue.kinds import (
    KINDS,
    AnswerWork,
    ImportWork,
    PullEventWork,
    PullWork,
    ReplyWork,
    ResumeWork,
    SyncWork,
)

_RETRY_SECONDS = 30
_MAX_TITLE_CHARS = 300
_MAX_QUIET_PERIODS = 12
"""Quiet periods, after which a branch that never rests is reviewed anyway."""


class QueueFullError(TooManyError):
    """The organisation has too much waiting. What was accepted stays."""


@dataclass(frozen=True)
class JobStatus:
    id: str
    kind: str
    state: State
    title: str
    repository: str | None
    actor: str
    run: str | None
    attempts: int
    error: str | None
    result: Any
    progress: JobProgress | None
    created_at: datetime
    due_at: datetime
    ended_at: datetime | None


def submit(
    runtime: Runtime,
    kind: str,
    payload: object,
    *,
    files: Sequence[Path] = (),
    repository: str | None = None,
    once: Sequence[object] = (),
    delay: float = 0,
) -> JobStatus:
    """Stores the job, with copies of its `files`. `payload` has the fields of its kind.

    If a job was ever submitted with the same `once`, that one is returned instead.
    """
    job = new_job(runtime, kind, payload, repository=repository, once=once, delay=delay)
    if files:
        names = gate_of(runtime).masked(", ".join(sorted(path.name for path in files)))
        job = replace(job, title=f"{kind} {shorten(one_line(names), _MAX_TITLE_CHARS)}")
    try:
        for number, path in enumerate(files):
            uploads.add(runtime.database, job, number, path)
        return describe(_store(runtime, job))
    except QueueFullError:
        uploads.drop(runtime.database, job.id)
        raise


def new_job(
    runtime: Runtime,
    kind: str,
    payload: object,
    *,
    repository: str | None = None,
    once: Sequence[object] = (),
    subject: str = "",
    delay: float = 0,
) -> Job:
    """A checked job that is not stored yet. Jobs with one `subject` run one at a time."""
    gate = gate_of(runtime)
    gate.require_writer(repository)
    work = msgspec.convert(msgspec.to_builtins(payload), KINDS[kind].payload)
    subject, number = subject or repository or "the channel", getattr(work, "number", None)
    if isinstance(work, PullWork | AnswerWork | ReplyWork):
        remote, number = parse_pull_url(work.url, runtime.settings)
        gate.require_writer(remote.key)
        account_for(remote, runtime.settings, runtime.scope)
        repository, subject = remote.key, remote.pull_url(number)
    elif isinstance(work, ResumeWork):
        with runtime.database.read() as connection:
            run = runs.find_run(connection, runtime.scope, work.run)
        require_open(run)
        repository, subject = run.repository, run.id
    elif isinstance(work, ImportWork | SyncWork):
        subject = "bugs"
    else:
        subject = getattr(work, "proposal", subject)
    at = now()
    return Job(
        id=new_id(),
        kind=kind,
        scope=runtime.scope,
        repository=repository,
        title=f"{kind} {getattr(work, 'project', None) or subject}",
        payload=msgspec.to_builtins(work),
        created_at=at,
        due_at=at + timedelta(seconds=delay),
        once=digest(kind, *map(str, once)) if once else None,
        subject=digest(subject),
        pull=number,
    )


def require_room(connection: Connection, runtime: Runtime) -> None:
    most = runtime.settings.queue.waiting
    if jobs.count_waiting(connection, runtime.scope) >= most:
        raise QueueFullError(
            f"This organisation has {most:,} jobs waiting; try again later, or add a worker.",
            _RETRY_SECONDS,
        )


def is_open(runtime: Runtime, kind: str, subject: str) -> bool:
    with runtime.database.read() as connection:
        wanted = {"kind": kind, "subject": digest(subject)}
        return bool(jobs.list_jobs(connection, runtime.scope, OPEN, 1, None, **wanted))


def status(runtime: Runtime, job: str) -> JobStatus:
    with runtime.database.read() as connection:
        return describe(jobs.find_job(connection, runtime.scope, job))


def jobs_before(
    runtime: Runtime,
    limit: int,
    before: Position | None = None,
    states: Sequence[State] = (),
    /,
    **equal: str | None,
) -> list[JobStatus]:
    with runtime.database.read() as connection:
        found = jobs.list_jobs(connection, runtime.scope, states, limit, before, **equal)
    return list(map(describe, found))


def cancel(runtime: Runtime, job: str) -> JobStatus:
    """Its run is cancelled with it."""
    with runtime.database.write() as connection:
        seen = _find_for_change(connection, runtime, job, "cancel", OPEN)
        if seen.state == "running" and seen.run is None:
            raise ConflictError(f"Job {seen.id} has begun and cannot be stopped; wait for its end.")
        changed = _describe_changed(seen, cancel_with_run(connection, runtime.scope, seen))
    uploads.drop(runtime.database, seen.id)
    return changed


def cancel_with_run(connection: Connection, scope: Scope, seen: Job) -> Job | None:
    """None if the job has changed since it was `seen`."""
    changed = change_job(connection, seen, state="cancelled")
    if changed and seen.run:
        end_run(connection, scope, seen.run)
    return changed


def dismiss(runtime: Runtime, job: str) -> JobStatus:
    """The failed job as a cancelled one, which keeps its cause."""
    with runtime.database.write() as connection:
        seen = _find_for_change(connection, runtime, job, "dismiss", ("failed",))
        changed = _describe_changed(seen, change_job(connection, seen, state="cancelled"))
        end_unneeded_run(connection, seen)
    uploads.drop(runtime.database, seen.id)
    return changed


def clear_failed(connection: Connection, job: Job) -> None:
    """For a failed job whose work is done, or no longer to do."""
    jobs.clear_failed(connection, job.scope, id=job.id)
    end_unneeded_run(connection, job)


def end_unneeded_run(connection: Connection, job: Job) -> None:
    with suppress(NotFoundError):
        run = runs.find_run(connection, job.scope, job.run or "")
        # Cancelling a docs loop would end the watch on its pull request.
        if run.state == "interrupted" and run.kind != "docs-loop":
            runs.stop(connection, job.scope, run.id, "cancelled", error="It is no longer needed.")


def retry(runtime: Runtime, job: str) -> JobStatus:
    """It goes on from its run's checkpoint, if there is one."""
    with runtime.database.write() as connection:
        seen = _find_for_change(connection, runtime, job, "retry", ("failed", "cancelled"))
        require_not_disconnected(connection, runtime.scope, seen.repository)
        if seen.kind == "import" and not next(uploads.pieces(connection, seen), None):
            raise ConflictError("The upload is no longer kept; upload it again.")
        require_room(connection, runtime)
        fresh: dict[str, Any] = {"attempts": 0, "error": None, "due_at": now(), "progress": None}
        if is_user(seen.scope.actor):
            # Whoever asked first may have gone, or may do more than the one who asks now.
            fresh["scope"] = runtime.scope
        with suppress(InputError):
            if runs.find_run(connection, runtime.scope, seen.run or "").state == "cancelled":
                fresh["run"] = None
        return _describe_changed(seen, change_job(connection, seen, state="queued", **fresh))


def describe(job: Job) -> JobStatus:
    facts: dict[str, Any] = vars(job) | {"actor": job.scope.actor}
    return JobStatus(**{name: facts[name] for name in JobStatus.__dataclass_fields__})


def _store(runtime: Runtime, job: Job) -> Job:
    """The stored job: this one, or an earlier one with the same `once`."""
    try:
        with runtime.database.write() as connection:
            if earlier := _with_same_once(connection, job):
                return earlier
            if KINDS[job.kind].queue == "runs":
                require_room(connection, runtime)
            add_job(connection, job)
    except IntegrityError:
        with runtime.database.read() as connection:
            if earlier := _with_same_once(connection, job):
                return earlier
        raise
    return job


def _with_same_once(connection: Connection, job: Job) -> Job | None:
    found = jobs.list_jobs(connection, job.scope, once=job.once) if job.once else []
    return found[0] if found else None


def _find_for_change(
    connection: Connection, runtime: Runtime, job: str, verb: str, states: Sequence[State]
) -> Job:
    seen = jobs.find_job(connection, runtime.scope, job)
    gate_of(runtime).require_writer(seen.repository)
    if seen.state not in states:
        raise ConflictError(f"Job {seen.id} is {seen.state}, so there is nothing to {verb}.")
    record_job(connection, runtime.scope, seen, verb)
    return seen


def record_job(connection: Connection, scope: Scope, job: Job, verb: str, **more: object) -> None:
    """Adds to the audit log, from which a pull request's timeline is read."""
    details = {"title": job.title, "owner": job.scope.actor, **more}
    outcome = "failed" if verb == "fail" else "ok"
    event = audit.Event(f"job.{verb}", job.id, outcome, job.repository, job.run, details)
    audit.record(connection, scope, event)


def _describe_changed(seen: Job, changed: Job | None) -> JobStatus:
    if changed is None:
        raise ConflictError(f"Job {seen.id} changed just now; look at it again.")
    return describe(changed)


def new_pull_job(runtime: Runtime, repository: Repository, number: int, new_code: bool) -> Job:
    work = PullEventWork(repository.id, number, new_code)
    return new_job(
        runtime,
        "pull",
        work,
        repository=repository.remote.key,
        subject=repository.remote.pull_url(number),
        delay=runtime.settings.queue.quiet_seconds if new_code else 0,
    )


def add_or_merge(connection: Connection, runtime: Runtime, job: Job) -> None:
    """Queues a pull request's job, or merges it into one that waits. A push delays that one."""
    for waiting in jobs.latest_like(connection, job, ["queued"]):
        new_code = job.payload["new_code"] or waiting.payload["new_code"]
        patience = timedelta(seconds=runtime.settings.queue.quiet_seconds * _MAX_QUIET_PERIODS)
        payload, due = job.payload | {"new_code": new_code}, waiting.due_at
        if job.payload["new_code"]:
            due = max(due, min(job.due_at, waiting.created_at + patience))
        # Changed even if nothing differs, so that a worker who has just taken it is noticed.
        if change_job(connection, waiting, payload=payload, due_at=due):
            return
    require_room(connection, runtime)
    add_job(connection, job)
