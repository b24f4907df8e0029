from typing import Annotated

import typer

from byleave.cli.attendance import is_attended
from byleave.cli.command import Invocation, command
from byleave.core.finding import Severity


@command()
def allow(
    invocation: Invocation,
    place: Annotated[
        str, typer.Argument(metavar="URL|DIR", help="A repository or one pull request.")
    ],
    kind: Annotated[str, typer.Option(metavar="NAME", help="The kind of proposal.")] = "review",
    rule: Annotated[
        str | None, typer.Option(metavar="FAMILY", help="Only this family or rule.")
    ] = None,
    severity: Annotated[Severity | None, typer.Option(help="Only this severe or worse.")] = None,
) -> None:
    """Give a standing approval: what it covers is sent without asking."""
    from byleave.code.stored_names import stored_names
    from byleave.inbox.gate import gate_of
    from byleave.inbox.standing import grant

    repository, target = stored_names(invocation.settings, place)
    gate = gate_of(invocation.runtime)
    new = grant(gate, kind, repository, target, rule, severity, attended=is_attended())
    invocation.show(
        new, f"Standing approval {new.id} is in force; `byleave inbox revoke {new.id}` ends it."
    )


@command()
def standing(invocation: Invocation) -> None:
    """List the standing approvals."""
    from byleave.inbox.gate import gate_of
    from byleave.inbox.standing import granted

    found = granted(gate_of(invocation.runtime))
    headers = ("ID", "Kind", "Where", "Rule", "Severity", "Given by")
    rows = (
        (s.id, s.kind, s.target or s.repository, s.rule or "any", s.severity or "any", s.actor)
        for s in found
    )
    empty = "There is no standing approval. `byleave inbox allow URL` gives one."
    invocation.show_table({"standing_approvals": found}, headers, rows, empty)


@command()
def revoke(
    invocation: Invocation,
    approval: Annotated[str, typer.Argument(metavar="ID", help="The standing approval's id.")],
) -> None:
    """End a standing approval."""
    from byleave.inbox.gate import gate_of
    from byleave.inbox.standing import revoke

    ended = revoke(gate_of(invocation.runtime), approval, attended=is_attended())
    invocation.show(ended, f"Standing approval {ended.id} is revoked.")
