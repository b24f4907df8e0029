"""Runs and their steps."""

from dataclasses import replace
from typing import Annotated

from fastapi import Query

from byleave.runs import history
from byleave.runs.history import RunDetails, RunSummary
from byleave.runs.timeline import Timeline, timeline_of
from byleave.server.callers import Engineer, Viewer
from byleave.server.hosted import require_hosted
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.store.runs import State
from byleave.store.scoped import Position
from byleave.worker.queue import requests as queue
from byleave.worker.queue.kinds import ResumeWork
from byleave.worker.queue.requests import JobStatus

router = Router("runs")


@router.get("/runs")
def list_runs(
    runtime: Viewer,
    paging: Paged,
    kind: str | None = None,
    repository: str | None = None,
    state: State | None = None,
    search: Annotated[
        str,
        Query(max_length=500, description="A pull request's URL or number, or words of a title."),
    ] = "",
) -> Page[RunSummary]:
    """Newest first. With `state`, a page may be short though more follow."""
    only = {"kind": kind, "repository": repository}
    # A run whose process was killed is interrupted, though its row still says that it runs.
    stored = ("interrupted", "running") if state == "interrupted" else (state,)
    found = [
        run
        for each in stored
        for run in history.runs_before(
            runtime, paging.limit + 1, paging.before(), search, state=each, **only
        )
    ]
    page = paging.cut(sorted(found, key=_position, reverse=True), _position)
    return replace(page, items=[run for run in page.items if state in (None, run.state)])


@router.get("/timeline")
def get_timeline(
    runtime: Viewer, repository: str, pull: Annotated[int, Query(ge=1, lt=10**12)]
) -> Timeline:
    """A pull request's runs, proposals, decisions, failed sends, retries and results."""
    return timeline_of(runtime, repository, pull)


@router.get("/runs/{run}")
def get_run(runtime: Viewer, run: str) -> RunDetails:
    """Its steps and its result. The words of somebody else's question are left out."""
    return _without_others_words(history.show_run(runtime, run))


@router.post("/runs/{run}/cancel")
def cancel_run(runtime: Engineer, run: str) -> RunDetails:
    """Ends it, and deletes its checkpoints."""
    return _without_others_words(history.cancel_run(runtime, run))


@router.post("/runs/{run}/resume", status=202)
def resume_run(runtime: Engineer, run: str) -> JobStatus:
    """Queues the rest of an interrupted run. No finished model call is repeated."""
    return queue.submit(runtime, "resume", ResumeWork(require_hosted(runtime, run)))


def _position(run: RunSummary) -> Position:
    return run.created_at, run.id


def _without_others_words(run: RunDetails) -> RunDetails:
    if run.kind != "ask" or run.thread:
        return run
    steps = [replace(step, detail="", error=step.error and "failed") for step in run.steps]
    return replace(run, steps=steps, result=None)
