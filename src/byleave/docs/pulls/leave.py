"""The standing approval that comes with an approved opening, and ends with its pull request."""

from sqlalchemy import Connection

from byleave.core.identity import new_id, now
from byleave.core.proposal import STEERABLE, Proposal
from byleave.docs.pulls.propose import UPDATE
from byleave.inbox import standing
from byleave.inbox.gate import Gate
from byleave.store.standing import Standing


def extend_leave(gate: Gate, opening: Proposal, url: str, connection: Connection) -> None:
    """In the name of whoever approved the opening, whose notes said that it would follow."""
    if opening.leave is None or opening.origin in STEERABLE:
        return
    actor = opening.leave.actor
    new = Standing(new_id(), UPDATE, opening.repository, url, None, None, actor, now())
    standing.begin(connection, gate.scope, new, proposal=opening.id, approver=actor)


def end_leave(gate: Gate, url: str, connection: Connection) -> None:
    terms = {"kind": UPDATE, "target": url}
    standing.end(connection, gate.scope, terms, reason="Its pull request has ended.")
