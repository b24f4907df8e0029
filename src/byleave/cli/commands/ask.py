from typing import Annotated, Literal

import typer

from byleave.cli import asking
from byleave.cli.attendance import is_attended
from byleave.cli.command import Invocation, command
from byleave.cli.output import say
from byleave.core.scope import DEFAULT_ORG


@command()
def ask(
    invocation: Invocation,
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In plain words.")],
    repo: asking.RepoOption = None,
    thread: asking.ThreadOption = None,
    engine: Annotated[
        Literal["langgraph", "autogen"],
        typer.Option(help="autogen only reads, and needs a model and the autogen extra."),
    ] = "langgraph",
) -> int:
    """Ask about a repository, its pull requests, policies and bugs, or ask for a change."""
    from byleave.ask.answerer import open_answerer

    served, attended = asking.repositories(invocation, repo), is_attended()
    words, progress = " ".join(question), asking.Progress(attended)
    with open_answerer() as answerer:
        answer = answerer.ask(
            invocation.runtime, words, thread, served, progress, attended=attended, engine=engine
        )
    code = asking.print_answer(answer, invocation.as_json)
    if not invocation.as_json and answer.status in ("needs_input", "awaiting_approval"):
        org = f" --org {invocation.org}" * (invocation.org != DEFAULT_ORG)
        where = " and the same --repo" * bool(repo and answer.status == "needs_input")
        say(f'Reply with `byleave ask --thread {answer.thread}{org} "..."`{where}.')
    return code
