from datetime import datetime
from typing import Annotated, Any

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import say
from byleave.core.text import shorten


@command()
def audit(
    invocation: Invocation,
    action: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as write, or proposal.approve.")
    ] = None,
    subject: Annotated[
        str | None, typer.Option(metavar="ID", help="A proposal's id, or a tool's name.")
    ] = None,
    run: Annotated[str | None, typer.Option(metavar="ID", help="Only this run.")] = None,
    actor: Annotated[str | None, typer.Option(metavar="EMAIL", help="Only this user.")] = None,
    since: Annotated[
        datetime | None, typer.Option(metavar="DATE", help="From this local date or time on.")
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="How many.")] = 50,
) -> None:
    """List tool calls, decisions and writes, newest first."""
    from byleave.store.audit import entries

    runtime = invocation.runtime
    only: dict[str, Any] = {
        "action": action,
        "subject": subject,
        "run": run,
        "actor": actor,
        "since": since,
    }
    with runtime.database.read() as connection:
        found = entries(connection, runtime.scope, limit + 1, **only)
    rows = (
        (
            f"{one.at.astimezone():%Y-%m-%d %H:%M:%S}",
            one.actor,
            one.action,
            one.subject,
            one.outcome,
            _brief(one.details),
        )
        for one in found[:limit]
    )
    headers = ("When", "Actor", "Action", "Subject", "Outcome", "Details")
    empty = "The audit log has no such entry." if any(only.values()) else "The log is empty."
    invocation.show_table({"entries": found[:limit]}, headers, rows, empty)
    if len(found) > limit:
        say(f"There are more than these {limit:,}; raise --limit to see them.")


def _brief(details: dict[str, Any]) -> str:
    shown = {key: value for key, value in details.items() if key not in ("digest", "marker")}
    facts = (key if value is True else f"{key}={value}" for key, value in shown.items() if value)
    return shorten(" ".join(facts), 200)
