from typing import TYPE_CHECKING

from byleave.cli.answering import USUAL, Shape, ShapeOption, answer, filtered
from byleave.cli.command import Invocation, command
from byleave.cli.commands.bugs import app

if TYPE_CHECKING:
    from byleave.bugs.answers.selection import Filter


@command(app)
@filtered(*USUAL, "dated")
def stats(invocation: Invocation, only: "Filter", output: ShapeOption = Shape.text) -> None:
    """Count open and resolved bugs, and the time to resolve them."""
    from byleave.bugs.answers.metrics import metrics
    from byleave.cli.render.bugs.figures import metrics_blocks, metrics_rows

    result = metrics(invocation.runtime, only)
    headers = ("figure", "by", "name", "value")
    answer(output, result, lambda: metrics_blocks(result), headers, metrics_rows(result))
