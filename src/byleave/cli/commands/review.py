from pathlib import Path
from typing import Annotated

import typer

from byleave.cli import change
from byleave.cli.command import Invocation, command, new_app
from byleave.cli.reviewing import FailOn, FormatOption, ReviewFormat, exit_code, printer

app = new_app()


@command(app)
def review(
    invocation: Invocation,
    repo: change.Repo = None,
    base: change.Base = None,
    head: change.Head = None,
    staged: change.Staged = False,
    patch: change.Patch = None,
    config: change.Config = None,
    sarif: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Add another linter's results.")
    ] = None,
    fail_on: FailOn = None,
    output: FormatOption = ReviewFormat.text,
) -> int:
    """Review a change.

    With no option, that is the current branch with its uncommitted work, against the default
    branch. If that is empty, it is the last commit.
    """
    from byleave.jobs.review import ReviewOptions, review

    request = change.change_request(repo, base, head, staged, patch)
    options = ReviewOptions(change.read_config(config), tuple(sarif or ()))
    return exit_code(review(invocation.runtime, request, options, printer(output)), fail_on)
