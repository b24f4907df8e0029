"""What `ask` and `chat` share."""

from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation
from byleave.cli.output import print_json, say
from byleave.guard.terminal import one_line, printable

if TYPE_CHECKING:
    from byleave.ask.answer import Answer
    from byleave.ask.answerer import Repositories
    from byleave.core.step import Step

RepoOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="URL|DIR", help="Ask about it; may be repeated. Default: the current folder."
    ),
]
ThreadOption = Annotated[
    str | None, typer.Option(metavar="ID", help="Go on with this conversation.")
]


class Progress:
    """Shows each step as it ends, if someone is watching."""

    def __init__(self, shown: bool) -> None:
        self._shown = shown
        self.thread: str | None = None

    def started(self, thread: str, run: str) -> None:
        self.thread = thread

    def step(self, step: "Step") -> None:
        if self._shown:
            say(f"· {step.agent}: {step.tool or step.detail}{' (failed)' * bool(step.error)}")


def repositories(invocation: Invocation, given: list[str] | None) -> "Repositories":
    from byleave.ask.answerer import Repositories
    from byleave.tools.serving import plan_offer

    offer = plan_offer(given or (), "", False, None, invocation.settings)
    return Repositories(offer.repositories, offer.remotes)


def print_answer(answer: "Answer", as_json: bool) -> int:
    """Returns the exit code."""
    if as_json:
        print_json(answer)
    else:
        print(printable(answer.answer))
        if answer.evidence:
            sources = "; ".join(one.source for one in answer.evidence)
            print(f"\n{one_line(f'Evidence: {sources}')}")
    return 3 if answer.status == "incomplete" else 0
