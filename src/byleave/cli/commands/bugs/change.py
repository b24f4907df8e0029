from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Format, FormatOption, Invocation, command
from byleave.cli.commands.bugs import app
from byleave.core.errors import InputError

if TYPE_CHECKING:
    from byleave.core.bug_update import Value
    from byleave.jobs.bugs.changing import Changed

Key = Annotated[str, typer.Argument(metavar="KEY")]
Text = Annotated[str | None, typer.Option(metavar="TEXT")]
Name = Annotated[str | None, typer.Option(metavar="NAME")]
Type = Annotated[str | None, typer.Option("--type", metavar="NAME")]
Names = Annotated[str | None, typer.Option(metavar="A,B")]
Yes = Annotated[
    bool, typer.Option("--yes", help="For a synced tracker: send it now, unless it closes a bug.")
]


@command(app)
def create(
    invocation: Invocation,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    tracker: Annotated[str, typer.Option(metavar="NAME", help="A local or synced one.")] = "LOCAL",
    description: Text = None,
    kind: Type = None,
    priority: Name = None,
    severity: Name = None,
    assignee: Name = None,
    environment: Text = None,
    components: Names = None,
    labels: Names = None,
    affects_versions: Names = None,
    fix_versions: Names = None,
    sprints: Names = None,
    yes: Yes = False,
    output: FormatOption = Format.text,
) -> int:
    """File a bug. For a synced tracker, that is a proposal."""
    fields = _fields(locals())
    from byleave.cli.output import say
    from byleave.core.bug_update import Update
    from byleave.jobs.bugs.changing import create_bug

    done = create_bug(invocation.runtime, tracker, Update(fields=fields), say, yes)
    return _report(invocation, done, "Created", output)


@command(app)
def edit(
    invocation: Invocation,
    key: Key,
    title: Text = None,
    description: Text = None,
    kind: Type = None,
    priority: Name = None,
    severity: Name = None,
    assignee: Name = None,
    environment: Text = None,
    components: Names = None,
    labels: Names = None,
    affects_versions: Names = None,
    fix_versions: Names = None,
    sprints: Names = None,
    comment: Text = None,
    yes: Yes = False,
    output: FormatOption = Format.text,
) -> int:
    """Change a bug's fields. A list replaces the old one, and an empty value clears a field."""
    fields = _fields(locals())
    from byleave.cli.output import say
    from byleave.core.bug_update import Update
    from byleave.jobs.bugs.changing import change_bug

    if not (fields or comment):
        raise InputError("Say what to change, such as --priority High; see --help.")
    done = change_bug(invocation.runtime, key, Update(fields=fields, comment=comment), say, yes)
    return _report(invocation, done, "Changed", output)


@command(app)
def transition(
    invocation: Invocation,
    key: Key,
    status: Annotated[str, typer.Argument(metavar="STATUS")],
    resolution: Name = None,
    comment: Text = None,
    yes: Yes = False,
    output: FormatOption = Format.text,
) -> int:
    """Move a bug to another status."""
    from byleave.cli.output import say
    from byleave.core.bug_update import Update
    from byleave.jobs.bugs.changing import change_bug

    if not status.strip():
        raise InputError("The status is empty; give one such as Closed.")
    update = Update(status=status, resolution=resolution, comment=comment)
    done = change_bug(invocation.runtime, key, update, say, yes)
    return _report(invocation, done, "Changed", output)


def _fields(arguments: dict[str, str | None]) -> dict[str, "Value"]:
    from byleave.core.bug_update import EDITABLE, value_of

    given = {name: arguments["kind" if name == "type" else name] for name in EDITABLE}
    return {name: value_of(name, text) for name, text in given.items() if text is not None}


def _report(invocation: Invocation, done: "Changed", verb: str, output: Format) -> int:
    from byleave.cli.output import print_json

    proposal = done.proposal
    if output is Format.json:
        about = {"proposal": proposal and proposal.id, "state": proposal and proposal.state}
        print_json({"key": done.key, "changed": done.changed, **about})
    elif proposal:
        from byleave.cli.render.proposal import outcome
        from byleave.jobs.inbox import describe

        print("\n".join(outcome(describe(invocation.runtime, proposal))))
    else:
        print(f"{verb} {done.key}." if done.changed else f"{done.key} is like that already.")
    return 3 if proposal and proposal.state not in ("pending", "published") else 0
