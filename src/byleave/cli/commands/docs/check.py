from byleave.cli import change, drafting
from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json
from byleave.core.scope import Scope


@command()
def check(
    invocation: Invocation,
    named: change.Named,
    config: change.Config = None,
    fail_on: drafting.FailOn = None,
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
    if invocation.as_json:
        print_json(report)
    else:
        print(check_text(report))
    missing = report.needs_docs or report.needs_changelog
    failing = {"note": missing, "warning": bool(report.stale)}
    return int(failing.get(fail_on, False)) if fail_on else 0
