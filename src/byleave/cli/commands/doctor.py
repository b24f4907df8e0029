from byleave.cli import change
from byleave.cli.command import Invocation, command
from byleave.cli.output import console, print_json
from byleave.guard.terminal import one_line

_STYLES = {"ok": "green", "off": "dim", "warning": "bold yellow", "failed": "bold red"}


@command()
def doctor(invocation: Invocation, repo: change.Repo = None) -> int:
    """Check git, the settings, the database, each model and each token, and say how to mend them.

    Each model is sent one short request. Exits with 1 if a check fails.
    """
    from rich.text import Text

    from byleave.admin.doctor import examine

    checks = []
    for check in examine(lambda: invocation.settings, invocation.org, repo):
        checks.append(check)
        if not invocation.as_json:
            status = (f"{check.status:<9}", _STYLES[check.status])
            line = Text.assemble(status, (f"{check.name:<12}", "bold"), one_line(check.message))
            console().print(line, soft_wrap=True)
    passed = all(check.status != "failed" for check in checks)
    if invocation.as_json:
        print_json({"passed": passed, "checks": checks})
    return int(not passed)
