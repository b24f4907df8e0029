"""One try at one job, and what its row says afterwards."""

import logging
import math
import pkgutil
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import msgspec
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from byleave.accounts.askers import scope_now
from byleave.accounts.site import Site
from byleave.core.errors import (
    ConflictError,
    ForbiddenError,
    InputError,
    NotFoundError,
    UnavailableError,
    message_of,
)
from byleave.core.identity import now
from byleave.core.settings import Settings
from byleave.core.text import shorten
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.runs.runtime import Runtime
from byleave.store import jobs, runs, uploads
from byleave.store.bugs.trackers import list_trackers
from byleave.store.jobs import Job, JobProgress
from byleave.worker.queue.engine import change_job
from byleave.worker.queue.kinds import KINDS, SyncWork
from byleave.worker.queue.requests import clear_failed, end_unneeded_run, record_job

_log = logging.getLogger(__name__)

_LONGEST_WAIT = 3600
_MAX_ERROR_CHARS = 1000
_REPORTS_APART = 0.5
_PLACE = ("tracker", "repository")
_CUT_OFF = "Its worker died, stopped answering or lost the database."

Outcome = tuple[Job, dict[str, Any]]


class NotYetError(ConflictError):
    """Somebody else is busy with the same thing. That does not count as a try."""

    def __init__(self, message: str, seconds: int = 3) -> None:
        super().__init__(message)
        self.seconds = seconds


@dataclass
class Attempt:
    site: Site
    runtime: Runtime
    job: Job
    _reported: float = -math.inf

    def report(self, progress: JobProgress) -> None:
        """Stores the progress at most twice a second, and always at the end."""
        if progress.stage == "done" or time.monotonic() - self._reported > _REPORTS_APART:
            with self.runtime.database.contested() as connection:
                jobs.note_progress(connection, self.job, progress)
            self._reported = time.monotonic()

    def set_run(self, run: str | None) -> None:
        """Recorded before the run starts, so that a successor finds it."""
        with self.runtime.database.contested() as connection:
            changed = jobs.change_job(connection, self.job, run=run)
        if changed is None:
            raise ConflictError(f"Job {self.job.id} was cancelled or taken over.")
        self.job = changed


def try_job(
    site: Site, job: str, revision: int, workflow: str, unsaved: dict[str, Outcome]
) -> None:
    """Tries the job, unless it has moved on from `revision` or another job has its subject.

    An outcome stays in `unsaved` until the database has it, so a second call only stores it.
    """
    if workflow not in unsaved:
        with site.database.contested() as connection:
            started = _start(connection, site.settings, job, revision, workflow)
        if not started:
            return
        unsaved[workflow] = execute(site, started)
    seen, changes = unsaved[workflow]
    with site.database.contested() as connection:
        release(connection, seen, **changes)
    del unsaved[workflow]
    if seen.kind == "import":
        uploads.drop_unneeded(site.database)


def execute(site: Site, job: Job) -> Outcome:
    """The job as it was last seen, and the changes that end this try."""
    attempt = Attempt(site, site.bookkeeping(job.scope), job)
    try:
        if job.kind not in KINDS:
            raise UnavailableError(f"This byleave has no {job.kind!r} jobs; upgrade it.")
        if site.is_closed(job.scope.org):
            raise ForbiddenError("The sample's jobs run only with --demo; retry it there.")
        with site.database.read() as connection:
            scope = scope_now(connection, job)
        attempt.runtime, kind = site.runtime(scope), KINDS[job.kind]
        work = msgspec.convert(job.payload, kind.payload)
        result = msgspec.to_builtins(pkgutil.resolve_name(kind.function)(attempt, work))
    except NotYetError as error:
        due = now() + timedelta(seconds=error.seconds)
        return attempt.job, {"state": "queued", "due_at": due, "error": str(error)}
    except Exception as error:  # noqa: BLE001 - the job's row and the log have it
        settings = attempt.runtime.settings
        cause = explain(error, settings)
        _log.warning("Job %s (%s) went wrong: %s", job.id, job.title, cause)
        changes = _failed_try(job, settings, cause)
        if isinstance(error, InputError | ForbiddenError):
            changes["state"] = "failed"
        elif changes["state"] == "queued":
            seconds = min(settings.queue.retry_seconds * 2**job.attempts, _LONGEST_WAIT)
            changes["due_at"] = now() + timedelta(seconds=seconds)
        return attempt.job, changes
    return attempt.job, {"state": "done", "result": result, "error": None}


