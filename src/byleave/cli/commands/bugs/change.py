from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.core.errors import InputError

if TYPE_CHECKING:
    from byleave.bugs.changing import Changed

Key = Annotated[str, typer.Argument(metavar="KEY")]
Text = Annotated[str | None, typer.Option(metavar="TEXT")]
Name = Annotated[str | None, typer.Option(metavar="NAME")]
Yes = Annotated[
    bool, typer.Option("--yes", help="For a synced tracker: send it now, unless it closes a bug.")
]
Names = Annotated[str | None, typer.Option(metavar="A,B")]


@dataclass(frozen=True)
class Fields:
    description: Text = None
    environment: Text = None
    type: Name = None
    priority: Name = None
    severity: Name = None
    assignee: Name = None
    components: Names = None
    labels: Names = None
    affects_versions: Names = None
    fix_versions: Names = None
    sprints: Names = None

    def values(self, title: str | None) -> dict[str, str]:
        texts = {"title": title, **vars(self)}
        return {name: text for name, text in texts.items() if text is not None}


@command()
def create(
    invocation: Invocation,
    fields: Fields,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    tracker: Annotated[str, typer.Option(metavar="NAME", help="A local or synced one.")] = "LOCAL",
    yes: Yes = False,
) -> int:
    """File a bug. For a synced tracker, that is a proposal."""
    from byleave.bugs.changing import create_bug
    from byleave.core.bug_update import Update, values_of

    update = Update(fields=values_of(fields.values(title)))
    done = create_bug(invocation.runtime, tracker, update, say, yes)
    return _report(invocation, done, "Created")


@command()
def edit(
    invocation: Invocation,
    fields: Fields,
    key: Key,
    title: Text = None,
    comment: Text = None,
    yes: Yes = False,
) -> int:
    """Change a bug's fields. A list replaces the old one, and an empty value clears a field."""
    from byleave.bugs.changing import change_bug
    from byleave.bugs.keys import find_bug
    from byleave.core.bug_update import Update, values_of

    if not (fields.values(title) or comment):
        raise InputError("Say what to change, such as --priority High; see --help.")
    with invocation.runtime.database.read() as connection:
        bug = find_bug(connection, invocation.runtime.scope, key)
    update = Update(fields=values_of(fields.values(title), bug), comment=comment)
    done = change_bug(invocation.runtime, key, update, say, yes)
    return _report(invocation, done, "Changed")


@command()
def transition(
    invocation: Invocation,
    key: Key,
    status: Annotated[str, typer.Argument(metavar="STATUS")],
    resolution: Name = None,
    comment: Text = None,
    yes: Yes = False,
) -> int:
    """Move a bug to another status."""
    from byleave.bugs.changing import change_bug
    from byleave.core.bug_update import Update

    if not status.strip():
        raise InputError("The status is empty; give one such as Closed.")
    update = Update(status=status, resolution=resolution, comment=comment)
    done = change_bug(invocation.runtime, key, update, say, yes)
    return _report(invocation, done, "Changed")


def _report(invocation: Invocation, done: "Changed", verb: str) -> int:
    proposal = done.proposal
    if invocation.as_json:
        about = {"proposal": proposal and proposal.id, "state": proposal and proposal.state}
        print_json({"key": done.key, "changed": done.changed, **about})
    elif proposal:
        from byleave.cli.render.proposal import outcome
        from byleave.inbox.actions import describe

        print("\n".join(outcome(describe(invocation.runtime, proposal))))
    else:
        print(f"{verb} {done.key}." if done.changed else f"{done.key} is like that already.")
    return 3 if proposal and proposal.state not in ("pending", "published") else 0
