"""Reading and deciding proposals."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, get_args

from fastapi import Query
from msgspec import Meta

from byleave.accounts.spending import within_caps
from byleave.core.errors import ConflictError, ForbiddenError
from byleave.core.finding import Verdict
from byleave.core.proposal import OPEN, Proposal, State
from byleave.inbox import actions, decisions
from byleave.inbox.gate import gate_of
from byleave.inbox.kind import Edit
from byleave.inbox.stats import RuleStats, rule_stats
from byleave.runs.runtime import Runtime
from byleave.server import proposal_views
from byleave.server.bodies import Body, Line, Prose
from byleave.server.callers import Engineer, Me, Viewer
from byleave.server.paging import Page, Paged
from byleave.server.proposal_views import Diff, InboxEntry, ProposalView
from byleave.server.routing import Router
from byleave.store.accounts.connections import require_not_disconnected

router = Router("inbox")

_MINE = "Only those that the caller asked for, or whose change they wrote or own."
_STATES: dict[str, tuple[State, ...]] = {
    "open": OPEN,
    "decided": tuple(one for one in get_args(State) if one not in OPEN),
    "all": (),
}

Digest = Annotated[str, Meta(min_length=8, max_length=64, description="Of what the person saw.")]


class Approval(Body, frozen=True):
    digest: Digest


class Rejection(Body, frozen=True):
    reason: Line = ""
    digest: Digest | None = None


class ItemEdit(Body, frozen=True):
    """`dropped` false takes a drop back."""

    number: Annotated[int, Meta(ge=1, le=1_000_000)]
    text: Prose | None = None
    dropped: bool | None = None
    reason: Line = ""
    drop_suggestion: bool = False


class ProposalEdit(Approval, frozen=True):
    items: tuple[ItemEdit, ...] = ()
    verdict: Verdict | None = None


class ChangesWanted(Approval, frozen=True):
    words: Prose


@dataclass(frozen=True)
class Requests:
    digest: str
    requests: list[dict[str, Any]]


@router.get("/proposals")
def list_proposals(
    runtime: Viewer,
    paging: Paged,
    state: Annotated[Literal["open", "decided", "all"] | State, Query()] = "open",
    kind: str | None = None,
    repository: str | None = None,
    target: str | None = None,
    run: str | None = None,
    mine: Annotated[bool, Query(description=_MINE)] = False,
) -> Page[InboxEntry]:
    """Newest first. `open` means waiting for a decision or a retry, or being sent.

    `decided` means published, rejected or superseded.
    """
    states = _STATES[state] if state in ("open", "decided", "all") else (state,)
    only = {"kind": kind, "repository": repository, "target": target, "run": run}
    found = proposal_views.inbox_before(
        runtime, states, paging.limit + 1, paging.before(), mine, **only
    )
    return paging.cut(found, lambda one: (one.created_at, one.id))


@router.get("/proposals/{proposal}")
def get_proposal(runtime: Viewer, proposal: str) -> ProposalView:
    """Its items, and the exact text that it sends."""
    return proposal_views.view(runtime, gate_of(runtime).find(proposal))


@router.get("/proposals/{proposal}/diff", lane="diffs")
def get_proposal_diff(runtime: Viewer, proposal: str, path: str | None = None) -> Diff:
    """The change that a review is about, or the edits that a docs proposal makes. It is masked."""
    return proposal_views.diff_of(runtime, gate_of(runtime).find(proposal), path)


@router.get("/proposals/{proposal}/requests", lane="slow")
def get_proposal_requests(runtime: Engineer, proposal: str) -> Requests:
    """The requests that approving would make. Nothing is sent."""
    seen = _sendable(runtime, proposal, "proposal.preview")
    return Requests(seen.digest, actions.requests_of(runtime, seen))


@router.post("/proposals/{proposal}/approve", lane="slow")
def approve_proposal(runtime: Engineer, me: Me, proposal: str, body: Approval) -> ProposalView:
    """Approves it and sends it. `state` says how that went."""
    seen = _sendable(runtime, proposal, "proposal.approve")
    with _stale_as_conflict(seen, body.digest):
        sent = actions.approve(runtime, seen, _quiet, attended=me.attends, digest=body.digest)
    return proposal_views.view(runtime, sent)


@router.post("/proposals/{proposal}/reject", lane="slow")
def reject_proposal(runtime: Engineer, me: Me, proposal: str, body: Rejection) -> ProposalView:
    """Its findings are not proposed on that pull request again."""
    seen = gate_of(runtime).find(proposal)
    with _stale_as_conflict(seen, body.digest):
        done = actions.reject(runtime, seen, body.reason, attended=me.attends, digest=body.digest)
    return proposal_views.view(runtime, done)


@router.post("/proposals/{proposal}/edit")
def edit_proposal(runtime: Engineer, me: Me, proposal: str, body: ProposalEdit) -> ProposalView:
    """Rewords, drops or keeps items, or chooses a review's verdict. The digest changes."""
    gate, items = gate_of(runtime), body.items
    seen = gate.find(proposal)
    edit = Edit(
        {item.number: item.text for item in items if item.text is not None},
        {item.number: item.reason for item in items if item.dropped},
        tuple(item.number for item in items if item.dropped is False),
        tuple(item.number for item in items if item.drop_suggestion),
        body.verdict,
    )
    with _stale_as_conflict(seen, body.digest):
        done = decisions.edit(gate, seen, edit, attended=me.attends, digest=body.digest)
    return proposal_views.view(runtime, done)