def release(connection: Connection, seen: Job, **changes: Any) -> Job | None:
    """The job after `changes` end its try. Whoever still has its run can write no more."""
    if (changed := change_job(connection, seen, **changes)) is None:
        return None
    if changed.state == "done":
        end_unneeded_run(connection, seen)  # As when its pull request closed between tries.
        for failed in jobs.list_jobs(connection, seen.scope, ["failed"], subject=seen.subject):
            if _did_the_work_of(changed, failed) or _synced_for(connection, changed, failed):
                clear_failed(connection, failed)
        return changed
    if changed.pull and changed.attempts > seen.attempts:
        again = changed.state == "queued"
        record_job(connection, seen.scope, changed, "fail", reason=changed.error, again=again)
    with suppress(NotFoundError):
        run = runs.find_run(connection, seen.scope, seen.run or "")
        if run.state == "running":
            runs.stop(connection, seen.scope, run.id, "interrupted", error=changed.error)
    return changed


def _did_the_work_of(done: Job, failed: Job) -> bool:
    """Both have one subject."""
    if (done.kind, failed.kind) == ("pull", "review"):
        return bool(done.result.get("review"))
    if done.kind != failed.kind:
        return False
    if done.kind == "import":
        # Its title names its files. What mended it may well be another option.
        named = (failed.payload.get(one) in (None, done.payload.get(one)) for one in _PLACE)
        return (done.title, done.scope.actor) == (failed.title, failed.scope.actor) and all(named)
    if done.kind in ("review", "docs"):
        return bool(done.payload.get("post", True) or not failed.payload.get("post", True))
    return done.kind == "pull" or done.payload == failed.payload


def _synced_for(connection: Connection, done: Job, failed: Job) -> bool:
    """Whether one sync, such as that of all trackers, took in the project of another."""
    if (done.kind, failed.kind) != ("sync", "sync"):
        return False
    wanted, did = (msgspec.convert(one.payload, SyncWork) for one in (failed, done))
    named = {failed.repository, (wanted.project or "").lower()} - {None, ""}
    return did.full >= wanted.full and any(
        named & {one.origin, (one.sync.get("project") or "").lower()}
        and one.sync.get("jql") in (None, wanted.jql)
        and one.sync.get("restricted", False) >= wanted.restricted
        for one in list_trackers(connection, done.scope)
        if one.sync and one.name in done.result["trackers"]
    )


def explain(error: Exception, settings: Settings) -> str:
    masked = mask(message_of(error), known=settings.distinctive_secrets())
    return shorten(one_line(masked.replace(str(settings.home), "$BYLEAVE_HOME")), _MAX_ERROR_CHARS)


def _start(
    connection: Connection, settings: Settings, job: str, revision: int, workflow: str
) -> Job | None:
    seen = jobs.job_anywhere(connection, job)
    if seen and seen.holder == workflow:  # DBOS runs the workflow again, so a try was cut off.
        seen = release(connection, seen, **_failed_try(seen, settings, _CUT_OFF))
    elif seen and seen.revision != revision:
        return None
    if seen and seen.state == "queued":
        # If another job has the subject, its end queues this one again.
        with suppress(IntegrityError), connection.begin_nested():
            return jobs.change_job(connection, seen, state="running", holder=workflow)
    return None


def _failed_try(job: Job, settings: Settings, cause: str) -> dict[str, Any]:
    state = "queued" if job.attempts + 1 < settings.queue.attempts else "failed"
    return {"state": state, "attempts": job.attempts + 1, "error": cause}
