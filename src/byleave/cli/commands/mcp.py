from typing import Annotated, Literal

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.cli.status import end_status
from byleave.core.scope import DEFAULT_ORG


@command()
def mcp(
    invocation: Invocation,
    repo: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL|DIR", help="Serve it; may be repeated. Default: the current folder."
        ),
    ] = None,
    http: Annotated[
        int | None,
        typer.Option(metavar="PORT", min=0, max=65535, help="Listen on 127.0.0.1, with a token."),
    ] = None,
    toolsets: Annotated[str, typer.Option(metavar="A,B", help="Offer only these toolsets.")] = "",
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Offer no tool that changes anything.")
    ] = False,
    print_config: Annotated[
        str | None,
        typer.Option(
            metavar="CLIENT",
            help="Print the settings for claude-code, claude-desktop, codex, cursor, gemini, "
            "vscode, windsurf or zed, and exit.",
        ),
    ] = None,
    print_skill: Annotated[
        bool,
        typer.Option(
            "--print-skill", help="Print a SKILL.md that teaches an agent to review, and exit."
        ),
    ] = False,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print those settings.")
    ] = "text",
) -> None:
    """Serve byleave's tools to an MCP client, over stdio unless --http is given."""
    from importlib.resources import files

    from byleave.tools.client_settings import client_config
    from byleave.tools.serving import plan_offer, serve

    if print_skill:
        skill = files("byleave.tools").joinpath("skill.md").read_text(encoding="utf-8")
        if output == "json":
            print_json({"skill": skill})
        else:
            print(skill, end="")
        return
    offer = plan_offer(repo or (), toolsets, read_only, http, invocation.settings)
    if print_config is None:
        end_status()
        serve(invocation.runtime, offer, say)
        return
    options = ["--org", invocation.org] if invocation.org != DEFAULT_ORG else []
    if invocation.env_file:
        options += ["--env-file", str(invocation.env_file.absolute())]
    snippet, advice = client_config(print_config, offer, invocation.settings, options)
    if output == "json":
        print_json({"config": snippet, "advice": advice})
    else:
        print(snippet)
        say(advice)
