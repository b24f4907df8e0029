"""What runs did, and the answers that a resume replays instead of asking again."""

from collections.abc import Collection
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import Connection, select

from byleave.core.scope import Scope
from byleave.core.step import Step
from byleave.core.usage import Usage
from byleave.store.scoped import within
from byleave.store.tables.runs import replays, steps

_OWN = [field.name for field in fields(Step) if field.name != "usage"]


def add_step(connection: Connection, scope: Scope, run: str, step: Step) -> None:
    own = {name: getattr(step, name) for name in _OWN}
    connection.execute(steps.insert(), {**own, **asdict(step.usage), "org": scope.org, "run": run})


def steps_of(connection: Connection, scope: Scope, ids: Collection[str]) -> dict[str, list[Step]]:
    """The steps of each run, in the order in which they finished."""
    found: dict[str, list[Step]] = {run: [] for run in ids}
    query = select(steps).where(within(steps, scope), steps.c.run.in_(ids)).order_by(steps.c.id)
    for row in connection.execute(query).mappings():
        usage = Usage(**{field.name: row[field.name] for field in fields(Usage)})
        found[row["run"]].append(Step(usage=usage, **{name: row[name] for name in _OWN}))
    return found


def add_replay(connection: Connection, scope: Scope, run: str, key: str, value: object) -> None:
    connection.execute(replays.insert(), {"org": scope.org, "run": run, "key": key, "value": value})


def replays_of(connection: Connection, scope: Scope, run: str) -> dict[str, Any]:
    query = select(replays).where(within(replays, scope), replays.c.run == run)
    return {row.key: row.value for row in connection.execute(query)}
