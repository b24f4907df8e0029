import gc
import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import say
from byleave.cli.status import end_status

if TYPE_CHECKING:
    from byleave.accounts.site import Site


@command(has_result=False)
def serve(
    invocation: Invocation,
    host: Annotated[str, typer.Option(metavar="H", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")
    ] = 8000,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a sample organisation, and print how to sign in.")
    ] = False,
) -> None:
    """Run the team server: the API, /mcp and webhooks."""
    from byleave.accounts.links import first_admin_link
    from byleave.accounts.site import Site
    from byleave.server.app import create_app
    from byleave.server.logs import log_as_json
    from byleave.server.processes import working_apart
    from byleave.server.serving import Server, listen, local_url

    runtime = invocation.runtime
    with listen(host, port) as listener:
        site = Site.open(runtime.settings, runtime.database)
        if demo:
            _open_sample(site)
        end_status()
        log_as_json(runtime.settings)
        # Child processes would otherwise import from the folder that the server was started in.
        os.environ["PYTHONSAFEPATH"] = "1"
        application = create_app(site, working_apart)
        url = runtime.settings.server.url or local_url(listener)
        say(f"Serving at {local_url(listener)}; /docs describes the API.")
        if link := first_admin_link(runtime, url):
            say(f"Make the first admin of {runtime.scope.org!r} at this one-time link: {link.url}")
        # What is loaded by now lasts, and every full collection would walk it again.
        gc.freeze()
        # A command's rare collections would each stop every request for over 50 ms.
        gc.set_threshold(5000, 10, 20)
        # A request waits this long for a busy thread after each read of a socket or a row.
        sys.setswitchinterval(0.001)
        Server(application).run([listener])


def _open_sample(site: "Site") -> None:
    from byleave.accounts.site import SAMPLE_ORG
    from byleave.demo.organisation import open_sample
    from byleave.forges.sample.api import sample_outbox

    say(f"Preparing the organisation {SAMPLE_ORG!r}: a made-up repository, tracker and team.")
    sign_in = open_sample(site)
    say(f"Nothing in it is posted; what you approve goes to {sample_outbox(site.settings)}.")
    if site.settings.model.name:
        say("It uses no model; yours serves only your own organisations.")
    say(f"Sample users: {', '.join(sign_in.emails)}")
    say(f"Sample password, new at each start: {sign_in.password}")