@router.post("/proposals/{proposal}/revise", lane="slow")
def revise_proposal(runtime: Engineer, me: Me, proposal: str, body: ChangesWanted) -> ProposalView:
    """Asks in words for changes to a docs draft."""
    from byleave.docs.drafting.revising import revise_proposal

    seen = _sendable(runtime, proposal, "proposal.edit")
    with _stale_as_conflict(seen, body.digest):
        revise = partial(revise_proposal, attended=me.attends, digest=body.digest)
        done = within_caps(runtime).apart(
            revise, seen, body.words, _quiet, by_model=True, pool="inbox"
        )
    return proposal_views.view(runtime, done)


@router.post("/proposals/{proposal}/retry", lane="slow")
def retry_proposal(runtime: Engineer, me: Me, proposal: str) -> ProposalView:
    """Sends what is left of an approved proposal. What has arrived is not sent again."""
    seen = _sendable(runtime, proposal, "proposal.retry")
    return proposal_views.view(runtime, actions.retry(runtime, seen, _quiet, attended=me.attends))


@router.get("/inbox/stats", lane="figures")
def get_rule_stats(runtime: Viewer, repository: str | None = None) -> Page[RuleStats]:
    """How often each rule's findings are kept."""
    return Page(rule_stats(gate_of(runtime), repository), None)


def _sendable(runtime: Runtime, proposal: str, action: str) -> Proposal:
    gate = gate_of(runtime)
    seen = gate.find(proposal)
    if proposal_views.is_on_server(seen):
        remedy = f"run `byleave inbox show {seen.id}` there"
        raise gate.refuse(seen, action, f"This proposal writes to the server's own disk; {remedy}.")
    with runtime.database.read() as connection:
        require_not_disconnected(connection, runtime.scope, seen.destination)
    return seen


@contextmanager
def _stale_as_conflict(seen: Proposal, digest: str | None) -> Iterator[None]:
    """Turns a stale digest into 409, so that a page can tell it from a lack of rights."""
    try:
        yield
    except ForbiddenError:
        if digest is None or seen.digest.startswith(digest.lower()):
            raise
        raise ConflictError(f"Proposal {seen.id} has changed since then; read it again.") from None


def _quiet(_: str) -> None:
    pass
