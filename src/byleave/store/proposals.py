"""Proposals. Every change is a compare-and-set on the row as it was seen."""

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, select

from byleave.core.errors import ConflictError, InputError, NotFoundError
from byleave.core.proposal import IN_FLIGHT, OPEN, Proposal, State
from byleave.core.scope import Scope
from byleave.store.scoped import Position, columns_equal, newest_first, within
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
    found = []
    if prefix.isascii() and prefix.isalnum():
        found = _select(connection, scope, [proposals.c.id.startswith(prefix.lower())], 5)
    if not found:
        raise NotFoundError(f"There is no proposal {prefix!r}; `byleave inbox list` shows the ids.")
    if len(found) > 1:
        ids = ", ".join(proposal.id for proposal in found)
        raise InputError(f"Several proposals start with {prefix!r} ({ids}); give more of the id.")
    return found[0]


def list_proposals(
    connection: Connection,
    scope: Scope,
    states: Collection[State] = (),
    limit: int | None = None,
    **equal: str | None,
) -> list[Proposal]:
    """Newest first. `equal` gives columns' values, such as `target`; None means any."""
    return proposals_before(connection, scope, states, limit, None, equal)


def proposals_before(
    connection: Connection,
    scope: Scope,
    states: Collection[State],
    limit: int | None,
    before: Position | None,
    equal: Mapping[str, str | None],
    also: Collection[ColumnElement[bool]] = (),
) -> list[Proposal]:
    conditions = columns_equal(proposals, equal)
    conditions += also
    if states:
        conditions.append(proposals.c.state.in_(states))
    return _select(connection, scope, conditions, limit, before)


def revisions(connection: Connection, scope: Scope, latest: int) -> dict[str, int]:
    """Of the proposals that are open, and of the latest ones whatever their state."""
    query = select(proposals.c.id, proposals.c.revision).where(within(proposals, scope))
    queries = (
        query.where(proposals.c.state.in_(OPEN)),
        newest_first(query, proposals, None).limit(latest),
    )
    return {name: revision for each in queries for name, revision in connection.execute(each)}


def _select(
    connection: Connection,
    scope: Scope,
    conditions: list[ColumnElement[bool]],
    limit: int | None,
    before: Position | None = None,
) -> list[Proposal]:
    query = select(*(proposals.c[name] for name in _NAMES))
    query = query.where(within(proposals, scope), *conditions)
    rows = connection.execute(newest_first(query, proposals, before).limit(limit))
    return [msgspec.convert(dict(zip(_NAMES, row, strict=True)), Proposal) for row in rows]


def _values(proposal: Proposal, names: list[str]) -> dict[str, Any]:
    values = {name: getattr(proposal, name) for name in names}
    return values | {name: msgspec.to_builtins(values[name]) for name in _NESTED if name in values}
