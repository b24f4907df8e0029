from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli import reviewing
from byleave.cli.command import Invocation, LimitOption, command
from byleave.cli.output import print_json, print_table
from byleave.guard.terminal import one_line

if TYPE_CHECKING:
    from byleave.core.step import Step
    from byleave.core.usage import Usage


Id = Annotated[str, typer.Argument(metavar="ID", help="The run's id, or its first characters.")]


@command("list")
def list_runs(
    invocation: Invocation,
    limit: LimitOption = 20,
    search: Annotated[
        str,
        typer.Option(metavar="TEXT", help="A pull request's URL or number, or words of a title."),
    ] = "",
) -> None:
    """List the latest runs."""
    from byleave.runs import history

    runs = history.list_runs(invocation.runtime, limit, search)
    headers = ("ID", "Kind", "State", "Started", "Tokens", "Title", "Repository")
    rows = (
        (
            run.id,
            run.kind,
            run.state,
            f"{run.created_at.astimezone():%Y-%m-%d %H:%M}",
            _tokens(run.usage),
            run.title,
            run.repository,
        )
        for run in runs
    )
    empty = "No run matches." if search else "No runs yet. `byleave review` starts one."
    invocation.show_table({"runs": runs}, headers, rows, empty)


@command()
def show(invocation: Invocation, run: Id) -> None:
    """Show a run's steps. The JSON also has its result."""
    from byleave.runs.drive import how_to_resume
    from byleave.runs.history import show_run

    found = show_run(invocation.runtime, run)
    if invocation.as_json:
        print_json(found)
        return
    place = f" in {found.repository}" if found.repository else ""
    print(one_line(f"Run {found.id}: {found.kind} of {found.title}{place}"))
    facts = [found.state, f"{found.seconds:.1f} s"]
    if found.usage.calls:
        facts += [f"tokens {_tokens(found.usage)}", f"cost {_cost(found.usage)}"]
    print(", ".join(facts))
    for line in filter(None, (found.error, found.note)):
        print(one_line(line))
    print()
    headers = ("Agent", "Step", "Seconds", "Tokens", "Cost", "Detail")
    print_table(headers, map(_step_row, found.steps))
    if found.state == "interrupted":
        print(f"\n{how_to_resume(found.id, invocation.org)}")


@command()
def resume(invocation: Invocation, run: Id, output: reviewing.FormatOption = "text") -> int:
    """Go on with an interrupted run. No finished model call is repeated."""
    from byleave.ask.answer import Answer
    from byleave.cli.asking import print_answer
    from byleave.cli.drafting import conclude
    from byleave.docs.drafting.drafter import Drafted
    from byleave.review.run import Reviewed
    from byleave.runs import drive

    result = drive.resume(invocation.runtime, run, lambda _: reviewing.printer(output))
    if isinstance(result, Answer):
        return print_answer(result, invocation.as_json)
    if isinstance(result, Drafted):
        return conclude(invocation, result)
    return reviewing.exit_code(result.report) if isinstance(result, Reviewed) else 0


@command()
def cancel(invocation: Invocation, run: Id) -> None:
    """End a run, and delete its checkpoints and its snapshot."""
    from byleave.runs.history import cancel_run

    cancelled = cancel_run(invocation.runtime, run)
    invocation.show(cancelled, f"Run {cancelled.id} is cancelled. {cancelled.note or ''}".rstrip())


@command()
def timeline(
    invocation: Invocation,
    url: Annotated[str, typer.Argument(metavar="URL", help="The pull request.")],
) -> None:
    """Show a pull request's runs, decisions, failed sends and results, in order."""
    from byleave.forges.address import parse_pull_url
    from byleave.runs.timeline import timeline_of

    remote, number = parse_pull_url(url, invocation.runtime.settings)
    found = timeline_of(invocation.runtime, remote.key, number)
    rows = (
        (
            f"{one.at.astimezone():%Y-%m-%d %H:%M}",
            one.what,
            one.actor,
            one.proposal or one.run,
            one.reason or one.url or one.title,
        )
        for one in found.moments
    )
    empty = "byleave has done nothing for this pull request."
    invocation.show_table(found, ("When", "What", "Who", "ID", "Detail"), rows, empty)


def _step_row(step: "Step") -> tuple[str, ...]:
    detail = f"{step.detail} (failed: {step.error})" if step.error else step.detail
    what = step.tool or step.model or step.kind
    return step.agent, what, f"{step.seconds:.2f}", _tokens(step.usage), _cost(step.usage), detail


def _tokens(usage: "Usage") -> str:
    return f"{usage.input_tokens:,} in / {usage.output_tokens:,} out" if usage.calls else ""


def _cost(usage: "Usage") -> str:
    if not usage.calls:
        return ""
    return "unknown" if usage.cost is None else f"{usage.cost:.4f}"
