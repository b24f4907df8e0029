from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byleave.bugs.answers.filter_names import EVERY, USUAL, Field
from byleave.cli.command import Invocation, command
from byleave.cli.commands.bugs import app
from byleave.cli.commands.bugs.filters import Limit, Offset, filtered
from byleave.cli.commands.bugs.printing import (
    TableFormat,
    TableFormatOption,
    answer,
    answer_with_list,
)

if TYPE_CHECKING:
    from byleave.bugs.answers.selection import Filter


@command(app)
@filtered(*EVERY)
def stats(
    invocation: Invocation,
    only: "Filter",
    by: Annotated[Field | None, typer.Option(help="Group by this field instead.")] = None,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """Count open and resolved bugs, and the time to resolve them."""
    from byleave.bugs.answers.metrics import metrics
    from byleave.cli.render.bugs.figures import metrics_blocks, metrics_rows

    result = metrics(invocation.runtime, only, by)
    headers = ("figure", "by", "name", "value")
    answer(output, result, lambda: metrics_blocks(result, by), headers, metrics_rows(result, by))


@command(app)
@filtered(*USUAL)
def trends(
    invocation: Invocation,
    only: "Filter",
    by: Annotated[Literal["week", "month", "sprint"], typer.Option(help="The period.")] = "month",
    periods: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1000, help="Default: 12, or all since --since."),
    ] = None,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """Chart created, resolved and backlog over time, and call out spikes."""
    from byleave.bugs.answers.trends import Point, trends
    from byleave.cli.render.bugs.figures import trends_blocks

    result = trends(invocation.runtime, only, by, periods)
    answer_with_list(output, result, lambda: trends_blocks(result), Point, result.points)


@command(app)
@filtered(*USUAL)
def aging(
    invocation: Invocation,
    only: "Filter",
    days: Annotated[int, typer.Option(metavar="N", min=0, help="Open at least this long.")] = 30,
    sort: Annotated[Literal["gravest", "oldest"], typer.Option(help="Which first.")] = "gravest",
    limit: Limit = 20,
    offset: Offset = 0,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """List bugs that have been open for long."""
    from byleave.bugs.answers.aging import aging
    from byleave.bugs.answers.summary import Summary
    from byleave.cli.render.bugs.figures import aging_blocks

    result = aging(invocation.runtime, only, days, offset, limit, sort)
    answer_with_list(output, result, lambda: aging_blocks(result), Summary, result.results)


@command(app)
@filtered(*USUAL, "state")
def reopened(
    invocation: Invocation,
    only: "Filter",
    limit: Limit = 20,
    offset: Offset = 0,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """List bugs that were reopened."""
    from byleave.bugs.answers.aging import reopened
    from byleave.bugs.answers.summary import Summary
    from byleave.cli.render.bugs.figures import reopened_blocks

    result = reopened(invocation.runtime, only, offset, limit)
    answer_with_list(output, result, lambda: reopened_blocks(result), Summary, result.results)
