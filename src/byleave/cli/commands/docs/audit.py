from byleave.cli import change, drafting
from byleave.cli.command import AuditFormatOption, Invocation, command
from byleave.cli.output import print_json, say


@command()
def audit(
    invocation: Invocation,
    repo: change.Repo = None,
    fail_on: drafting.FailOn = None,
    post: drafting.Post = False,
    yes: drafting.Yes = False,
    outbox: drafting.Outbox = None,
    config: change.Config = None,
    output: AuditFormatOption = "text",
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
    if output == "text":
        print(audit_text(found))
        code = drafting.conclude(invocation, drafted) if drafted else 0
    else:
        result = audit_result(found, drafted.posting if drafted else None)
        print_json(audit_sarif(found) if output == "sarif" else result)
        code = drafting.exit_code(drafted) if drafted else 0
    failing = {"note": found.stale or found.undocumented, "warning": found.stale}
    return code or int(bool(fail_on and failing.get(fail_on)))
