"""Listing, showing and cancelling runs. The fields here are the commands' JSON."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from byleave.core.errors import ForbiddenError
from byleave.core.proposal import OPEN
from byleave.core.scope import Scope
from byleave.core.step import Step
from byleave.core.usage import Usage
from byleave.forges.address import is_pull_url, parse_pull_url
from byleave.runs.folders import cancel_abandoned, sweep
from byleave.runs.lease import require_open, true_state
from byleave.runs.runtime import Runtime
from byleave.store import audit, runs
from byleave.store.docs_pulls import change_docs_pull, list_docs_pulls
from byleave.store.proposals import list_proposals
from byleave.store.runs import Run, State, steps_of
from byleave.store.scoped import Position
from byleave.store.threads import threads_of


@dataclass(frozen=True)
class RunSummary:
    id: str
    kind: str
    state: State
    title: str
    repository: str | None
    actor: str
    created_at: datetime
    ended_at: datetime | None
    seconds: float
    usage: Usage
    error: str | None
    thread: str | None
    """Of a question, and only for the one who asked it."""
    pull: int | None
    """The number of the pull request that it is about."""


@dataclass(frozen=True)
class RunDetails(RunSummary):
    steps: list[Step]
    result: Any
    note: str | None
    """What it waits for, or what its cancelling has stopped."""


def list_runs(runtime: Runtime, limit: int, search: str = "") -> list[RunSummary]:
    """Newest first."""
    cancel_abandoned(runtime)
    sweep(runtime)
    return runs_before(runtime, limit, None, search)


def runs_before(
    runtime: Runtime, limit: int, before: Position | None, search: str = "", /, **equal: str | None
) -> list[RunSummary]:
    """`search` is a pull request's URL or number, or words of a title."""
    pull, words = None, search.split()
    if number := re.fullmatch("[#!]?([0-9]{1,12})", search.strip()):
        pull, words = int(number[1]), []
    elif len(words) == 1 and "://" in search and is_pull_url(words[0], runtime.settings):
        remote, pull = parse_pull_url(words.pop(), runtime.settings)
        equal["repository"] = remote.key
    with runtime.database.read() as connection:
        found = runs.latest_runs(
            connection, runtime.scope, limit, before, words, pull=pull, **equal
        )
        ids = [run.id for run in found]
        steps = steps_of(connection, runtime.scope, ids)
        threads = threads_of(connection, runtime.scope, ids)
    return [_summary(runtime, run, steps[run.id], threads.get(run.id)) for run in found]


def show_run(runtime: Runtime, prefix: str) -> RunDetails:
    with runtime.database.read() as connection:
        run = runs.find_run(connection, runtime.scope, prefix)
        steps = steps_of(connection, runtime.scope, [run.id])[run.id]
        result = runs.result_of(connection, runtime.scope, run.id)
        thread = threads_of(connection, runtime.scope, [run.id]).get(run.id)
        note = _note(connection, runtime.scope, run)
    summary = _summary(runtime, run, steps, thread)
    return RunDetails(**vars(summary), steps=steps, result=result, note=note)


def cancel_run(runtime: Runtime, prefix: str) -> RunDetails:
    """A process that is working on it can write no more, and stops at its next heartbeat."""
    scope = runtime.scope
    if scope.role == "viewer":
        raise ForbiddenError("A viewer cannot cancel a run; ask an engineer or an admin.")
    with runtime.database.write() as connection:
        run = runs.find_run(connection, scope, prefix)
        if not end_run(connection, scope, run.id):
            require_open(runs.find_run(connection, scope, run.id))
        record_cancel(connection, scope, run)
    sweep(runtime)
    return show_run(runtime, run.id)


def record_cancel(connection: Connection, scope: Scope, run: Run) -> None:
    details = {"title": run.title, "owner": run.actor}
    event = audit.Event("run.cancel", run.id, "ok", run.repository, run.id, details)
    audit.record(connection, scope, event)


def end_run(connection: Connection, scope: Scope, run: str, why: str | None = None) -> bool:
    """Cancels the run and its watch on a pull request. False if it was not open."""
    if not runs.stop(connection, scope, run, "cancelled", error=why):
        return False
    for watch in list_docs_pulls(connection, scope, run=run, state="following"):
        change_docs_pull(connection, scope, watch, state="cancelled")
    return True


def _note(connection: Connection, scope: Scope, run: Run) -> str | None:
    watches = list_docs_pulls(connection, scope, run=run.id) if run.kind == "docs-loop" else []
    if watches and run.state == "cancelled":
        return (
            "byleave no longer follows the docs of this pull request. "
            "Asking for a docs draft of it starts that again."
        )
    if run.state != "waiting":
        return None
    proposed = list_proposals(connection, scope, repository=run.repository, run=run.id)
    states = {one.state for one in proposed}
    if "pending" in states:
        return "It waits for a decision on its proposal."
    if not states.isdisjoint(OPEN):
        return "Its proposal is approved, and has yet to arrive."
    if not watches:
        return "No proposal of it waits for a decision."
    if number := watches[0].number:
        return f"It follows docs pull request #{number} until that is merged or closed."
    so_far = "No docs edit waits for a decision" if proposed else "It has no docs edit to propose"
    return f"{so_far}. It watches the pull request until that ends, and looks again at each push."


def _summary(runtime: Runtime, run: Run, steps: list[Step], thread: str | None) -> RunSummary:
    return RunSummary(
        id=run.id,
        kind=run.kind,
        state=true_state(runtime, run),
        title=run.title,
        repository=run.repository,
        actor=run.actor,
        created_at=run.created_at,
        ended_at=run.ended_at,
        seconds=round(run.seconds, 3),
        usage=sum((step.usage for step in steps), Usage()),
        error=run.error,
        thread=thread,
        pull=run.pull,
    )
