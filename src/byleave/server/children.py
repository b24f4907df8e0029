"""What all child processes of the server have in common."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable

from byleave.core.settings import Settings
from byleave.server.logs import log_as_json

# A fork would copy the locks that other threads hold.
SPAWN = multiprocessing.get_context("spawn")


def begin(settings: Settings, tidy: Callable[[], object] = lambda: None) -> None:
    """The server says when a child stops, and one that is killed takes its children with it."""

    def follow() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        tidy()
        os._exit(1)

    # A terminal or a service manager signals every process at once.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    threading.Thread(target=follow, daemon=True).start()
    log_as_json(settings)
    gc.freeze()
