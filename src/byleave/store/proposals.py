"""Proposals. Every change is a compare-and-set on the row as it was seen."""

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, select

from byleave.core.errors import ConflictError
from byleave.core.proposal import IN_FLIGHT, OPEN, OUTBOX, Proposal, State
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.store.rows import load, load_by_prefix
from byleave.store.scoped import Position, columns_equal, newest_first, within
from byleave.store.tables.accounts import organisations
from byleave.store.tables.proposals import proposals

_NAMES = [field.name for field in fields(Proposal)]
_NESTED = ("writes", "leave", "receipts")


class OvertakenError(ConflictError):
    def __init__(self, proposal: str) -> None:
        super().__init__(
            f"Proposal {proposal} was decided or changed elsewhere just now; "
            f"see `byleave inbox show {proposal}`."
        )


def add_proposal(
    connection: Connection, scope: Scope, proposal: Proposal, slot: str | None = None
) -> None:
    """Raises IntegrityError if a pending proposal has the `slot`."""
    row = {**_values(proposal, _NAMES), "org": scope.org, "slot": slot}
    connection.execute(proposals.insert(), row)


def change_proposal(
    connection: Connection, scope: Scope, seen: Proposal, **changes: Any
) -> Proposal:
    """Raises IntegrityError if that would put a second proposal for its target in flight."""
    changed = replace(seen, **changes, revision=seen.revision + 1)
    values = _values(changed, [*changes, "revision"])
    values["turn"] = changed.target if changed.state in IN_FLIGHT else None
    if changed.state != "pending":
        values["slot"] = None
    unchanged = (proposals.c.id == seen.id, proposals.c.revision == seen.revision)
    update = proposals.update().where(within(proposals, scope), *unchanged).values(values)
    if connection.execute(update).rowcount != 1:
        raise OvertakenError(seen.id)
    return changed


def find_proposal(connection: Connection, scope: Scope, prefix: str) -> Proposal:
    """The proposal whose id starts with `prefix`."""
    query = select(proposals).where(within(proposals, scope))
    return load_by_prefix(connection, Proposal, query, prefix, "byleave inbox list")


def list_proposals(
    connection: Connection,
    scope: Scope,
    states: Collection[State] = (),
    limit: int | None = None,
    before: Position | None = None,
    also: Collection[ColumnElement[bool]] = (),
    /,
    **equal: str | None,
) -> list[Proposal]:
    """Newest first. `equal` gives columns' values, such as `target`; None means any."""
    conditions = [*columns_equal(proposals, equal), *also]
    if states:
        conditions.append(proposals.c.state.in_(states))
    query = select(proposals).where(within(proposals, scope), *conditions)
    return load(connection, Proposal, newest_first(query, proposals, before).limit(limit))


def proposals_on_pull(
    connection: Connection, scope: Scope, key: str, number: int, runs: Collection[str]
) -> list[Proposal]:
    """Those for that pull request, and those that its `runs` made for other places."""
    c = proposals.c
    about = (c.target.like(f"%://%/{number}") & (c.kind != "bug")) | c.run.in_(runs)
    return list_proposals(connection, scope, (), None, None, [about], repository=key)


def revisions(connection: Connection, scope: Scope, latest: int) -> dict[str, int]:
    """Of the proposals that are open, and of the latest ones whatever their state."""
    query = select(proposals.c.id, proposals.c.revision).where(within(proposals, scope))
    queries = (
        query.where(proposals.c.state.in_(OPEN)),
        newest_first(query, proposals, None).limit(latest),
    )
    return {name: revision for each in queries for name, revision in connection.execute(each)}


def _values(proposal: Proposal, names: list[str]) -> dict[str, Any]:
    values = {name: getattr(proposal, name) for name in names}
    return values | {name: msgspec.to_builtins(values[name]) for name in _NESTED if name in values}


def organisations_with_proposals(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(proposals.c.org).distinct()))


class Unsent(NamedTuple):
    id: str
    org: str
    repository: str | None
    state: State
    revision: int
    sender: str | None


def unsent_anywhere(connection: Connection) -> list[Unsent]:
    """Every organisation's that have leave and are not published, but for writes to a disk."""
    c = proposals.c
    # With the organisations named, the index on the state can be used.
    orgs = [DEFAULT_ORG, *connection.scalars(select(organisations.c.org))]
    query = select(*(c[name] for name in Unsent._fields)).where(
        c.org.in_(orgs),
        c.state.in_(("approved", "failed", *IN_FLIGHT)),
        c.kind != "files",
        ~c.target.startswith(OUTBOX),
    )
    return [Unsent(*row) for row in connection.execute(query)]
