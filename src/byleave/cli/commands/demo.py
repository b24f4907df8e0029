from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Format, FormatOption, Invocation, command, new_app
from byleave.cli.reviewing import ReviewFormat, exit_code, printer

if TYPE_CHECKING:
    from byleave.jobs.demo.stage import Stage

app = new_app()


class Scene(StrEnum):
    review = "review"
    bugs = "bugs"


@command(app)
def demo(
    invocation: Invocation,
    scene: Annotated[Scene, typer.Argument(help="What to show.")] = Scene.review,
    output: FormatOption = Format.text,
) -> int:
    """Review a sample repository, or look into its sample tracker, offline and with no model."""
    from byleave.cli.output import say
    from byleave.jobs.demo.stage import set_stage

    announce = print if output is Format.text else say
    announce(
        "This is a sample: a made-up repository and bug tracker in a temporary folder. "
        "What follows is computed from them for real.\n"
    )
    with set_stage() as stage:
        code = (_review if scene is Scene.review else _bugs)(stage, output)
    advice = "review` in a repository" if scene is Scene.review else "bugs import` on an export"
    announce(f"\nThe sample is gone now. Run `byleave {advice} of your own.")
    return code


def _review(stage: "Stage", output: Format) -> int:
    from byleave.code.request import ChangeRequest
    from byleave.jobs.review import ReviewOptions, review

    request = ChangeRequest(stage.repository)
    return exit_code(review(stage.runtime, request, ReviewOptions(), printer(ReviewFormat(output))))


def _bugs(stage: "Stage", output: Format) -> int:
    from byleave.bugs.answers.metrics import metrics
    from byleave.bugs.answers.selection import Filter
    from byleave.cli.output import print_json
    from byleave.cli.render.bugs.figures import metrics_blocks
    from byleave.cli.render.bugs.terminal import draw
    from byleave.cli.render.located import print_located
    from byleave.jobs.bugs.locating import locate_in

    figures = metrics(stage.runtime, Filter())
    located = locate_in(stage.runtime, stage.keys["crash"], stage.repository, "main", limit=3)
    if output is Format.json:
        print_json({"stats": figures, "locate": located})
    else:
        print("$ byleave bugs stats")
        draw([*metrics_blocks(figures)])
        print(f"\n$ byleave bugs locate {stage.keys['crash']}")
        print_located(located)
    return 0
