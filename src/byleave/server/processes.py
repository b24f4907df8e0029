"""The child process in which the server works on the queue."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection

from byleave.accounts.site import Site
from byleave.core.settings import Settings
from byleave.server.children import SPAWN, begin
from byleave.store.database import Database
from byleave.worker.queue.worker import look_for_work, working

_RESTART_SECONDS = 2
_HANDING_BACK_SECONDS = 15
_LOOK_SECONDS = 0.2

log = logging.getLogger(__name__)


@contextmanager
def working_apart(site: Site) -> Iterator[threading.Event]:
    """An event that is set from a child's death until another is at work in its place."""
    stopping, is_down = threading.Event(), threading.Event()

    def keep() -> None:
        while not stopping.is_set():
            try:
                cause = f"ended with {_watch_child(site, stopping, is_down)}"
            except OSError as error:
                cause = f"could not start ({error})"
            if not stopping.is_set():
                is_down.set()
                log.error("The queue's process %s; starting another.", cause)
                stopping.wait(_RESTART_SECONDS)

    keeper = threading.Thread(target=keep, name="byleave-keeper", daemon=True)
    keeper.start()
    try:
        yield is_down
    finally:
        stopping.set()
        keeper.join()


def _watch_child(site: Site, stopping: threading.Event, is_down: threading.Event) -> int | None:
    """A new child's exit code, once it has died or been stopped."""
    ours, theirs = SPAWN.Pipe()
    child = SPAWN.Process(target=_work, args=(site.settings, site.demo.is_set(), theirs))
    with theirs:
        child.start()
    with ours, suppress(EOFError, ConnectionError):
        # The two take turns, so that the line never fills up while the child is busy.
        is_our_turn = False
        while child.is_alive() and not stopping.is_set():
            if not is_our_turn and ours.poll(_LOOK_SECONDS):
                is_our_turn = ours.recv()
                is_down.clear()
            elif is_our_turn and site.queued.wait(_LOOK_SECONDS):
                site.queued.clear()
                ours.send(True)
                is_our_turn = False
    child.join(site.settings.queue.stop_seconds + _HANDING_BACK_SECONDS)
    child.kill()  # It is stuck in a parser, and the next worker takes its jobs over.
    return child.exitcode


def _work(settings: Settings, demo: bool, line: Connection) -> None:
    """Until the server closes the line."""
    begin(settings)
    with closing(Database(settings)) as database:
        site = Site.open(settings, database)
        if demo:
            site.demo.set()
        with working(site), suppress(EOFError, ConnectionError):
            while True:
                line.send(True)
                line.recv()
                look_for_work()
