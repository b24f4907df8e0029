from typing import Annotated

import typer

from byleave.cli import change
from byleave.cli.command import Format, FormatOption, Invocation, command
from byleave.cli.output import print_json
from byleave.cli.reviewing import Threshold
from byleave.core.scope import Scope


@command()
def check(
    invocation: Invocation,
    named: change.Named,
    config: change.Config = None,
    fail_on: Annotated[
        Threshold | None,
        typer.Option(help="Exit with 1 on a stale line (warning), or also on missing docs (note)."),
    ] = None,
    output: FormatOption = Format.text,
) -> int:
    """Say whether a change needs docs, where, and which lines it made stale.

    It takes a change as `byleave review` does, and needs no model.
    """
    from byleave.cli.render.docs_check import check_text
    from byleave.docs.checking import check_local, check_pull

    if named.url:
        scope = Scope(invocation.org, "docs check")
        report = check_pull(invocation.settings, scope, named.url, change.read_config(config))
    else:
        invocation.settings  # noqa: B018 - a bad setting is refused by every command alike
        report = check_local(named.request(), change.read_config(config))
    if output is Format.json:
        print_json(report)
    else:
        print(check_text(report))
    missing = report.needs_docs or report.needs_changelog
    failing = {Threshold.note: missing, Threshold.warning: bool(report.stale)}
    return int(failing.get(fail_on, False)) if fail_on else 0
