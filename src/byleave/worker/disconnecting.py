"""Disconnecting a repository ends all that could still write to it."""

from contextlib import suppress

from byleave.accounts.repositories import find_repository
from byleave.core import proposal
from byleave.inbox import standing
from byleave.inbox.gate import gate_of
from byleave.runs.history import end_run, record_cancel
from byleave.runs.runtime import Runtime
from byleave.store import audit, jobs, runs, uploads
from byleave.store.accounts.connections import remove_repository
from byleave.store.bugs.trackers import change_tracker, list_trackers
from byleave.store.bugs.write import lock_bugs
from byleave.store.proposals import OvertakenError
from byleave.worker.queue.requests import cancel_with_run

_WHY = "Its repository was disconnected."
_MAY_HAVE_ARRIVED = " A write that was on its way may have arrived."


def disconnect(runtime: Runtime, named: str) -> None:
    found, scope = find_repository(runtime, named), runtime.scope
    key = found.remote.key
    with runtime.database.write() as connection:
        remove_repository(connection, scope, found.id)
        audit.record(connection, scope, audit.Event("repository.disconnect", key, repository=key))
        standing.end(connection, scope, {"repository": key}, reason=_WHY)
        lock_bugs(connection, scope)
        for tracker in list_trackers(connection, scope):
            if tracker.sync and tracker.origin == key:
                change_tracker(connection, scope, tracker.id, sync=None, sync_error=None)
        for state in runs.OPEN:
            for run in runs.latest_runs(connection, scope, None, repository=key, state=state):
                end_run(connection, scope, run.id, _WHY)
                record_cancel(connection, scope, run)
        while left := jobs.list_jobs(connection, scope, (*jobs.OPEN, "failed"), repository=key):
            for job in left:
                cancel_with_run(connection, scope, job)
    uploads.drop_unneeded(runtime.database)
    gate = gate_of(runtime)
    # One that moves on meanwhile is met again. Its sender can then claim no further write.
    while waiting := [
        one for one in gate.listed(proposal.OPEN) if key in (one.repository, one.destination)
    ]:
        for seen in waiting:
            with suppress(OvertakenError):
                gate.supersede(seen, _WHY + _MAY_HAVE_ARRIVED * seen.claimed)
