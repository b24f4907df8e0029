"""A job may do only what the user who asked for it may do by the time that it runs."""

from dataclasses import replace

from sqlalchemy import Connection

from byleave.accounts.roles import least
from byleave.core.errors import ForbiddenError, NotFoundError
from byleave.core.scope import Scope, is_user
from byleave.store import jobs
from byleave.store.accounts.users import find_user
from byleave.store.jobs import Job


def scope_now(connection: Connection, job: Job) -> Scope:
    """Never wider than it was. Raises ForbiddenError if the job is beyond it."""
    asked = job.scope
    if not is_user(asked.actor):
        return asked
    try:
        present = find_user(connection, asked, asked.actor).scope
    except NotFoundError:
        raise _refusal(job, "was removed") from None
    reach = present.repositories
    if asked.repositories is not None:
        reach = frozenset(filter(present.allows, asked.repositories))
    scope = replace(asked, role=least(asked.role, present.role), repositories=reach)
    if scope.role == "viewer":
        raise _refusal(job, "is now a viewer")
    if job.repository and not scope.allows(job.repository):
        raise _refusal(job, f"no longer reaches {job.repository}")
    if job.kind == "sync" and job.payload.get("restricted") and scope.role != "admin":
        raise _refusal(job, "is no admin, and it takes restricted issues")
    return scope


def fail_forbidden(connection: Connection, scope: Scope) -> None:
    """Ends at once the organisation's waiting jobs that would be refused when their turn came."""
    for job in jobs.list_jobs(connection, replace(scope, repositories=None), ["queued"]):
        try:
            scope_now(connection, job)
        except ForbiddenError as error:
            jobs.change_job(connection, job, state="failed", error=str(error))


def _refusal(job: Job, why: str) -> ForbiddenError:
    return ForbiddenError(
        f"{job.scope.actor}, who asked for this job, {why}; retry it to run it as yourself."
    )
