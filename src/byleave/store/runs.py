"""Runs with their steps, and who holds each. Every change of state is a compare-and-set."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, and_, select, tuple_

from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.step import Step
from byleave.core.usage import Usage
from byleave.store.rows import load, load_by_prefix
from byleave.store.scoped import Position, columns_equal, newest_first, within
from byleave.store.tables.runs import checkpoint_writes, checkpoints, replays, runs, steps

State = Literal["running", "waiting", "interrupted", "done", "incomplete", "failed", "cancelled"]

OPEN: tuple[State, ...] = ("running", "waiting", "interrupted")
_OWN = [field.name for field in fields(Step) if field.name != "usage"]


@dataclass(frozen=True)
class Run:
    id: str
    kind: str
    state: State
    actor: str
    repository: str | None
    title: str
    created_at: datetime
    ended_at: datetime | None = None
    seconds: float = 0.0
    """Time at work, without the pauses."""
    error: str | None = None
    holder: str | None = None
    heartbeat_at: datetime | None = None
    pull: int | None = None
    """The number of the pull request that it is about."""


def add_run(connection: Connection, scope: Scope, run: Run, given: object) -> None:
    """`given` is the JSON that the run starts from. Only its `thread` outlasts the run."""
    connection.execute(runs.insert(), {**vars(run), "org": scope.org, "input": given})


def find_run(connection: Connection, scope: Scope, prefix: str) -> Run:
    """The run whose id starts with `prefix`."""
    query = select(runs).where(within(runs, scope))
    return load_by_prefix(connection, Run, query, prefix, "byleave runs list")


def latest_runs(
    connection: Connection,
    scope: Scope,
    limit: int | None,
    before: Position | None = None,
    words: Collection[str] = (),
    /,
    **equal: object,
) -> list[Run]:
    """`equal` gives columns' values, such as `kind`; None means any.

    All `words` are in a run's title, or in that of another run on its pull request.
    """
    only = columns_equal(runs, equal)
    if words:
        titled = and_(*(runs.c.title.icontains(word, autoescape=True) for word in words))
        place = (runs.c.repository, runs.c.pull)
        pulls = select(*place).where(within(runs, scope), titled).correlate(None)
        only.append(titled | tuple_(*place).in_(pulls))
    query = newest_first(select(runs).where(within(runs, scope), *only), runs, before)
    return load(connection, Run, query.limit(limit))


def input_of(connection: Connection, scope: Scope, run: str) -> Any:
    return connection.scalar(select(runs.c.input).where(_by_id(scope, run)))


def thread_in(given: Any) -> str | None:
    """The thread that a question's input names. Other runs have none."""
    return given.get("thread") if isinstance(given, dict) else None


def result_of(connection: Connection, scope: Scope, run: str) -> Any:
    return connection.scalar(select(runs.c.result).where(_by_id(scope, run)))


def still_open(connection: Connection, ids: Collection[str]) -> set[str]:
    """Takes no scope, since one state folder serves every organisation."""
    query = select(runs.c.id).where(runs.c.id.in_(ids), runs.c.state.in_(OPEN))
    return set(connection.scalars(query))


def abandoned(
    connection: Connection, ids: Collection[str], before: datetime
) -> list[tuple[str, str, str | None]]:
    """The organisation, id and repository of each open run that nobody has worked on since."""
    silent = (runs.c.id.in_(ids), runs.c.state.in_(OPEN), runs.c.heartbeat_at < before)
    query = select(runs.c.org, runs.c.id, runs.c.repository).where(*silent).with_for_update()
    return [(row.org, row.id, row.repository) for row in connection.execute(query)]


def take(connection: Connection, scope: Scope, seen: Run, holder: str) -> bool:
    """False if anybody else has touched the run since it was `seen`."""
    unchanged = (
        runs.c.state == seen.state,
        runs.c.holder == seen.holder,
        runs.c.heartbeat_at == seen.heartbeat_at,
    )
    values = {"state": "running", "holder": holder, "heartbeat_at": now(), "error": None}
    return _update(connection, and_(_by_id(scope, seen.id), *unchanged), values)


def renew(connection: Connection, scope: Scope, run: str, holder: str, seconds: float) -> bool:
    """Whether `holder` has the run. If so, it cannot lose it before this transaction ends."""
    held = and_(_by_id(scope, run), runs.c.holder == holder)
    return _update(connection, held, {"heartbeat_at": now(), "seconds": seconds})


def stop(
    connection: Connection,
    scope: Scope,
    run: str,
    state: State,
    result: object = None,
    error: str | None = None,
) -> bool:
    """Takes an open run from its holder. If `state` ends it, what a resume needs is deleted."""
    values = {"state": state, "holder": None, "result": result, "error": error}
    if state not in OPEN:
        thread = thread_in(input_of(connection, scope, run))
        values |= {"ended_at": now(), "input": {"thread": thread} if thread else None}
    stopped = _update(connection, and_(_by_id(scope, run), runs.c.state.in_(OPEN)), values)
    if stopped and state not in OPEN:
        for table in (replays, checkpoints, checkpoint_writes):
            connection.execute(table.delete().where(within(table, scope), table.c.run == run))
    return stopped


def _by_id(scope: Scope, run: str) -> ColumnElement[bool]:
    return and_(within(runs, scope), runs.c.id == run)


def _update(connection: Connection, condition: ColumnElement[bool], values: dict[str, Any]) -> bool:
    return connection.execute(runs.update().where(condition).values(values)).rowcount == 1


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
