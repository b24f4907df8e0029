from typing import Annotated

import typer

from byleave.cli.command import Invocation, command


@command()
def stats(
    invocation: Invocation,
    repo: Annotated[str | None, typer.Option(metavar="URL|DIR", help="Only this one.")] = None,
) -> None:
    """Show how often each rule's findings are kept, and then fixed."""
    from byleave.code.stored_names import stored_names
    from byleave.inbox.gate import gate_of
    from byleave.inbox.stats import rule_stats

    repository = stored_names(invocation.settings, repo)[0] if repo else None
    rules = rule_stats(gate_of(invocation.runtime), repository)
    headers = ("Rule", "Rate", "Kept", "Edited", "Dropped", "Automatic", "Fixed", "Reasons")
    rows = (
        (
            one.rule,
            "" if one.keep_rate is None else f"{one.keep_rate:.0%}",
            one.kept,
            one.edited,
            one.dropped,
            one.automatic,
            f"{one.fixed} of {one.posted}" if one.posted else "",
            "; ".join(one.reasons),
        )
        for one in rules
    )
    invocation.show_table({"rules": rules}, headers, rows, "No finding has been decided yet.")
