"""All that happened to one pull request, in order. The fields here are the JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from byleave.core.proposal import Proposal
from byleave.runs.lease import true_state
from byleave.runs.runtime import Runtime
from byleave.store import audit, jobs, runs
from byleave.store.proposals import proposals_on_pull

_MAX_RUNS = 1000
_RUNS = {"docs-draft": "Docs draft", "docs-loop": "Docs follow-up"}
_CANCELS = ("run.cancel", "job.cancel", "job.dismiss")
_ACTIONS = {
    "proposal.create": "Proposed",
    "proposal.edit": "Edited",
    "proposal.approve": "Approved",
    "proposal.reject": "Rejected",
    "proposal.supersede": "Superseded",
    "proposal.retry": "Retried",
    "proposal.send": "Sending",
    "proposal.fail": "Could not be sent",
    "write.refused": "Could not be sent",
    "write.unanswered": "Sent, with no answer",
    "proposal.publish": "Published",
    "job.fail": "Job failed",
    "job.retry": "Job retried",
    "job.cancel": "Job cancelled",
    "job.dismiss": "Job dismissed",
}


@dataclass(frozen=True)
class Moment:
    at: datetime
    what: str
    actor: str
    title: str
    """Of its run, its proposal or its job."""
    reason: str | None
    failed: bool
    run: str | None
    proposal: str | None = None
    url: str | None = None
    """Where the result is."""


@dataclass(frozen=True)
class Timeline:
    moments: list[Moment]
    """Oldest first."""


def timeline_of(runtime: Runtime, repository: str, number: int) -> Timeline:
    scope, key = runtime.scope, repository.lower()
    with runtime.database.read() as connection:
        ran = runs.latest_runs(connection, scope, _MAX_RUNS, repository=key, pull=number)
        proposed = proposals_on_pull(connection, scope, key, number, [run.id for run in ran])
        by_id = {one.id: one for one in proposed}
        subjects = [
            *by_id,
            *(run.id for run in ran),
            *jobs.ids_on_pull(connection, scope, key, number),
        ]
        entries = audit.entries_about(connection, scope, subjects)
    cancellers = {one.run: one.actor for one in entries if one.action in _CANCELS}
    moments = [
        *(moment for run in ran for moment in _of_run(runtime, run, cancellers.get(run.id))),
        *(
            _of_proposal(one, by_id[one.subject]) if one.subject in by_id else _of_job(one)
            for one in filter(_is_news, entries)
        ),
    ]
    return Timeline(sorted(moments, key=lambda moment: moment.at))


def _of_run(runtime: Runtime, run: runs.Run, canceller: str | None) -> Iterator[Moment]:
    kind, state = _RUNS.get(run.kind, run.kind.capitalize()), true_state(runtime, run)
    yield Moment(run.created_at, f"{kind} started", run.actor, run.title, None, False, run.id)
    if state not in ("running", "waiting"):
        at = run.ended_at or run.heartbeat_at or run.created_at
        failed = state in ("failed", "interrupted")
        actor = canceller if canceller and state == "cancelled" else run.actor
        yield Moment(at, f"{kind} {state}", actor, run.title, run.error, failed, run.id)


def _is_news(entry: audit.Entry) -> bool:
    return entry.action in _ACTIONS and entry.outcome != "refused"


def _of_proposal(entry: audit.Entry, proposal: Proposal) -> Moment:
    arrived = entry.action == "proposal.publish" and proposal.receipts
    return Moment(
        entry.at,
        _ACTIONS[entry.action],
        entry.actor,
        f"Review: {proposal.title}" if proposal.kind == "review" else proposal.title,
        entry.details.get("reason") or None,
        entry.action in ("proposal.fail", "write.refused", "write.unanswered"),
        proposal.run,
        proposal.id,
        proposal.receipts[-1].url if arrived else None,
    )


def _of_job(entry: audit.Entry) -> Moment:
    details, failed = entry.details, entry.outcome == "failed"
    what = _ACTIONS[entry.action] + (", and is tried again" if details.get("again") else "")
    title, reason = details.get("title", ""), details.get("reason")
    return Moment(entry.at, what, entry.actor, title, reason, failed, entry.run)
