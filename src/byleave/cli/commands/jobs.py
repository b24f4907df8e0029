from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation, LimitOption, command

if TYPE_CHECKING:
    from byleave.worker.queue.requests import JobStatus

Id = Annotated[str, typer.Argument(metavar="ID", help="The job's id.")]


@command("list")
def list_jobs(
    invocation: Invocation,
    everything: Annotated[bool, typer.Option("--all", help="Also those that have ended.")] = False,
    limit: LimitOption = 100,
) -> None:
    """List the jobs that wait, run or have failed, with the next try of each."""
    from byleave.store.jobs import OPEN
    from byleave.worker.queue.requests import jobs_before

    found = jobs_before(invocation.runtime, limit, None, () if everything else (*OPEN, "failed"))
    headers = ("ID", "State", "Next try", "What", "Cause")
    rows = ((job.id, job.state, _next_try(job), job.title, job.error) for job in found)
    invocation.show_table({"jobs": found}, headers, rows, "No job waits, runs or has failed.")


@command()
def retry(invocation: Invocation, job: Id) -> None:
    """Queue a failed or cancelled job again, for a server or a worker to run."""
    from byleave.worker.queue import requests

    queued = requests.retry(invocation.runtime, job)
    invocation.show(queued, f"Job {queued.id} is queued.")


@command()
def dismiss(invocation: Invocation, job: Id) -> None:
    """Give up on a failed job. It keeps its cause."""
    from byleave.worker.queue import requests

    dismissed = requests.dismiss(invocation.runtime, job)
    invocation.show(dismissed, f"Job {dismissed.id} is dismissed.")


def _next_try(job: "JobStatus") -> str:
    return f"{job.due_at.astimezone():%Y-%m-%d %H:%M:%S}" if job.state == "queued" else ""
