from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Format, FormatOption, Invocation, command
from byleave.cli.output import print_json, print_table

if TYPE_CHECKING:
    from byleave.worker.queue.requests import JobStatus

Id = Annotated[str, typer.Argument(metavar="ID", help="The job's id.")]


@command("list")
def list_jobs(
    invocation: Invocation,
    everything: Annotated[bool, typer.Option("--all", help="Also those that have ended.")] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many.")] = 100,
    output: FormatOption = Format.text,
) -> None:
    """List the jobs that wait, run or have failed, with the next try of each."""
    from byleave.store.jobs import OPEN
    from byleave.worker.queue.requests import jobs_before

    found = jobs_before(invocation.runtime, limit, None, () if everything else (*OPEN, "failed"))
    if output is Format.json:
        print_json({"jobs": found})
    elif not found:
        print("No job waits, runs or has failed.")
    else:
        rows = [(job.id, job.state, _next_try(job), job.title, job.error) for job in found]
        print_table(("ID", "State", "Next try", "What", "Cause"), rows)


@command()
def retry(invocation: Invocation, job: Id, output: FormatOption = Format.text) -> None:
    """Queue a failed or cancelled job again, for a server or a worker to run."""
    from byleave.worker.queue import requests

    _print(requests.retry(invocation.runtime, job), "queued", output)


@command()
def dismiss(invocation: Invocation, job: Id, output: FormatOption = Format.text) -> None:
    """Give up on a failed job. It keeps its cause."""
    from byleave.worker.queue import requests

    _print(requests.dismiss(invocation.runtime, job), "dismissed", output)


def _next_try(job: "JobStatus") -> str:
    return f"{job.due_at.astimezone():%Y-%m-%d %H:%M:%S}" if job.state == "queued" else ""


def _print(job: "JobStatus", outcome: str, output: Format) -> None:
    if output is Format.json:
        print_json(job)
    else:
        print(f"Job {job.id} is {outcome}.")
