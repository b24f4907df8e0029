from typing import Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.commands.bugs.load import PublicOption, RepoOption
from byleave.cli.output import say
from byleave.core.errors import InputError
from byleave.core.text import plural


@command()
def sync(
    invocation: Invocation,
    project: Annotated[
        str | None,
        typer.Option(metavar="KEY|URL", help="A Jira project, or a repository on a forge."),
    ] = None,
    jql: Annotated[str | None, typer.Option(metavar="Q", help="Only these Jira issues.")] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Read everything again, and notice deletions.")
    ] = False,
    restricted: Annotated[
        bool, typer.Option("--restricted", help="Take Jira's restricted issues and comments too.")
    ] = False,
    triage: Annotated[
        bool, typer.Option("--triage", help="Put suggestions for new reports in the inbox.")
    ] = False,
    repo: RepoOption = None,
    public: PublicOption = None,
) -> int:
    """Fetch what changed in a tracker. With no options, in every tracker synced before."""
    from byleave.bugs import syncing
    from byleave.bugs.binding import Binding
    from byleave.cli.render.loading import print_loaded

    wanted = syncing.Wanted(project, jql, restricted) if project or jql else None
    if wanted is None and (restricted or (repo, public) != (None, None)):
        raise InputError("Say which tracker that is for, with --project or --jql.")
    result = syncing.sync(
        invocation.runtime, wanted, full=full, triage=triage, binding=Binding(repo, public)
    )
    print_loaded(result, invocation.as_json)
    if result.proposals:
        say(f"Triage made {plural(len(result.proposals), 'proposal')}; see `byleave inbox`.")
    return 0 if result.complete else 3
