"""Sending the approved proposals that nobody else is sending."""

from datetime import datetime, timedelta

from byleave.accounts.site import Site
from byleave.core.errors import ConflictError, UnavailableError
from byleave.core.identity import digest, now
from byleave.core.proposal import Proposal
from byleave.core.scope import Scope
from byleave.inbox import actions, senders
from byleave.inbox.gate import gate_of
from byleave.runs.runtime import Runtime
from byleave.store import audit, jobs
from byleave.store.proposals import unsent_anywhere
from byleave.worker.queue.attempt import Attempt, NotYetError
from byleave.worker.queue.kinds import ACTOR, ProposalWork
from byleave.worker.queue.requests import is_open, submit

_TEMPORARY_STATUSES = (408, 429)


def queue_unsent(site: Site, asked: set[tuple[str, int]]) -> None:
    """Gives each unsent proposal a job. `asked` keeps the revisions that have had one."""
    with site.database.read() as connection:
        found = unsent_anywhere(connection)
    asked &= {(one.id, one.revision) for one in found}
    for one in found:
        if site.is_closed(one.org):
            continue
        runtime = site.bookkeeping(Scope(one.org, ACTOR))
        if (one.id, one.revision) in asked or is_open(runtime, "send", one.id):
            continue
        # Whoever approved it is most likely about to send it.
        delay = site.settings.queue.retry_seconds
        once: tuple[object, ...] = (one.id, one.revision)
        if one.state == "sending":
            dead = senders.liveness(runtime, one.sender or "") == "dead"
            delay = 0 if dead else site.settings.queue.silence_seconds
        elif one.state != "approved":
            # One job, with its own tries, or every failure would call for another.
            once = (one.id, one.state)
        if one.state != "failed" or _failed_temporarily(runtime, gate_of(runtime).find(one.id)):
            work = ProposalWork(one.id, one.revision)
            submit(runtime, "send", work, repository=one.repository, once=once, delay=delay)
        asked.add((one.id, one.revision))


def send(attempt: Attempt, work: ProposalWork) -> dict[str, str]:
    runtime = attempt.runtime
    seen = gate_of(runtime).find(work.proposal)
    if seen.state == "sending" and seen.revision != work.revision:
        return {"proposal": seen.id, "state": seen.state}
    if seen.state == "sending" and senders.liveness(runtime, seen.sender or "") == "alive":
        raise NotYetError(f"A live process is sending proposal {seen.id}.")
    if seen.state in ("approved", "sending", "unconfirmed") or _failed_temporarily(runtime, seen):
        try:
            seen = actions.send_if_allowed(runtime, seen, lambda _: None)
        except ConflictError as error:
            raise NotYetError(str(error)) from error
    # An unconfirmed write is looked for at each try, and repeated only if its sender is dead.
    if seen.state == "unconfirmed" or _failed_temporarily(runtime, seen):
        raise UnavailableError(f"Proposal {seen.id} is {seen.state}: {seen.reason}")
    return {"proposal": seen.id, "state": seen.state}


def next_try(runtime: Runtime, seen: Proposal) -> datetime | None:
    """When a worker next tries a send that went wrong. None if that is left to a person."""
    if seen.state != "unconfirmed" and not _failed_temporarily(runtime, seen):
        return None
    if due := actions.queued_try(runtime, seen.id):
        return due
    with runtime.database.read() as connection:
        if jobs.list_jobs(connection, runtime.scope, once=digest("send", seen.id, seen.state)):
            return None
    # `queue_unsent` is about to give it its job.
    return now() + timedelta(seconds=runtime.settings.queue.retry_seconds)


def _failed_temporarily(runtime: Runtime, seen: Proposal) -> bool:
    """Whether it failed within the last day, and not by the forge's definite refusal."""
    if seen.state != "failed":
        return False
    with runtime.database.read() as connection:
        entries = audit.entries_about(connection, runtime.scope, [seen.id])
    last = next((one for one in reversed(entries) if one.outcome == "failed"), None)
    if last is None or now() - last.at > timedelta(days=1):
        return False
    status = last.details.get("status")
    return not status or status >= 500 or status in _TEMPORARY_STATUSES
