"""Leave given ahead, for one kind of proposal in one repository, pull request or run."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection

from byleave.core.errors import ForbiddenError, NotFoundError
from byleave.core.finding import RANK, Severity
from byleave.core.identity import new_id, now
from byleave.core.proposal import STEERABLE, Leave, Proposal
from byleave.core.repo_config import rule_matches
from byleave.core.scope import Scope
from byleave.inbox.gate import Gate
from byleave.inbox.kind import Item, kind_named
from byleave.inbox.mutes import require_selector
from byleave.store import audit
from byleave.store.standing import Standing, add_standing, list_standing, remove_standing


def grant(
    gate: Gate,
    kind: str,
    repository: str,
    target: str | None = None,
    rule: str | None = None,
    severity: Severity | None = None,
    *,
    attended: bool,
) -> Standing:
    _require_admin(gate)
    gate.require_writer(repository)
    kind_named(kind)
    if rule is not None:
        require_selector(rule, kind)
    new = Standing(new_id(), kind, repository, target, rule, severity, gate.scope.actor, now())
    with gate.database.write() as connection:
        for old in list_standing(connection, gate.scope):
            if replace(new, id=old.id, actor=old.actor, created_at=old.created_at) == old:
                return old
        begin(connection, gate.scope, new, unattended=not attended)
    return new


def revoke(gate: Gate, standing: str, *, attended: bool) -> Standing:
    _require_admin(gate)
    with gate.database.write() as connection:
        ended = end(connection, gate.scope, {"id": standing}, unattended=not attended)
    if not ended:
        raise NotFoundError(
            f"There is no standing approval {standing!r}; `byleave inbox standing` shows the ids."
        )
    return ended[0]


def begin(connection: Connection, scope: Scope, new: Standing, **details: object) -> None:
    add_standing(connection, scope, new)
    audit.record(connection, scope, _event("standing.add", new, details))


def end(
    connection: Connection, scope: Scope, equal: Mapping[str, str], **details: object
) -> list[Standing]:
    """The standing approvals that had these values, and are now revoked."""
    found = list_standing(connection, scope, **equal)
    for old in found:
        remove_standing(connection, scope, old.id)
        audit.record(connection, scope, _event("standing.revoke", old, details))
    return found


def granted(gate: Gate) -> list[Standing]:
    with gate.database.read() as connection:
        return list_standing(connection, gate.scope)


def grants_for(gate: Gate, kind: str, repository: str | None, target: str) -> list[Standing]:
    same = (one for one in granted(gate) if (one.kind, one.repository) == (kind, repository))
    return [one for one in same if one.target in (None, target)]


def approve_ahead(gate: Gate, seen: Proposal, *, this_run: bool = False) -> Proposal | None:
    """Approves what standing approvals cover. If that is only a part, it is a new proposal.

    `this_run` is the caller's own approval of all that the run proposes.
    """
    gate.require_writer(seen.repository)
    if seen.state != "pending" or seen.origin in STEERABLE:
        return None
    grants = grants_for(gate, seen.kind, seen.repository, seen.target)
    if not (this_run or grants):
        return None
    kind = kind_named(seen.kind)
    draft = kind.load(seen)
    part = kind.covered(draft, lambda item: this_run or any(_covers(g, item) for g in grants))
    if part is None:
        return None
    if part != draft:
        seen = gate.add(gate.derive(seen, part))
    leave = Leave(gate.scope.actor if this_run else grants[0].actor, now(), "standing", seen.digest)
    details = {"unattended": True, "standing": ["run"] if this_run else [g.id for g in grants]}
    return gate.change(seen, "proposal.approve", details, state="approved", leave=leave)


def _covers(standing: Standing, item: Item) -> bool:
    severe = RANK[item.severity] >= RANK[standing.severity or "note"]
    return severe and (not standing.rule or rule_matches(item.rule, standing.rule))


def _require_admin(gate: Gate) -> None:
    if gate.scope.role != "admin":
        raise ForbiddenError("Only an admin manages standing approvals; ask one.")


def _event(action: str, standing: Standing, more: Mapping[str, object]) -> audit.Event:
    terms = {name: getattr(standing, name) for name in ("kind", "target", "rule", "severity")}
    details = {**terms, "owner": standing.actor, **more}
    return audit.Event(action, standing.id, repository=standing.repository, details=details)
