from pathlib import Path
from typing import Annotated

import typer

from byleave.cli.attendance import is_attended
from byleave.cli.command import Invocation, command
from byleave.core.errors import InputError
from byleave.core.proposal import Proposal
from byleave.core.settings import Settings
from byleave.core.text import plural


@command()
def mute(
    invocation: Invocation,
    selector: Annotated[
        str | None, typer.Argument(metavar="RULE|FINGERPRINT", help="A family works too.")
    ] = None,
    path: Annotated[str | None, typer.Option(metavar="GLOB", help="Only in these files.")] = None,
    repo: Annotated[
        str | None, typer.Option(metavar="URL|DIR", help="Only here. Default: this repository.")
    ] = None,
    everywhere: Annotated[bool, typer.Option("--all", help="In every repository.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List what is muted.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="End that mute; its id works too.")] = False,
) -> None:
    """Silence a rule or one finding at once, in pending proposals too."""
    from byleave.inbox import mutes
    from byleave.inbox.gate import gate_of

    if listing == (selector is not None):
        raise InputError("Give either a rule or fingerprint to mute, or --list.")
    if (undo or listing) and (path is not None or repo is not None):
        raise InputError("--path and --repo only narrow a new mute; undo a single one by its id.")
    if everywhere and repo is not None:
        raise InputError("--all does not go with --repo; leave one of them out.")
    places = [] if everywhere or listing else _repositories(invocation.settings, repo)
    gate = gate_of(invocation.runtime)
    changed: list[Proposal] = []
    if selector is None:
        found, done = mutes.all_mutes(gate), ""
    elif undo:
        found, changed = mutes.unmute(gate, selector, attended=is_attended(), within=places)
        done = "Unmuted"
    else:
        found, done = [], "Muted"
        for place in places or (None,):
            new, touched = mutes.mute(gate, selector, path, place, attended=is_attended())
            found, changed = [*found, new], [*changed, *touched]
    result = {"mutes": found, "changed": [proposal.id for proposal in changed]}
    headers = ("ID", "Rule or fingerprint", "Path", "Repository", "By")
    rows = ((m.id, m.selector, m.path or "any", m.repository or "all", m.actor) for m in found)
    invocation.show_table(result, headers, rows, "Nothing is muted.")
    if found and done and not invocation.as_json:
        print(f"{done}; {plural(len(changed), 'pending proposal')} changed.")


def _repositories(settings: Settings, place: str | None) -> list[str]:
    """The stored names of a repository: a clone has its folder's, and that of its pull requests.

    With no place it is the current folder's repository. Outside of one there is none.
    """
    from byleave.code.stored_names import stored_names
    from byleave.forges.address import is_url
    from byleave.tools.remotes import remotes_of

    try:
        name = stored_names(settings, place or ".")[0]
    except InputError:
        if place is not None:
            raise
        return []
    remotes = [] if is_url(place or "") else remotes_of(Path(name), settings)
    return [name, *(remote.key for remote in remotes[:1])]
