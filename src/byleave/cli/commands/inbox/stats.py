from typing import Annotated

import typer

from byleave.cli.command import Format, FormatOption, Invocation, command
from byleave.cli.output import print_json, print_table


@command()
def stats(
    invocation: Invocation,
    repo: Annotated[str | None, typer.Option(metavar="URL|DIR", help="Only this one.")] = None,
    output: FormatOption = Format.text,
) -> None:
    """Show how often each rule's findings are kept, and then fixed."""
    from byleave.code.stored_names import stored_names
    from byleave.inbox.gate import gate_of
    from byleave.inbox.stats import rule_stats

    repository = stored_names(invocation.settings, repo)[0] if repo else None
    rules = rule_stats(gate_of(invocation.runtime), repository)
    if output is Format.json:
        print_json({"rules": rules})
    elif not rules:
        print("No finding has been decided yet.")
    else:
        rows = [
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
        ]
        print_table(
            ("Rule", "Rate", "Kept", "Edited", "Dropped", "Automatic", "Fixed", "Reasons"), rows
        )
