"""What the commands that end in a review share."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byleave.core.finding import RANK, Severity

if TYPE_CHECKING:
    from byleave.review.outcome import Outcome
    from byleave.review.run import Watcher

ReviewFormat = Literal["text", "json", "markdown", "sarif", "github", "codequality"]
FailOn = Annotated[
    Severity | None, typer.Option(help="Exit with 1 on a finding this severe or worse.")
]
FormatOption = Annotated[ReviewFormat, typer.Option("--format", help="How to print the review.")]


def printer(output: ReviewFormat) -> "Watcher":
    """A watcher that prints the review."""
    from byleave.cli.render.printer import printer_for

    return printer_for(output)


def exit_code(report: "Outcome", fail_on: Severity | None = None, secrets: bool = False) -> int:
    """With `secrets`, any secret finding fails, however mild."""
    if not report.went_well:
        return 3
    failing = [one for one in RANK if fail_on and RANK[one] >= RANK[fail_on]]
    families = ["secret"] if secrets else []
    return int(any(one.severity in failing or one.family in families for one in report.findings))
