from enum import StrEnum
from typing import Annotated

import typer

from byleave.cli.command import Format, FormatOption, Invocation, command, new_app
from byleave.cli.reviewing import ReviewFormat, exit_code, printer

app = new_app()


class Scene(StrEnum):
    review = "review"


@command(app)
def demo(
    invocation: Invocation,
    scene: Annotated[Scene, typer.Argument(help="What to show.")] = Scene.review,
    output: FormatOption = Format.text,
) -> int:
    """Review a small sample repository, offline and with no model."""
    from byleave.cli.output import say
    from byleave.code.request import ChangeRequest
    from byleave.jobs.demo.stage import set_stage
    from byleave.jobs.review import ReviewOptions, review

    announce = print if output is Format.text else say
    announce("This is a sample: a made-up repository in a temporary folder, reviewed for real.\n")
    with set_stage() as stage:
        request = ChangeRequest(stage.repository)
        report = review(stage.runtime, request, ReviewOptions(), printer(ReviewFormat(output)))
    announce("\nThe sample is gone now. Run `byleave review` in a repository of your own.")
    return exit_code(report)
