"""Proposals that have leave and are not published, of every organisation."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from byleave.core.proposal import IN_FLIGHT, OUTBOX, State
from byleave.core.scope import DEFAULT_ORG
from byleave.store.tables.accounts import organisations
from byleave.store.tables.proposals import proposals


class Unsent(NamedTuple):
    id: str
    org: str
    repository: str | None
    state: State
    revision: int
    sender: str | None


def unsent_anywhere(connection: Connection) -> list[Unsent]:
    """Without those that write to a disk, which may be another machine's."""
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
