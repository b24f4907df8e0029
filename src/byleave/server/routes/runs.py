"""Runs and their steps."""

from dataclasses import replace

from byleave.jobs import queue
from byleave.jobs.accounts.hosted import require_hosted
from byleave.jobs.queue import JobStatus
from byleave.jobs.queue.kinds import ResumeWork
from byleave.jobs.runs import history
from byleave.jobs.runs.history import RunDetails, RunSummary
from byleave.jobs.runtime import Runtime
from byleave.server.callers import Engineer, Viewer
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router

router = Router("runs")


@router.get("/runs")
def list_runs(
    runtime: Viewer, paging: Paged, kind: str | None = None, repository: str | None = None
) -> Page[RunSummary]:
    """Newest first."""
    only = {"kind": kind, "repository": repository}
    found = history.runs_before(runtime, paging.limit + 1, paging.before(), **only)
    return paging.cut(found, lambda run: (run.created_at, run.id))


@router.get("/runs/{run}")
def get_run(runtime: Viewer, run: str) -> RunDetails:
    """Its steps and its result. The words of somebody else's question are left out."""
    return _discreet(runtime, history.show_run(runtime, run))


@router.post("/runs/{run}/cancel")
def cancel_run(runtime: Engineer, run: str) -> RunDetails:
    """Ends it, and deletes its checkpoints."""
    return _discreet(runtime, history.cancel_run(runtime, run))


@router.post("/runs/{run}/resume", status=202)
def resume_run(runtime: Engineer, run: str) -> JobStatus:
    """Queues the rest of an interrupted run. No finished model call is repeated."""
    return queue.submit(runtime, "resume", ResumeWork(require_hosted(runtime, run)))


def _discreet(runtime: Runtime, run: RunDetails) -> RunDetails:
    if run.kind != "ask" or run.actor == runtime.scope.actor:
        return run
    steps = [replace(step, detail="", error=step.error and "failed") for step in run.steps]
    return replace(run, steps=steps, result=None)
