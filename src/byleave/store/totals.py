"""Counts over all organisations, for the operator. They take no scope."""

from dataclasses import dataclass

from sqlalchemy import Connection, Table, func, select

from byleave.core.identity import now
from byleave.store.tables.jobs import jobs
from byleave.store.tables.proposals import proposals
from byleave.store.tables.runs import runs


@dataclass(frozen=True)
class Totals:
    jobs: dict[str, int]
    runs: dict[str, int]
    proposals: dict[str, int]
    longest_wait: float
    """Seconds for which the oldest queued job has been due."""


def totals(connection: Connection) -> Totals:
    def by_state(table: Table) -> dict[str, int]:
        query = select(table.c.state, func.count()).group_by(table.c.state)
        return {row[0]: row[1] for row in connection.execute(query)}

    due = connection.scalar(select(func.min(jobs.c.due_at)).where(jobs.c.state == "queued"))
    wait = max((now() - due).total_seconds(), 0) if due else 0
    return Totals(by_state(jobs), by_state(runs), by_state(proposals), wait)


def organisations_with_proposals(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(proposals.c.org).distinct()))
