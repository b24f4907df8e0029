from enum import StrEnum
from typing import Annotated

import typer

from byleave.cli import change, drafting
from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.cli.reviewing import Threshold


class AuditFormat(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"


@command()
def audit(
    invocation: Invocation,
    repo: change.Repo = None,
    fail_on: Annotated[
        Threshold | None,
        typer.Option(help="Exit with 1 on a stale line (warning), or also on missing docs (note)."),
    ] = None,
    post: drafting.Post = False,
    yes: drafting.Yes = False,
    outbox: drafting.Outbox = None,
    config: change.Config = None,
    output: Annotated[
        AuditFormat, typer.Option("--format", help="How to print the result.")
    ] = AuditFormat.text,
) -> int:
    """Check all the docs for removed names, dead links and settings that no page mentions.

    It needs no model. With --post it proposes the fixes that are certain.
    """
    from byleave.cli.render.docs_audit import audit_result, audit_sarif, audit_text
    from byleave.docs.run import audit_local

    delivery = drafting.delivery_of(post, yes, outbox)
    found, drafted = audit_local(
        invocation.runtime, repo, change.read_config(config), delivery, say
    )
    if output is AuditFormat.text:
        print(audit_text(found))
        code = drafting.conclude(invocation, drafted, as_json=False) if drafted else 0
    else:
        result = audit_result(found, drafted.posting if drafted else None)
        print_json(audit_sarif(found) if output is AuditFormat.sarif else result)
        code = drafting.exit_code(drafted) if drafted else 0
    failing = {Threshold.note: found.stale or found.undocumented, Threshold.warning: found.stale}
    return code or int(bool(fail_on and failing.get(fail_on)))
