import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.cli.status import no_status
from byleave.core.errors import InputError, UnavailableError
from byleave.guard.terminal import one_line

if TYPE_CHECKING:
    from byleave.core.pull import Remote
    from byleave.docs.loop.case import Happening, Options


@command()
def watch(
    invocation: Invocation,
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="The repository on its forge.")
    ] = None,
    repo: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A clone of it. Default: this folder.")
    ] = None,
    once: Annotated[bool, typer.Option("--once", help="Look once, and exit.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Look once, print the requests, and propose nothing.")
    ] = False,
    interval: Annotated[
        float, typer.Option(metavar="S", min=1, max=86_400, help="Seconds between two looks.")
    ] = 60,
    revisions: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help="Revisions before a person takes over. Default: BYLEAVE_DOCS_REVISIONS, or 5.",
        ),
    ] = None,
) -> int:
    """Propose a docs pull request for each pull request that needs one, and answer its reviewers.

    Nothing is opened until you approve it in the inbox, and nothing is ever merged.
    """
    from byleave.docs.loop.case import Options
    from byleave.forges.address import parse_remote_url
    from byleave.tools.remotes import remote_of

    if url and repo:
        raise InputError("A URL and --repo both name the repository; give one of them.")
    if invocation.as_json and not (once or dry_run):
        raise InputError("--format json prints one result; give --once with it.")
    settings = invocation.settings
    remote = parse_remote_url(url, settings) if url else remote_of(repo, settings)
    options = Options(revisions, dry_run)
    if once or dry_run:
        return _look(invocation, remote, options, alone=True)
    say(f"Watching {remote.url} every {interval:g} s. Ctrl-C stops it, and loses nothing.")
    while True:
        _look(invocation, remote, options, alone=False)
        with no_status():
            time.sleep(interval)


def _look(invocation: Invocation, remote: "Remote", options: "Options", alone: bool) -> int:
    from byleave.docs.loop.case import Happening
    from byleave.docs.loop.watching import poll

    events: list[Happening] = []

    def note(event: Happening) -> None:
        events.append(event)
        if not invocation.as_json:
            print(_lines(event), flush=True)

    try:
        for event in poll(invocation.runtime, remote, options, say):
            note(event)
    except UnavailableError as error:
        note(Happening(remote.url, None, "stopped", error=str(error)))
    complete = not any(event.error for event in events)
    if invocation.as_json:
        print_json({"complete": complete, "repository": remote.url, "events": events})
    elif options.dry_run:
        say("This was a dry run: nothing was proposed or sent.")
    elif alone and not events:
        say("Nothing is new. `byleave docs stats` shows what is waiting.")
    return 0 if complete else 3


def _lines(event: "Happening") -> str:
    line = f"{event.pull or event.source}: {event.what}"
    if event.state == "pending":
        line += f" (waits for you: `byleave inbox show {event.proposal}`)"
    elif event.state:
        line += f" ({event.state}, proposal {event.proposal})"
    line = one_line(f"{line}: {event.error}" if event.error else line)
    if not event.requests:
        return line
    from byleave.cli.render.proposal import request_lines

    return f"{line}\n{request_lines(event.requests)}\n"
