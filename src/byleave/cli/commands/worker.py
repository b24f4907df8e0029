import gc
import signal
import time

from byleave.cli.command import Invocation, command
from byleave.cli.output import say
from byleave.cli.status import end_status
from byleave.core.errors import InputError


@command(has_result=False)
def worker(invocation: Invocation) -> None:
    """Work on the team server's queue, beside any number of others. It needs PostgreSQL."""
    from byleave.accounts.site import Site
    from byleave.models.names import parse_models
    from byleave.server.logs import log_as_json
    from byleave.worker.queue.worker import working

    runtime = invocation.runtime
    end_status()
    log_as_json(runtime.settings)
    if runtime.database.is_sqlite:
        raise InputError(
            "On SQLite `byleave serve` does all the work; for more processes, set "
            "BYLEAVE_DATABASE_URL to postgresql://USER@HOST/NAME."
        )
    parse_models(runtime.settings.model)
    told: list[int] = []

    def stop(number: int, _: object) -> None:
        told.append(number)
        signal.signal(number, signal.SIG_DFL)  # A second one does not wait.

    with working(Site.open(runtime.settings, runtime.database), eager=True):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        gc.freeze()
        say(f"Working on up to {runtime.settings.queue.concurrency} runs at once.")
        while not told:
            time.sleep(0.2)
        say("Stopping; what does not finish in time goes back to the queue.")
