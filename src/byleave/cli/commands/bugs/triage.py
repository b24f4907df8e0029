from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from byleave.bugs.filters import Filter
from byleave.cli.command import Invocation, TableFormatOption, command
from byleave.cli.output import say
from byleave.core.operation import Arg, Offset
from byleave.core.text import plural


@command()
def triage(
    invocation: Invocation,
    only: Filter,
    keys: Annotated[list[str] | None, typer.Argument(metavar="[KEY]...")] = None,
    repo: Annotated[Path | None, Arg("Also rank this repository's files.", "DIR")] = None,
    propose: Annotated[bool, Arg("Put the surer suggestions in the inbox.")] = False,
    limit: Annotated[int | None, Arg("How many. Default: 10, or every KEY.", least=1)] = None,
    offset: Offset = 0,
    output: TableFormatOption = "text",
) -> None:
    """Suggest the component, assignee, priority and duplicates of new and unsorted reports."""
    from byleave.bugs.triage import suggesting
    from byleave.cli.render.bugs.answers import print_answer
    from byleave.cli.render.bugs.triage import triage_blocks, triage_sheet
    from byleave.git.repository import Repository
    from byleave.git.tree import Tree

    runtime, most = invocation.runtime, limit or len(keys or ()) or 10
    with ExitStack() as stack:
        repository = repo and stack.enter_context(Repository.discover(repo))
        tree = Tree(repository, repository.commit("HEAD")) if repository else None
        found = suggesting.triage(runtime, keys or (), only, offset, most)
        found = suggesting.with_files(runtime, found, tree) if tree is not None else found
    print_answer(found, output, triage_blocks(found), triage_sheet(found))
    if propose:
        from byleave.bugs.triage import proposing

        made = proposing.propose(runtime, found.results, "cli", most)
        none = "No empty field has a value with half the vote, so nothing was proposed."
        say(f"Made {plural(len(made), 'proposal')}; see `byleave inbox`." if made else none)
