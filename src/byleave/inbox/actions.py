"""Deciding proposals, and sending those that have leave."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from byleave.core import identity
from byleave.core.errors import ConflictError, NotFoundError
from byleave.core.proposal import IN_FLIGHT, Leave, Origin, Proposal, Receipt, State, Write
from byleave.inbox import decisions, senders, standing
from byleave.inbox.gate import gate_of
from byleave.inbox.kind import IF_APPROVED, Item, kind_named
from byleave.runs.drive import resume
from byleave.runs.runtime import Runtime
from byleave.store import audit, jobs, threads
from byleave.store.proposals import OvertakenError

Notify = Callable[[str], None]


@dataclass(frozen=True)
class ProposalSummary:
    id: str
    kind: str
    target: str
    state: State
    title: str
    repository: str | None
    version: str
    origin: Origin
    run: str | None
    created_at: datetime
    digest: str
    reason: str | None


@dataclass(frozen=True)
class ProposalDetails(ProposalSummary):
    items: list[Item]
    notes: list[str]
    writes: tuple[Write, ...]
    leave: Leave | None
    receipts: tuple[Receipt, ...]


def list_inbox(runtime: Runtime, states: Sequence[State], limit: int) -> list[ProposalSummary]:
    return [listed(runtime, one) for one in gate_of(runtime).listed(states, limit)]


def listed(runtime: Runtime, proposal: Proposal) -> ProposalSummary:
    return ProposalSummary(**_summary_fields(runtime, proposal))


def describe(runtime: Runtime, proposal: Proposal) -> ProposalDetails:
    kind = kind_named(proposal.kind)
    draft, is_pending = kind.load(proposal), proposal.state == "pending"
    return ProposalDetails(
        **_summary_fields(runtime, proposal),
        items=kind.items(draft),
        notes=[one for one in kind.notes(draft) if is_pending or not one.startswith(IF_APPROVED)],
        writes=proposal.writes,
        leave=proposal.leave,
        receipts=proposal.receipts,
    )


def approve(
    runtime: Runtime, seen: Proposal, notify: Notify, *, attended: bool, digest: str | None = None
) -> Proposal:
    """Approves it as it was `seen`, and sends it. The state tells how that went."""
    approved = decisions.approve(gate_of(runtime), seen, attended=attended, digest=digest)
    return _publish_or_follow(runtime, approved, notify)


def reject(
    runtime: Runtime, seen: Proposal, reason: str = "", *, attended: bool, digest: str | None = None
) -> Proposal:
    rejected = decisions.reject(gate_of(runtime), seen, reason, attended=attended, digest=digest)
    return _follow_up(runtime, rejected)


def retry(runtime: Runtime, seen: Proposal, notify: Notify, *, attended: bool) -> Proposal:
    if seen.state == "published":
        return seen
    gate = gate_of(runtime)
    decisions.require_decidable(gate, seen, "retry", ("approved", "failed", *IN_FLIGHT), attended)
    gate.note(seen, "proposal.retry", {"unattended": not attended})
    return _publish_or_follow(runtime, seen, notify, insist=True)


def send_if_allowed(
    runtime: Runtime, proposal: Proposal, notify: Notify, *, yes: bool = False
) -> Proposal:
    """Sends what `--yes`, a standing approval or an earlier decision covers.

    Returns the proposal as it stands then: still pending if some of it needs a person.
    """
    gate = gate_of(runtime)
    if proposal.state in ("approved", "failed", *IN_FLIGHT):
        return _publish(runtime, proposal, notify)
    approved = standing.approve_ahead(gate, proposal, this_run=yes)
    if approved is None:
        return proposal
    sent = _publish(runtime, approved, notify)
    if sent.id == proposal.id or sent.state != "published":
        return sent
    notify(f"A standing approval covered a part ({sent.title}), sent as proposal {sent.id}.")
    return gate.find(proposal.id)


def requests_of(runtime: Runtime, proposal: Proposal) -> list[dict[str, Any]]:
    """What sending it would ask for, each with `method`, `url` and `body`. Nothing is sent."""
    from byleave.inbox.channel import open_channel

    with open_channel(gate_of(runtime), proposal) as channel:
        return [channel.request(write) for write in proposal.unsent]


def refusal_status(runtime: Runtime, proposal: str) -> int | None:
    """The HTTP status, if a refused write is the last that happened to the proposal."""
    with runtime.database.read() as connection:
        last = audit.entries_about(connection, runtime.scope, [proposal])[-1:]
    return next((one.details.get("status") for one in last if one.action == "write.refused"), None)


def queued_try(runtime: Runtime, proposal: str) -> datetime | None:
    """When a worker next tries to send the proposal, if it has a job for that."""
    wanted = {"kind": "send", "subject": identity.digest(proposal)}
    with runtime.database.read() as connection:
        waiting = jobs.list_jobs(connection, runtime.scope, jobs.OPEN, 1, None, **wanted)
    return max(waiting[0].due_at, identity.now()) if waiting else None


def wake_chats(runtime: Runtime, waiting: list[threads.Exchange]) -> bool:
    """Resumes those of the runs whose proposals wait no more, and says whether there were any."""
    woken = False
    for shown in waiting:
        # Whoever holds the run, or has ended it, reports the same row.
        with suppress(ConflictError, NotFoundError):
            if gate_of(runtime).find(shown.proposal or "").state != "pending":
                woken = True
                resume(runtime, shown.run, lambda kind: None)
    return woken


def _publish(
    runtime: Runtime, proposal: Proposal, notify: Notify, insist: bool = False
) -> Proposal:
    from byleave.inbox.publisher import Publisher

    with senders.register(runtime) as sender:
        publisher = Publisher(gate_of(runtime), sender, partial(senders.liveness, runtime), notify)
        sent = publisher.publish(proposal, insist=insist)
    return _follow_up(runtime, sent)


def _publish_or_follow(
    runtime: Runtime, proposal: Proposal, notify: Notify, insist: bool = False
) -> Proposal:
    """As it then stands, even if a worker got ahead with the same send."""
    try:
        return _publish(runtime, proposal, notify, insist)
    except OvertakenError:
        latest = gate_of(runtime).find(proposal.id)
        if latest.state not in ("published", "failed", *IN_FLIGHT):
            raise
        return latest


def _follow_up(runtime: Runtime, decided: Proposal) -> Proposal:
    """Does what its kind does next. A question that waits for it reports the result, and ends."""
    if decided.state in ("published", "rejected"):
        decisions.after_decision(gate_of(runtime), decided)
    with runtime.database.read() as connection:
        waiting = threads.still_waiting(connection, runtime.scope, proposal=decided.id)
    wake_chats(runtime, waiting)
    return decided


def _summary_fields(runtime: Runtime, proposal: Proposal) -> dict[str, Any]:
    # A sender that was killed could not say so.
    if proposal.state == "sending" and senders.liveness(runtime, proposal.sender or "") == "dead":
        state: State = "unconfirmed" if proposal.claimed else "failed"
        proposal = replace(proposal, state=state, reason="Its sender was interrupted.")
    return {name: getattr(proposal, name) for name in ProposalSummary.__dataclass_fields__}
